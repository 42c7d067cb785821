//! The pages that draw frames, for the server and for reports alike.
