//! Target practice: one player clears a layout, and nobody fires back.

use wardroom_core::{Dice, Failure, Fault, FaultKind, Player, Seat, Seed};

use crate::{Action, Cell, Layout, Phase, State, Subs, View};

/// What a player did to one layout.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Practice {
    /// The cells that it fired at, in order.
    pub shots: Vec<Cell>,
    /// Whether it sank every ship, and did not run out of turns.
    pub cleared: bool,
}

/// Has `player` fire at `layout` until the game ends. To the player it is a game whose enemy never fires.
/// Resigning is a fault, since it would flatter a count of shots.
///
/// The player's seed is drawn from `seed` under a name of its own, so `seed` may also be what drew the layout.
pub fn practise(player: &mut dyn Player<Subs>, layout: &Layout, seed: Seed) -> Result<Practice, Failure> {
    const SHOOTER: Seat = Seat(0);
    let mut state = State::new(layout.rules().into());
    let mut dice = Dice::new(seed.named("dice"));
    let mut apply = |state: &mut State, seat, action: &Action| {
        state.apply(seat, action, &mut dice).map_err(|reason| Fault::new(FaultKind::Illegal, reason))
    };
    apply(&mut state, SHOOTER.rival(), &Action::Deploy(layout.placements().to_vec()))?;
    player.begin(SHOOTER, seed.named("shooter"))?;
    loop {
        let view = View::of(&state, SHOOTER);
        if let Some(outcome) = state.outcome() {
            player.end(&view, &outcome);
            let shots = view.enemy.shots.iter().map(|shot| shot.cell).collect();
            return Ok(Practice { shots, cleared: view.enemy.afloat.is_empty() });
        }
        match player.act(&view)? {
            Action::Resign => return Err(Fault::new(FaultKind::Illegal, "it resigned").into()),
            action => apply(&mut state, SHOOTER, &action)?,
        };
        if state.phase() == Phase::Battle && state.shots_left(SHOOTER) == 0 {
            state.pass();
        }
    }
}
