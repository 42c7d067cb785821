//! What every game shares: the Game and Player traits, seeded randomness and replays.
