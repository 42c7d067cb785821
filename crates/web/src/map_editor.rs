//! Inertia's map editor. The browser keeps the [`Editor`] and sends it with each step, so a step can safely be sent twice.

use axum::Json;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wardroom_core::Source;
use wardroom_inertia::{Edit, Editor, Sketch, Tile};

use crate::inertia::check_size;
use crate::refusal::{Posted, Result};
use crate::work::blocking;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct MapChange {
    from: MapStart,
    /// Without a step, the answer only describes the map.
    step: Option<MapStep>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum MapStart {
    /// An empty room.
    Blank,
    /// The editor that an earlier answer gave.
    Editor(Editor),
    /// A map's rows, and each player's lives. 0 is unlimited.
    Rows { tiles: Vec<Vec<Tile>>, lives: u64 },
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum MapStep {
    Edit(Edit),
    /// Replaces the map with another, which need not be legal.
    Open(Source),
    Undo,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct EditedMap {
    editor: Editor,
    can_undo: bool,
    /// The text of the map's file: a Tatham ID if it has diagonals.
    text: String,
    /// Its rows, top first.
    tiles: Vec<Vec<Tile>>,
    players: usize,
    /// Each player's lives, or null if they are unlimited.
    lives: Option<u64>,
    has_diagonals: bool,
    /// The tiles that can be drawn on it.
    brushes: Vec<Tile>,
}

pub(crate) async fn edit(Posted(change): Posted<MapChange>) -> Result<Json<EditedMap>> {
    blocking(move || edited(change).map(Json)).await
}

fn edited(MapChange { from, step }: MapChange) -> Result<EditedMap> {
    let mut editor = match from {
        MapStart::Blank => Editor::default(),
        MapStart::Editor(editor) => editor,
        MapStart::Rows { tiles, lives } => Editor::new(Sketch::of_rows(&tiles, lives)),
    };
    match step {
        Some(MapStep::Edit(edit)) => editor.apply(edit),
        Some(MapStep::Open(source)) => editor.apply(Edit::Replace(Sketch::load(&source)?)),
        Some(MapStep::Undo) => editor.undo(),
        None => {}
    }
    let sketch = editor.sketch();
    // A sketch may have too many players for a while: its verdict says so.
    check_size(sketch.size(), 1)?;
    Ok(EditedMap {
        can_undo: editor.can_undo(),
        editor,
        text: sketch.to_string(),
        tiles: sketch.rows(),
        players: sketch.players(),
        lives: sketch.lives(),
        has_diagonals: sketch.has_diagonals(),
        brushes: sketch.brushes(),
    })
}
