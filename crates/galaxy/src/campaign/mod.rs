//! The campaign: missions that each set a known enemy, and teach one idea.
//!
//! This module serves the program's own screens, and may change in any release.

mod missions;
mod progress;

use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::text::{counted, find_named};
use wardroom_core::{BadInput, Replay, Seed, Source};

pub use self::missions::MISSIONS;
pub use self::progress::{Best, Progress};
use crate::fleet::Bans;
use crate::shipyard::{Limits, Opponent, own_matchup};
use crate::{Computer, Fleet, Galaxy, Mix, Rules};

/// The most stars that a mission gives.
pub const MAX_STARS: u8 = 3;

/// One battle of the campaign. It is always fought under the standard rules.
#[derive(Debug, PartialEq, Eq)]
pub struct Mission {
    /// What it is called in addresses, and in a player's stored progress.
    pub name: &'static str,
    pub title: &'static str,
    /// What the enemy is like, without the answer.
    pub briefing: &'static str,
    /// The idea that it teaches, which is told after a battle.
    pub lesson: &'static str,
    /// The surviving command points that earn two stars, and three.
    pub targets: [u32; 2],
    /// How many of each design the enemy has.
    enemy: &'static [(usize, &'static str)],
    /// The enemy's. The player always has `admiral`.
    computer: &'static str,
    budget: u32,
    bans: Bans,
}

/// What a battle earned.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "MissionResult")]
pub struct Verdict {
    /// None unless the battle was won.
    pub stars: u8,
    /// The player's surviving command points.
    pub points: u32,
    /// What it earned and what would earn more, in a line.
    pub words: String,
}

impl Mission {
    /// The mission with this name.
    pub fn named(name: &str) -> Result<&'static Mission, BadInput> {
        find_named(MISSIONS, |mission| mission.name, name).map_err(|names| {
            BadInput::new(format!("there is no mission named \"{name}\"")).mend(format!("choose one of: {names}"))
        })
    }

    /// Its place in the campaign, from 1.
    pub fn number(&self) -> usize {
        1 + MISSIONS.iter().take_while(|mission| mission.name != self.name).count()
    }

    /// What the player may build.
    pub fn limits(&self) -> Limits {
        Limits::of(Rules::default()).narrowed(self.budget, self.bans)
    }

    /// The limits in a line, such as `20 command points; only Cruisers; no Torpedo`.
    pub fn terms(&self) -> String {
        let mut terms = vec![counted(self.budget, "command point")];
        let mut banned: Vec<_> = self.bans.modules.iter().map(|module| module.name()).collect();
        match &self.limits().parts().classes[..] {
            [only] => terms.push(format!("only {}s", only.name)),
            _ => banned = self.bans.classes.iter().map(|class| class.name()).chain(banned).collect(),
        }
        match &banned[..] {
            [] => {}
            [only] => terms.push(format!("no {only}")),
            [others @ .., last] => terms.push(format!("no {} or {last}", others.join(", "))),
        }
        terms.join("; ")
    }

    /// What earns each star, in a line.
    pub fn goal(&self) -> String {
        let [two, three] = self.targets;
        format!("Win for a star. Keep {two} command points for two stars, and {three} for three.")
    }

    /// The enemy and both computers.
    pub fn opponent(&self) -> Opponent {
        let text = self.enemy.iter().map(|(count, design)| format!("{design}\n").repeat(*count)).collect();
        Opponent {
            enemy: Source::File { path: format!("{}.txt", self.name), text },
            computers: [Computer::admiral().name().to_owned(), self.computer.to_owned()],
        }
    }

    /// The enemy's fleet.
    pub fn enemy(&self) -> Mix {
        Mix::load(&self.opponent().enemy).expect("a mission's enemy is a legal fleet").value
    }

    /// Fights it. The dice are the same each time, so only a better fleet earns more stars.
    pub fn fight(&self, fleet: Fleet, is_designed: bool) -> Result<(Replay<Galaxy>, Verdict), BadInput> {
        let fleet = self.limits().checked(Fleet::new(fleet.name(), fleet.ships().to_vec())?)?;
        let matchup = own_matchup([fleet.into(), self.enemy()], self.opponent().computers()?, Seed(0).named(self.name));
        let played = matchup.record(0).expect("built-in computers cannot fail");
        let [kept, spared] = played.state.forces().each_ref().map(|force| force.statistics().cost);
        Ok((played.replay, self.verdict(kept, spared, is_designed)))
    }

    fn verdict(&self, points: u32, enemy_points: u32, is_designed: bool) -> Verdict {
        let [two, three] = self.targets;
        let kept = counted(points, "command point");
        let (stars, words) = if points == 0 || enemy_points > 0 {
            (0, "No star: only a win earns one.".to_owned())
        } else if points < two {
            (1, format!("One star: you kept {kept}. Keep {two} for two stars."))
        } else if is_designed {
            (2, format!("Two stars: you kept {kept}. Three take a fleet of your own."))
        } else if points < three {
            (2, format!("Two stars: you kept {kept}. Keep {three} for three."))
        } else {
            (MAX_STARS, format!("Three stars: you kept {kept}."))
        };
        Verdict { stars, points, words }
    }
}
