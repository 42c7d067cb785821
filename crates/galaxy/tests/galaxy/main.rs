//! Galaxy Conflict through its public interface.

mod game;
