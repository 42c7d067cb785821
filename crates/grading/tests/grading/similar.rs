use wardroom_grading::{Choices, ComparedEntry, Comparison, Files};

const STARTER: &str = "def set_targets(mine, enemy):
    alive = [ship for ship in enemy.ships if ship.hull > 0]
    for ship in mine.ships:
        for weapon in ship.weapons:
            weapon.target = min(alive, key=lambda foe: foe.hull + foe.armor + foe.shields)
";
const DOSING: &str = "def plan(guns, foes):
    left = {foe: foe.hull + foe.armor for foe in foes}
    for gun in sorted(guns, key=lambda gun: -gun.damage):
        options = [foe for foe in foes if left[foe] > 0] or foes
        gun.target = min(options, key=lambda foe: left[foe] / (1 - foe.evasion))
        left[gun.target] -= gun.damage * gun.accuracy  # <script>
";
const TAKING_TURNS: &str = "def rotate(fleet, foes):
    turn = 0
    while turn < len(fleet.ships):
        if fleet.ships[turn].hull:
            for number, gun in enumerate(fleet.ships[turn].weapons):
                gun.target = foes[(turn + number + fleet.round) % len(foes)]
        turn += 1
";

fn files(own: &str) -> Files {
    Files::from([("computers/student.py".to_owned(), format!("{STARTER}{own}").into())])
}

/// Bots of one `way` choose alike. The starter's is 0.
fn choices(way: u32) -> Choices {
    Choices((0..40).map(|position| 100 * way + position).collect())
}

fn entry(name: &str, own: &str, way: u32) -> ComparedEntry {
    ComparedEntry::new(name, files(own), choices(way))
}

fn find(entries: Vec<ComparedEntry>) -> Comparison {
    Comparison::find(&files(""), &choices(0), entries)
}

fn leads(entries: Vec<ComparedEntry>) -> Vec<String> {
    let comparison = find(entries);
    let leads = comparison.groups().iter().flat_map(|group| &group.leads);
    leads.map(|lead| format!("{}: {}", lead.names.join("+"), lead.reasons.join("; "))).collect()
}

#[test]
fn each_way_of_looking_alike_is_found_and_named() {
    let renamed = format!("# My own work\n{}", DOSING.replace("left", "health").replace("gun", "cannon"));
    let found = leads(vec![entry("a", DOSING, 1), entry("b", DOSING, 2), entry("c", TAKING_TURNS, 3)]);
    assert_eq!(found, ["a+b: the same files"]);
    let found = leads(vec![entry("a", DOSING, 1), entry("b", &renamed, 2)]);
    assert_eq!(found, ["a+b: 100% the same code, apart from names and comments"]);
    let found = leads(vec![entry("a", DOSING, 1), entry("b", TAKING_TURNS, 1)]);
    assert_eq!(found, ["a+b: the same choice in 40 of 40 fixed positions"]);
}

#[test]
fn the_starter_and_what_most_of_the_class_has_do_not_count() {
    assert!(leads(vec![entry("a", "", 0), entry("b", "", 0), entry("c", "# mine", 0)]).is_empty());
    let mut class: Vec<_> =
        (1..=12).map(|way| entry(&way.to_string(), &format!("{TAKING_TURNS}# {way}"), way)).collect();
    class.extend(["a", "b"].map(|name| entry(name, &format!("{TAKING_TURNS}{DOSING}"), 20)));
    assert_eq!(find(class).groups().iter().map(|group| group.names.join("+")).collect::<Vec<_>>(), ["a+b"]);
}

#[test]
fn exact_copies_are_found_however_many_there_are() {
    let comparison = find((1..=12).map(|number| entry(&number.to_string(), DOSING, 1)).collect());
    assert_eq!((comparison.groups().len(), comparison.groups()[0].names.len()), (1, 12));
}

#[test]
fn neither_teammates_nor_two_earlier_entries_are_a_lead() {
    let of_team = |name| ComparedEntry { team: Some("Red".into()), ..entry(name, DOSING, 1) };
    let earlier = |name| ComparedEntry { is_earlier: true, ..entry(name, TAKING_TURNS, 2) };
    assert!(leads(vec![of_team("a"), of_team("b"), earlier("x"), earlier("y")]).is_empty());
    assert_eq!(leads(vec![entry("c", TAKING_TURNS, 3), earlier("x")]), ["c+x: the same files"]);
}

#[test]
fn the_page_marks_the_shared_lines_and_keeps_code_and_names_as_text() {
    let page = find(vec![entry("<b>a", DOSING, 1), entry("b", DOSING, 1)]).page();
    assert!(page.contains("<mark>    left = {foe") && page.contains("<li>    for ship in mine.ships:"), "{page}");
    assert!(!page.contains("<script>") && !page.contains("<b>"));
}

#[test]
fn the_export_has_a_flat_folder_for_each_entry_and_the_starter() {
    let earlier = ComparedEntry { is_earlier: true, ..entry("../Bo", "", 0) };
    let paths: Vec<_> = find(vec![entry("Zoë", DOSING, 1), earlier]).export().into_keys().collect();
    assert_eq!(
        paths,
        ["earlier/bo/computers-student.py", "entries/zoe/computers-student.py", "starter/computers-student.py"]
    );
}
