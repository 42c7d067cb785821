//! Victory and defeat, with where the enemy was and the scoreboard.

use std::rc::Rc;

use ratatui::prelude::*;
use wardroom_core::{Audience, Game, Replay};
use wardroom_session::Records;
use wardroom_store::Score;
use wardroom_subs::{Frame, Scene, Subs};

use super::chart::Grid;
use super::debrief::Debrief;
use super::waters::{Lens, Waters};
use super::{YOU, art, report_line};
use crate::lists::Scores;
use crate::replay::Player;
use crate::shell::{Context, Key, LiveGame, Message, Screen, Step, Update, key};
use crate::theme;
use crate::widgets::{centred, columns, panel, wrapped};

const SCOREBOARD_WIDTH: u16 = 45;
const SCOREBOARD_COLUMNS: [u16; 4] = [14, 6, 5, 14];
const SCOREBOARD_ROWS: usize = 12;

pub(super) struct Ending {
    game: Rc<LiveGame<Subs>>,
    /// Opens the screen of a rematch.
    begin: fn(LiveGame<Subs>) -> Step,
    replay: Replay<Subs>,
    scene: Scene,
    frame: Frame,
    lens: Lens,
    /// The games on this grid and under these rules, or why there are none.
    records: Result<Records, String>,
}

impl Ending {
    pub(super) fn new(game: Rc<LiveGame<Subs>>, begin: fn(LiveGame<Subs>) -> Step) -> Ending {
        let (replay, frame) =
            (game.session().replay(), game.session().look(|it| it.live.referee().frame(Audience::Seat(YOU))));
        let lens = Lens::on(YOU).turned_to(YOU.rival(), &frame);
        Ending { game, begin, scene: Subs::scene(&replay.setup), replay, frame, lens, records: Ok(Records::default()) }
    }

    fn waters(&self) -> Waters<'_> {
        Waters { scene: &self.scene, frame: &self.frame, names: &self.replay.players, lens: self.lens }
    }

    /// The picture, the scoreboard, the words, and the zone.
    fn parts(&self, area: Rect) -> ([Rect; 3], Grid) {
        let area = centred(area, 120, 30);
        let [top, words] = Layout::vertical([Constraint::Fill(1), Constraint::Length(4)]).areas(area);
        let [left, zone] = Layout::horizontal([Constraint::Length(SCOREBOARD_WIDTH), Constraint::Fill(1)]).areas(top);
        let [picture, scoreboard] = Layout::vertical([Constraint::Length(8), Constraint::Fill(1)]).areas(left);
        ([picture, scoreboard, words], Grid::new(&self.scene, self.lens.focus, zone))
    }

    fn draw_scoreboard(&self, area: Rect, buffer: &mut Buffer) {
        let inside =
            panel(&format!("Scoreboard: {} {}", self.scene.rules, self.scene.size), theme::FAINT, area, buffer);
        let row = |score: &Score, records: &Records| {
            let turns = format!("{:>4}{}", score.turns, if score.assisted { "*" } else { "" });
            let result = if score.won { "won" } else { "lost" };
            let row = Line::from(columns(SCOREBOARD_COLUMNS, [&score.name, result, &turns, &score.opponent]));
            if score.replay == records.game { row.fg(theme::BRASS) } else { row }
        };
        let heading = Line::from(columns(SCOREBOARD_COLUMNS, ["Name", "Result", "Turns", "Opponent"])).fg(theme::DIM);
        let lines = match &self.records {
            Ok(records) => {
                [heading].into_iter().chain(records.latest.iter().map(|score| row(score, records))).collect()
            }
            Err(why) => wrapped([format!("No scores are kept: {why}.").into()], inside.width),
        };
        Text::from(lines).render(inside, buffer);
    }

    fn rematch(&self, context: &mut Context) -> Update {
        let seed = context.next_seed();
        Ok((self.begin)(context.subs.again(&self.game, None, seed)?))
    }
}

impl Screen for Ending {
    fn update(&mut self, message: Message, context: &mut Context) -> Update {
        if message == Message::Refresh {
            let records = context.store().and_then(|_| Ok(self.game.session().records(SCOREBOARD_ROWS)?));
            self.records = records.map_err(|why| why.to_string());
        }
        self.lens = self.lens.steered(message, &self.parts(context.area).1, &self.frame);
        Ok(match message.letter() {
            Some('n') => self.rematch(context)?,
            Some('t') => Step::Back,
            Some('s') => Step::open(Scores::new(Some(Subs::NAME), Debrief::player, context)?),
            Some('v') => {
                let replay = self.replay.to_json();
                Player::open(context, Debrief::player, || Ok(replay))
            }
            Some('x') => Step::Quit,
            _ => Step::Unused,
        })
    }

    fn view(&self, area: Rect, buffer: &mut Buffer) {
        let ([picture, scoreboard, words], grid) = self.parts(area);
        let (art, word, colour) = match self.frame.winner {
            Some(YOU) => (art::victory(), "V I C T O R Y", theme::GOOD),
            Some(_) => (art::defeat(), "D E F E A T", theme::BAD),
            None => (art::victory(), "A   D R A W", theme::BRASS),
        };
        Text::from([art, vec![Line::from(word).fg(colour).bold()]].concat()).centered().render(picture, buffer);
        self.draw_scoreboard(scoreboard, buffer);
        self.waters().draw_zone(self.lens.seat, None, &grid, buffer);
        let mut lines = wrapped(self.frame.reports.iter().map(report_line), words.width);
        lines.resize(3, Line::default());
        lines.push(report_line(&self.frame.status));
        Text::from(lines).centered().render(words, buffer);
    }

    fn title(&self) -> String {
        format!("{}: the battle is over", Subs::TITLE)
    }

    fn keys(&self) -> Vec<Key> {
        vec![
            key("N", "new game"),
            key("T", "title"),
            key("V", "watch this game"),
            key("S", "scores"),
            key("Tab", "other zone"),
            key("X", "quit"),
        ]
    }
}
