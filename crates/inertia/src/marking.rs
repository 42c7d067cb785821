//! What an assignment asks of an Inertia bot besides racing: short routes.

use wardroom_core::text::counted;
use wardroom_core::{BadInput, Marking, Nodes, Seat, Source};

use crate::{CHECK_BUDGET, Inertia, Map, State};

/// The work within which the shortest route must be proved: some seconds.
const PROOF_BUDGET: Nodes = Nodes(10_000_000);

pub(crate) struct InertiaMarking;

impl Marking<Inertia> for InertiaMarking {
    fn sample_tests(&self) -> &'static str {
        include_str!("../starter/tests.toml")
    }

    fn why_lost(&self, state: &State, seat: Seat) -> Vec<String> {
        let players = state.figures();
        let mine = &players[seat.0];
        let mut account = format!("Your bot took {} in {}", counted(mine.gems, "gem"), counted(mine.moves, "move"));
        if mine.deaths > 0 {
            account += &format!(", and slid onto a mine {}", counted(mine.deaths, "time"));
        }
        let ending = match &players[..] {
            _ if mine.cell().is_none() => "It was out before the end, and a player that is out cannot win.".to_owned(),
            [_] => {
                let left = counted(state.gems_left(), "gem");
                match state.view(seat).puzzle(&CHECK_BUDGET) {
                    Ok(_) => format!("Its turns ran out with {left} left, which it could still have reached."),
                    Err(_) => format!("It ended where no route takes the {left} left: some slides have no way back."),
                }
            }
            _ => {
                let rival = &players[seat.rival().0];
                format!("Its rival took {} in {}.", counted(rival.gems, "gem"), counted(rival.moves, "move"))
            }
        };
        vec![account + ".", ending]
    }

    fn par(&self, source: &Source) -> Result<u32, BadInput> {
        let map = Map::load(source)?;
        let refused = |why: String| BadInput::new(format!("the map \"{}\" {why}", map.name()));
        if map.players() > 1 {
            return Err(refused(format!("is for {} players", map.players())).mend("a route needs a map for one"));
        }
        match map.solve(&PROOF_BUDGET) {
            Ok(route) if route.optimal => Ok(route.moves.len() as u32),
            Ok(_) => Err(refused("is too large to prove its shortest route".into()).mend("choose a smaller map")),
            Err(why) => Err(refused(format!("has no route: {why}")).mend("choose another map")),
        }
    }
}
