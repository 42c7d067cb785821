//! The course's showdown: what an entry is, how it scores, and what its author should hear beforehand.

use wardroom_core::{ContestFormat, EntryPart, Scoring, Source};

use crate::{Fleet, MAX_COST};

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
pub(crate) fn awkward_fleets() -> Vec<(&'static str, Source)> {
    let fleets = [
        ("Battleships with three point defenses", "B RRLLPPP\n", 12),
        ("a fleet of Fighters", "F R\n", 100),
        ("a single ship", "C RLTSA\n", 1),
        ("an unarmed fleet", "D\n", 3),
    ];
    let file = |ship: &str, count| Source::File { path: "enemy".to_owned(), text: ship.repeat(count) };
    fleets.into_iter().map(|(about, ship, count)| (about, file(ship, count))).collect()
}

/// A warning about a fleet that leaves more than a quarter of its budget unspent.
pub(crate) fn unspent_budget(fleet: &Source) -> Option<String> {
    let cost = Fleet::load(fleet).ok()?.value.cost();
    (4 * cost < 3 * MAX_COST).then(|| {
        format!("The fleet spends only {cost} of its {MAX_COST} command points. Unspent points are worth nothing.")
    })
}
