//! The players that hide uniformly and remember nothing.

use wardroom_core::{Failure, Player, Rng, Seat, Seed};

use crate::{Action, Cell, Distance, Mark, Subs, View};

/// Fires at any one of the cells that its method offers.
pub(super) struct Simple {
    method: fn(&View) -> Vec<Cell>,
    rng: Rng,
}

impl Simple {
    fn boxed(method: fn(&View) -> Vec<Cell>) -> Box<dyn Player<Subs>> {
        Box::new(Simple { method, rng: Seed(0).rng() })
    }

    pub(super) fn easy() -> Box<dyn Player<Subs>> {
        Simple::boxed(|view| {
            if view.rules.set().reports_distances() {
                return follow_the_last_shot(view);
            }
            let remembered = |mark: Mark| mark.is_struck() || mark == Mark::Called;
            view.rules.cells().filter(|&cell| !view.enemy.mark(cell).is_some_and(remembered)).collect()
        })
    }

    pub(super) fn normal() -> Box<dyn Player<Subs>> {
        Simple::boxed(|view| {
            if view.rules.set().reports_distances() { follow_the_numbers(view) } else { hunt_and_finish(view) }
        })
    }

    pub(super) fn sweep() -> Box<dyn Player<Subs>> {
        Simple::boxed(|view| view.targets.iter().copied().take(1).collect())
    }

    pub(super) fn random() -> Box<dyn Player<Subs>> {
        Simple::boxed(|view| view.targets.clone())
    }
}

impl Player<Subs> for Simple {
    fn begin(&mut self, _: Seat, seed: Seed) -> Result<(), Failure> {
        self.rng = seed.rng();
        Ok(())
    }

    fn act(&mut self, view: &View) -> Result<Action, Failure> {
        if !view.to_place.is_empty() {
            return Ok(Action::PlaceAtRandom);
        }
        Ok(self.rng.pick(&(self.method)(view)).map_or(Action::Resign, |&cell| Action::Fire(cell)))
    }
}

/// The cells at the distance that the last shot reported, or all after a hit.
fn follow_the_last_shot(view: &View) -> Vec<Cell> {
    let last = view.enemy.shots.last().and_then(|shot| Some((shot.cell, shot.distance?)));
    view.targets.iter().copied().filter(|cell| last.is_none_or(|(from, steps)| cell.steps_to(from) == steps)).collect()
}

/// The cells that no number rules out, and that the latest number still unaccounted for points to.
fn follow_the_numbers(view: &View) -> Vec<Cell> {
    let distances = Distance::all(&view.enemy.shots);
    let lead = distances.iter().rfind(|distance| !distance.accounted_for);
    let possible = view.targets.iter().copied().filter(|&cell| !distances.iter().any(|it| it.rules_out(cell)));
    possible.filter(|&cell| lead.is_none_or(|lead| lead.points_to(cell))).collect()
}

const STEPS: [(isize, isize); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

/// The cells from `start` onwards, in one direction, for as long as they are among `hits`.
fn run(hits: &[Cell], start: Option<Cell>, (right, down): (isize, isize)) -> impl Iterator<Item = Cell> {
    std::iter::successors(start, move |cell| cell.moved(right, down)).take_while(|cell| hits.contains(cell))
}

/// The cells that extend a line of hits; or else those next to a hit; or else all.
fn hunt_and_finish(view: &View) -> Vec<Cell> {
    let wounds = open_wounds(view);
    let lead = |cell: Cell| {
        STEPS.iter().map(|&step| run(&wounds, cell.moved(step.0, step.1), step).take(2).count()).max().unwrap_or(0)
    };
    let leads: Vec<_> = view.targets.iter().map(|&cell| (cell, lead(cell))).collect();
    let best = leads.iter().map(|&(_, lead)| lead).max();
    leads.into_iter().filter(|&(_, lead)| Some(lead) == best).map(|(cell, _)| cell).collect()
}

/// The hits that no sinking accounts for. Where two lines of hits could be the sunk ship, both stay open.
fn open_wounds(view: &View) -> Vec<Cell> {
    let mut wounds = Vec::new();
    for shot in view.enemy.shots.iter().filter(|shot| shot.struck()) {
        wounds.push(shot.cell);
        let Some(ship) = shot.sank else { continue };
        let hulls: Vec<Vec<Cell>> = (0..ship.length as isize)
            .flat_map(|back| [(1, 0), (0, 1)].map(|step| (shot.cell.moved(-back * step.0, -back * step.1), step)))
            .map(|(start, step)| run(&wounds, start, step).take(ship.length).collect::<Vec<_>>())
            .filter(|hull| hull.len() == ship.length)
            .collect();
        wounds.retain(|cell| !hulls.iter().all(|hull| hull.contains(cell)));
    }
    wounds
}
