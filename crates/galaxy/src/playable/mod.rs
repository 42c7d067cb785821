//! What matches, contests and `bot new` need from Galaxy Conflict.

mod position;

use serde::Deserializer;
use wardroom_core::{
    BadInput, BuiltIn, ContestFormat, Entrant, Marking, Playable, Rank, Seat, Seed, Source, Terms, Variant,
};

use crate::fleet::starter_fleet;
use crate::marking::Rubric;
use crate::{Frame, Galaxy, Mix, Rules, Setup, State, computers, showdown};

/// The rules of a file, or else the standard ones.
fn rules_of(file: Option<&Source>) -> Result<Rules, BadInput> {
    file.map_or_else(|| Ok(Rules::default()), Rules::load)
}

impl Playable for Galaxy {
    const CONTEST: ContestFormat = showdown::FORMAT;
    const TERMS: &'static str = "fleet";
    const PLAYERS: &'static [BuiltIn<Galaxy>] = computers::PLAYERS;

    fn set_up(terms: Option<&Source>, entrants: &[Entrant<'_>], seed: Seed) -> Result<Setup, BadInput> {
        Setup::draw(Rules::standard(), terms, entrants, seed)
    }

    fn set_up_under(terms: &Terms, entrants: &[Entrant<'_>], seed: Seed) -> Result<Setup, BadInput> {
        Setup::draw(&rules_of(terms.rules.as_ref())?, terms.main.as_ref(), entrants, seed)
    }

    fn inspect(source: &Source) -> Result<Vec<String>, BadInput> {
        Galaxy::inspect_under(None, source)
    }

    fn inspect_under(rules: Option<&Source>, source: &Source) -> Result<Vec<String>, BadInput> {
        Mix::load_under(source, &rules_of(rules)?).map(|loaded| loaded.notices)
    }

    fn inspect_rules(rules: &Source) -> Result<(), BadInput> {
        Rules::load(rules).map(drop)
    }

    fn starter(rules: Option<&Source>) -> Result<Vec<(&'static str, String)>, BadInput> {
        let rules = rules_of(rules)?;
        let mut files = vec![
            ("computers/student.py", include_str!("../../starter/student.py").to_owned()),
            ("fleets/student.txt", starter_fleet(&rules)),
            ("test_student.py", include_str!("../../starter/test_student.py").to_owned()),
            ("README.md", include_str!("../../starter/README.md").to_owned()),
        ];
        // The starter's test and script fight under these.
        files.extend((!rules.is_standard()).then(|| ("rules.toml", rules.to_string())));
        Ok(files)
    }

    fn ladder() -> Vec<Rank> {
        computers::LADDER.iter().map(|rung| Rank::new(rung.name, rung.idea)).collect()
    }

    fn awkward_fleets(rules: Option<&Source>) -> Vec<(&'static str, Source)> {
        rules_of(rules).map(|rules| showdown::awkward_fleets(&rules)).unwrap_or_default()
    }

    fn review_fleet(rules: Option<&Source>, fleet: &Source) -> Option<String> {
        showdown::unspent_budget(fleet, &rules_of(rules).ok()?)
    }

    fn name_fleets(setup: &mut Setup, names: &[String]) {
        [&mut setup.left, &mut setup.right].into_iter().zip(names).for_each(|(fleet, name)| fleet.rename(name));
    }

    fn caption(frame: &Frame) -> String {
        frame.caption.clone()
    }

    fn describe(state: &State) -> String {
        let [left, right] = [0, 1].map(|side| format!("{}:\n{}", state.names[side], state.forces()[side].report()));
        format!("{left}\n\n{right}\n\n{}\n{}", state.caption(), state.why().in_brief().join("\n"))
    }

    fn likely_mistake(state: &State, seat: Seat) -> Option<String> {
        state.why().fleets[seat.0].likely_mistake()
    }

    fn marking() -> &'static dyn Marking<Galaxy> {
        &Rubric
    }

    fn position_of<'de>(view: impl Deserializer<'de>) -> Result<(Setup, State, Seat), BadInput> {
        position::of(view).map(|(setup, state)| (setup, state, Seat(0)))
    }

    fn variant(setup: &Setup) -> Variant {
        Variant::new(format!("{} v {}", setup.left.name(), setup.right.name()), None)
    }
}
