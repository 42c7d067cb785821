//! Coordinators and workers on threads, against a real server. The command line's tests kill real processes.

mod delivery;
mod lab;
mod logins;
mod nats;
