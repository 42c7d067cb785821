//! Victory and defeat, with where the enemy was, the player's record, and what `hard` has learnt.

use std::rc::Rc;

use ratatui::prelude::*;
use wardroom_core::{Audience, Game, Playable, Replay, Seat};
use wardroom_session::{LOCAL, Records, Summary};
use wardroom_store::Score;
use wardroom_subs::{Arrangement, Frame, HeatMap, Scene, Subs};

use super::art;
use super::chart::{Chart, Grid, Overlay};
use super::replay::SubsReplay;
use super::zones::{Camera, Zones, report_line};
use crate::lists::Scores;
use crate::replay::ReplayScreen;
use crate::shell::{Context, Key, LiveGame, Message, Screen, Step, Update, key};
use crate::theme;
use crate::widgets::{centred, columns, fit, panel, wrapped};

const SCOREBOARD_WIDTH: u16 = 45;
const SCOREBOARD_COLUMNS: [u16; 4] = [14, 6, 5, 14];
const SCOREBOARD_ROWS: usize = 12;
/// The last shot, the verdict, the record, the accuracy, and what `hard` believes.
const WORDS_HEIGHT: u16 = 5;

pub(super) struct Ending {
    game: Rc<LiveGame<Subs>>,
    /// Opens the screen of a rematch.
    begin: fn(LiveGame<Subs>) -> Step,
    replay: Replay<Subs>,
    scene: Scene,
    frame: Frame,
    camera: Camera,
    /// The games on this grid and under these rules, or why there are none.
    records: Result<Records, String>,
    summary: Option<Summary>,
    /// Whether the heat map takes the place of the zone, where there is room for only one.
    prefers_heat: bool,
}

impl Ending {
    pub(super) fn new(game: Rc<LiveGame<Subs>>, begin: fn(LiveGame<Subs>) -> Step) -> Ending {
        // Two people at one keyboard hear the end by name.
        let audience = game.session().look(|state| match state.seat_of(LOCAL) {
            Some(you) if !state.shares_screen(LOCAL) => Audience::Seat(you),
            _ => Audience::Spectator,
        });
        let (replay, frame) = (game.session().replay(), game.session().look(|it| it.live.referee().frame(audience)));
        let camera = Camera::on(Seat(0)).turned_to(subject(&frame).rival(), &frame);
        let (scene, records) = (Subs::scene(&replay.setup), Ok(Records::default()));
        Ending { game, begin, scene, replay, frame, camera, records, summary: None, prefers_heat: false }
    }

    /// It would tell a rival at the same keyboard where to look.
    fn heat_map(&self) -> Option<&HeatMap> {
        self.frame.you.and(self.summary.as_ref())?.learnt.as_ref()?.detail()
    }

    fn zones(&self) -> Zones<'_> {
        Zones { scene: &self.scene, frame: &self.frame, names: &self.replay.players, camera: self.camera }
    }

    /// The picture, the scoreboard, the words, and the room for zones.
    fn parts(area: Rect) -> [Rect; 4] {
        let area = centred(area, 120, 34);
        let [top, words] = Layout::vertical([Constraint::Fill(1), Constraint::Length(WORDS_HEIGHT)]).areas(area);
        let [left, zones] = Layout::horizontal([Constraint::Length(SCOREBOARD_WIDTH), Constraint::Fill(1)]).areas(top);
        let [picture, scoreboard] = Layout::vertical([Constraint::Length(8), Constraint::Fill(1)]).areas(left);
        [picture, scoreboard, words, zones]
    }

    /// The zone's grid and the heat map's, of which at least one shows.
    fn grids(&self, room: Rect) -> [Option<Grid>; 2] {
        let grid = |room| Some(Grid::new(&self.scene, self.camera.focus, room));
        let halves = Layout::vertical([Constraint::Fill(1); 2]).areas(room);
        match self.heat_map() {
            Some(_) if Grid::least_height(&self.scene) <= room.height / 2 => halves.map(grid),
            Some(_) if self.prefers_heat => [None, grid(room)],
            _ => [grid(room), None],
        }
    }

    fn draw_heat_map(&self, map: &HeatMap, grid: &Grid, buffer: &mut Buffer) {
        let mut zone = Arrangement::new(self.replay.setup.rules()).frame().zone;
        zone.afloat.clear();
        let overlay = Overlay { shades: Some(&map.shades), ..Overlay::default() };
        Chart { scene: &self.scene, zone: &zone, title: "Where you hide", is_active: false, overlay }
            .draw(grid, buffer);
    }

    fn words(&self, width: u16) -> Vec<Line<'static>> {
        let accuracy = Subs::interface().performance(&self.frame).unwrap_or_else(|| {
            let [first, second] = [Seat(0), Seat(1)].map(|seat| {
                let percent = self.frame.zones[seat.rival().0].accuracy.percent;
                format!("{} {percent}%", fit(&self.replay.players[seat.0], 20))
            });
            format!("Accuracy: {first}, {second}.")
        });
        // The winner's report is of the shot that ended the game.
        let is_first = self.frame.winner == Some(self.frame.you.unwrap_or(Seat(0)));
        let last_shot = if is_first { self.frame.reports.first() } else { self.frame.reports.last() };
        let record = self.summary.as_ref().map(|summary| {
            let line = Line::from(fit(&summary.text, width));
            if summary.record.is_new_best { line.fg(theme::BRASS).bold() } else { line }
        });
        let belief = self.heat_map().map(|map| Line::from(map.text.clone()).fg(theme::CYAN));
        let verdict = [last_shot.map(report_line).unwrap_or_default(), report_line(&self.frame.status)];
        verdict.into_iter().chain(record).chain([accuracy.into()]).chain(belief).collect()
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

/// The seat that the ending is about: the player's, or the winner's of two at one keyboard.
fn subject(frame: &Frame) -> Seat {
    frame.you.or(frame.winner).unwrap_or(Seat(0))
}

impl Screen for Ending {
    fn update(&mut self, message: Message, context: &mut Context) -> Update {
        if message == Message::Refresh {
            let records = context.store().and_then(|_| Ok(self.game.session().records(SCOREBOARD_ROWS)?));
            self.records = records.map_err(|why| why.to_string());
            self.summary = self.game.session().summary(subject(&self.frame))?;
        }
        if let Some(grid) = self.grids(Ending::parts(context.area)[3]).into_iter().flatten().next() {
            self.camera = self.camera.steered(message, &grid, &self.frame);
        }
        Ok(match message.letter() {
            Some('n') => self.rematch(context)?,
            Some('h') => {
                self.prefers_heat = !self.prefers_heat;
                Step::Stay
            }
            Some('t') => Step::Back,
            Some('s') => Step::open(Scores::new(Some(Subs::NAME), SubsReplay::replay_screen, context)?),
            Some('v') => {
                let replay = self.replay.to_json();
                ReplayScreen::open(context, SubsReplay::replay_screen, || Ok(replay))
            }
            Some('x') => Step::Quit,
            _ => Step::Unused,
        })
    }

    fn view(&self, area: Rect, buffer: &mut Buffer) {
        let [picture, scoreboard, words, zones] = Ending::parts(area);
        let (art, word, colour) = match self.frame.winner {
            Some(winner) if winner == subject(&self.frame) => (art::victory(), "V I C T O R Y", theme::GOOD),
            Some(_) => (art::defeat(), "D E F E A T", theme::BAD),
            None => (art::victory(), "A   D R A W", theme::BRASS),
        };
        Text::from([art, vec![Line::from(word).fg(colour).bold()]].concat()).centered().render(picture, buffer);
        self.draw_scoreboard(scoreboard, buffer);
        let [zone, heat] = self.grids(zones);
        if let Some(grid) = zone {
            self.zones().draw_zone(self.camera.seat, None, &grid, buffer);
        }
        if let Some((map, grid)) = self.heat_map().zip(heat) {
            self.draw_heat_map(map, &grid, buffer);
        }
        Text::from(self.words(words.width)).centered().render(words, buffer);
    }

    fn title(&self) -> String {
        format!("{}: the battle is over", Subs::TITLE)
    }

    fn keys(&self) -> Vec<Key> {
        let mut keys = vec![key("N", "new game"), key("T", "title"), key("V", "watch this game"), key("S", "scores")];
        // A zone of up to five rows fits above its heat map in any terminal.
        let may_hide_heat = self.heat_map().is_some() && self.scene.size.height > 5;
        keys.extend(may_hide_heat.then_some(key("H", "heat map")));
        keys.extend([key("Tab", "other zone"), key("X", "quit")]);
        keys
    }
}
