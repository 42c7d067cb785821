//! Exports from Canvas and Moodle, and what they say in private.

use wardroom_contest::{EntryStore, Field};

use crate::support::{COMPUTER, Class, request, zip};

const CODE: &[u8] = COMPUTER.as_bytes();
const FLEET: &[u8] = b"D TT\n";

/// Each entry's name, ID, lateness and files.
fn listed(field: &Field) -> Vec<String> {
    let line = |entry: &wardroom_contest::Entry| {
        let id = entry.submission().submitters.first().and_then(|who| who.lms_id.clone()).unwrap_or_default();
        let files = Vec::from_iter(field.files(entry).unwrap().into_keys()).join(" ");
        format!("{} [{id}]{} {files}", entry.name(), if entry.submission().late { " late" } else { "" })
    };
    field.entries().iter().map(line).collect()
}

/// The field of these files, which is the same whether they are zipped, unzipped, or zipped inside a folder.
fn gathered(class: &Class, files: &[(&str, &[u8])]) -> Field {
    class.write("download/export.zip", zip(files));
    files.iter().for_each(|(path, contents)| class.write(&format!("entries/{path}"), contents));
    let field = class.gather("entries", "out").unwrap();
    for same in ["download", "download/export.zip"] {
        assert_eq!(listed(&class.gather(same, "out").unwrap()), listed(&field), "{same}");
    }
    field
}

#[test]
fn canvas_gives_each_user_one_entry_whose_files_have_their_own_names() {
    let class = Class::new();
    let field = gathered(
        &class,
        &[
            ("doejo_7101_9001_student.py", b"import my_helper\ndef set_targets(a, b): pass"),
            ("doejo_7101_9002_student.txt", FLEET),
            ("doejo_7101_9003_my_helper-2.py", b""),
            ("doejo_LATE_7102_9004_student-1.txt", FLEET),
            ("doejo_LATE_7102_9005_data-1.csv", b"1"),
            ("doejo_LATE_7102_9006_data-2.csv", b"2"),
            ("li_na_7103_9007_work-1.zip", &zip(&[("fleets/student.txt", FLEET)])),
            ("roeal_7104_text.html", b"<p>Sorry</p>"),
            ("reference.txt", FLEET),
        ],
    );
    let wanted = [
        "doejo [7101] my_helper.py student.py student.txt",
        "doejo (2) [7102] late data-1.csv data-2.csv student.txt",
        "li_na [7103] fleets/student.txt",
        "reference [] reference.txt",
    ];
    assert_eq!(listed(&field), wanted);
    assert!(field.notices()[0].starts_with("roeal handed in text"));

    let (report, _) = class.finish("out", request(1), false);
    assert!(report.standings.iter().any(|line| line.name == "doejo" && line.substituted.is_empty()));
    assert!(report.warnings[0].contains("3 of 4 submissions, which were read as a Canvas export"), "{report:?}");
    assert!(class.read("out/standings.csv").contains(",7102,,true\n"));
    for (path, text) in class.files("out/public").into_iter().filter(|(path, _)| path.contains("doejo")) {
        assert!(["_710", "LATE"].iter().all(|private| !path.contains(private) && !text.contains(private)), "{path}");
    }
}

#[test]
fn clutter_that_was_uploaded_is_left_out_so_that_the_entry_reaches_a_worker() {
    let field = gathered(
        &Class::new(),
        &[
            ("doejo_7101_9001_student.txt", FLEET),
            ("doejo_7101_9002_.gitignore", b"venv"),
            ("doejo_7101_9003_", b"nameless"),
            ("roeal_7102_9004_work.zip", &zip(&[("student.txt", FLEET)])),
            ("roeal_7102_9005_Thumbs-1.db", b""),
        ],
    );
    assert_eq!(listed(&field), ["doejo [7101] student.txt", "roeal [7102] student.txt"]);
    let hash = field.entries()[0].hash();
    EntryStore::new().unwrap().unpack(hash, field.store().packed(hash).unwrap()).unwrap();
}

#[test]
fn numbered_teams_are_not_taken_for_canvas() {
    let class = Class::new();
    (1..4).for_each(|team| class.write(&format!("entries/team_{team}_2_bot.py"), CODE));
    assert_eq!(class.gather("entries", "out").unwrap().entries()[0].name(), "team_1_2_bot");
}

#[test]
fn moodle_is_read_in_folders_or_flat_and_typed_text_is_no_entry() {
    let field = gathered(
        &Class::new(),
        &[
            ("Ada King_11_assignsubmission_file/computers/student.py", CODE),
            ("Ada King_11_assignsubmission_onlinetext/onlinetext.html", b"<p>Done</p>"),
            ("Zoë O'Neil_12_assignsubmission_file_/student.txt", FLEET),
            ("Bo Li_13_assignsubmission_file_my_bot.py", CODE),
            ("Bo Li_13_assignsubmission_file_student.txt", FLEET),
            ("Cy_14_assignsubmission_onlinetext_onlinetext.html", b"<p>Sorry</p>"),
        ],
    );
    let wanted =
        ["Ada King [11] computers/student.py", "Bo Li [13] my_bot.py student.txt", "Zoë O'Neil [12] student.txt"];
    assert_eq!((listed(&field), field.warnings()), (wanted.map(String::from).into(), vec![]));
}
