//! The maps that come with the game.

use wardroom_core::BadInput;

use super::Map;

/// A map that comes with the game.
#[derive(Clone, Copy, Debug)]
pub struct Bundled {
    /// What users type to choose it.
    pub name: &'static str,
    /// What menus call it.
    pub title: &'static str,
    /// A line about it.
    pub about: &'static str,
    text: &'static str,
}

macro_rules! bundled {
    ($name:literal, $title:literal, $about:literal) => {
        Bundled {
            name: $name,
            title: $title,
            about: $about,
            text: include_str!(concat!("../../maps/", $name, ".game")),
        }
    };
}

/// The bundled maps: those for one player from easy to hard, then those for more.
pub const BUNDLED: &[Bundled] = &[
    bundled!("first-slide", "First Slide", "You slide until a wall or a stop holds you."),
    bundled!("mind-the-mines", "Mind the Mines", "Look where a slide ends before you start it."),
    bundled!("duel", "Duel", "Two players with the same chances. Get there first."),
    bundled!("trio", "Trio", "Three players, and never enough gems."),
    bundled!("crossroads", "Crossroads", "Four players, one from each side."),
];

impl Bundled {
    /// The bundled map with this name, in any case.
    pub fn named(name: &str) -> Result<&'static Bundled, BadInput> {
        BUNDLED.iter().find(|bundled| bundled.name.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let names: Vec<_> = BUNDLED.iter().map(|bundled| bundled.name).collect();
            BadInput::new(format!("there is no file or bundled map named \"{name}\""))
                .mend(format!("give a .game file, a Tatham ID, or one of: {}", names.join(", ")))
        })
    }

    /// The map itself.
    pub fn map(&self) -> Map {
        Map::parse(self.text).expect("bundled maps are legal").named(self.name)
    }
}
