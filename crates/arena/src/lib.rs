//! The parallel runner of series, with matches and their statistics.
