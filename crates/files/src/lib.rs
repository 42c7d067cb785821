//! Bounded reads and all-or-nothing writes of users' files.
