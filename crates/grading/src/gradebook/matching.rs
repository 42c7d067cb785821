//! Giving each person on the roster their entry.

use super::{Gradebook, Handin, Row};
use crate::{Assignment, Person, Roster};

/// An entry, and what its export says about who handed it in.
#[derive(Clone, Debug)]
pub struct Claim {
    /// The entry.
    pub handin: Handin,
    /// Its authors. Where the export names none, the entry's own name is all that is known.
    pub authors: Vec<Person>,
}

/// The claims that fit one person on the roster, by their numbers.
#[derive(Clone, Default)]
struct Matches {
    /// The claims that name them.
    own: Vec<usize>,
    /// The claims that name them or somebody else.
    possible: Vec<usize>,
}

impl<'a> Gradebook<'a> {
    /// The gradebook of these entries. With an empty roster, the class is whoever handed something in.
    pub fn matching(assignment: &'a Assignment, roster: &Roster, claims: &[Claim]) -> Gradebook<'a> {
        let mut matches = vec![Matches::default(); roster.people.len()];
        let mut strangers = Vec::new();
        for (number, claim) in claims.iter().enumerate() {
            for author in authors(claim, roster) {
                let (places, team) = (roster.candidates(&author), roster.team(&author.name));
                let doubt = match places[..] {
                    [place] => {
                        matches[place].own.push(number);
                        continue;
                    }
                    [] if !team.is_empty() => {
                        team.into_iter().for_each(|place| matches[place].own.push(number));
                        continue;
                    }
                    [] if roster.people.is_empty() => None,
                    [] => Some("nobody on the roster fits this entry; add them, or rename the entry".to_owned()),
                    _ => Some(format!("{} people on the roster fit this entry; rename it to an address", places.len())),
                };
                places.into_iter().for_each(|place| matches[place].possible.push(number));
                strangers.push(Row { person: author, handin: Some(claim.handin.clone()), doubt });
            }
        }
        let rows = (0..matches.len()).map(|place| row(roster, place, &matches, claims)).chain(strangers).collect();
        let mut gradebook = Gradebook::new(assignment, rows);
        gradebook.use_canvas_title(roster);
        gradebook
    }

    /// Canvas heads each assignment's column with its title and its number, and finds it again by the number.
    pub fn use_canvas_title(&mut self, roster: &Roster) {
        let is_ours = |heading: &&String| {
            let numbered = heading.strip_suffix(')').and_then(|heading| heading.rsplit_once(" ("));
            numbered.is_some_and(|(title, number)| title == self.assignment.title && number.parse::<u64>().is_ok())
        };
        if let [only] = roster.other_columns.iter().filter(is_ours).collect::<Vec<_>>()[..] {
            self.canvas_title = only.clone();
        }
    }
}

/// A pair that names its folder `Ada & Bo` is two authors.
fn authors(claim: &Claim, roster: &Roster) -> Vec<Person> {
    let known = if claim.authors.is_empty() { vec![Person::named(&claim.handin.entry)] } else { claim.authors.clone() };
    match &known[..] {
        [only]
            if only.name.contains('&') && roster.candidates(only).is_empty() && roster.team(&only.name).is_empty() =>
        {
            only.name.split('&').map(|name| Person::named(name.trim())).collect()
        }
        _ => known,
    }
}

fn row(roster: &Roster, place: usize, matches: &[Matches], claims: &[Claim]) -> Row {
    let person = roster.people[place].clone();
    let (own, possible) = (claims_of(&[place], matches), &matches[place].possible);
    let shared = claims_of(&roster.team_of(place), matches);
    let names = |numbers: &[usize]| {
        let names: Vec<_> = numbers.iter().map(|&number| claims[number].handin.entry.as_str()).collect();
        names.join(", ")
    };
    if shared.is_empty() {
        let doubt = (!possible.is_empty()).then(|| format!("this may be their entry: {}", names(possible)));
        return Row { person, handin: None, doubt };
    }
    let Some(chosen) = counting_claim(&own, &shared, claims) else {
        let doubt = format!("there are several entries and no times to choose by; keep one of: {}", names(&shared));
        return Row { person, handin: None, doubt: Some(doubt) };
    };
    // The roster may have the time only beside the partner who handed the entry in.
    let authors = roster.people.iter().zip(matches).filter(|(_, matches)| matches.own.contains(&chosen));
    let handed_in = person.handed_in.or(authors.filter_map(|(author, _)| author.handed_in).max());
    Row::new(Person { handed_in, ..person }, Some(claims[chosen].handin.clone()))
}

/// The numbers of the claims that name any of these people.
fn claims_of(places: &[usize], matches: &[Matches]) -> Vec<usize> {
    let mut numbers: Vec<_> = places.iter().flat_map(|&place| &matches[place].own).copied().collect();
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}

/// Of the entries of a person's team, the latest counts. Without times, the person's own goes before a partner's.
fn counting_claim(own: &[usize], shared: &[usize], claims: &[Claim]) -> Option<usize> {
    let time = |number: &usize| claims[*number].handin.time;
    if shared.iter().all(|number| time(number).is_some()) {
        return shared.iter().copied().max_by_key(time);
    }
    match (own, shared) {
        ([only], _) | ([], [only]) => Some(*only),
        _ => None,
    }
}
