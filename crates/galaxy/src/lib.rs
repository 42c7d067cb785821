//! Galaxy Conflict: fleets, battles and targeting computers.
