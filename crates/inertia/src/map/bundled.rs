//! The maps that come with the game.

use wardroom_core::BadInput;
use wardroom_core::text::find_named;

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
    bundled!("stepping-stones", "Stepping Stones", "Stops let you turn. Can you do it in 8?"),
    bundled!("mind-the-mines", "Mind the Mines", "Look where a slide ends before you start it."),
    bundled!("one-way", "One Way", "Some slides have no way back. Take those last."),
    bundled!("last-life", "Last Life", "One life, and a mine in every corner."),
    bundled!("spiral", "Spiral", "A long way in, with a short cut or two."),
    bundled!("quarry", "Quarry", "Easy to clear, and hard to clear in 26."),
    bundled!("eight-ways", "Eight Ways", "A board like Tatham's, where you slide diagonally too."),
    bundled!("long-haul", "Long Haul", "The big one. The best route has 59 moves."),
    bundled!("duel", "Duel", "A quick race for two. Get there first."),
    bundled!("rivals", "Rivals", "Room for two to plan, and to get in each other's way."),
    bundled!("trio", "Trio", "Three players, and never enough gems."),
    bundled!("crossroads", "Crossroads", "A scramble for four, one from each side."),
    bundled!("four-corners", "Four Corners", "A quarter each, until somebody comes for yours."),
];

impl Bundled {
    /// The bundled map with this name, in any case.
    pub fn named(name: &str) -> Result<&'static Bundled, BadInput> {
        find_named(BUNDLED, |bundled| bundled.name, name).map_err(|names| {
            BadInput::new(format!("there is no file or bundled map named \"{name}\""))
                .mend(format!("give a .game file, a Tatham ID, or one of: {names}"))
        })
    }

    /// The map itself.
    pub fn map(&self) -> Map {
        Map::parse(self.text).expect("bundled maps are legal").named(self.name)
    }
}
