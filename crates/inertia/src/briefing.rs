//! What every front end says around a game on one map: its title and par before, and its stars and what is next after.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{Bundled, Daily, Level, Map, Par, Progress, Stars};

/// What there is to know about a map besides its picture.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Briefing {
    /// What to call it.
    pub title: String,
    /// A line about it, which may be empty.
    pub about: String,
    /// Null for several players, and for a map with no route.
    pub par: Option<Par>,
    /// How hard it is, if it has a par and is neither bundled nor daily.
    pub level: Option<Level>,
    /// The date whose puzzle it is, if any.
    pub daily: Option<Daily>,
    /// Whether it is neither bundled nor daily, so that only its file can bring it back.
    pub is_custom: bool,
    /// The name of the bundled puzzle that follows it.
    pub next: Option<&'static str>,
}

/// What a lone player's win has earned.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Award {
    /// From one to three.
    pub stars: Stars,
    /// What would earn more, in a sentence.
    pub goal: Option<String>,
    /// After a daily puzzle, a line to send to friends about the player's best win.
    pub share: Option<String>,
}

impl Briefing {
    /// The briefing of a map. For a [custom](Briefing::is_custom) one this can take half a second.
    pub fn of(map: &Map) -> Briefing {
        Briefing::of_known(map).unwrap_or_else(|| {
            let difficulty = map.difficulty();
            let (par, level) = (difficulty.map(|found| found.par), difficulty.map(|found| found.level));
            Briefing { par, level, is_custom: true, ..Briefing::titled(map.name(), "") }
        })
    }

    /// The briefing of a bundled or daily map, which needs no long search.
    pub fn of_known(map: &Map) -> Option<Briefing> {
        if let Some(daily) = Daily::of(map) {
            let about = "Everybody has the same puzzle on this date. They get harder from Monday to Sunday.";
            return Some(Briefing {
                par: Some(daily.par()),
                daily: Some(daily),
                ..Briefing::titled(&daily.title(), about)
            });
        }
        let bundled = Bundled::of(map)?;
        let (par, next) = (bundled.par.map(Par::proved), bundled.next().map(|next| next.name));
        Some(Briefing { par, next, ..Briefing::titled(bundled.title, bundled.about) })
    }

    fn titled(title: &str, about: &str) -> Briefing {
        let (title, about) = (title.to_owned(), about.to_owned());
        Briefing { title, about, par: None, level: None, daily: None, is_custom: false, next: None }
    }

    /// What a win in this many moves earns, on a map with a par. `progress` is the winner's.
    pub fn award(&self, moves: u32, had_help: bool, progress: &Progress) -> Option<Award> {
        let (par, stars) = self.par.map(|par| (par, par.stars(moves, had_help)))?;
        // Where games are not saved, the progress knows nothing of this win.
        let share = |daily: Daily| progress.share_line(daily).unwrap_or_else(|| daily.share_line(stars, moves, par, 0));
        Some(Award { stars, goal: par.goal_after(stars), share: self.daily.map(share) })
    }
}
