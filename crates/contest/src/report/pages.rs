//! The site's pages. They use only public names, and `maud` escapes those.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use wardroom_core::text::counted;
use wardroom_core::{FaultKind, Scoring};

use super::films::{Films, Showing};
use super::sheet::{Line, Sheet};
use crate::highlight::Occasion;
use crate::results::StoredHighlight;
use crate::scoring;
use crate::standings::{Standing, Status};
use crate::tally::Tally;

pub(super) fn standings(sheet: &Sheet, films: &Films) -> String {
    let ranked = sheet.ranked();
    let has_points = sheet.scoring() != Scoring::League;
    let ratings = || ranked.iter().flat_map(|line| [line.standing.rating_low, line.standing.rating_high]);
    let (lowest, highest) = (ratings().min().unwrap_or(0), ratings().max().unwrap_or(0));
    let along = |rating: i64| 100 * (rating - lowest) / (highest - lowest).max(1);
    let qualified = ranked.iter().filter(|line| line.standing.qualifies == Some(true)).count();
    let unplayed = sheet.contest.total_games() - sheet.table.games;
    let content = html! {
        h1 { "Standings" }
        p.muted { (ranked.len()) " entries, " (counted(sheet.table.games, "game"))
            @if qualified > 0 { ". " span.credit { "★" } " marks the " (qualified) " that earn the extra credit." }
        }
        @if unplayed > 0 { p.panel.bad { "These standings are not final: they lack " (counted(unplayed, "game")) "." } }
        (playoff(sheet, films))
        .scroll.panel tabindex="0" role="region" aria-label="Standings" { table.standings {
            thead { tr {
                th.number { "Rank" } th { "Entry" } th.number { "Score" }
                th.number { "Won" } th.number { "Lost" } th.number { "Drawn" }
                @if has_points { th.number { "Points" } }
                th.number { "Faults" } th.number { "Rating" } th { "95% interval" }
            } }
            tbody { @for line in &ranked {
                @let Standing { rank, score, wins, losses, draws, faults, points, rating, .. } = *line.standing;
                @let (low, high) = (line.standing.rating_low, line.standing.rating_high);
                tr.leader[rank == 1] {
                    td.number.rank { (rank) } th scope="row" { (link(line, "entries/")) " " (badge(line.standing.status)) }
                    td.number { (score) (extra_credit(line.standing)) } td.number { (wins) } td.number { (losses) } td.number { (draws) }
                    @if has_points { td.number { (points) } }
                    td.number.bad[faults > 0] { (faults) } td.number { (rating) }
                    td { span.interval title={ (low) " to " (high) }
                        style={ "--low:" (along(low)) "%;--at:" (along(rating)) "%;--high:" (along(high)) "%" }
                        { span.unseen { (low) " to " (high) } } }
                }
            } }
        } }
        p.muted { (scoring::explained(sheet.scoring())) }
        p.muted {
            "Ratings are Bradley-Terry estimates on the Elo scale, on which the field averages 1500: "
            "a lead of 200 points is worth about three games in four."
        }
    };
    page(sheet, "Standings", "", content)
}

/// The ties, the final first.
fn playoff(sheet: &Sheet, films: &Films) -> Markup {
    let bracket = &sheet.playoff.bracket;
    let Some(champion) = bracket.champion() else { return html! {} };
    html! { details.panel.playoff {
        summary { (sheet.seeded(champion).standing.public_name) " won the playoff" }
        ul { @for (round, slots) in bracket.rounds.iter().enumerate().rev() {
            @for (seeds, verdict) in slots.iter().filter_map(|slot| slot.both().zip(slot.verdict)) {
                @let [winner, loser] = [verdict.winner, 1 - verdict.winner];
                li {
                    (bracket.round_name(round)) ": " (link(sheet.seeded(seeds[winner]), "entries/")) " beat "
                    (link(sheet.seeded(seeds[loser]), "entries/")) ", " (verdict.wins[winner]) "–" (verdict.wins[loser])
                    ". " (watch(films, Showing::decider(sheet, seeds, verdict), ""))
                }
            }
        } }
    } }
}

pub(super) fn cross_table(sheet: &Sheet, films: &Films) -> String {
    let ranked = sheet.ranked();
    let cell = |line: &Line, rival: &Line| {
        let (tally, film) = (sheet.tally(line, rival), films.name(Showing::of(line, rival, 0)));
        let target = match film {
            Some(film) => format!("replay.html#{film}"),
            None => format!("entries/{}.html#v-{}", line.page, rival.page),
        };
        html! { @if tally.games() == 0 { td {} } @else {
            td class=(verdict(tally)) { a.film[film.is_some()] href=(target) { (tally.wins) "–" (tally.losses) } }
        } }
    };
    let content = html! {
        h1 { "Cross-table" }
        p.muted {
            "Wins and losses of each row's entry against each column's. The columns are in the rows' order. "
            "An underlined result plays the first game of that pairing."
        }
        .scroll.panel.cross tabindex="0" role="region" aria-label="Cross-table" { table {
            thead { tr {
                th { "Entry" }
                @for (number, line) in (1..).zip(&ranked) { th title=(line.standing.public_name) { (number) } }
            } }
            tbody { @for (number, line) in (1..).zip(&ranked) { tr {
                th scope="row" { span.muted { (number) } " " (link(line, "entries/")) }
                @for rival in &ranked { (cell(line, rival)) }
            } } }
        } }
    };
    page(sheet, "Cross-table", "", content)
}

pub(super) fn entry(sheet: &Sheet, films: &Films, line: &Line) -> String {
    let Standing { public_name, rank, score, wins, losses, draws, faults, rating, status, .. } = line.standing;
    let figures: [(&str, &dyn ToString); 7] = [
        ("Rank", rank),
        ("Score", score),
        ("Won", wins),
        ("Lost", losses),
        ("Drawn", draws),
        ("Faults", faults),
        ("Rating", rating),
    ];
    let content = html! {
        h1 { (public_name) " " (badge(*status)) }
        section.panel {
            dl.figures { @for (name, figure) in figures { div { dt { (name) } dd { (figure.to_string()) } } } }
            p.muted { "The rating's 95% interval is " (line.standing.rating_low) " to " (line.standing.rating_high) "." }
            @for (word, part) in line.entry.parts() { @if let Err(problem) = part {
                p { "Its " (word) " " (problem.kind) ", so the random one played in its place." }
            } }
            @if *status == Status::Disqualified { p.bad { "It tampered, so it is ranked last and scores 0." } }
        }
        (scored_games(sheet, films, line))
        @if !line.highlights.is_empty() {
            h2 { "Replays" }
            .kept { @for (occasion, kept) in &line.highlights { (card(sheet, films, line, *occasion, kept)) } }
        }
        h2 { "Results" }
        .scroll.panel tabindex="0" role="region" aria-label="Results" { table.results {
            thead { tr {
                th { "Rank" } th { "Rival" } th { "Won" } th { "Lost" } th { "Drawn" } th { "Faults" } th { "Replay" }
            } }
            tbody { @for rival in sheet.ranked().into_iter().filter(|rival| rival.page != line.page) {
                @let tally = sheet.tally(line, rival);
                tr id={ "v-" (rival.page) } class=(verdict(tally)) {
                    td { (rival.standing.rank) } th { (link(rival, "")) }
                    td { (tally.wins) } td { (tally.losses) } td { (tally.draws) } td { (tally.faults) }
                    td { (watch(films, Showing::of(line, rival, 0), "../")) }
                }
            } }
        } }
        p.muted { "Whoever ran the contest can show any other game, with " code { "wardroom replay --between" } "." }
    };
    page(sheet, public_name, "../", content)
}

/// The games that make up an entry's score, where only its best do.
fn scored_games(sheet: &Sheet, films: &Films, line: &Line) -> Markup {
    let games = sheet.scored_games(line);
    html! { @if let Some(needed) = scoring::qualifying_score(sheet.scoring()) { @if !games.is_empty() {
        h2 { "The games behind the score" }
        .scroll.panel tabindex="0" role="region" aria-label="The games behind the score" { table.scored {
            thead { tr { th { "Rival" } th.number { "Score" } th.number { "Replay" } } }
            tbody { @for (rival, points) in games { tr {
                th { (link(rival, "")) } td.number { (points) }
                td.number { (watch(films, Showing::of(line, rival, 0), "../")) }
            } } }
        } }
        p.muted {
            "Together they make " (line.standing.score) ". The extra credit takes " (needed) ", so this entry "
            @if line.standing.qualifies == Some(true) { "qualifies." } @else { "does not qualify." }
        }
    } } }
}

pub(super) fn replay(sheet: &Sheet) -> String {
    let content = html! {
        h1 { "Replay" }
        noscript { p.panel { "Replays need JavaScript." } }
        #replay data-films="replays/" {}
        script { (PreEscaped(wardroom_viewer::script())) }
    };
    page(sheet, "Replay", "", content)
}

fn card(sheet: &Sheet, films: &Films, line: &Line, occasion: Occasion, kept: &StoredHighlight) -> Markup {
    let (rival, fault) = (sheet.rival_in(kept), kept.conduct.fault.as_ref().map(|fault| fault.kind));
    let title = match (occasion, fault) {
        (Occasion::BestWin, _) => "Best win",
        (Occasion::WorstLoss, _) => "Worst loss",
        (Occasion::FirstFault, Some(FaultKind::Tampering)) if line.standing.status == Status::Disqualified => {
            "Disqualification"
        }
        (Occasion::FirstFault, _) => "First fault",
    };
    html! { section.panel {
        h3 { (title) }
        p { "Game " (kept.game + 1) " against " (link(rival, "")) @if let Some(kind) = fault { ": " (kind) } }
        @match films.name(Showing::of(line, rival, kept.game)) {
            Some(film) => a.button href={ "../replay.html#" (film) } aria-label={ "Watch: " (title) } { "Watch" },
            None => p.muted { "It is too long to show." },
        }
    } }
}

/// A link to a game, if it is on the site.
fn watch(films: &Films, game: Showing, root: &str) -> Markup {
    html! { @if let Some(film) = films.name(game) { a href={ (root) "replay.html#" (film) } { "Watch" } } }
}

fn extra_credit(standing: &Standing) -> Markup {
    html! { @if standing.qualifies == Some(true) { " " span.credit role="img" aria-label="extra credit" { "★" } } }
}

/// `root` leads from the page's folder to the site's.
fn page(sheet: &Sheet, title: &str, root: &str, content: Markup) -> String {
    let game = sheet.contest.settings.game;
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · " (game.title()) " contest" }
                link rel="icon" href="data:,";
                link rel="stylesheet" href={ (root) "style.css" };
            }
            body data-game=(game) {
                header.masthead {
                    a.brand href={ (root) "index.html" } { "Wardroom" }
                    nav { @for (name, file) in [("Standings", "index.html"), ("Cross-table", "cross-table.html"), ("Projector", "projector.html")] {
                        a href={ (root) (file) } aria-current=[(root.is_empty() && name == title).then_some("page")] { (name) }
                    } }
                }
                main { p.eyebrow { (game.title()) " contest" } (content) }
            }
        }
    };
    page.into_string()
}

fn link(line: &Line, folder: &str) -> Markup {
    html! { a href={ (folder) (line.page) ".html" } { (line.standing.public_name) } }
}

fn badge(status: Status) -> Markup {
    html! { @match status {
        Status::Ok => {},
        Status::Substituted => span.badge.muted { (status) },
        Status::Disqualified => span.badge.bad { (status) },
    } }
}

fn verdict(tally: &Tally) -> &'static str {
    match tally.wins.cmp(&tally.losses) {
        std::cmp::Ordering::Greater => "won",
        std::cmp::Ordering::Less => "lost",
        std::cmp::Ordering::Equal => "even",
    }
}
