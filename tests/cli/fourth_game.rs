//! A game that only the catalog names gets every command. Pig is that game, with `--features wardroom-catalog/pig`.

use std::io::Write;

use wardroom_catalog::GameName;

use crate::support::TestFolder;

#[test]
fn pig_is_played_checked_ranked_and_replayed() {
    if "pig".parse::<GameName>().is_err() {
        let how = "pass --features wardroom-catalog/pig";
        assert!(std::env::var_os("WARDROOM_REQUIRE_ALL_TESTS").is_none(), "Pig is not in the catalog: {how}");
        // Written past the test harness, which hides what a passing test prints.
        return drop(writeln!(std::io::stderr(), "skipped a test that needs Pig: {how}"));
    }
    let folder = TestFolder::new();
    folder.text("bot new pig entries/twenty");
    folder.write("entries/timid.py", "def act(view): return 'hold' if view['pot'] else 'roll'");
    assert_eq!(folder.json("bot check pig entries/twenty --games 2 --rules 30")["accepted"], true);

    let played = folder.json("match pig entries/twenty random --games 40 --seed 1 --rules 50 --keep games");
    assert!(played["wins"][0].as_u64() > played["wins"][1].as_u64(), "{played}");
    assert!(folder.text("replay games/game-0001.json").starts_with("0 to 0, with 0 in the pot."));
    folder.refuses("match pig random random --rules 0", &["not a goal"]);

    assert_eq!(folder.json("contest pig entries --out out --games 10 --playoff 2 --seed 1")["champion"], "twenty");
    assert!(folder.read("out/public/cross-table.html").contains("replay.html#timid_twenty_1"));
    assert!(folder.path("out/public/replays/timid_twenty_1.js").exists());
    assert_eq!(folder.json("replay out --between timid twenty --game 10")["game"], "pig");

    let screen = folder.typing("play pig --seed 1", "hold\nroll\nresign\n");
    for words in ["Pig, first to 100", "roll before you hold", "in the pot"] {
        assert!(screen.to_lowercase().contains(&words.to_lowercase()), "{screen}");
    }
}
