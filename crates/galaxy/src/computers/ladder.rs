//! The built-in computers, from the weakest to the strongest.

/// A step of the [`LADDER`].
pub(crate) struct Rung {
    /// The name of its computer.
    pub(crate) name: &'static str,
    /// How it aims, in a line for menus.
    pub(crate) about: &'static str,
    /// The one idea that it adds to the rank below, as advice to somebody who has yet to beat it.
    pub(crate) idea: &'static str,
}

/// The built-in computers, lowest first. With equal fleets, each beats the one before it.
pub(crate) const LADDER: &[Rung] = &[
    Rung {
        name: "random",
        about: "aims each weapon at any living enemy",
        idea: "Give every weapon a target that is still alive: a shot at a wreck or at nothing is lost.",
    },
    Rung {
        name: "cadet",
        about: "keeps its torpedoes off point defense, and aims its guns at random",
        idea: "Spare your torpedoes from point defense: aim each at one of the enemies with the lowest `pd`.",
    },
    Rung {
        name: "ensign",
        about: "is a cadet that focuses its railguns on the largest enemy",
        idea: "Focus your fire: aim every railgun at one large ship, the most damaged, until it is destroyed.",
    },
    Rung {
        name: "lieutenant",
        about: "is an ensign that aims its lasers at the layer that they damage most",
        idea: "Match weapons to layers: aim lasers at ships whose outer layer they damage most, such as bare armor.",
    },
    Rung {
        name: "captain",
        about: "focuses every weapon, with no more shots at a ship than it should take",
        idea: "Dose your shots: add up the damage that you have aimed at a ship, and move on when it is enough.",
    },
    Rung {
        name: "admiral",
        about: "destroys first what does most harm for the least work, with the weapon that suits it best",
        idea: "Weigh threats: destroy first the ship that does your fleet most harm for the work that it takes.",
    },
];
