//! From an assignment as it is written to one that is known to work.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use jiff::tz::TimeZone;
use jiff::{ZonedDateTime, civil};
use toml::Spanned;
use wardroom_arena::SERIES_GAMES;
use wardroom_bots::Limits;
use wardroom_contest::{ContestError, Field};
use wardroom_core::text::printable;
use wardroom_core::{BadInput, Seed, Source, Terms};
use wardroom_files::MAX_TYPED_FILE_BYTES;

use super::file::{File, TermKeys, WrittenTest};
use super::{Assignment, time};
use crate::game::{self, AnyGame};
use crate::scheme::{Kind, MatchTest, Opponent, Program, Puzzle, Scheme, Test};

const MAX_TESTS: usize = 100;
const MAX_MAPS: usize = 100;
const MAX_POINTS: f64 = 10_000.0;
const DEFAULT_GAMES: u64 = 10;

struct Resolver<'a> {
    file: &'a File,
    folder: &'a Path,
    game: Box<dyn AnyGame>,
    scheme: Scheme,
    /// The instructor's own bots.
    bots: Field,
}

/// The assignment, and a field that holds the instructor's own bots.
pub(crate) fn resolve(file: &File, folder: &Path) -> Result<(Assignment, Field), ContestError> {
    let written = &file.written;
    let game = game::of(written.game);
    let (terms, rules) = terms(file, folder, &*game, written.terms(), None)?;
    let scheme =
        Scheme { game: written.game, terms, rules, limits: limits(file)?, seed: Seed(written.seed), tests: Vec::new() };
    game.check_terms(&scheme.contest_terms()).map_err(|mistake| file.locate_in_file(mistake))?;
    let bots = Field::new(written.game, scheme.contest_terms())?;
    let mut resolver = Resolver { file, folder, game, scheme, bots };
    if !(1..=MAX_TESTS).contains(&written.tests.len()) {
        let mistake = BadInput::new(format!("an assignment needs from 1 to {MAX_TESTS} tests"));
        return Err(file.locate_in_file(mistake.mend("begin each with a line that says [[test]]")).into());
    }
    let mut names = HashSet::new();
    for written in &written.tests {
        let test = resolver.test(written)?;
        if !names.insert(test.name.to_lowercase()) {
            let mistake = BadInput::new(format!("two tests are named \"{}\"", test.name));
            return Err(file.locate(written.span(), mistake.mend("give this one a `name` of its own")).into());
        }
        resolver.scheme.tests.push(test);
    }
    let title = written.title.as_ref().map(|title| printable(title.get_ref().trim())).filter(|title| !title.is_empty());
    let (deadline, time_zone) = deadline(file)?;
    let assignment = Assignment {
        title: title.unwrap_or_else(|| written.game.title().to_owned()),
        scheme: resolver.scheme,
        deadline,
        time_zone,
        late_credit: late_credit(file)?,
    };
    Ok((assignment, resolver.bots))
}

impl Resolver<'_> {
    fn test(&mut self, spanned: &Spanned<WrittenTest>) -> Result<Test, ContestError> {
        let (file, test) = (self.file, spanned.get_ref());
        let refuse = |cause: &str, mend: &str| file.locate(spanned.span(), BadInput::new(cause).mend(mend));
        let points = *test.points.get_ref();
        if !(0.0..=MAX_POINTS).contains(&points) {
            let mistake = BadInput::new(format!("a test is worth from 0 to {MAX_POINTS} points"));
            return Err(file.locate(test.points.span(), mistake).into());
        }
        let (name, kind) = match (&test.opponent, &test.habit, &test.route) {
            (Some(opponent), None, None) => self.against(opponent, spanned)?,
            (None, Some(_), None) | (None, None, Some(_)) if has_match_keys(test) => {
                let cause = "this test has keys that only a test with an `opponent` can use";
                return Err(refuse(cause, "keep only `habit` or `route`, `points`, `name` and `private`").into());
            }
            (None, Some(habit), None) => {
                let title = self.game.habit_title(habit.get_ref(), &self.scheme);
                (title.map_err(|mistake| file.locate(habit.span(), mistake))?, Kind::Habit(habit.get_ref().clone()))
            }
            (None, None, Some(maps)) if (1..=MAX_MAPS).contains(&maps.len()) => {
                let puzzles = maps.iter().map(|map| self.puzzle(map)).collect::<Result<Vec<_>, _>>()?;
                (format!("Route: {}", puzzles[0].map.stem()), Kind::Route(puzzles))
            }
            (None, None, Some(_)) => {
                return Err(refuse(&format!("a route needs from 1 to {MAX_MAPS} maps"), "list them in `route`").into());
            }
            _ => {
                let cause = "a test needs exactly one of `opponent`, `habit` and `route`";
                return Err(refuse(cause, "begin each test with a line that says [[test]]").into());
            }
        };
        let is_private = test.private.unwrap_or(false) || kind.opponent().is_some();
        Ok(Test { name: printable(test.name.as_deref().unwrap_or(&name)), points, is_private, kind })
    }

    fn against(
        &mut self,
        typed: &Spanned<String>,
        spanned: &Spanned<WrittenTest>,
    ) -> Result<(String, Kind), ContestError> {
        let (file, test) = (self.file, spanned.get_ref());
        let refuse = |cause: String, mend: &str| file.locate(spanned.span(), BadInput::new(cause).mend(mend));
        let (name, opponent) = self.opponent(typed)?;
        let games = test.games.as_ref().map_or(DEFAULT_GAMES, |games| *games.get_ref());
        if !(1..=SERIES_GAMES).contains(&games) {
            return Err(refuse(format!("a test has from 1 to {SERIES_GAMES} games"), "change `games`").into());
        }
        let margins = match (test.zero_at, test.full_at) {
            (None, None) => None,
            (Some(zero), Some(full)) if zero < full && (full - zero).is_finite() => Some([zero, full]),
            _ => {
                let cause = "a test needs both `zero_at` and a higher `full_at`, or neither".to_owned();
                return Err(refuse(cause, "without them, the credit is the share of games won").into());
            }
        };
        let own_fleet = test.own_fleet.unwrap_or(false);
        if (own_fleet || test.opponent_fleet.is_some()) && self.game.contest_format().fleet.is_none() {
            return Err(
                refuse(format!("{} has no fleets to bring", self.scheme.game.title()), "remove that key").into()
            );
        }
        if own_fleet && self.scheme.terms.is_some() {
            let cause = "the assignment gives everybody one `fleet`, so entries have none of their own".to_owned();
            return Err(refuse(cause, "remove `own_fleet`, or move `fleet` into the tests that use it").into());
        }
        let rules = self.scheme.rules.as_ref();
        let (own_terms, own_rules) = terms(file, self.folder, &*self.game, test.terms(), rules)?;
        if own_rules.is_some() {
            return Err(refuse("all tests share one file of rules".into(), "move `rules` above the first test").into());
        }
        let terms = own_terms.or_else(|| self.scheme.terms.clone());
        let checked = self.game.check_terms(&Terms::new(terms.clone(), rules.cloned()));
        checked.map_err(|mistake| file.locate(spanned.span(), mistake))?;
        let inspect = |fleet: &Source| self.game.inspect(rules, fleet);
        let opponent_fleet =
            test.opponent_fleet.as_ref().map(|it| source(file, self.folder, it, inspect)).transpose()?;
        let brought = || self.bots.entries().iter().find(|bot| bot.name() == typed.get_ref().trim())?.fleet().cloned();
        let opponent_fleet = opponent_fleet.or_else(|| brought().filter(|_| own_fleet));
        let name = format!("Against {name}{}", if own_fleet { ", with your own fleet" } else { "" });
        Ok((name, Kind::Match(Box::new(MatchTest { opponent, games, terms, own_fleet, opponent_fleet, margins }))))
    }

    /// A built-in player goes before a file of the same name.
    fn opponent(&mut self, typed: &Spanned<String>) -> Result<(String, Opponent), ContestError> {
        let locate = |mistake| self.file.locate(typed.span(), mistake);
        let unknown = match self.game.built_in(typed.get_ref()) {
            Ok(name) => return Ok((name.to_owned(), Opponent::BuiltIn(name.to_owned()))),
            Err(unknown) => unknown,
        };
        let relative = inside(typed.get_ref()).map_err(locate)?;
        if !self.folder.join(&relative).exists() {
            let mend = format!("{}; or give the path of your own bot", unknown.mend.clone().unwrap_or_default());
            return Err(locate(unknown.mend(mend)).into());
        }
        let entry = self.bots.add(typed.get_ref(), &self.folder.join(&relative))?;
        let path = entry.bot().map_err(|problem| locate(BadInput::new(format!("this bot {problem}"))))?;
        let name = relative.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok((name, Opponent::Bot(Program { entry: entry.hash(), path: path.to_owned() })))
    }

    fn puzzle(&self, typed: &Spanned<String>) -> Result<Puzzle, BadInput> {
        let map = source(self.file, self.folder, typed, |_| Ok(()))?;
        let par = self.game.par(&map).map_err(|mistake| self.file.locate(typed.span(), mistake))?;
        Ok(Puzzle { map, par })
    }
}

fn has_match_keys(test: &WrittenTest) -> bool {
    let has_terms = test.terms().iter().any(|(_, value)| value.is_some());
    let has_fleets = test.own_fleet.is_some() || test.opponent_fleet.is_some();
    has_terms || has_fleets || test.games.is_some() || test.zero_at.or(test.full_at).is_some()
}

/// The main terms and the file of rules that these keys give. Terms are checked under `outer_rules` if they give none.
fn terms(
    file: &File,
    folder: &Path,
    game: &dyn AnyGame,
    keys: TermKeys<'_>,
    outer_rules: Option<&Source>,
) -> Result<(Option<Source>, Option<Source>), BadInput> {
    let (mut main, mut rules) = (None, None);
    for (key, value) in keys {
        let Some(value) = value else { continue };
        if key == game.terms_key() {
            main = Some(value);
        } else if key == "rules" {
            rules = Some(source(file, folder, value, |rules| game.inspect_rules(rules))?);
        } else {
            let mistake = BadInput::new(format!("{} has no use for `{key}`", file.written.game.title()));
            return Err(file.locate(value.span(), mistake));
        }
    }
    let inspect = |main: &Source| game.inspect(rules.as_ref().or(outer_rules), main);
    Ok((main.map(|value| source(file, folder, value, inspect)).transpose()?, rules))
}

/// The file in the class's folder that a value names, or else a name for the game to look up.
fn source(
    file: &File,
    folder: &Path,
    value: &Spanned<String>,
    inspect: impl FnOnce(&Source) -> Result<(), BadInput>,
) -> Result<Source, BadInput> {
    let typed = value.get_ref().trim();
    let read = || {
        let is_a_word = !typed.contains(['/', '\\', '.']);
        let source = if is_a_word && !folder.join(typed).is_file() {
            Source::Named(typed.to_owned())
        } else {
            let text = wardroom_files::read_text(&folder.join(inside(typed)?), MAX_TYPED_FILE_BYTES)?;
            Source::File { path: typed.replace('\\', "/"), text }
        };
        inspect(&source).map(|()| source)
    };
    read().map_err(|mistake| file.locate(value.span(), mistake))
}

/// A path that stays inside the class's folder, so that the folder can be handed on whole.
pub(crate) fn inside(typed: &str) -> Result<PathBuf, BadInput> {
    let path = PathBuf::from(typed.trim().replace('\\', "/"));
    let steps: PathBuf = path.components().filter(|step| *step != Component::CurDir).collect();
    if steps.as_os_str().is_empty() || steps.components().any(|step| !matches!(step, Component::Normal(_))) {
        return Err(BadInput::new(format!("\"{typed}\" is not inside the class's folder"))
            .mend("copy it there, and give its path from that folder"));
    }
    Ok(steps)
}

fn limits(file: &File) -> Result<Limits, BadInput> {
    // A limit that is off is not in the JSON, whose keys are the names to choose from.
    let mut all = Limits::default();
    all.game_ms = Some(0);
    let known = serde_json::json!(all);
    let mut given = serde_json::Map::new();
    for (typed, value) in &file.written.limits {
        let key = typed.replace('-', "_");
        let least = match key.as_str() {
            "memory_mib" => 32,
            "output_kib" | "files_mib" => 0,
            _ => 1,
        };
        if known.get(&key).is_none() {
            let names: Vec<_> = known.as_object().into_iter().flatten().map(|(name, _)| name.as_str()).collect();
            let mistake = BadInput::new(format!("there is no limit named `{typed}`"));
            return Err(file.locate(value.span(), mistake.mend(format!("choose from: {}", names.join(", ")))));
        }
        if *value.get_ref() < least {
            return Err(file.locate(value.span(), BadInput::new(format!("`{key}` must be at least {least}"))));
        }
        given.insert(key, (*value.get_ref()).into());
    }
    Ok(serde_json::from_value(given.into()).expect("each key is a limit, and each value a whole number"))
}

fn deadline(file: &File) -> Result<(Option<ZonedDateTime>, TimeZone), BadInput> {
    let example = "write one such as \"America/New_York\" or \"Europe/Berlin\"";
    let zone = |name: &Spanned<String>| {
        let unknown = BadInput::new(format!("there is no time zone named \"{}\"", name.get_ref())).mend(example);
        TimeZone::get(name.get_ref().trim()).map_err(|_| file.locate(name.span(), unknown))
    };
    let zone = file.written.time_zone.as_ref().map(zone).transpose()?;
    let Some(value) = &file.written.deadline else { return Ok((None, zone.unwrap_or(TimeZone::UTC))) };
    let locate = |mistake| file.locate(value.span(), mistake);
    let zone = zone.ok_or_else(|| locate(BadInput::new("a deadline needs a `time_zone`").mend(example)))?;
    let typed = value.get_ref().as_str().map_or_else(|| value.get_ref().to_string(), str::to_owned);
    let deadline = time::parse(&typed, &zone, civil::time(23, 59, 0, 0)).ok_or_else(|| {
        locate(BadInput::new(format!("\"{typed}\" is not a time")).mend("write the year first: \"2030-03-05 23:59\""))
    })?;
    Ok((Some(deadline), zone))
}

fn late_credit(file: &File) -> Result<u32, BadInput> {
    match &file.written.late_credit {
        None => Ok(0),
        Some(percent) if *percent.get_ref() <= 100 => Ok(*percent.get_ref()),
        Some(percent) => Err(file.locate(percent.span(), BadInput::new("`late_credit` is a percentage, up to 100"))),
    }
}
