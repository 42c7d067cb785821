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
        about: "focuses its fire on the weakest enemy",
        idea: "Focus your fire on the weakest enemy: a ship fires at full strength until it is destroyed.",
    },
    Rung {
        name: "ensign",
        about: "also doses its shots, and moves on when a ship should be destroyed",
        idea: "Dose your shots: add up the damage already aimed at a ship, and move on when it is enough.",
    },
    Rung {
        name: "lieutenant",
        about: "also keeps torpedoes off point defense, and guns off evasive ships",
        idea: "Aim where you can hit: keep torpedoes off point defense, and railguns and lasers off evasive ships.",
    },
    Rung {
        name: "captain",
        about: "also matches each weapon to the layer that it damages most",
        idea: "Match weapons to layers: aim each weapon at a ship whose outer layer it damages most.",
    },
    Rung {
        name: "admiral",
        about: "destroys first what does most harm for the least work, with the weapon that suits it best",
        idea: "Weigh threats: destroy first the ship that does your fleet most harm for the work that it takes.",
    },
];
