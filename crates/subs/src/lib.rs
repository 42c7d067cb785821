//! Submarine Domination: hidden fleets, rule sets and opponents.
