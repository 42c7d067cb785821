//! Inertia: maps, slides, robots and the solver.
