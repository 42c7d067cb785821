//! The missions, in order. The enemy's computer climbs the ladder, a rank for every two.

use super::Mission;
use crate::Class::{Battleship, Cruiser, Destroyer, Fighter};
use crate::fleet::Bans;
use crate::{Defense, Module, Weapon};

const TORPEDO: Module = Module::Weapon(Weapon::Torpedo);
const THRUSTERS: Module = Module::Defense(Defense::IonThrusters);
const NO_BANS: Bans = Bans { classes: &[], modules: &[] };

/// Every mission. The tests hold a fleet that earns three stars in each.
pub const MISSIONS: &[Mission] = &[
    Mission {
        name: "first-command",
        title: "First command",
        briefing: "Six old Destroyers guard the way, each with one railgun and two empty slots.",
        lesson: "Modules cost nothing, so fill every slot. Four full ships beat six that are half empty.",
        targets: [4, 8],
        enemy: &[(6, "D R")],
        computer: "random",
        budget: 8,
        bans: Bans { classes: &[Fighter, Cruiser, Battleship], modules: &[] },
    },
    Mission {
        name: "gnats",
        title: "A cloud of gnats",
        briefing: "These Fighters evade four shots in five from a railgun or a laser.",
        lesson: "A torpedo cannot be evaded, so torpedoes are the weapon against small, quick ships.",
        targets: [8, 12],
        enemy: &[(16, "F L")],
        computer: "random",
        budget: 12,
        bans: Bans { classes: &[Cruiser, Battleship], modules: &[THRUSTERS] },
    },
    Mission {
        name: "wolves",
        title: "The wolf pack",
        briefing: "These Destroyers carry nothing but torpedoes, and there are more of them than you can buy.",
        lesson: "Each point defense stops one torpedo in three. A Battleship has room for three, and then no torpedo \
                 can touch it.",
        targets: [8, 16],
        enemy: &[(10, "D TTA")],
        computer: "cadet",
        budget: 16,
        bans: NO_BANS,
    },
    Mission {
        name: "iron-wall",
        title: "The iron wall",
        briefing: "The enemy has learnt from you: these Battleships stop every torpedo.",
        lesson: "Point defense does nothing against railguns and lasers, and a Battleship is too slow to evade them.",
        targets: [10, 14],
        enemy: &[(3, "B RLTTPPP")],
        computer: "cadet",
        budget: 20,
        bans: NO_BANS,
    },
    Mission {
        name: "gun-line",
        title: "The gun line",
        briefing: "These Cruisers carry only railguns and lasers, and they outweigh you.",
        lesson: "Ion Thrusters double evasion. A Destroyer that has them evades four shots in five, unless they are \
                 torpedoes.",
        targets: [8, 12],
        enemy: &[(5, "C RRLPP")],
        computer: "ensign",
        budget: 16,
        bans: NO_BANS,
    },
    Mission {
        name: "bubbles",
        title: "Bubbles",
        briefing: "These Cruisers have doubled their shields, and left no slot for anything else.",
        lesson: "A torpedo passes through shields, so against torpedoes a Shield Generator is a wasted slot.",
        targets: [10, 16],
        enemy: &[(7, "C RLTSS")],
        computer: "ensign",
        budget: 20,
        bans: NO_BANS,
    },
    Mission {
        name: "needles",
        title: "A rain of needles",
        briefing: "The enemy fires only railguns. Your Cruisers have no thrusters, so they must take the hits.",
        lesson: "A railgun does 120% to shields but only 40% to armor, so armor is the defense against railguns.",
        targets: [8, 12],
        enemy: &[(9, "D RRS")],
        computer: "lieutenant",
        budget: 20,
        bans: Bans { classes: &[Fighter, Destroyer, Battleship], modules: &[TORPEDO, THRUSTERS] },
    },
    Mission {
        name: "burning-glass",
        title: "The burning glass",
        briefing: "The enemy has changed its railguns for lasers. Your Cruisers must take the hits again.",
        lesson: "A laser does 120% to armor but only 40% to shields, so shields are the defense against lasers.",
        targets: [8, 12],
        enemy: &[(12, "D LLP")],
        computer: "lieutenant",
        budget: 20,
        bans: Bans { classes: &[Fighter, Destroyer, Battleship], modules: &[TORPEDO, THRUSTERS] },
    },
    Mission {
        name: "onions",
        title: "Layer upon layer",
        briefing: "These Cruisers have thick shields over thick armor, and you have no torpedoes.",
        lesson: "Bring both guns: railguns strip the shields, and lasers burn the armor. Destroyers carry more of \
                 them for their cost than Cruisers do.",
        targets: [10, 14],
        enemy: &[(6, "C RLLSA")],
        computer: "captain",
        budget: 24,
        bans: Bans { classes: &[Fighter], modules: &[TORPEDO, THRUSTERS] },
    },
    Mission {
        name: "giants",
        title: "Giants and mice",
        briefing: "Six Battleships come with heavy lasers. You have little more than half their points.",
        lesson: "Damage that exceeds a layer is lost. Heavy guns waste most of their fire on many small ships.",
        targets: [8, 14],
        enemy: &[(6, "B LLLLSSA")],
        computer: "captain",
        budget: 28,
        bans: Bans { classes: &[], modules: &[TORPEDO, THRUSTERS] },
    },
    Mission {
        name: "hammer-and-anvil",
        title: "Hammer and anvil",
        briefing: "Guns can hardly hit these Destroyers, and torpedoes cannot touch the Battleships beside them.",
        lesson: "A mixed enemy needs mixed weapons. Your computer sends the torpedoes at the quick ships, and the \
                 guns at the slow ones.",
        targets: [26, 34],
        enemy: &[(10, "D RLE"), (3, "B RRLLPPP")],
        computer: "admiral",
        budget: 40,
        bans: NO_BANS,
    },
    Mission {
        name: "grand-fleet",
        title: "The grand fleet",
        briefing: "The admiral brings a whole fleet, with something of all that you have met. You may build \
                   anything.",
        lesson: "Defend against what most of the enemy carries, and bring a weapon for each kind of ship that it \
                 has.",
        targets: [50, 68],
        enemy: &[(14, "D RLE"), (20, "D TTP"), (4, "B RRLLPPP")],
        computer: "admiral",
        budget: 100,
        bans: NO_BANS,
    },
];
