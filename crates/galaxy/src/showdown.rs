//! The course's showdown: what an entry is, how it scores, and what its author should hear beforehand.

use wardroom_core::{ContestFormat, EntryPart, Scoring, Source};

use crate::fleet::{SpaceLeft, refitted};
use crate::{Class, Fleet, Rules, Ship};

pub(crate) const FORMAT: ContestFormat = {
    let computers =
        &["computers/student.py", "specs/computers/student.py", "interface/student.py", "student.py", "bot.py"];
    // Windows hides endings, so people type one more.
    let fleets = &["fleets/student.txt", "fleets/student.txt.txt", "student.txt", "student.txt.txt", "fleet.txt"];
    let mut format = ContestFormat::LEAGUE;
    format.games = 1;
    format.scoring = Scoring::BestGames { counted: 5, for_playing: 50, point: "surviving command point" };
    format.bot = EntryPart::new("computer", computers, &["random.py"]);
    format.entry_point = "def set_targets";
    format.fleet = Some(EntryPart::new("fleet", fleets, &["random.txt"]));
    format
};

/// Legal fleets that break what computers take for granted: that torpedoes can hit, that there are large ships, a
/// second target, or a threat.
pub(crate) fn awkward_fleets(rules: &Rules) -> Vec<(&'static str, Source)> {
    let full_of = |design: &str| refitted(&[design.parse().expect("these designs are standard")], rules);
    let unarmed = full_of("D").iter().take(3).map(|ship| Ship::bare(ship.class())).collect();
    let fleets = [
        ("Battleships with three point defenses", full_of("B RRLLPPP")),
        ("a fleet of Fighters", full_of("F R")),
        ("a single ship", full_of("C RLTSA")[..1].to_vec()),
        ("an unarmed fleet", unarmed),
    ];
    let file = |ships: Vec<Ship>| Source::File {
        path: "enemy".to_owned(),
        text: ships.iter().map(|ship| format!("{ship}\n")).collect(),
    };
    fleets.into_iter().map(|(about, ships)| (about, file(ships))).collect()
}

/// A warning about a fleet that leaves more than a quarter of its budget unspent, and has room for another ship.
pub(crate) fn unspent_budget(fleet: &Source, rules: &Rules) -> Option<String> {
    let fleet = Fleet::load_under(fleet, rules).ok()?.value;
    let (cost, budget) = (fleet.cost(), rules.budget());
    let room = SpaceLeft::new(budget).with_all(fleet.ships(), rules)?;
    let has_room = Class::ALL.iter().any(|&class| room.with_class(class, rules).is_some());
    (4 * cost < 3 * budget && has_room).then(|| {
        format!("The fleet spends only {cost} of its {budget} command points. Unspent points are worth nothing.")
    })
}
