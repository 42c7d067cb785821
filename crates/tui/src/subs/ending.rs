//! Victory and defeat, with where the enemy was and the scoreboard.

use ratatui::prelude::*;
use wardroom_core::{Game, Replay};
use wardroom_lounge::Seating;
use wardroom_store::{Score, ScoreFilter};
use wardroom_subs::{Frame, Scene, Subs};

use super::battle::{Situation, YOU};
use super::chart::Grid;
use super::waters::{Lens, Waters};
use super::{Battle, art, report_line};
use crate::front::Scores;
use crate::replay::Player;
use crate::shell::{Context, Key, Message, Screen, Step, Update, key};
use crate::theme;
use crate::widgets::{centred, columns, panel, wrapped};

const SCOREBOARD_WIDTH: u16 = 45;
const SCOREBOARD_COLUMNS: [u16; 5] = [10, 5, 10, 5, 9];
const SCOREBOARD_ROWS: u32 = 12;

pub(super) struct Ending {
    replay: Replay<Subs>,
    scene: Scene,
    frame: Frame,
    seating: Seating,
    lens: Lens,
    /// The latest games, or why there are none.
    scores: Result<Vec<Score>, String>,
}

impl Ending {
    pub(super) fn new(replay: Replay<Subs>, last: &Situation, context: &Context) -> Ending {
        let (frame, seating) = (last.frame.clone(), last.seating.clone());
        let lens = Lens::on(YOU).turned_to(YOU.rival(), &frame);
        Ending { scene: Subs::scene(&replay.setup), replay, frame, seating, lens, scores: latest_scores(context) }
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
        let inside = panel("Scoreboard", theme::FAINT, area, buffer);
        let row = |score: &Score| {
            let winner = if score.won { &score.name } else { &score.opponent };
            let turns = format!("{:>4}{}", score.turns, if score.assisted { "*" } else { "" });
            let size = &score.size.map(|size| size.to_string()).unwrap_or_default();
            Line::from(columns(SCOREBOARD_COLUMNS, [winner, &turns, &score.variant, size, &score.opponent]))
        };
        let heading =
            Line::from(columns(SCOREBOARD_COLUMNS, ["Winner", "Turns", "Rules", "Size", "Opponent"])).fg(theme::DIM);
        let lines = match &self.scores {
            Ok(scores) => {
                let rows = scores.iter().map(row).enumerate();
                [heading]
                    .into_iter()
                    .chain(rows.map(|(index, row)| if index == 0 { row.fg(theme::BRASS) } else { row }))
                    .collect()
            }
            Err(why) => wrapped([format!("No scores are kept: {why}.").into()], inside.width),
        };
        Text::from(lines).render(inside, buffer);
    }

    fn rematch(&self, context: &mut Context) -> Update {
        let seating = self.seating.rematch(context.next_seed());
        Ok(Step::replace(Battle::start(self.replay.setup, seating, context)?))
    }
}

fn latest_scores(context: &Context) -> Result<Vec<Score>, String> {
    let filter = ScoreFilter { game: Some(Subs::NAME), limit: Some(SCOREBOARD_ROWS), ..ScoreFilter::default() };
    context.store().and_then(|store| Ok(store.scores(filter)?)).map_err(|why| why.to_string())
}

impl Screen for Ending {
    fn update(&mut self, message: Message, context: &mut Context) -> Update {
        if message == Message::Refresh {
            self.scores = latest_scores(context);
        }
        self.lens = self.lens.steered(message, &self.parts(context.area).1, &self.frame);
        Ok(match message.letter() {
            Some('n') => self.rematch(context)?,
            Some('t') => Step::Back,
            Some('s') => Step::open(Scores::new(Some(Subs::NAME), context)?),
            Some('v') => {
                let replay = self.replay.to_json();
                Player::open(context, || Ok(replay))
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
