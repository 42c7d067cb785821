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

/// The byte for `0,`. Those up to `99,` follow it. JSON has no such bytes outside its strings.
const SHORT_NUMBERS: u8 = 128;

/// Replay files, one to a line, [shortened] and then compressed with zlib.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct PackedReplays(#[serde(with = "serde_bytes")] pub(crate) Vec<u8>);

impl PackedReplays {
    /// The replay at this place, counted from 0.
    pub(crate) fn get(&self, place: u64) -> io::Result<String> {
        let mut lines = BufReader::new(ZlibDecoder::new(&self.0[..]));
        let mut line = Vec::new();
        for _ in 0..=place {
            line.clear();
            lines.by_ref().take(MAX_REPLAY_BYTES).read_until(b'\n', &mut line)?;
        }
        String::from_utf8(restored(&line)).map_err(io::Error::other)
    }
}

pub(crate) struct Packer(ZlibEncoder<Vec<u8>>);

impl Packer {
    pub(crate) fn new() -> Packer {
        Packer(ZlibEncoder::new(Vec::new(), Compression::default()))
    }

    /// Adds the text of a replay file, which is one line.
    pub(crate) fn add(&mut self, replay: &str) {
        self.0.write_all(&shortened(replay)).expect("memory can be written");
    }

    pub(crate) fn finish(self) -> PackedReplays {
        PackedReplays(self.0.finish().expect("memory can be written"))
    }
}

/// JSON with one byte for a comma and the one or two digits before it. Most of a battle is lists of ships' numbers,
/// which zlib packs a fifth better so, since it codes each byte alone.
fn shortened(json: &str) -> Vec<u8> {
    outside_strings(json.as_bytes(), |byte, text| {
        let (digits, number) = match (byte, &text[..]) {
            (b',', [.., tens @ b'1'..=b'9', ones @ b'0'..=b'9']) => (2, 10 * (tens - b'0') + (ones - b'0')),
            (b',', [.., ones @ b'0'..=b'9']) => (1, ones - b'0'),
            _ => return text.push(byte),
        };
        text.truncate(text.len() - digits);
        text.push(SHORT_NUMBERS + number);
    })
}

/// Undoes [`shortened`]. JSON that never was, as the results' version 1 has it, stays as it is.
fn restored(short: &[u8]) -> Vec<u8> {
    outside_strings(short, |byte, text| match byte.checked_sub(SHORT_NUMBERS) {
        Some(number @ ..10) => text.extend([b'0' + number, b',']),
        Some(number) => text.extend([b'0' + number / 10, b'0' + number % 10, b',']),
        None => text.push(byte),
    })
}

/// Copies what is inside JSON's strings, and has `write` add each other byte.
fn outside_strings(json: &[u8], write: impl Fn(u8, &mut Vec<u8>)) -> Vec<u8> {
    let (mut text, mut is_in_a_string, mut is_escaped) = (Vec::with_capacity(json.len()), false, false);
    for &byte in json {
        if is_in_a_string {
            text.push(byte);
            is_in_a_string = is_escaped || byte != b'"';
            is_escaped = !is_escaped && byte == b'\\';
        } else {
            write(byte, &mut text);
            is_in_a_string = byte == b'"';
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_json_comes_back_as_it_was() {
        let numbers: Vec<_> = (-120..1200).collect();
        let replays = [
            serde_json::json!({ "targets": numbers, "share": [0.05, 1.5e-10, 2] }),
            serde_json::json!(["Zoë 李 1,2,", 7, "a\"3,é", 8, "\\", 9, "é", 10]),
        ];
        let mut packer = Packer::new();
        replays.iter().for_each(|replay| packer.add(&format!("{replay}\n")));
        let packed = packer.finish();
        for (place, replay) in (0..).zip(&replays) {
            assert_eq!(packed.get(place).unwrap(), format!("{replay}\n"));
            assert_eq!(restored(replay.to_string().as_bytes()), replay.to_string().as_bytes());
        }
        assert_eq!(shortened("[0,99,100,1]").len(), 8);
    }
}
