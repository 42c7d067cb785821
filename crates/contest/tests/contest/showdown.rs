//! The playoff, extra credit, and watching any game later.

use serde_json::Value;
use wardroom_contest::{Archive, Request, Stage};

use crate::support::{Class, refusal, request};

const SIX: [&str; 6] = ["ada", "bo", "cy", "di", "ed", "flo"];

fn with_playoff(size: usize) -> Request {
    let mut request = request(1);
    request.playoff = Some(size);
    request
}

fn winner(replay: &str) -> Option<String> {
    let replay: Value = serde_json::from_str(replay).unwrap();
    let seat = replay["outcome"]["winners"][0].as_u64()?;
    replay["players"][seat as usize].as_str().map(String::from)
}

#[test]
fn every_game_can_be_watched_with_the_entries_gone() {
    let class = Class::of(&SIX[..3]);
    class.finish("out", request(102), false);
    class.write("entries/bo/student.txt", "D LL\n");
    let (report, _) = class.finish("out", request(102), false);
    std::fs::remove_dir_all(class.path("entries")).unwrap();
    let archive = Archive::open(&class.path("out")).unwrap();
    let games = ["ada", "cy"].into_iter().flat_map(|rival| (0..102).map(move |game| (rival, game)));
    let winners = games.map(|(rival, game)| winner(&archive.replay(["BO", rival], Stage::RoundRobin, game).unwrap()));
    let bo = report.standings.iter().find(|line| line.name == "bo").unwrap();
    assert_eq!(winners.filter(|winner| winner.as_deref() == Some("bo")).count() as u64, bo.wins);
    refusal(archive.replay(["ada", "bo"], Stage::RoundRobin, 102), "played only 102 games");
    refusal(archive.replay(["ada", "bo"], Stage::Playoff, 0), "did not meet");
    refusal(archive.replay(["ada", "zed"], Stage::RoundRobin, 0), "ada, bo, cy");
    refusal(archive.replay(["ada", "ada"], Stage::RoundRobin, 0), "itself");
    refusal(Archive::open(&class.path("elsewhere")), "not a contest's folder");
}

#[test]
fn a_playoff_follows_the_standings_is_kept_and_leaves_them_as_they_are() {
    let class = Class::of(&SIX);
    let (plain, _) = class.finish("out", request(1), false);
    let (report, ties) = class.finish("out", with_playoff(5), false);
    assert_eq!((&report.standings, ties), (&plain.standings, 4));
    assert_eq!(
        Vec::from_iter(report.playoff.iter().map(|tie| &*tie.round)),
        ["Quarter-final", "Semi-final", "Semi-final", "Final"]
    );
    assert_eq!(report.champion.as_ref(), Some(&report.playoff[3].winner));
    let rank = |name: &str| report.standings.iter().find(|line| line.name == name).unwrap().rank;
    assert!(report.playoff.iter().all(|tie| rank(&tie.winner).max(rank(&tie.loser)) <= report.standings[4].rank));
    assert_eq!(class.finish("out", with_playoff(5), false), (report.clone(), 0));
    assert_eq!(class.finish("at once", with_playoff(5), false).0, report);

    let archive = Archive::open(&class.path("out")).unwrap();
    for tie in &report.playoff {
        let decider = archive.replay([&tie.winner, &tie.loser], Stage::Playoff, tie.deciding_game - 1).unwrap();
        assert_eq!(winner(&decider).as_ref(), (tie.wins != [0, 0]).then_some(&tie.winner), "{tie:?}");
    }
    assert_eq!(class.read("out/public/projector.html").matches("_playoff-").count(), 4);
}

#[test]
fn the_five_games_on_an_entrys_page_add_up_to_its_score_which_qualifies() {
    let class = Class::of(&[&SIX[..], &["gus"]].concat());
    let (report, _) = class.finish("out", request(1), false);
    for line in &report.standings {
        let page = class.read(&format!("out/public/entries/{}.html", line.name));
        let table = page.split("class=\"scored\"").nth(1).unwrap().split("</table>").next().unwrap();
        let cells = table.split("<td class=\"number\">").filter_map(|cell| cell.split('<').next()?.parse().ok());
        let scores: Vec<i64> = cells.collect();
        assert_eq!((scores.len(), scores.iter().sum(), table.matches("Watch").count()), (5, line.score, 5));
        assert_eq!(line.qualifies, Some(true));
    }
    let too_few = Class::of(&SIX[..5]).finish("out", request(1), false).0;
    assert!(too_few.standings.iter().all(|line| line.qualifies == Some(false)));
}
