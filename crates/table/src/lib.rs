//! A live game of any kind: seats, robot threads and recording.
