//! The replays of a series, packed together: what its games have in common then takes room only once.

use std::io::{self, BufRead, BufReader, Read, Write};

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Serialize};
use wardroom_core::MAX_REPLAY_BYTES;

/// The part of a contest that a game belongs to. The results store it by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Stage {
    /// Every two entries meet.
    RoundRobin = 0,
    /// The knockout among the leaders.
    Playoff = 1,
}

/// Replay files, one to a line, compressed with zlib.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct PackedReplays(#[serde(with = "serde_bytes")] pub(crate) Vec<u8>);

impl PackedReplays {
    /// The replay at this place, counted from 0.
    pub(crate) fn get(&self, place: u64) -> io::Result<String> {
        let mut lines = BufReader::new(ZlibDecoder::new(&self.0[..]));
        let mut line = String::new();
        for _ in 0..=place {
            line.clear();
            lines.by_ref().take(MAX_REPLAY_BYTES).read_line(&mut line)?;
        }
        Ok(line)
    }
}

pub(crate) struct Packer(ZlibEncoder<Vec<u8>>);

impl Packer {
    pub(crate) fn new() -> Packer {
        Packer(ZlibEncoder::new(Vec::new(), Compression::default()))
    }

    /// Adds the text of a replay file, which is one line.
    pub(crate) fn add(&mut self, replay: &str) {
        self.0.write_all(replay.as_bytes()).expect("memory can be written");
    }

    pub(crate) fn finish(self) -> PackedReplays {
        PackedReplays(self.0.finish().expect("memory can be written"))
    }
}
