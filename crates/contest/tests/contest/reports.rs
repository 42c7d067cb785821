//! Standings, and who may see what.

use wardroom_contest::Status;

use crate::support::{Class, request};

const AIMS: &str = "
def set_targets(mine, theirs):
    for ship in mine.ships:
        for weapon in ship.weapons:
            weapon.target = next(enemy for enemy in theirs.ships if enemy.hull > 0)
";

#[test]
fn substitutes_and_cheats_get_their_due_and_only_they_see_why() {
    let class = Class::new();
    let against_rivals = |line| format!("{AIMS}    if [ship.cost for ship in theirs.ships] == [2]:\n        {line}\n");
    for (name, fleet, computer) in [
        ("honest", "D TT", AIMS.to_owned()),
        ("typo", "D LL", "def set_targets(secret_plan:\n".to_owned()),
        ("late", "D LL", against_rivals("print('secret_note'); raise KeyError('secret_key')")),
        ("sly", "B TTTT", against_rivals("theirs.ships[0].hull = 0")),
        ("cheat", "D LL", format!("{AIMS}    mine.ships[0].hull = 9999\n")),
    ] {
        class.write(&format!("entries/{name}/student.py"), computer);
        class.write(&format!("entries/{name}/student.txt"), fleet);
    }
    let (report, _) = class.finish("out", request(1), false);
    let line = |name| report.standings.iter().find(|line| line.name == name).unwrap();
    let told = |name| (line(name).status, line(name).faults);
    assert_eq!(
        [told("honest"), told("typo"), told("late")],
        [(Status::Ok, 0), (Status::Substituted, 0), (Status::Ok, 3)]
    );
    for name in ["sly", "cheat"] {
        assert_eq!((line(name).status, line(name).rank, line(name).score), (Status::Disqualified, 4, 0));
    }
    assert_eq!((line("sly").wins, line("honest").losses), (4, 1), "a rival's results stand");

    let feedback = class.read("out/feedback/late.txt");
    for words in ["secret_note", "KeyError", "File \"student.py\", line 7"] {
        assert!(feedback.contains(words), "{feedback}");
    }
    assert!(class.read("out/feedback/typo.txt").contains("secret_plan"));
    assert!(class.read("out/feedback/sly.txt").contains("hull"));
    assert!(class.read("out/public/entries/late.html").contains("First fault"));
    for (path, text) in class.files("out/public") {
        assert!(["secret_", "student.py", "KeyError"].iter().all(|words| !text.contains(words)), "{path}");
    }

    class.open("out", request(1)).unwrap().pardon("sly").unwrap();
    let (pardoned, played) = class.finish("out", request(1), false);
    let first = &pardoned.standings[0];
    assert_eq!((&*first.name, first.status, first.faults, played), ("sly", Status::Ok, line("sly").faults, 0));
    class.open("out", request(1)).unwrap().rerun("sly").unwrap();
    assert_eq!(class.finish("out", request(1), false), (report.clone(), 4));
}

#[test]
fn an_anonymous_site_has_no_trace_of_a_name_even_after_a_named_one() {
    let class = Class::new();
    let names = ["quillon", "xanthe", "zebedee@example.edu"];
    for (name, ship) in names.into_iter().zip(["D TT", "D LL", "C LLT"]) {
        class.write(&format!("entries/{name}/{name}.txt"), format!("Armada\n{ship} # by {name}\n"));
    }
    let (named, _) = class.finish("out", request(4), false);
    assert!(class.files("out/public/replays").iter().any(|(_, film)| film.contains(r#""name":"quillon""#)));
    assert!(
        class.files("out/public").iter().all(|(path, text)| !path.contains("example") && !text.contains("example.edu"))
    );
    let (report, played) = class.finish("out", request(4), true);
    assert_eq!(played, 0);
    for (path, text) in class.files("out/public") {
        assert!(
            ["quillon", "xanthe", "zebedee"].iter().all(|name| !path.contains(name) && !text.contains(name)),
            "{path}"
        );
    }
    for (line, before) in report.standings.iter().zip(named.standings) {
        assert_eq!((&line.name, line.wins), (&before.name, before.wins));
        let key = class.read("out/standings.csv");
        assert!(key.lines().any(|row| row.contains(&line.name) && row.contains(&line.public_name)));
    }
    assert!(!class.read("out/feedback/quillon.txt").contains("xanthe"));
}

#[test]
fn aliases_last_and_cannot_be_worked_out_from_the_seed() {
    let class = Class::of(&["ada", "bo", "cy", "di"]);
    let aliases = |out| {
        let mut lines = class.finish(out, request(1), true).0.standings;
        lines.sort_by(|a, b| a.name.cmp(&b.name));
        Vec::from_iter(lines.into_iter().map(|line| line.public_name))
    };
    let first = aliases("out");
    assert_ne!(aliases("same seed"), first);
    class.write("entries/bo/student.txt", "F T");
    class.write("entries/al/student.txt", "F T");
    let mut later = aliases("out");
    later.remove(1);
    assert_eq!(later, first);
}

#[test]
fn entries_that_tie_share_a_rank_and_an_anonymous_site_lists_them_by_alias() {
    let class = Class::new();
    ["a", "b", "c", "d"].iter().for_each(|name| class.write(&format!("entries/{name}.txt"), "F"));
    class.write("entries/e.txt", "B TTTT");
    let (report, _) = class.finish("out", request(1), true);
    assert_eq!(Vec::from_iter(report.standings.iter().map(|line| line.rank)), [1, 2, 2, 2, 2]);
    let page = class.read("out/public/index.html");
    let mut tied = report.standings[1..].to_vec();
    tied.sort_by_key(|line| page.find(&line.public_name).unwrap());
    assert!(tied.is_sorted_by_key(|line| &line.public_name));
}

#[test]
fn the_site_has_the_games_among_the_leaders_and_every_link_leads_somewhere() {
    let class = Class::of(&["<i>ada", "bo", "cy", "di", "ed"]);
    class.finish("out", request(10), false);
    assert_eq!(class.read("out/public/cross-table.html").matches("replay.html#").count(), 5 * 4);
    for (path, page) in class.files("out/public").into_iter().filter(|(path, _)| path.ends_with(".html")) {
        assert!(!page.contains("<i>ada"), "{path}");
        let markup = page.split("<script>").next().unwrap();
        for link in markup.split("href=\"").skip(1).filter_map(|rest| rest.split('"').next()) {
            let target = match link.split_once('#') {
                Some((page, film)) if page.ends_with("replay.html") => {
                    class.path(&format!("out/public/replays/{film}.js"))
                }
                _ => class.path(&format!("out/public/{path}")).with_file_name(link.split('#').next().unwrap()),
            };
            assert!(link == "data:," || target.exists(), "{path} links to {link}");
        }
    }
}
