//! The set-up of a `--plain` game: what the flags leave open is asked, with the last choice as the default.

use std::fmt::Display;

use anyhow::Result;
use wardroom_core::{BadInput, Playable};
use wardroom_session::Robots;
use wardroom_store::Store;
use wardroom_subs::{DEFAULT_OPPONENT, RuleSet, Rules, Setup, Subs};
use wardroom_tui::{SubsOptions, SubsTerms};

use crate::output;
use crate::plain::Keyboard;

/// `None` if input ends first.
pub(super) fn ask(
    keyboard: &Keyboard,
    given: &SubsOptions,
    store: Option<&Store>,
    robots: &Robots<Subs>,
) -> Result<Option<SubsTerms>> {
    let mut terms = SubsTerms::recalled(given, store);
    let Some(name) = settle(keyboard, given.name.clone(), "", "Your name", terms.name.as_typed(), str::parse)? else {
        return Ok(None);
    };

    let menu = list(RuleSet::ALL.iter().map(|set| (set.name(), set.about())));
    let rules = settle(keyboard, given.rules, &menu, "Rules", terms.rules, |typed| {
        let mut options = given.clone();
        options.rules = Some(typed.parse()?);
        SubsTerms::given(&options, store).setup().map(|setup| setup.rules().set())
    })?;
    let Some(set) = rules else { return Ok(None) };

    let usual = if set == terms.rules { terms.size } else { set.usual_size() };
    let rules = given.size.map(|size| Rules::new(set, size)).transpose()?;
    let Some(rules) = settle(keyboard, rules, "", "Grid size", usual, |typed| Rules::new(set, typed.parse()?))? else {
        return Ok(None);
    };

    let can_play = |opponent: &str| Setup::against(rules, opponent).is_ok();
    let menu = list(Subs::PLAYERS.iter().map(|player| (player.name, player.about)).filter(|(name, _)| can_play(name)));
    let usual = if can_play(&terms.opponent) { &terms.opponent } else { DEFAULT_OPPONENT };
    let opponent = settle(keyboard, given.opponent.clone(), &menu, "Opponent", usual, |typed| {
        robots(typed).and_then(|_| Setup::against(rules, typed)).map(|_| typed.to_owned())
    })?;
    let Some(opponent) = opponent else { return Ok(None) };

    (terms.name, terms.opponent, terms.rules, terms.size) = (name, opponent, set, rules.size());
    store.map_or(Ok(()), |store| terms.remember(store)).unwrap_or_else(output::notice);
    Ok(Some(terms))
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
