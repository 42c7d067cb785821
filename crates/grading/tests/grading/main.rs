//! A class's files and reports. The program's own tests run the bots.

mod assignment;
mod gradebook;
mod roster;
mod similar;
mod support;
