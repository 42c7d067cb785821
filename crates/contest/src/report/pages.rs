//! The site's pages. They use only public names, and `maud` escapes those.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use wardroom_core::FaultKind;
use wardroom_core::text::counted;

use super::{Line, Sheet};
use crate::format::Format;
use crate::highlight::Occasion;
use crate::tally::Tally;
use crate::{Standing, Status};

/// A kept game, as an entry's page offers it.
pub(super) struct Watch<'a> {
    pub(super) occasion: Occasion,
    pub(super) rival: &'a Line<'a>,
    /// Counted from 1.
    pub(super) game: u64,
    pub(super) fault: Option<FaultKind>,
    /// The name of its script, unless it is too long to show.
    pub(super) film: Option<String>,
}

pub(super) fn standings(sheet: &Sheet, ranked: &[&Line]) -> String {
    let format = sheet.contest.field.format();
    let ratings = || ranked.iter().flat_map(|line| [line.standing.rating_low, line.standing.rating_high]);
    let (lowest, highest) = (ratings().min().unwrap_or(0), ratings().max().unwrap_or(0));
    let along = |rating: i64| 100 * (rating - lowest) / (highest - lowest).max(1);
    let unplayed = sheet.contest.total_games() - sheet.table.games;
    let content = html! {
        h1 { "Standings" }
        p.muted { (ranked.len()) " entries, " (counted(sheet.table.games, "game")) }
        @if unplayed > 0 { p.panel.bad { "These standings are not final: they lack " (counted(unplayed, "game")) "." } }
        .scroll.panel tabindex="0" role="region" aria-label="Standings" { table.standings {
            thead { tr {
                th.number { "Rank" } th { "Entry" } th.number { "Score" }
                th.number { "Won" } th.number { "Lost" } th.number { "Drawn" }
                @if format == Format::Showdown { th.number { "Points" } }
                th.number { "Faults" } th.number { "Rating" } th { "95% interval" }
            } }
            tbody { @for line in ranked {
                @let Standing { rank, score, wins, losses, draws, faults, points, rating, .. } = *line.standing;
                @let (low, high) = (line.standing.rating_low, line.standing.rating_high);
                tr.leader[rank == 1] {
                    td.number.rank { (rank) } th scope="row" { (link(line, "entries/")) " " (badge(line.standing.status)) }
                    td.number { (score) } td.number { (wins) } td.number { (losses) } td.number { (draws) }
                    @if format == Format::Showdown { td.number { (points) } }
                    td.number.bad[faults > 0] { (faults) } td.number { (rating) }
                    td { span.interval title={ (low) " to " (high) }
                        style={ "--low:" (along(low)) "%;--at:" (along(rating)) "%;--high:" (along(high)) "%" }
                        { span.unseen { (low) " to " (high) } } }
                }
            } }
        } }
        p.muted { (format.explained()) }
        p.muted {
            "Ratings are Bradley-Terry estimates on the Elo scale, on which the field averages 1500: "
            "a lead of 200 points is worth about three games in four."
        }
    };
    page(sheet, "Standings", "", content)
}

pub(super) fn cross_table(sheet: &Sheet, ranked: &[&Line]) -> String {
    let content = html! {
        h1 { "Cross-table" }
        p.muted { "Wins and losses of each row's entry against each column's. The columns are in the rows' order." }
        .scroll.panel.cross tabindex="0" role="region" aria-label="Cross-table" { table {
            thead { tr {
                th { "Entry" }
                @for (number, line) in (1..).zip(ranked) { th title=(line.standing.public_name) { (number) } }
            } }
            tbody { @for (number, line) in (1..).zip(ranked) { tr {
                th scope="row" { span.muted { (number) } " " (link(line, "entries/")) }
                @for rival in ranked {
                    @let tally = sheet.tally(line, rival);
                    @if tally.games() == 0 { td {} }
                    @else { td class=(verdict(tally)) { (tally.wins) "–" (tally.losses) } }
                }
            } } }
        } }
    };
    page(sheet, "Cross-table", "", content)
}

pub(super) fn entry(sheet: &Sheet, ranked: &[&Line], line: &Line, games: &[Watch]) -> String {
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
            @for (word, half) in line.entry.halves() { @if let Err(lack) = half {
                p { "Its " (word) " " (lack.kind) ", so the random one played in its place." }
            } }
            @if *status == Status::Disqualified { p.bad { "It tampered, so it is ranked last and scores 0." } }
        }
        @if !games.is_empty() { h2 { "Replays" } .kept { @for game in games { (card(game)) } } }
        h2 { "Results" }
        .scroll.panel tabindex="0" role="region" aria-label="Results" { table.results {
            thead { tr { th { "Rank" } th { "Rival" } th { "Won" } th { "Lost" } th { "Drawn" } th { "Faults" } } }
            tbody { @for rival in ranked.iter().filter(|rival| rival.page != line.page) {
                @let tally = sheet.tally(line, rival);
                tr class=(verdict(tally)) {
                    td { (rival.standing.rank) } th { (link(rival, "")) }
                    td { (tally.wins) } td { (tally.losses) } td { (tally.draws) } td { (tally.faults) }
                }
            } }
        } }
    };
    page(sheet, public_name, "../", content)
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

fn card(Watch { occasion, rival, game, fault, film }: &Watch) -> Markup {
    let title = match (occasion, fault) {
        (Occasion::BestWin, _) => "Best win",
        (Occasion::WorstLoss, _) => "Worst loss",
        (Occasion::FirstFault, Some(FaultKind::Tampering)) => "Disqualification",
        (Occasion::FirstFault, _) => "First fault",
    };
    html! { section.panel {
        h3 { (title) }
        p { "Game " (game) " against " (link(rival, "")) @if let Some(kind) = fault { ": " (kind) } }
        @match film {
            Some(film) => a.button href={ "../replay.html#" (film) } aria-label={ "Watch: " (title) } { "Watch" },
            None => p.muted { "It is too long to show." },
        }
    } }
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
                    nav { @for (name, file) in [("Standings", "index.html"), ("Cross-table", "cross-table.html")] {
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
