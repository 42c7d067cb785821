//! What two entries have in common.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::ComparedEntry;
use super::tokens::{self, Phrases};

/// Two files look alike if they share this many phrases, which is some four lines, ...
const MIN_PHRASES: usize = 30;
/// ... and those are this share of what the shorter has of its own.
const MIN_CODE_SHARE: f64 = 0.5;
/// Two bots look alike if they agree on this many positions where few others do, ...
const MIN_RARE_CHOICES: usize = 12;
/// ... and on this share of all positions.
const MIN_CHOICE_SHARE: f64 = 0.9;
/// What this many entries have is never too common to count.
const FEW: usize = 5;

/// Two entries that look alike, by their places.
#[derive(Clone, Debug, Default)]
pub(super) struct Pair {
    pub(super) entries: [usize; 2],
    has_same_files: bool,
    pub(super) code: Option<SharedCode>,
    /// On how many positions they agree, and of how many.
    choices: Option<[usize; 2]>,
}

/// The two files that have most in common.
#[derive(Clone, Debug)]
pub(super) struct SharedCode {
    pub(super) paths: [String; 2],
    /// The lines of each that the other has too, counted from 0.
    pub(super) lines: [BTreeSet<usize>; 2],
    share: f64,
    phrases: usize,
}

/// A source file, with the phrases that are its author's own.
struct Source<'a> {
    entry: usize,
    path: &'a str,
    contents: &'a [u8],
    phrases: Phrases,
    /// Whether it has no code but the starter's.
    is_given: bool,
}

impl Pair {
    pub(super) fn strength(&self) -> f64 {
        let choices = self.choices.map_or(0.0, |[same, all]| same as f64 / all as f64);
        f64::from(self.has_same_files) + self.code.as_ref().map_or(0.0, |code| code.share) + choices / 2.0
    }

    pub(super) fn reasons(&self) -> Vec<String> {
        let code = match &self.code {
            _ if self.has_same_files => Some("the same files".to_owned()),
            Some(code) => Some(format!("{:.0}% the same code, apart from names and comments", code.share * 100.0)),
            None => None,
        };
        let choices = self.choices.map(|[same, all]| format!("the same choice in {same} of {all} fixed positions"));
        code.into_iter().chain(choices).collect()
    }
}

/// Every pair that looks alike.
pub(super) fn all(starter: &ComparedEntry, compared: &[ComparedEntry]) -> Vec<Pair> {
    let sources = own_sources(starter, compared);
    let mut code = shared_code(&sources);
    let mut own_files = vec![BTreeSet::new(); compared.len()];
    for source in sources.iter().filter(|source| !source.is_given) {
        own_files[source.entry].insert(source.contents);
    }
    let rare = rare_choices(starter, compared);
    let mut pairs = Vec::new();
    for (second, b) in compared.iter().enumerate() {
        for (first, a) in compared[..second].iter().enumerate() {
            if (a.is_earlier && b.is_earlier) || (a.team.is_some() && a.team == b.team) {
                continue;
            }
            let agreed: Vec<_> =
                (0..a.choices.0.len()).filter(|&at| b.choices.0.get(at) == Some(&a.choices.0[at])).collect();
            let positions = a.choices.0.len().max(b.choices.0.len());
            let are_alike = agreed.iter().filter(|&&at| rare[first][at]).count() >= MIN_RARE_CHOICES
                && agreed.len() as f64 >= MIN_CHOICE_SHARE * positions as f64;
            let pair = Pair {
                entries: [first, second],
                has_same_files: !own_files[first].is_empty() && own_files[first] == own_files[second],
                code: code.remove(&[first, second]),
                choices: are_alike.then_some([agreed.len(), positions]),
            };
            if pair.has_same_files || pair.code.is_some() || pair.choices.is_some() {
                pairs.push(pair);
            }
        }
    }
    pairs
}

/// The entries' sources, less the phrases of the starter and those that most of the class has, which were handed out too.
fn own_sources<'a>(starter: &ComparedEntry, compared: &'a [ComparedEntry]) -> Vec<Source<'a>> {
    let phrases = |path: &str, contents: &[u8]| tokens::phrases(path, &String::from_utf8_lossy(contents));
    let given: HashSet<u64> = starter.files.iter().flat_map(|(path, text)| phrases(path, text).into_keys()).collect();
    let mut sources = Vec::new();
    let mut authors: HashMap<u64, usize> = HashMap::new();
    for (place, entry) in compared.iter().enumerate() {
        let first = sources.len();
        for (path, contents) in &entry.files {
            let phrases = phrases(path, contents);
            let is_given = phrases.keys().all(|phrase| given.contains(phrase));
            sources.push(Source { entry: place, path, contents, phrases, is_given });
        }
        let distinct: HashSet<u64> = sources[first..].iter().flat_map(|it| it.phrases.keys().copied()).collect();
        distinct.into_iter().for_each(|phrase| *authors.entry(phrase).or_default() += 1);
    }
    let most = FEW.max(compared.len() / 2);
    for source in &mut sources {
        source.phrases.retain(|phrase, _| !given.contains(phrase) && authors[phrase] <= most);
    }
    sources
}

/// For each two entries, their two files that share most, if they share enough.
fn shared_code(sources: &[Source<'_>]) -> BTreeMap<[usize; 2], SharedCode> {
    let mut holders: HashMap<u64, Vec<usize>> = HashMap::new();
    let mut best: BTreeMap<[usize; 2], SharedCode> = BTreeMap::new();
    for (place, second) in sources.iter().enumerate() {
        let mut counts = vec![0; place];
        for &phrase in second.phrases.keys() {
            let earlier = holders.entry(phrase).or_default();
            earlier.iter().for_each(|&holder| counts[holder] += 1);
            earlier.push(place);
        }
        for (first, phrases) in sources.iter().zip(counts).filter(|(_, phrases)| *phrases >= MIN_PHRASES) {
            let share = phrases as f64 / first.phrases.len().min(second.phrases.len()) as f64;
            let entries = [first.entry, second.entry];
            if share >= MIN_CODE_SHARE && best.get(&entries).is_none_or(|known| known.phrases < phrases) {
                let (paths, lines) =
                    ([first.path, second.path], [shared_lines(first, second), shared_lines(second, first)]);
                best.insert(entries, SharedCode { paths: paths.map(str::to_owned), lines, share, phrases });
            }
        }
    }
    best
}

fn shared_lines(source: &Source<'_>, other: &Source<'_>) -> BTreeSet<usize> {
    let shared = source.phrases.iter().filter(|(phrase, _)| other.phrases.contains_key(phrase));
    shared.flat_map(|(_, lines)| lines.clone()).collect()
}

/// For each entry and position, whether its choice is neither the starter's nor an obvious one that many make.
fn rare_choices(starter: &ComparedEntry, compared: &[ComparedEntry]) -> Vec<Vec<bool>> {
    let mut makers: HashMap<(usize, u32), usize> = HashMap::new();
    for choice in compared.iter().flat_map(|it| it.choices.0.iter().copied().enumerate()) {
        *makers.entry(choice).or_default() += 1;
    }
    let most = FEW.max(compared.len() / 20);
    let is_rare =
        |(at, choice): (usize, u32)| starter.choices.0.get(at) != Some(&choice) && makers[&(at, choice)] <= most;
    compared.iter().map(|it| it.choices.0.iter().copied().enumerate().map(is_rare).collect()).collect()
}
