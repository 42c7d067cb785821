//! The player's database: scores, saved games and habits.
