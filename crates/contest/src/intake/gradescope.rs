//! Gradescope's "Export Submissions": a folder `submission_N` for each, and a YAML file that says whose it is.
//!
//! That file also holds whatever every attempt printed, in forms that YAML libraries refuse. So it is cut up by its
//! indentation alone, and only each submission's submitters and time are read.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, BufRead, BufReader, Read};

use wardroom_core::BadInput;

use super::entrant::Entrant;
use super::yaml::{Field, Line, fields, key_and_value};
use crate::files::{Item, Kind};
use crate::submission::{Submission, Submitter};

const METADATA: &str = "submission_metadata.yml";
const MAX_METADATA_BYTES: u64 = 1 << 30;
/// Besides `\n`. After any of them, Ruby indents what follows as a new line.
const LINE_BREAKS: [char; 4] = ['\r', '\u{85}', '\u{2028}', '\u{2029}'];

/// The lines of one submission that matter.
#[derive(Default)]
struct Section {
    submitters: Vec<Line>,
    time: Vec<Line>,
}

pub(super) fn is_export(items: &[Item]) -> bool {
    items.iter().any(is_metadata)
}

fn is_metadata(item: &Item) -> bool {
    item.kind == Kind::File && item.name == METADATA
}

pub(super) fn entrants(items: &[Item]) -> Result<Vec<Entrant>, BadInput> {
    let mut submissions = BTreeMap::new();
    for metadata in items.iter().filter(|item| is_metadata(item)) {
        submissions = metadata.open(read).map_err(|error| {
            BadInput::new(error.to_string())
                .in_file(METADATA)
                .mend("export the submissions again, or remove this file to use the folders' names")
        })?;
    }
    for unlisted in items.iter().filter(|item| item.kind == Kind::Folder) {
        submissions.entry(unlisted.name.clone()).or_default();
    }
    let entrant = |(folder, submission): (String, Submission)| {
        let called =
            |who: &Submitter| [&who.name, &who.email].into_iter().flatten().find(|n| !n.trim().is_empty()).cloned();
        let names: Vec<_> = submission.submitters.iter().filter_map(called).collect();
        let name = if names.is_empty() { folder.clone() } else { names.join(" & ") };
        let own = items.iter().filter(|item| item.name == folder).cloned().collect();
        Entrant { fallback_name: format!("{name} ({folder})"), submission, ..Entrant::new(&name, own) }
    };
    Ok(submissions.into_iter().map(entrant).collect())
}

/// Each submission, by its folder's name.
fn read(metadata: &mut dyn Read) -> io::Result<BTreeMap<String, Submission>> {
    let (mut metadata, mut splitter) = (BufReader::new(metadata.take(MAX_METADATA_BYTES + 1)), Splitter::default());
    for line in metadata.by_ref().split(b'\n') {
        String::from_utf8_lossy(&line?).split(LINE_BREAKS).for_each(|line| splitter.take(line));
    }
    if metadata.get_ref().limit() == 0 {
        return Err(io::Error::other(format!("it is over the limit of {} GiB", MAX_METADATA_BYTES >> 30)));
    }
    if splitter.sections.iter().all(|(_, section)| section.submitters.is_empty()) {
        return Err(io::Error::other("it names no submitters"));
    }
    let mut anchors = Anchors::default();
    Ok(splitter.sections.into_iter().map(|(folder, section)| (folder, anchors.submission(&section))).collect())
}

/// Sorts the file's lines into sections.
#[derive(Default)]
struct Splitter {
    sections: Vec<(String, Section)>,
    /// The indentation of the current submission's own keys.
    key_indent: Option<usize>,
    /// The latest of those.
    key: String,
}

impl Splitter {
    fn take(&mut self, line: &str) {
        let text = line.trim_start_matches([' ', '\u{feff}']);
        let (indent, text) = (line.len() - line.trim_start_matches(' ').len(), text.trim_end());
        if indent == 0 {
            // Anything else here is a comment, a document's mark, or the quote that ends a student's output.
            if let Some((folder, value)) = key_and_value(text).filter(|_| !text.starts_with('#'))
                && (value.is_empty() || folder.starts_with("submission_"))
            {
                self.sections.push((folder.to_owned(), Section::default()));
                (self.key_indent, self.key) = (None, String::new());
            }
            return;
        }
        let Some((_, section)) = self.sections.last_mut().filter(|_| !text.is_empty()) else { return };
        let is_an_item = text.starts_with("- ");
        let is_a_key = indent <= *self.key_indent.get_or_insert(indent) && !is_an_item;
        if is_a_key {
            self.key = key_and_value(text).map_or("", |(key, _)| key).to_owned();
        }
        let line = || Line { indent: indent + 2 * usize::from(is_an_item), text: text.to_owned() };
        match self.key.as_str() {
            "submitters" if !is_a_key => section.submitters.push(line()),
            "created_at" => section.time.push(line()),
            _ => {}
        }
    }
}

/// The values that later ones may be aliases of. Ruby writes a time that comes twice in that way.
#[derive(Default)]
struct Anchors(HashMap<String, Option<String>>);

impl Anchors {
    fn submission(&mut self, section: &Section) -> Submission {
        let mut submitters = Vec::new();
        for field in fields(&section.submitters) {
            if field.starts_item {
                submitters.push(Submitter::default());
            }
            match (field.key, submitters.last_mut()) {
                ("name", Some(who)) => who.name = self.value(&field),
                ("email", Some(who)) => who.email = self.value(&field),
                ("sid", Some(who)) => who.student_id = self.value(&field),
                _ => {}
            }
        }
        let time = fields(&section.time).first().and_then(|time| {
            // Rails may write a time as an object.
            self.value(fields(time.below).iter().find(|field| field.key == "utc").unwrap_or(time))
        });
        Submission { submitters, time: time.as_deref().map(in_rfc_3339), late: false }
    }

    fn value(&mut self, field: &Field) -> Option<String> {
        if let Some(alias) = field.value.strip_prefix('*') {
            return self.0.get(alias).cloned().flatten();
        }
        let value = field.scalar();
        self.0.extend(field.anchor().map(|anchor| (anchor.to_owned(), value.clone())));
        value
    }
}

/// Ruby writes `2026-04-26 17:34:00 Z`.
fn in_rfc_3339(time: &str) -> String {
    let time = if time.contains('T') { time.to_owned() } else { time.replacen(' ', "T", 1) };
    time.replace(' ', "")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names_and_times(metadata: &str) -> Vec<String> {
        let submissions = read(&mut metadata.as_bytes()).unwrap();
        let told = |(folder, submission): (String, Submission)| {
            let names: Vec<_> = submission.submitters.into_iter().filter_map(|who| who.name).collect();
            format!("{folder} {} {}", names.join("+"), submission.time.unwrap_or_default())
        };
        submissions.into_iter().map(told).collect()
    }

    #[test]
    fn nothing_that_a_student_prints_matters() {
        let nested: String = (3..500).map(|depth| format!("{}a:\n", " ".repeat(2 * depth))).collect();
        for results in [
            "    output: |+\n      passed\n\n...\n",
            "    output: done\n---\n",
            "    score: .inf\n    id: 8e51234\n",
            "    output: |\n      submission_9:\n        :submitters:\n        - :name: Eve\n",
            "    output: 'a\u{2028}      :created_at: never\n\n'\n",
            "    output: \"a\u{2028}b: c\0\"\n",
            "    output: |\n      ends in a break\u{2028}",
            &"    - *1\n".repeat(5000),
            &nested,
        ] {
            let metadata = format!(
                "---\nsubmission_1:\n  :submitters:\n  - :name: Ada\n  :created_at: &1 2026-04-26 17:34:00.5 Z\n  \
                 :results:\n{results}submission_2:\n  :submitters:\n  - :name: Bo\n  :created_at: *1\n  :history:\n  \
                 - :submitters:\n    - :name: Cy\n    :created_at: 2020-01-01 00:00:00 Z\n"
            );
            let wanted = ["submission_1 Ada 2026-04-26T17:34:00.5Z", "submission_2 Bo 2026-04-26T17:34:00.5Z"];
            assert_eq!(names_and_times(&metadata), wanted, "{results}");
        }
    }

    #[test]
    fn other_writers_layouts_read_alike() {
        let metadata = "\u{feff}submission_1:\r\n    submitters:\r\n        - sid: 1\r\n          name: Ada\r\n        \
                        - &4\r\n          ':name': Bo\r\n    created_at: !ruby/object:ActiveSupport::TimeWithZone\r\n      \
                        utc: 2026-04-26 10:00:00 -07:00\r\n";
        assert_eq!(names_and_times(metadata), ["submission_1 Ada+Bo 2026-04-26T10:00:00-07:00"]);
    }
}
