//! The words of "how to play".

use schemars::JsonSchema;
use serde::Serialize;

use crate::RuleSet;

/// How to play under one rule set. Paragraphs are not wrapped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Guide {
    /// The mission, the placing, the firing and what to type.
    pub sections: Vec<Section>,
    /// An annotated board.
    pub example: Example,
}

/// A paragraph with its heading.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Section {
    /// The heading.
    pub title: &'static str,
    /// The paragraph.
    pub text: &'static str,
}

/// A corner of both zones in mid-battle: 6 columns and 4 rows, in the symbols of [`Mark`](crate::Mark).
/// Under `sonar` a digit is a miss with its distance.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Example {
    /// The rows of the player's zone.
    pub own: [&'static str; 4],
    /// The rows of the enemy's zone.
    pub enemy: [&'static str; 4],
    /// A note of at most 44 characters to stand beside each row.
    pub notes: [&'static str; 4],
}

/// How to play under these rules. A front end adds its own keys and buttons.
pub fn guide(rules: RuleSet) -> Guide {
    let sections = [
        ("Your mission", mission(rules)),
        ("Placing", placing(rules)),
        ("Firing", firing(rules)),
        (
            "Orders",
            "Type a cell as c4, C 4 or 4c, or its column and then its row. A slip costs nothing. Other orders are \
             words: random places the rest of your fleet, undo takes a placing back, hint shades the likeliest cells \
             (the game then counts as assisted), resign gives up, and quit keeps the game for later.",
        ),
    ];
    Guide { sections: sections.map(|(title, text)| Section { title, text }).into(), example: example(rules) }
}

fn mission(rules: RuleSet) -> &'static str {
    if rules.has_long_ships() {
        "Commander, an enemy fleet lies hidden in the zone on the right. Sink every ship of it before it sinks \
         yours, on the left."
    } else {
        "Commander, five enemy submarines lie hidden in the zone on the right. Sink them all before they sink your \
         five, on the left."
    }
}

fn placing(rules: RuleSet) -> &'static str {
    match rules {
        RuleSet::Domination | RuleSet::Sonar => "Hide your submarines one by one, each in a cell of its own.",
        RuleSet::Classic | RuleSet::Salvo => {
            "Give each of your five ships its top or left cell and a direction, like B2 across or B2 down. Ships may \
             touch, but not cross."
        }
        RuleSet::SeaBattle => {
            "Give each of your ten ships its top or left cell and a direction, like B2 across or B2 down. Ships may \
             not touch, even at a corner."
        }
    }
}

fn firing(rules: RuleSet) -> &'static str {
    match rules {
        RuleSet::Domination => "Each turn, both sides fire at one cell. One hit sinks a submarine.",
        RuleSet::Sonar => {
            "Each turn, both sides fire at one cell. One hit sinks a submarine. A miss leaves a number: the steps, \
             along rows and columns, to the nearest submarine then afloat. So none is nearer, and one is exactly that \
             far. A number fades once you sink a submarine at that distance."
        }
        RuleSet::Classic => {
            "Each turn, both sides fire at one cell. A ship sinks once all its cells are hit, and only then is it named."
        }
        RuleSet::Salvo => {
            "Each turn, call one shot for each of your ships afloat; all are answered after the last. You can type \
             them on one line, like a1 c3 e5. A ship sinks once all its cells are hit, and only then is it named."
        }
        RuleSet::SeaBattle => {
            "Fire at one cell, and again after every hit. A ship sinks once all its cells are hit, and the water \
             around it is then marked clear."
        }
    }
}

fn example(rules: RuleSet) -> Example {
    match rules {
        RuleSet::Domination => Example {
            own: ["~@~~~~", "~~~~~~", "~~.~~@", "X~~~~~"],
            enemy: ["~~~~~~", "~~~~X~", "~.~~~~", "~~~~~~"],
            notes: [
                "@ is your submarine, at B1; ~ is water",
                "X on the right: you sank one at E2",
                ". is a miss: theirs at C3, yours at B3",
                "X on the left: they sank yours at A4",
            ],
        },
        RuleSet::Sonar => Example {
            own: ["~@~~~~", "~~~~~~", "~~3~~@", "X~~~~~"],
            enemy: ["~~~~~1", "~~~~~~", "2~~~~~", "~~~~X~"],
            notes: [
                "@ is your submarine, at B1; ~ is water",
                "1 at F1: one lies at E1 or F2",
                "2 at A3: one lies at A1, B2, C3 or B4",
                "X is sunk: yours at A4, theirs at E4",
            ],
        },
        RuleSet::Classic | RuleSet::Salvo => Example {
            own: ["~@@@@~", "~~~~~~", "~~.~~~", "@*@~~~"],
            enemy: ["~~~~~~", "~~~*X~", "~.~~~~", "~~~~~~"],
            notes: [
                "@ is your ship, from B1 across; ~ is water",
                "* is your hit at D2, and X at E2 sank her",
                ". is a miss: theirs at C3, yours at B3",
                "* on the left: they hit your ship at B4",
            ],
        },
        RuleSet::SeaBattle => Example {
            own: ["~@@@@~", "~~~~~~", "~~.~~~", "@*@~~~"],
            enemy: ["~~----", "~~-XX-", "~.----", "~~~~~~"],
            notes: [
                "@ is your ship, from B1 across; ~ is water",
                "X is a ship you sank; - is clear around it",
                ". is a miss: theirs at C3, yours at B3",
                "* on the left: they hit your ship at B4",
            ],
        },
    }
}
