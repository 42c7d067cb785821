//! The rules, the prompts and the opponents, through the public interface.

mod conformance;
