//! The set-up of a `--plain` game: what the flags leave open is asked, with the last choice as the default.

use std::fmt::Display;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use wardroom_core::{BadInput, Playable, Size};
use wardroom_lounge::Robots;
use wardroom_store::{Name, Store};
use wardroom_subs::{DEFAULT_OPPONENT, Handicap, RuleSet, Rules, Setup, Subs};
use wardroom_tui::SubsOptions;

use crate::output;
use crate::typing::Keyboard;

const SETTING: &str = "subs";
const USUAL_NAME: &str = "Commander";

#[derive(Serialize, Deserialize)]
pub(super) struct Choices {
    pub(super) name: Name,
    pub(super) opponent: String,
    rules: RuleSet,
    size: Size,
}

/// Refuses flags that no answer could make into a game.
pub(super) fn check(given: &SubsOptions, robots: &Robots<Subs>) -> Result<(), BadInput> {
    let opponent = given.opponent.as_deref().unwrap_or(DEFAULT_OPPONENT);
    let rules = given.rules.unwrap_or(RuleSet::Domination);
    robots(opponent)?;
    setup(opponent, rules, given.size.unwrap_or(rules.usual_size())).map(drop)
}

fn setup(opponent: &str, rules: RuleSet, size: Size) -> Result<Setup, BadInput> {
    Setup::new(Rules::new(rules, size)?, [None, Handicap::of(opponent)])
}

impl Choices {
    pub(super) fn setup(&self) -> Result<Setup, BadInput> {
        setup(&self.opponent, self.rules, self.size)
    }

    /// The choices, if the flags give both a name and an opponent.
    pub(super) fn given(given: &SubsOptions) -> Option<Choices> {
        let rules = given.rules.unwrap_or(RuleSet::Domination);
        let (name, opponent) = (given.name.clone()?, proper_name(given.opponent.as_ref()?));
        Some(Choices { name, opponent, rules, size: given.size.unwrap_or(rules.usual_size()) })
    }

    /// `None` if input ends first.
    pub(super) fn ask(
        keyboard: &Keyboard,
        given: &SubsOptions,
        store: Option<&Store>,
        robots: &Robots<Subs>,
    ) -> Result<Option<Choices>> {
        let last: Option<Choices> = store.and_then(|store| store.setting(SETTING).ok()?);
        let last = last.as_ref();

        let usual = last.map_or(USUAL_NAME, |last| last.name.as_typed());
        let Some(name) = settle(keyboard, given.name.clone(), "", "Your name", usual, str::parse)? else {
            return Ok(None);
        };

        let menu = list(RuleSet::ALL.iter().map(|set| (set.name(), set.about())));
        let usual = last.map_or(RuleSet::Domination, |last| last.rules);
        let rules = settle(keyboard, given.rules, &menu, "Rules", usual, |typed| {
            let rules: RuleSet = typed.parse()?;
            let opponent = given.opponent.as_deref().unwrap_or(DEFAULT_OPPONENT);
            setup(opponent, rules, given.size.unwrap_or(rules.usual_size())).map(|_| rules)
        })?;
        let Some(rules) = rules else { return Ok(None) };

        let usual = last.filter(|last| last.rules == rules).map_or(rules.usual_size(), |last| last.size);
        let size = settle(keyboard, given.size, "", "Grid size", usual, |typed| {
            Rules::new(rules, typed.parse()?).map(Rules::size)
        })?;
        let Some(size) = size else { return Ok(None) };

        let can_play = |opponent: &&str| setup(opponent, rules, size).is_ok();
        let menu =
            list(Subs::PLAYERS.iter().map(|player| (player.name, player.about)).filter(|(name, _)| can_play(name)));
        let usual = last.map(|last| last.opponent.as_str()).filter(can_play).unwrap_or(DEFAULT_OPPONENT);
        let opponent = settle(keyboard, given.opponent.clone(), &menu, "Opponent", usual, |typed| {
            robots(typed).and_then(|_| setup(typed, rules, size)).map(|_| typed.to_owned())
        })?;
        let choices = opponent.map(|opponent| Choices { name, opponent: proper_name(&opponent), rules, size });
        if let Some((store, choices)) = store.zip(choices.as_ref()) {
            store.remember(SETTING, choices).unwrap_or_else(output::notice);
        }
        Ok(choices)
    }
}

/// A built-in player goes on the scoreboard under one spelling.
fn proper_name(opponent: &str) -> String {
    Subs::built_in(opponent).map_or(opponent, |player| player.name).to_owned()
}

fn list<'a>(entries: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    entries.map(|(name, about)| format!("\n  {name:14} {about}")).collect()
}

/// What a flag gave, or else the first answer that `read` accepts. An empty line answers with the `usual` choice.
fn settle<T>(
    keyboard: &Keyboard,
    given: Option<T>,
    menu: &str,
    question: &str,
    usual: impl Display,
    read: impl Fn(&str) -> Result<T, BadInput>,
) -> Result<Option<T>> {
    if given.is_some() {
        return Ok(given);
    }
    if !menu.is_empty() {
        output::say(menu)?;
    }
    let usual = usual.to_string();
    while let Some(typed) = keyboard.answer_to(format_args!("{question} (Enter for {usual})"))? {
        match read(if typed.is_empty() { &usual } else { &typed }) {
            Ok(choice) => return Ok(Some(choice)),
            Err(mistake) => output::say(mistake)?,
        }
    }
    Ok(None)
}
