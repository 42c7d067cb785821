use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::text::find_named;
use wardroom_core::{BadInput, Source};

use super::Fleet;

/// A fleet, or a mix of fleets, that comes with the game.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Bundled {
    /// What users type to choose it.
    pub name: &'static str,
    /// What it is, in a line for menus.
    pub about: &'static str,
    /// Whether it is a [`Mix`](crate::Mix) of several fleets.
    pub is_mix: bool,
    /// The text of its file.
    #[serde(skip)]
    pub text: &'static str,
}

macro_rules! fleet {
    ($name:literal, $about:literal) => {
        Bundled {
            name: $name,
            about: $about,
            is_mix: false,
            text: include_str!(concat!("../../fleets/", $name, ".txt")),
        }
    };
}

/// Every bundled fleet.
pub const BUNDLED: &[Bundled] = &[
    fleet!("balanced", "some of every class and weapon: a place to start"),
    fleet!("swarm", "a hundred Fighters, which railguns and lasers can hardly hit"),
    fleet!("wolfpack", "Destroyers with torpedoes, which ignore evasion and shields"),
    fleet!("bulwark", "Battleships whose point defense stops every torpedo"),
    fleet!("phantoms", "Destroyers with thrusters and guns, as hard to hit as Fighters"),
    fleet!("lancers", "Cruisers with one of each weapon, behind point defense"),
    Bundled {
        name: "meta",
        about: "a mix of fleets that nothing beats by much; each battle draws one",
        is_mix: true,
        text: include_str!("../../fleets/meta.mix"),
    },
];

impl Bundled {
    /// The fleet itself, unless this is a mix.
    pub fn fleet(&self) -> Option<Fleet> {
        Fleet::load(&Source::Named(self.name.to_owned())).ok().map(|loaded| loaded.value)
    }

    pub(super) fn named(name: &str) -> Result<&'static Bundled, BadInput> {
        find_named(BUNDLED, |bundled| bundled.name, name).map_err(|names| {
            BadInput::new(format!("there is no fleet file or bundled fleet named \"{name}\""))
                .mend(format!("give the path of a file, or one of: {names}"))
        })
    }
}
