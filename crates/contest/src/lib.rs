//! Contests: entries, resumable results, standings and reports.
