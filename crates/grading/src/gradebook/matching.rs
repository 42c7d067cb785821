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

/// What speaks for each entry being one person's.
#[derive(Clone, Default)]
struct Ties {
    /// The claims that name them.
    own: Vec<usize>,
    /// The claims that name them or somebody else.
    possible: Vec<usize>,
}

impl<'a> Gradebook<'a> {
    /// The gradebook of these entries. With an empty roster, the class is whoever handed something in.
    pub fn matching(assignment: &'a Assignment, roster: &Roster, claims: &[Claim]) -> Gradebook<'a> {
        let mut ties = vec![Ties::default(); roster.people.len()];
        let mut strangers = Vec::new();
        for (number, claim) in claims.iter().enumerate() {
            for author in authors(claim, roster) {
                let (places, team) = (roster.candidates(&author), roster.team(&author.name));
                let doubt = match places[..] {
                    [place] => {
                        ties[place].own.push(number);
                        continue;
                    }
                    [] if !team.is_empty() => {
                        team.into_iter().for_each(|place| ties[place].own.push(number));
                        continue;
                    }
                    [] if roster.people.is_empty() => None,
                    [] => Some("nobody on the roster fits this entry; add them, or rename the entry".to_owned()),
                    _ => Some(format!("{} people on the roster fit this entry; rename it to an address", places.len())),
                };
                places.into_iter().for_each(|place| ties[place].possible.push(number));
                strangers.push(Row { person: author, handin: Some(claim.handin.clone()), doubt });
            }
        }
        let rows = (0..ties.len()).map(|place| row(roster, place, &ties, claims)).chain(strangers).collect();
        let mut gradebook = Gradebook::new(assignment, rows);
        gradebook.take_canvas_title(roster);
        gradebook
    }

    /// Canvas heads each assignment's column with its title and its number, and finds it again by the number.
    pub fn take_canvas_title(&mut self, roster: &Roster) {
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

/// Of several entries by a person or their team, the latest counts. Without times, a person's own goes before their team's.
fn row(roster: &Roster, place: usize, ties: &[Ties], claims: &[Claim]) -> Row {
    let person = roster.people[place].clone();
    let team = person.team.as_ref().map(|team| roster.team(team)).unwrap_or_default();
    let entries = |places: &[usize]| -> Vec<&Handin> {
        let mut numbers: Vec<_> = places.iter().flat_map(|&place| &ties[place].own).collect();
        numbers.sort_unstable();
        numbers.dedup();
        numbers.into_iter().map(|&number| &claims[number].handin).collect()
    };
    let (own, shared) = (entries(&[place]), entries(&[&team[..], &[place]].concat()));
    let names = |handins: &[&Handin]| handins.iter().map(|it| it.entry.as_str()).collect::<Vec<_>>().join(", ");
    let chosen = if shared.iter().all(|handin| handin.time.is_some()) {
        Ok(shared.iter().max_by_key(|handin| handin.time))
    } else {
        match (&own[..], &shared[..]) {
            ([only], _) | ([], [only]) => Ok(Some(only)),
            _ => Err(format!("there are several entries and no times to choose by; keep one of: {}", names(&shared))),
        }
    };
    match chosen {
        Ok(None) if !ties[place].possible.is_empty() => {
            let possible: Vec<_> = ties[place].possible.iter().map(|&number| &claims[number].handin).collect();
            Row { person, handin: None, doubt: Some(format!("this may be their entry: {}", names(&possible))) }
        }
        Ok(handin) => Row::new(person, handin.map(|&handin| handin.clone())),
        Err(doubt) => Row { person, handin: None, doubt: Some(doubt) },
    }
}
