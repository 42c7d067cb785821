//! Entries that look alike. They are leads for an instructor to read, and never verdicts.

mod compare;
mod page;
mod tokens;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;
use wardroom_contest::UniqueNames;

use crate::{Choices, Files};

/// An entry as it is compared.
#[derive(Clone, Debug)]
pub struct ComparedEntry {
    /// Its name, which no other has.
    pub name: String,
    /// Entries of one team are meant to be alike.
    pub team: Option<String>,
    /// Whether it is from an earlier year. Two such entries are not compared.
    pub is_earlier: bool,
    /// Its files. Only programs' sources are kept.
    pub files: Files,
    /// What it chose on the fixed positions.
    pub choices: Choices,
}

/// Entries that are linked by leads, directly or through each other.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Group {
    /// The entries.
    pub names: Vec<String>,
    /// The strongest leads that link them all.
    pub leads: Vec<Lead>,
}

/// Why two entries look alike.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Lead {
    /// The two entries.
    pub names: [String; 2],
    /// What they have in common, in words.
    pub reasons: Vec<String>,
    #[serde(skip)]
    pair: compare::Pair,
}

/// What comparing a set of entries found.
pub struct Comparison {
    starter: Files,
    compared: Vec<ComparedEntry>,
    groups: Vec<Group>,
}

impl ComparedEntry {
    /// This year's entry, with no team.
    pub fn new(name: &str, mut files: Files, choices: Choices) -> ComparedEntry {
        files.retain(|path, contents| is_compared(path, contents));
        ComparedEntry { name: name.to_owned(), team: None, is_earlier: false, files, choices }
    }
}

/// A larger file is data or a library, and not a student's own work.
const MAX_SOURCE_BYTES: usize = 256 << 10;

fn is_compared(path: &str, contents: &[u8]) -> bool {
    contents.len() <= MAX_SOURCE_BYTES && (tokens::is_source(path) || contents.starts_with(b"#!"))
}

impl Comparison {
    /// Compares every two entries. What they share with the starter, or with most of the class, does not count.
    pub fn find(starter: &Files, starter_choices: &Choices, compared: Vec<ComparedEntry>) -> Comparison {
        let starter = ComparedEntry::new("starter", starter.clone(), starter_choices.clone());
        let mut pairs = compare::all(&starter, &compared);
        pairs.sort_by(|a, b| b.strength().total_cmp(&a.strength()).then(a.entries.cmp(&b.entries)));

        // Each entry begins as a group of its own, and the strongest leads join groups first.
        let mut group_of: Vec<_> = (0..compared.len()).collect();
        let mut links = Vec::new();
        for pair in pairs {
            let [kept, merged] = pair.entries.map(|entry| group_of[entry]);
            if kept != merged {
                group_of.iter_mut().filter(|group| **group == merged).for_each(|group| *group = kept);
                links.push(pair);
            }
        }
        let mut groups: Vec<Group> = Vec::new();
        let mut places = BTreeMap::new();
        for pair in links {
            let number = group_of[pair.entries[0]];
            let place = *places.entry(number).or_insert_with(|| {
                let members = compared.iter().zip(&group_of).filter(|(_, group)| **group == number);
                groups.push(Group { names: members.map(|(it, _)| it.name.clone()).collect(), leads: Vec::new() });
                groups.len() - 1
            });
            let names = pair.entries.map(|entry| compared[entry].name.clone());
            groups[place].leads.push(Lead { names, reasons: pair.reasons(), pair });
        }
        Comparison { starter: starter.files, compared, groups }
    }

    /// The groups, the most alike first.
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// The sources, laid out for JPlag or MOSS: `entries/NAME/`, `earlier/NAME/` and `starter/`.
    ///
    /// MOSS takes each folder for one program and does not look inside others, so the files of each lie side by side.
    pub fn export(&self) -> Files {
        let mut slugs = UniqueNames::default();
        let entries = self.compared.iter().map(|it| {
            (format!("{}/{}", if it.is_earlier { "earlier" } else { "entries" }, slugs.slug(&it.name)), &it.files)
        });
        let mut exported = Files::new();
        for (folder, files) in entries.chain([("starter".to_owned(), &self.starter)]) {
            let mut stems = UniqueNames::default();
            for (path, contents) in files {
                let (stem, ending) = path.rsplit_once('.').filter(|_| tokens::is_source(path)).unwrap_or((path, "txt"));
                exported.insert(format!("{folder}/{}.{}", stems.slug(stem), ending.to_lowercase()), contents.clone());
            }
        }
        exported
    }
}
