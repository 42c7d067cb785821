//! `assignment.toml` as it is written, before any name in it is looked up.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use serde::{Deserialize, Serialize};
use toml::Spanned;
use wardroom_catalog::GameName;
use wardroom_core::BadInput;
use wardroom_files::MAX_TYPED_FILE_BYTES;

/// The file's text and its meaning.
#[derive(Clone)]
pub(crate) struct File {
    path: String,
    text: String,
    pub(crate) written: Written,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Written {
    pub(crate) game: GameName,
    pub(crate) title: Option<Spanned<String>>,
    pub(crate) seed: u64,
    /// A string, or one of TOML's own dates.
    pub(crate) deadline: Option<Spanned<toml::Value>>,
    pub(crate) time_zone: Option<Spanned<String>>,
    pub(crate) late_credit: Option<Spanned<u32>>,
    pub(crate) fleet: Option<Spanned<String>>,
    pub(crate) map: Option<Spanned<String>>,
    pub(crate) rules: Option<Spanned<String>>,
    #[serde(default)]
    pub(crate) limits: BTreeMap<String, Spanned<u32>>,
    #[serde(default, rename = "test")]
    pub(crate) tests: Vec<Spanned<WrittenTest>>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WrittenTest {
    pub(crate) name: Option<String>,
    pub(crate) opponent: Option<Spanned<String>>,
    pub(crate) habit: Option<Spanned<String>>,
    pub(crate) route: Option<Vec<Spanned<String>>>,
    pub(crate) points: Spanned<f64>,
    pub(crate) private: Option<bool>,
    pub(crate) games: Option<Spanned<u64>>,
    pub(crate) zero_at: Option<f64>,
    pub(crate) full_at: Option<f64>,
    pub(crate) own_fleet: Option<bool>,
    pub(crate) opponent_fleet: Option<Spanned<String>>,
    pub(crate) fleet: Option<Spanned<String>>,
    pub(crate) map: Option<Spanned<String>>,
    pub(crate) rules: Option<Spanned<String>>,
}

/// The keys that can give a game's terms, each with its value.
pub(crate) type TermKeys<'a> = [(&'static str, Option<&'a Spanned<String>>); 3];

impl File {
    pub(crate) fn read(path: &Path) -> Result<File, BadInput> {
        let text = wardroom_files::read_text(path, MAX_TYPED_FILE_BYTES)?;
        let path = path.to_string_lossy().into_owned();
        let error = match toml::from_str(&text) {
            Ok(written) => return Ok(File { path, text, written }),
            Err(error) => error,
        };
        let mistake = BadInput::new(error.message()).in_file(path);
        match error.span() {
            Some(span) if span.end > 0 => Err(placed(mistake, &text, span)),
            _ => Err(mistake),
        }
    }

    /// The mistake at its place in this file, unless it is in a file that this one names.
    pub(crate) fn locate(&self, span: Range<usize>, mistake: BadInput) -> BadInput {
        if mistake.file.is_some() { mistake } else { placed(mistake.in_file(&self.path), &self.text, span) }
    }

    /// A mistake of the file as a whole.
    pub(crate) fn locate_in_file(&self, mistake: BadInput) -> BadInput {
        mistake.in_file(&self.path)
    }
}

fn placed(mistake: BadInput, text: &str, span: Range<usize>) -> BadInput {
    let earlier = text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
    mistake.on_line(earlier + 1, text.lines().nth(earlier).unwrap_or_default())
}

impl Written {
    pub(crate) fn terms(&self) -> TermKeys<'_> {
        [("fleet", self.fleet.as_ref()), ("map", self.map.as_ref()), ("rules", self.rules.as_ref())]
    }

    /// Every value that may be the path of a fleet, a map or a file of rules.
    pub(crate) fn sources(&self) -> Vec<&str> {
        let mut values: Vec<_> = self.terms().into_iter().filter_map(|(_, value)| value).collect();
        for test in self.tests.iter().map(Spanned::get_ref) {
            values.extend(test.terms().into_iter().filter_map(|(_, value)| value));
            values.extend(test.route.iter().flatten().chain(&test.opponent_fleet));
        }
        values.into_iter().map(|value| value.get_ref().as_str()).collect()
    }
}

impl WrittenTest {
    pub(crate) fn terms(&self) -> TermKeys<'_> {
        [("fleet", self.fleet.as_ref()), ("map", self.map.as_ref()), ("rules", self.rules.as_ref())]
    }
}
