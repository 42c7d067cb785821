//! The latest games and everybody's bests.

use ratatui::crossterm::event::KeyCode;
use ratatui::prelude::*;
use wardroom_core::{Size, Variant};
use wardroom_store::{Best, Name, Score, ScoreFilter};

use super::labels::minute_of;
use crate::dialogs::Confirm;
use crate::replay::{MakeReplayScreen, ReplayScreen};
use crate::shell::{Context, Key, Message, Problem, Screen, Step, Update, key};
use crate::theme;
use crate::widgets::{List, centred, columns, footnote, panel};

/// The most rows in either list.
const MAX_ROWS: u32 = 1000;

pub(crate) struct Scores {
    game: Option<&'static str>,
    replay_screen: MakeReplayScreen,
    latest: Vec<Score>,
    bests: Vec<Best>,
    shows_bests: bool,
    list: List,
}

impl Scores {
    /// The scores of one game, or of all.
    pub(crate) fn new(
        game: Option<&'static str>,
        replay_screen: MakeReplayScreen,
        context: &Context,
    ) -> Result<Scores, Problem> {
        context.store()?;
        Ok(Scores {
            game,
            replay_screen,
            latest: Vec::new(),
            bests: Vec::new(),
            shows_bests: false,
            list: List::default(),
        })
    }

    fn rows(&self) -> usize {
        if self.shows_bests { self.bests.len() } else { self.latest.len() }
    }

    /// The frame, the heading and the rows.
    fn parts(area: Rect) -> [Rect; 3] {
        let frame = centred(area, 120, area.height);
        let [heading, rows] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).margin(1).areas(frame);
        [frame, heading, rows]
    }

    fn heading(&self) -> [&'static str; 7] {
        match self.shows_bests {
            true => ["Name", "Rules or map", "Opponent", "Won", "Turns", "Score", "Game"],
            false => ["Name", "Rules or map", "Opponent", "Result", "Turns", "Score", "Date"],
        }
    }

    fn row(&self, index: usize) -> [String; 7] {
        let board = |variant: &str, size: &Option<Size>| Variant::new(variant, *size).to_string();
        let star = |assisted| if assisted { "*" } else { "" };
        let number = |number: Option<i64>| format!("{:>5}", number.map_or("-".to_owned(), |number| number.to_string()));
        if self.shows_bests {
            let Best { name, game, variant, size, opponent, assisted, played, wins, fewest_turns, most_points, .. } =
                &self.bests[index];
            let record = format!("{wins}/{played}{}", star(*assisted));
            [
                name.clone(),
                board(variant, size),
                opponent.clone(),
                record,
                number(fewest_turns.map(i64::from)),
                number(*most_points),
                game.clone(),
            ]
        } else {
            let Score { name, variant, size, opponent, won, turns, points, assisted, played_at, .. } =
                &self.latest[index];
            let result = format!("{}{}", if *won { "won" } else { "lost" }, star(*assisted));
            let day = minute_of(played_at).chars().take(10).collect();
            [
                name.clone(),
                board(variant, size),
                opponent.clone(),
                result,
                number(Some((*turns).into())),
                number(Some(*points)),
                day,
            ]
        }
    }

    fn watch(&self, score: &Score, context: &Context) -> Update {
        let stored = score.replay.map(|id| context.store().and_then(|store| Ok(store.game(id)?))).transpose()?;
        let stored = stored.flatten().ok_or("the replay of this game is no longer kept")?;
        Ok(ReplayScreen::open(context, self.replay_screen, || Ok(stored.replay)))
    }
}

fn forget(name: Name) -> Confirm {
    let question = format!(
        "Forget {name}? Their scores, their progress, their games and what the computer has learnt of their habits are removed for good."
    );
    Confirm::new(&question, move |context| {
        context.store()?.forget(&name)?;
        context.say(format!("{name} is forgotten."));
        Ok(Step::Stay)
    })
}

impl Screen for Scores {
    fn update(&mut self, message: Message, context: &mut Context) -> Update {
        match message {
            Message::Refresh => {
                let (store, filter) = (
                    context.store()?,
                    ScoreFilter { game: self.game, limit: Some(MAX_ROWS), ..ScoreFilter::default() },
                );
                (self.latest, self.bests) = (store.scores(filter)?, store.bests(filter)?);
            }
            Message::Key(KeyCode::Tab | KeyCode::Left | KeyCode::Right) => {
                (self.shows_bests, self.list) = (!self.shows_bests, List::default())
            }
            _ => {}
        }
        let is_chosen = self.list.update(message, self.rows(), Scores::parts(context.area)[2]).is_some();
        match message.letter() {
            _ if self.rows() == 0 => Ok(Step::Unused),
            Some('f') => Ok(Step::open(forget(self.row(self.list.selected)[0].parse()?))),
            letter if !self.shows_bests && (is_chosen || letter == Some('v')) => {
                self.watch(&self.latest[self.list.selected], context)
            }
            _ => Ok(Step::Unused),
        }
    }

    fn view(&self, area: Rect, buffer: &mut Buffer) {
        let [frame, heading, rows] = Scores::parts(area);
        let title = if self.shows_bests {
            "Bests: the fewest turns and the highest score in a win"
        } else {
            "The latest games"
        };
        panel(title, theme::FAINT, frame, buffer);
        if self.rows() == 0 {
            return Line::from("No game has been finished yet.")
                .centered()
                .render(centred(rows, rows.width, 1), buffer);
        }
        let spare = (rows.width - 78) / 3;
        let widths = [13 + spare, 19 + spare, 11 + spare, 6, 5, 5, 10];
        format!("  {}", columns(widths, self.heading())).fg(theme::DIM).render(heading, buffer);
        self.list.draw(
            self.rows(),
            |index| columns(widths, self.row(index).each_ref().map(String::as_str)).into(),
            rows,
            buffer,
        );
        footnote("* with a hint, or a robot's help", frame, buffer);
    }

    fn title(&self) -> String {
        "Scores".into()
    }

    fn keys(&self) -> Vec<Key> {
        let mut keys = vec![key("↑↓", "move"), key("Tab", if self.shows_bests { "latest games" } else { "bests" })];
        keys.extend((self.rows() > 0 && !self.shows_bests).then_some(key("Enter", "watch")));
        keys.extend((self.rows() > 0).then_some(key("F", "forget this player")));
        keys
    }
}
