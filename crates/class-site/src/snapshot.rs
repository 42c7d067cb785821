//! The class at one moment: its assignment, its teams and what they have handed in.

use std::collections::HashMap;
use std::sync::Arc;

use jiff::Timestamp;
use wardroom_contest::{UniqueNames, tidy_name};
use wardroom_grading::{Assignment, Class, Person, Roster};

use crate::database::{Record, Settings, Submitted};

pub(crate) struct Snapshot {
    pub(crate) class: Arc<Class>,
    /// Changes whenever marks might.
    pub(crate) fingerprint: String,
    pub(crate) settings: Settings,
    /// In the roster's order.
    pub(crate) students: Vec<Student>,
    pub(crate) teams: Vec<Team>,
    /// The submissions that must be marked and are not, oldest first.
    pub(crate) unmarked: Vec<Waiting>,
}

pub(crate) struct Student {
    pub(crate) key: String,
    /// With any extension that was granted on the site.
    pub(crate) person: Person,
    pub(crate) record: Record,
    /// Their place among the teams.
    pub(crate) team: usize,
}

/// Those who share an entry. Most teams have one member.
pub(crate) struct Team {
    /// The entry's name, which no other has.
    pub(crate) name: String,
    /// The members' keys.
    pub(crate) members: Vec<String>,
    /// Every member's, oldest first.
    pub(crate) submissions: Vec<Submitted>,
}

/// A submission that is to be marked.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Waiting {
    pub(crate) id: i64,
    /// The name of its entry.
    pub(crate) entry: String,
}

impl Snapshot {
    pub(crate) fn new(
        class: Arc<Class>,
        roster: &Roster,
        settings: Settings,
        mut records: HashMap<String, Record>,
        submissions: Vec<Submitted>,
    ) -> Snapshot {
        let (mut students, mut teams) = (Vec::<Student>::new(), Vec::<Team>::new());
        let mut names = UniqueNames::default();
        for (place, person) in roster.people.iter().enumerate() {
            let members = roster.team_of(place);
            let team = match students.get(members[0]) {
                Some(first_member) => first_member.team,
                None => {
                    let people = || members.iter().map(|&member| &roster.people[member]);
                    let name = people().map(|member| member.name.as_str()).collect::<Vec<_>>().join(" & ");
                    let (name, members) = (names.numbered(&tidy_name(&name)), people().map(Person::key).collect());
                    teams.push(Team { name, members, submissions: Vec::new() });
                    teams.len() - 1
                }
            };
            let record = records.remove(&person.key()).unwrap_or_default();
            let person = Person { extension: record.extension.or(person.extension), ..person.clone() };
            students.push(Student { key: person.key(), person, record, team });
        }

        // The work of somebody who has left the roster stays stored, and is here again when they are.
        let team_of: HashMap<_, _> = students.iter().map(|student| (student.key.as_str(), student.team)).collect();
        for submission in submissions {
            if let Some(&team) = team_of.get(submission.author.as_str()) {
                teams[team].submissions.push(submission);
            }
        }
        let fingerprint = class.assignment().fingerprint();
        let mut snapshot = Snapshot { class, fingerprint, settings, students, teams, unmarked: Vec::new() };
        snapshot.unmarked = snapshot.find_unmarked();
        snapshot
    }

    pub(crate) fn assignment(&self) -> &Assignment {
        self.class.assignment()
    }

    pub(crate) fn student(&self, key: &str) -> Option<&Student> {
        self.students.iter().find(|student| student.key == key)
    }

    pub(crate) fn team_of(&self, student: &Student) -> &Team {
        &self.teams[student.team]
    }

    /// A student and whoever shares their entry.
    pub(crate) fn members(&self, student: &Student) -> impl Iterator<Item = &Student> {
        let team = student.team;
        self.students.iter().filter(move |other| other.team == team)
    }

    pub(crate) fn partners(&self, student: &Student) -> Vec<String> {
        let others = self.members(student).filter(|other| other.key != student.key);
        others.map(|other| other.person.name.clone()).collect()
    }

    pub(crate) fn is_late(&self, student: &Student, submission: &Submitted) -> bool {
        self.assignment().is_late(submission.time, student.person.extension)
    }

    /// The submissions that could count for a student: the last that was on time, and a late one after it.
    pub(crate) fn candidates(&self, student: &Student) -> Vec<&Submitted> {
        let submissions = &self.team_of(student).submissions;
        let on_time = submissions.iter().rfind(|submission| !self.is_late(student, submission));
        let late = submissions.last().filter(|submission| self.is_late(student, submission));
        on_time.into_iter().chain(late).collect()
    }

    /// The submission in a student's line of the gradebook. Late work counts only if it earns more even so.
    pub(crate) fn counting(&self, student: &Student) -> Option<&Submitted> {
        match self.candidates(student)[..] {
            [on_time, late] => {
                let credit = f64::from(self.assignment().late_credit) / 100.0;
                let earns_more = late.score.zip(on_time.score).is_some_and(|(late, on_time)| late * credit > on_time);
                Some(if earns_more { late } else { on_time })
            }
            [only] => Some(only),
            _ => None,
        }
    }

    /// Each team's latest submission, or its latest up to a moment.
    pub(crate) fn latest(&self, until: Option<Timestamp>) -> impl Iterator<Item = (&Team, &Submitted)> {
        let is_in_time = move |submission: &&Submitted| until.is_none_or(|until| submission.time <= until);
        self.teams.iter().filter_map(move |team| Some((team, team.submissions.iter().rfind(is_in_time)?)))
    }

    /// Earlier submissions whose marks are from another assignment, newest first within each team.
    pub(crate) fn outdated(&self) -> impl Iterator<Item = Waiting> {
        self.teams.iter().flat_map(|team| {
            let outdated = team.submissions.iter().rev().filter(|it| it.was_marked && it.score.is_none());
            outdated.map(|submission| Waiting { id: submission.id, entry: team.name.clone() })
        })
    }

    fn find_unmarked(&self) -> Vec<Waiting> {
        let mut unmarked = Vec::new();
        for student in &self.students {
            for submission in self.candidates(student).into_iter().filter(|submission| submission.score.is_none()) {
                unmarked.push(Waiting { id: submission.id, entry: self.team_of(student).name.clone() });
            }
        }
        unmarked.sort();
        unmarked.dedup();
        unmarked
    }
}
