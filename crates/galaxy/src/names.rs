//! What the account of a battle calls its two sides.

use wardroom_core::text::printable;

use crate::computers::LADDER;

/// The players' names, where they tell the sides apart. Between built-in computers the fleets are the contestants, so
/// their names come first.
pub(crate) fn side_names(players: [&str; 2], fleets: [&str; 2]) -> [String; 2] {
    let is_nobody = |name: &str| name.is_empty() || LADDER.iter().any(|rank| rank.name == name);
    let choices = if players.into_iter().all(is_nobody) { [fleets, players] } else { [players, fleets] };
    let choices = choices.map(|names| names.map(printable));
    let are_distinct = |[left, right]: &&[String; 2]| left != right && !left.is_empty() && !right.is_empty();
    choices.iter().find(are_distinct).cloned().unwrap_or_else(|| {
        // A fleet that was drawn at random has no name worth telling.
        let name = if fleets[0] == crate::fleet::RANDOM_NAME && !players[0].is_empty() {
            printable(players[0])
        } else {
            choices[0][0].clone()
        };
        [format!("{name} (left)"), format!("{name} (right)")]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_side_is_named_for_whatever_tells_it_from_the_other() {
        for (players, fleets, names) in [
            (["Ada", "Bo"], ["student", "student"], ["Ada", "Bo"]),
            (["Ada", "random"], ["student", "random-fleet"], ["Ada", "random"]),
            (["admiral", "random"], ["random-fleet", "random-fleet"], ["admiral", "random"]),
            (["admiral", "random"], ["balanced", "swarm"], ["balanced", "swarm"]),
            (["mine", "mine"], ["balanced", "swarm"], ["balanced", "swarm"]),
            (["mine", "mine"], ["student", "student"], ["mine (left)", "mine (right)"]),
            (["random", "random"], ["swarm", "swarm"], ["swarm (left)", "swarm (right)"]),
            (["cadet", "cadet"], ["random-fleet", "random-fleet"], ["cadet (left)", "cadet (right)"]),
        ] {
            assert_eq!(side_names(players, fleets), names);
        }
    }
}
