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
    /// The fewest moves that win it, as the solver has proved. A map for several players has none.
    pub par: Option<u32>,
    text: &'static str,
}

macro_rules! bundled {
    ($name:literal, $title:literal, $par:expr, $about:literal) => {
        Bundled {
            name: $name,
            title: $title,
            about: $about,
            par: $par,
            text: include_str!(concat!("../../maps/", $name, ".game")),
        }
    };
}

/// How many of [`BUNDLED`] are for one player.
const NAMED_SOLO_MAPS: usize = 9;

/// The maps that have names of their own: those for one player from easy to hard, then those for more. The numbered
/// puzzles are in [`PACKS`].
pub const BUNDLED: &[Bundled] = &[
    bundled!("first-slide", "First Slide", Some(4), "You slide until a wall or a stop holds you."),
    bundled!("stepping-stones", "Stepping Stones", Some(8), "Stops let you turn."),
    bundled!("mind-the-mines", "Mind the Mines", Some(7), "Look where a slide ends before you start it."),
    bundled!("one-way", "One Way", Some(11), "Some slides have no way back. Take those last."),
    bundled!("last-life", "Last Life", Some(12), "One life, and a mine in every corner."),
    bundled!("spiral", "Spiral", Some(19), "A long way in, with a short cut or two."),
    bundled!("quarry", "Quarry", Some(26), "Easy to clear, and hard to clear in par."),
    bundled!("eight-ways", "Eight Ways", Some(20), "A board like Tatham's, where you slide diagonally too."),
    bundled!("long-haul", "Long Haul", Some(59), "The big one."),
    bundled!("duel", "Duel", None, "A quick race for two. Get there first."),
    bundled!("rivals", "Rivals", None, "Room for two to plan, and to get in each other's way."),
    bundled!("trio", "Trio", None, "Three players, and never enough gems."),
    bundled!("crossroads", "Crossroads", None, "A scramble for four, one from each side."),
    bundled!("four-corners", "Four Corners", None, "A quarter each, until somebody comes for yours."),
];

/// A set of one-player maps that teaches one idea, from easy to hard.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Pack {
    /// What programs call it.
    pub name: &'static str,
    /// What menus call it.
    pub title: &'static str,
    /// What it teaches.
    pub idea: &'static str,
    /// Its maps, in the order to play them.
    pub maps: &'static [Bundled],
}

macro_rules! pack {
    ($name:literal, $title:literal, $idea:literal, pars: $($number:literal => $par:literal),+) => {
        Pack {
            name: $name,
            title: $title,
            idea: $idea,
            maps: &[$(Bundled {
                name: concat!($name, "-", $number),
                title: concat!($title, " ", $number),
                about: $idea,
                par: Some($par),
                text: include_str!(concat!("../../maps/", $name, "/", $number, ".game")),
            }),+],
        }
    };
}

/// Every bundled map for one player, in the order to play them. `examples/make_puzzles.rs` made the numbered ones.
pub const PACKS: &[Pack] = &[
    pack!("walls", "Walls", "You slide until a wall holds you, so use walls to line up.",
        pars: 1 => 4, 2 => 5, 3 => 6, 4 => 7, 5 => 8, 6 => 9, 7 => 10, 8 => 11),
    pack!("stops", "Stops", "A stop holds you on it, and lets you turn in the open.",
        pars: 1 => 5, 2 => 6, 3 => 7, 4 => 8, 5 => 9, 6 => 10, 7 => 11, 8 => 12),
    pack!("mines", "Mines", "Look where a slide ends. Take a guarded gem from another side.",
        pars: 1 => 6, 2 => 7, 3 => 8, 4 => 9, 5 => 10, 6 => 11, 7 => 12, 8 => 13),
    pack!("dead-ends", "Dead Ends", "Some slides have no way back. Take those last.",
        pars: 1 => 6, 2 => 7, 3 => 8, 4 => 9, 5 => 10, 6 => 11, 7 => 12, 8 => 13),
    pack!("short-cuts", "Short Cuts", "The nearest gem is often the wrong one. Plan the whole route.",
        pars: 1 => 7, 2 => 8, 3 => 9, 4 => 10, 5 => 11, 6 => 12, 7 => 13, 8 => 14),
    pack!("diagonals", "Diagonals", "Slide in eight directions, and slip between walls.",
        pars: 1 => 6, 2 => 7, 3 => 8, 4 => 9, 5 => 10, 6 => 11, 7 => 12, 8 => 13),
    pack!("tangles", "Tangles", "Mines, dead ends and short cuts, all at once.",
        pars: 1 => 13, 2 => 14, 3 => 15, 4 => 16, 5 => 17, 6 => 18, 7 => 19, 8 => 20),
    pack!("summit", "Summit", "Long routes, with many ways to go wrong.",
        pars: 1 => 21, 2 => 22, 3 => 24, 4 => 25, 5 => 26, 6 => 27, 7 => 29, 8 => 30),
    Pack {
        name: "tour",
        title: "Grand Tour",
        idea: "A little of everything, up to the largest map.",
        maps: BUNDLED.split_at(NAMED_SOLO_MAPS).0,
    },
];

impl Bundled {
    /// Every bundled map: those with names of their own, then the numbered puzzles.
    pub fn all() -> impl Iterator<Item = &'static Bundled> {
        // The last pack holds maps of `BUNDLED`.
        let numbered = &PACKS[..PACKS.len() - 1];
        BUNDLED.iter().chain(numbered.iter().flat_map(|pack| pack.maps))
    }

    /// The bundled map with this name, in any case.
    pub fn named(name: &str) -> Result<&'static Bundled, BadInput> {
        Bundled::all().find(|bundled| bundled.name.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            BadInput::new(format!("there is no file or bundled map named \"{name}\"")).mend(
                "give a .game file, a Tatham ID, or a name that `wardroom inertia maps` lists, like first-slide or duel",
            )
        })
    }

    /// The bundled map with the same contents as this one, whatever its name.
    pub fn of(map: &Map) -> Option<&'static Bundled> {
        let text = map.to_string();
        Bundled::all().find(|bundled| bundled.text == text)
    }

    /// The pack that it is in. A map for several players is in none.
    pub fn pack(&self) -> Option<&'static Pack> {
        PACKS.iter().find(|pack| pack.maps.iter().any(|bundled| bundled.name == self.name))
    }

    /// The map that follows it in its pack, or the first of the next pack.
    pub fn next(&self) -> Option<&'static Bundled> {
        PACKS.iter().flat_map(|pack| pack.maps).skip_while(|bundled| bundled.name != self.name).nth(1)
    }

    /// The map itself.
    pub fn map(&self) -> Map {
        Map::parse(self.text).expect("bundled maps are legal").named(self.name)
    }
}
