//! The terminal screens.
//!
//! Each screen is a model, an update that takes one message, and a view without side effects. They stand on a stack,
//! and hold no rules: they draw the games' frames, and pass what the player does to a session. Only one module touches
//! the terminal, and anything slow runs on a thread of its own.
//!
//! Every function here takes the terminal over until the player leaves, and gives it back whatever happens. Ctrl-C, a
//! hang-up and a request to terminate are all ways of leaving.

mod app;
mod dialogs;
mod galaxy;
mod games;
mod inertia;
mod last_name;
mod lists;
mod menu;
mod options;
mod replay;
mod shell;
mod subs;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;

use std::io;

use wardroom_core::{Playable, Replay, Seed};
use wardroom_inertia::Inertia;
use wardroom_session::Lobby;
use wardroom_subs::Subs;

use crate::app::App;
pub use crate::options::{InertiaOptions, MenuOptions, SubsOptions};
use crate::shell::{Context, Events, Step, Update};
pub use crate::subs::SubsTerms;
pub use crate::terminal::is_available;

/// Why a screen could not be shown.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Standard input or output is a pipe or a file.
    #[error("this needs a terminal, but its input or output is a pipe or a file")]
    NoTerminal,
    /// The terminal stopped working.
    #[error("cannot use the terminal: {0}")]
    Terminal(#[from] io::Error),
    /// The options do not make a game, or the replay cannot be played.
    #[error(transparent)]
    Refused(Box<dyn std::error::Error + Send + Sync>),
}

/// Opens the menu. The first game that is played from it has `seed`, and later ones seeds that follow from it.
pub fn menu(lobby: Lobby, seed: Seed, options: MenuOptions) -> Result<(), Error> {
    let open = |context: &mut Context| {
        context.inertia.use_robots(options.inertia_robots);
        context.subs.use_robots(options.subs_robots);
        Ok(Step::open(menu::Menu::new(context)))
    };
    show(Some(lobby), seed, open).map(drop)
}

/// Plays Inertia until the player leaves. Returns the last game, finished or not.
pub fn play_inertia(lobby: Lobby, seed: Seed, options: InertiaOptions) -> Result<Option<Replay<Inertia>>, Error> {
    Ok(show(Some(lobby), seed, |context| open_inertia(options, context))?.inertia.take_last_game())
}

/// Plays Submarine Domination until the player leaves. Returns the last game, finished or not.
pub fn play_subs(lobby: Lobby, seed: Seed, options: SubsOptions) -> Result<Option<Replay<Subs>>, Error> {
    Ok(show(Some(lobby), seed, |context| open_subs(options, context))?.subs.take_last_game())
}

/// Opens Galaxy Conflict's shipyard and campaign until the player leaves. The campaign keeps the standard rules.
pub fn play_galaxy(lobby: Lobby, seed: Seed, rules: &wardroom_galaxy::Rules) -> Result<(), Error> {
    show(Some(lobby), seed, |context| Ok(Step::open(galaxy::GalaxyMenu::under(rules.clone(), context)))).map(drop)
}

/// Plays a replay of any game until the viewer leaves.
pub fn watch<G: Playable>(replay: &Replay<G>) -> Result<(), Error> {
    show(None, Seed(0), |_| Ok(Step::open(games::replay_screen(&replay.to_json())?))).map(drop)
}

fn open_inertia(options: InertiaOptions, context: &mut Context) -> Update {
    context.inertia.use_robots(options.robots.clone());
    match options.map.clone() {
        Some(map) => inertia::start_at_once(map, &options, context),
        None => Ok(Step::open(inertia::Chooser::new(options, context))),
    }
}

fn open_subs(options: SubsOptions, context: &mut Context) -> Update {
    context.subs.use_robots(options.robots.clone());
    if !options.are_settled() {
        return Ok(Step::open(subs::Title::new(options, context)));
    }
    let battle = subs::start(&SubsTerms::given(&options, context.store().ok()), context)?;
    Ok(Step::open(subs::Title::new(SubsOptions::default(), context)).then(Step::open(battle)))
}

fn show(lobby: Option<Lobby>, seed: Seed, first: impl FnOnce(&mut Context) -> Update) -> Result<Context, Error> {
    if !is_available() {
        return Err(Error::NoTerminal);
    }
    let events = Events::new();
    let mut context = Context::new(lobby, seed, events.waker());
    let first = first(&mut context).map_err(Error::Refused)?;
    let mut app = App::new(context, first);
    terminal::run(&mut app, &events)?;
    Ok(app.close())
}
