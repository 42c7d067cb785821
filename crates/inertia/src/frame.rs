//! What screens draw, worked out here so that they need no rules.

use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::Seat;
use wardroom_core::text::{counted, printable};

use crate::{Action, Bundled, Cell, Daily, Direction, Effect, Event, Figures, Map, Moved, State, Tile};

/// The part of the picture that never changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Scene {
    /// The map's name.
    pub name: String,
    /// What a heading calls it.
    pub title: String,
    /// The text of its file.
    pub text: String,
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub cols: usize,
    /// The ground, top row first: only floor, walls, stops and mines.
    pub tiles: Vec<Vec<Tile>>,
    /// The directions that this map has.
    pub directions: Vec<Direction>,
    /// Whether this map has undo, hints and a best route, as one-player maps do.
    pub is_solo: bool,
    /// How many gems there are at the start.
    pub gems: u32,
}

impl Scene {
    /// The scene of a game on `map`.
    pub fn of(map: &Map) -> Scene {
        let title = match Bundled::of(map) {
            Some(bundled) => bundled.title.to_owned(),
            None if let Some(daily) = Daily::of(map) => format!("Daily {daily}"),
            None => map.name().to_owned(),
        };
        Scene {
            name: map.name().to_owned(),
            title,
            text: map.to_string(),
            rows: map.size().height,
            cols: map.size().width,
            tiles: map.grid().rows().map(|row| row.iter().map(|tile| tile.ground()).collect()).collect(),
            directions: map.directions().to_vec(),
            is_solo: map.players() == 1,
            gems: map.gems(),
        }
    }

    /// The ground with a frame's pickups and players on it.
    pub fn tiles_in(&self, frame: &Frame) -> Vec<Vec<Tile>> {
        let mut tiles = self.tiles.clone();
        let players: Vec<_> = frame.players.iter().filter_map(|panel| panel.figures.cell()).collect();
        for (cells, tile) in [(&frame.gems, Tile::Gem), (&frame.extra_lives, Tile::Life), (&players, Tile::Player)] {
            cells.iter().for_each(|cell| tiles[cell.row][cell.col] = tile);
        }
        tiles
    }
}

/// How a player is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// It is on the board, and the game is open.
    Playing,
    /// It lost its last life or resigned.
    Out,
    /// It won, alone or in a tie.
    Won,
    /// It survived but did not win.
    Lost,
}

impl Status {
    /// The status in a word.
    pub fn word(self) -> &'static str {
        ["playing", "out", "won", "lost"][self as usize]
    }
}

/// What is shown about one player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Panel {
    /// How it is doing.
    pub status: Status,
    /// Its place and counts.
    #[serde(flatten)]
    pub figures: Figures,
    /// The directions in which it can leave its cell now, fatal ones too.
    pub directions: Vec<Direction>,
    /// Whether an undo would take a move back.
    pub can_undo: bool,
}

/// The picture at one moment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Frame {
    /// The gems on the board.
    pub gems: Vec<Cell>,
    /// The extra lives on the board.
    pub extra_lives: Vec<Cell>,
    /// Every player, in seat order.
    pub players: Vec<Panel>,
    /// The action that led here, if one did.
    pub last_move: Option<Moved>,
    /// The seats that won, or null while the game is open.
    pub winners: Option<Vec<Seat>>,
    /// News that deserves a banner: somebody is out, or the game is over.
    pub notice: Option<String>,
    /// What just happened, notice included, in a line for screen readers.
    pub caption: String,
}

impl Frame {
    /// The picture of `state`, which `events` led to.
    pub fn of(state: &State, events: &[Event]) -> Frame {
        let grid = &state.board.grid;
        let cells = |tile| grid.find(tile).map(|spot| grid.cell(spot)).collect();
        let winners = state.winners();
        let panel = |(seat, figures): (Seat, Figures)| Panel {
            status: match &winners {
                Some(winners) if winners.contains(&seat) => Status::Won,
                _ if figures.cell().is_none() => Status::Out,
                None => Status::Playing,
                Some(_) => Status::Lost,
            },
            figures,
            directions: (state.place_to_act_from(seat).into_iter().flat_map(|from| grid.slides(from)))
                .filter_map(|slide| (slide.length > 0).then_some(slide.direction))
                .collect(),
            can_undo: state.can_undo(),
        };
        let last_move =
            events.iter().find_map(|event| if let Event::Moved(moved) = event { Some(moved) } else { None });
        let is_solo = state.map().players() == 1;
        let exit = last_move.filter(|moved| !is_solo && matches!(moved.outcome, Effect::Out | Effect::Resigned));
        let exit = exit.map(|moved| format!("{} is out.", name(state, moved.seat)));
        let ending = winners.as_deref().map(|winners| ending(state, winners));
        let notice = [exit, ending].into_iter().flatten().reduce(|exit, ending| format!("{exit} {ending}"));
        let standing = notice.clone().unwrap_or_else(|| format!("{} left.", counted(state.gems_left(), "gem")));
        Frame {
            gems: cells(Tile::Gem),
            extra_lives: cells(Tile::Life),
            players: Seat::all(state.map().players()).zip(state.figures()).map(panel).collect(),
            last_move: last_move.cloned(),
            caption: last_move.map_or(String::new(), |moved| narration(moved, is_solo) + " ") + &standing,
            winners,
            notice,
        }
    }
}

fn narration(moved: &Moved, is_solo: bool) -> String {
    let who = if is_solo { "You".to_owned() } else { format!("Player {}", moved.seat.number()) };
    let way = if let Action::Slide(direction) = moved.action { direction.word() } else { "" };
    let end = moved.path.last().map(Cell::to_string).unwrap_or_default();
    let and_pickups =
        |verb| pickups_in_words(moved).map(|pickups| format!(" and {verb} {pickups}")).unwrap_or_default();
    match moved.outcome {
        Effect::Invalid => format!("{who} cannot slide {way}."),
        Effect::Alive => format!("{who} slid {way} to {end}{}.", and_pickups("took")),
        Effect::Dead => format!("{who} slid {way} into a mine and went back."),
        Effect::Out => format!("{who} slid {way} into a mine with no life to spare."),
        Effect::Undone => format!("{who} went back to {end}{}.", and_pickups("returned")),
        Effect::NothingToUndo => "There is no move to undo.".to_owned(),
        Effect::UndoRefused => "That undo would take away your last life.".to_owned(),
        Effect::Passed => format!("{who} passed."),
        Effect::Resigned => format!("{who} resigned."),
    }
}

fn pickups_in_words(moved: &Moved) -> Option<String> {
    let count = |tile| moved.pickups.iter().filter(|pickup| pickup.tile == tile).count();
    let gems = Some(count(Tile::Gem)).filter(|&gems| gems > 0).map(|gems| counted(gems, "gem"));
    let lives = match count(Tile::Life) {
        0 => None,
        1 => Some("an extra life".to_owned()),
        lives => Some(format!("{lives} extra lives")),
    };
    [gems, lives].into_iter().flatten().reduce(|gems, lives| format!("{gems} and {lives}"))
}

/// A player's name, with its number if another has that name too.
fn name(state: &State, seat: Seat) -> String {
    match state.names.get(seat.0).filter(|name| !name.is_empty()) {
        None => format!("Player {}", seat.number()),
        Some(name) if state.names.iter().filter(|other| *other == name).count() == 1 => printable(name),
        Some(name) => format!("{} (player {})", printable(name), seat.number()),
    }
}

fn ending(state: &State, winners: &[Seat]) -> String {
    let is_solo = state.map().players() == 1;
    let points = winners.first().map(|&seat| counted(state.board.score(seat), "point")).unwrap_or_default();
    let reason = match state.is_adjudicated {
        false => "",
        true if state.board.is_due_for_adjudication(0) => "Nobody can reach another gem. ",
        true => "The robots have run out of time. ",
    };
    match winners {
        [] if state.is_adjudicated => format!("{reason}Nobody wins."),
        [] if is_solo => "You are out. The game is lost.".to_owned(),
        [] => "Nobody is left, so nobody wins.".to_owned(),
        [winner] if state.walkover.is_some() => format!("{} wins by forfeit.", name(state, *winner)),
        [_] if is_solo => format!("You win with {points}!"),
        [winner] => format!("{reason}{} wins with {points}!", name(state, *winner)),
        [others @ .., last] => {
            let others: Vec<_> = others.iter().map(|&seat| name(state, seat)).collect();
            format!("{reason}{} and {} tie with {points}.", others.join(", "), name(state, *last))
        }
    }
}
