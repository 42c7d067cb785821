//! Outside programs as players: protocol, kit and sandbox.
