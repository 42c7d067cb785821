//! The rules.
//!
//! A player slides until the next cell is a wall, the edge or another player, or until it enters a stop or a mine. If
//! it lives, it keeps the gems and extra lives that it passed. A mine costs a life and sends it back empty-handed; with
//! its last life it leaves the board. A lone player may undo. When the last gem is taken, the survivors with the
//! highest score win; when everybody is out, nobody does.

use wardroom_core::Seat;

use crate::board::Board;
use crate::grid::{Slide, Spot};
use crate::{Action, Cell, Direction, Effect, Figures, Map, Moved, Pickup, Tile, View};

/// A game in progress.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub(crate) board: Board,
    /// A lone player's moves that can still be undone, oldest first.
    undoable: Vec<Undoable>,
    /// What has left the board, in order.
    picked_up: Vec<(Spot, Tile)>,
    pub(crate) is_adjudicated: bool,
    /// The player who was given the game because all of its rivals had forfeited.
    pub(crate) walkover: Option<Seat>,
    /// What results call the players. Empty unless a referee has given them.
    pub(crate) names: std::sync::Arc<[String]>,
}

/// As much of a survived slide as it takes to undo it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Undoable {
    from: Spot,
    direction: Direction,
    gems: u32,
    lives: u32,
}

impl State {
    /// The start of a game on `map`.
    pub fn new(map: &Map) -> State {
        State {
            board: Board::new(map),
            undoable: Vec::new(),
            picked_up: Vec::new(),
            is_adjudicated: false,
            walkover: None,
            names: Default::default(),
        }
    }

    /// Carries out an action. One that this map or this moment does not allow is [`Effect::Invalid`].
    pub fn play(&mut self, seat: Seat, action: Action) -> Effect {
        let Some(from) = self.place_to_act_from(seat).filter(|_| action.objection(self.map()).is_none()) else {
            return Effect::Invalid;
        };
        match action {
            Action::Slide(direction) => self.slide(seat, self.board.grid.slide(from, direction)),
            Action::Undo => self.undo(seat),
            Action::Pass => Effect::Passed,
            Action::Resign => {
                self.board.place(seat, None);
                Effect::Resigned
            }
        }
    }

    /// Where a player stands, unless it is out or the game is over.
    pub(crate) fn place_to_act_from(&self, seat: Seat) -> Option<Spot> {
        self.board.pieces.get(seat.0)?.at.filter(|_| self.board.gems_left > 0 && !self.is_stopped())
    }

    fn slide(&mut self, seat: Seat, slide: Slide) -> Effect {
        let piece = &mut self.board.pieces[seat.0];
        let effect = Effect::of(slide, piece.lives);
        piece.moves += u32::from(effect != Effect::Invalid);
        if slide.is_fatal {
            piece.deaths += 1;
            piece.lives = piece.lives.map(|lives| lives - 1);
        }
        match effect {
            Effect::Out => self.board.place(seat, None),
            Effect::Alive => {
                self.pick_up(seat, slide);
                self.board.place(seat, Some(slide.to));
                if self.board.pieces.len() == 1 {
                    let Slide { from, direction, gems, lives, .. } = slide;
                    self.undoable.push(Undoable { from, direction, gems, lives });
                }
            }
            _ => {}
        }
        effect
    }

    fn pick_up(&mut self, seat: Seat, slide: Slide) {
        if slide.gems + slide.lives == 0 {
            return;
        }
        let known = self.picked_up.len();
        self.picked_up.extend(self.board.grid.pickups(slide));
        for &(spot, _) in &self.picked_up[known..] {
            self.board.grid[spot] = Tile::Floor;
        }
        let piece = &mut self.board.pieces[seat.0];
        piece.gems += slide.gems;
        piece.lives = piece.lives.map(|lives| lives + u64::from(slide.lives));
        self.board.gems_left -= slide.gems;
    }

    fn undo(&mut self, seat: Seat) -> Effect {
        let latest = match self.move_to_undo() {
            Ok(latest) => latest,
            Err(refusal) => return refusal,
        };
        self.undoable.pop();
        self.board.place(seat, Some(latest.from));
        for (spot, tile) in self.picked_up.drain(self.picked_up.len() - (latest.gems + latest.lives) as usize..) {
            self.board.grid[spot] = tile;
        }
        let piece = &mut self.board.pieces[seat.0];
        piece.undos += 1;
        piece.gems -= latest.gems;
        piece.lives = piece.lives.map(|lives| lives - u64::from(latest.lives));
        self.board.gems_left += latest.gems;
        Effect::Undone
    }

    fn move_to_undo(&self) -> Result<Undoable, Effect> {
        let latest = *self.undoable.last().ok_or(Effect::NothingToUndo)?;
        let takes_the_last_life = self.board.pieces[0].lives.is_some_and(|lives| lives <= u64::from(latest.lives));
        if takes_the_last_life { Err(Effect::UndoRefused) } else { Ok(latest) }
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.is_over() && self.move_to_undo().is_ok()
    }

    /// [`play`](State::play) for a player who stands at `from`, with the path and the pickups that screens want.
    pub(crate) fn play_and_describe(&mut self, seat: Seat, from: Spot, action: Action) -> Moved {
        let (undone, direction) = match action {
            Action::Slide(direction) => (None, Some(direction)),
            Action::Undo => (self.move_to_undo().ok(), None),
            _ => (None, None),
        };
        let mut trace = direction.map(|direction| self.trace(from, direction));
        let outcome = self.play(seat, action);
        if let Some(undone) = undone {
            trace.insert(self.trace(undone.from, undone.direction)).0.reverse();
        }
        let (path, pickups) = trace.unwrap_or_else(|| (vec![self.board.grid.cell(from)], Vec::new()));
        Moved { seat, action, outcome, path, pickups }
    }

    fn trace(&self, from: Spot, direction: Direction) -> (Vec<Cell>, Vec<Pickup>) {
        let grid = &self.board.grid;
        let slide = grid.slide(from, direction);
        let path = std::iter::once(from).chain(grid.path(slide)).map(|spot| grid.cell(spot));
        let pickups = grid.pickups(slide).filter(|_| slide.is_safe());
        (path.collect(), pickups.map(|(spot, tile)| Pickup { cell: grid.cell(spot), tile }).collect())
    }

    /// Whether the referee has ended the game.
    fn is_stopped(&self) -> bool {
        self.is_adjudicated || self.walkover.is_some()
    }

    fn is_over(&self) -> bool {
        self.board.gems_left == 0 || self.is_stopped() || self.board.survivors().next().is_none()
    }

    /// Who won, once the game is over: nobody, one player, or several who tied.
    pub fn winners(&self) -> Option<Vec<Seat>> {
        if let Some(winner) = self.walkover {
            return Some(vec![winner]);
        }
        let board = &self.board;
        // With nobody to outscore, the only way to win is to take every gem.
        let can_be_won = board.pieces.len() > 1 || board.gems_left == 0;
        self.is_over().then(|| {
            let contenders = board.survivors().map(|(seat, _)| seat).filter(|_| can_be_won);
            let best = contenders.clone().map(|seat| board.score(seat)).max();
            contenders.filter(|&seat| Some(board.score(seat)) == best).collect()
        })
    }

    /// The map that is being played.
    pub fn map(&self) -> &Map {
        &self.board.map
    }

    /// How many gems are still on the board.
    pub fn gems_left(&self) -> u32 {
        self.board.gems_left
    }

    /// Each player's place and counts, in seat order.
    pub fn figures(&self) -> Vec<Figures> {
        Seat::all(self.board.pieces.len()).map(|seat| self.board.figures(seat)).collect()
    }

    /// What `seat` sees, which is everything.
    pub fn view(&self, seat: Seat) -> View {
        View { seat, board: self.board.clone(), can_undo: self.can_undo() }
    }
}

impl Effect {
    /// The outcome of a slide for a player with these lives.
    pub(crate) fn of(slide: Slide, lives: Option<u64>) -> Effect {
        match (slide.length, slide.is_fatal) {
            (0, _) => Effect::Invalid,
            (_, false) => Effect::Alive,
            (_, true) if lives == Some(1) => Effect::Out,
            (_, true) => Effect::Dead,
        }
    }
}
