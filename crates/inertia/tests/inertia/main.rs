//! Inertia, through its public interface.

mod advice;
mod conformance;
mod editor;
mod forfeits;
mod generate;
mod maps;
mod puzzles;
mod reference;
mod robots;
mod rules;
mod screens;
mod solver;
mod support;
