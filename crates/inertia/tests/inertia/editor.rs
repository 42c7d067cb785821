use proptest::prelude::*;
use wardroom_core::Source;
use wardroom_inertia::{Cell, Edit, Editor, Map, Sketch, Tile};

use crate::support::{seeded, text};

fn editor(lives: i32, rows: &[&str]) -> Editor {
    Editor::new(Sketch::parse(&text(lives, rows)).unwrap())
}

fn stroke(tile: Tile, through: &[(usize, usize)]) -> Edit {
    Edit::Stroke { tile, through: through.iter().map(|&(row, col)| Cell { row, col }).collect() }
}

#[test]
fn a_quick_drag_leaves_no_gaps_and_is_undone_whole() {
    let mut editor = editor(2, &["P....", ".....", "....."]);
    let before = editor.clone();
    editor.apply(stroke(Tile::Wall, &[(0, 1), (0, 4), (2, 2), (9, 0)]));
    assert_eq!(editor.sketch().to_string(), text(2, &["PWWWW", "...W.", "WWW.."]));
    editor.undo();
    assert_eq!(editor, before);
}

#[test]
fn an_edit_that_changes_nothing_leaves_nothing_to_undo() {
    let mut editor = editor(2, &["PG"]);
    [stroke(Tile::Gem, &[(0, 1)]), Edit::Columns(2), Edit::Lives(2)].into_iter().for_each(|edit| editor.apply(edit));
    assert!(!editor.can_undo());
}

#[test]
fn an_illegal_draft_opens_as_it_was_saved() {
    for draft in [text(3, &["..", "W."]), text(3, &["PWG"]), "2x1:bg\n".to_owned()] {
        let file = Source::File { path: "draft.game".into(), text: draft.clone() };
        assert!(Map::load(&file).is_err());
        assert_eq!(Sketch::load(&file).unwrap().to_string(), draft);
    }
}

#[test]
fn a_tatham_board_keeps_its_diagonals_and_its_one_player() {
    let mut editor = Editor::new(Sketch::parse("3x1:Sbg").unwrap());
    for edit in [Edit::Rows(2), stroke(Tile::Player, &[(1, 2), (1, 0)]), stroke(Tile::Life, &[(0, 0)]), Edit::Lives(3)]
    {
        editor.apply(edit);
    }
    assert_eq!(editor.sketch().to_string(), "3x2:bbgSbb\n");
}

#[test]
fn what_diagonals_take_away_comes_back_with_an_undo() {
    let mut editor = editor(2, &["PLGP"]);
    editor.apply(Edit::Diagonals(true));
    assert_eq!(editor.sketch().to_string(), "4x1:Sbgs\n");
    editor.undo();
    assert_eq!(editor.sketch().to_string(), text(2, &["PLGP"]));
}

#[test]
fn a_long_history_forgets_its_oldest_edits_but_not_what_they_drew() {
    let mut editor = Editor::default();
    editor.apply(stroke(Tile::Gem, &[(0, 1)]));
    (1..=500).for_each(|lives| editor.apply(Edit::Lives(lives)));
    assert!(serde_json::to_string(&editor).unwrap().len() < 24 << 10);
    (0..500).for_each(|_| editor.undo());
    assert!(!editor.can_undo() && editor.sketch().rows()[0][1] == Tile::Gem);
}

fn any_edit() -> impl Strategy<Value = Edit> {
    let tiles = proptest::sample::select(Sketch::default().brushes());
    let cells = proptest::collection::vec((0..12usize, 0..12usize), 0..4);
    prop_oneof![
        4 => (tiles, cells).prop_map(|(tile, cells)| stroke(tile, &cells)),
        1 => (0..12usize).prop_map(Edit::Columns),
        1 => (0..12usize).prop_map(Edit::Rows),
        1 => prop_oneof![0..3u64, Just(u64::MAX)].prop_map(Edit::Lives),
        1 => any::<bool>().prop_map(Edit::Diagonals),
        1 => Just(Edit::Clear),
    ]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn whatever_is_drawn_survives_its_file_and_json(edits in proptest::collection::vec(any_edit(), 0..12)) {
        let mut editor = Editor::default();
        edits.into_iter().for_each(|edit| editor.apply(edit));
        prop_assert_eq!(Sketch::parse(&editor.sketch().to_string()), Ok(editor.sketch()));
        prop_assert_eq!(serde_json::from_value::<Editor>(serde_json::to_value(&editor).unwrap()).unwrap(), editor);
    }
}
