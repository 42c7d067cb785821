//! The page that reveals a contest's results to a hall, one step for each press of a key.
//!
//! Everything is written here, with the steps at which it shows. The page's script only counts the steps.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use wardroom_core::Scoring;
use wardroom_core::text::counted;

use super::films::{Films, Showing};
use super::sheet::{Line, Sheet};
use crate::bracket::{Slot, Verdict};

/// How many lines of the standings fit on a slide. Those on the last slide come one at a time.
const LINES: usize = 10;

/// The slides so far.
#[derive(Default)]
struct Deck {
    slides: Vec<Markup>,
    /// The step at which the next slide will first show.
    step: usize,
}

impl Deck {
    fn add(&mut self, class: &str, steps: usize, film: Option<&str>, content: Markup) {
        let (first, last) = (self.step, self.step + steps - 1);
        self.step += steps;
        self.slides.push(html! {
            section class={ "slide " (class) } data-first=(first) data-last=(last) data-film=[film] hidden[first > 0] {
                (content)
            }
        });
    }
}

pub(super) fn page(sheet: &Sheet, films: &Films) -> String {
    let game = sheet.contest.settings.game;
    let mut deck = Deck::default();
    let opening = html! {
        p.kicker { "The showdown" }
        h1 { (game.title()) }
        p { (sheet.lines.len()) " entries, " (counted(sheet.table.games, "game")) }
        p.keys { "Space goes on · Left arrow goes back · F fills the screen" }
    };
    deck.add("title", 1, None, opening);
    add_standings(&mut deck, sheet);
    add_playoff(&mut deck, sheet, films);
    if let Some(place) = sheet.playoff.champion(sheet.contest, sheet.table) {
        let name = &sheet.lines[place].standing.public_name;
        deck.add("title champion", 1, None, html! { p.kicker { "Champion" } h1 { (name) } });
    }
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "The showdown · " (game.title()) }
                link rel="icon" href="data:,";
                link rel="stylesheet" href="style.css";
                style { (PreEscaped(include_str!("../../assets/projector.css"))) }
            }
            body.projector data-game=(game) {
                main {
                    @for slide in &deck.slides { (slide) }
                    #replay hidden {}
                    noscript { p { "This page needs JavaScript." } }
                }
                script { (PreEscaped(wardroom_viewer::script())) }
                script type="module" { (PreEscaped(include_str!("../../assets/projector.js"))) }
            }
        }
    };
    page.into_string()
}

/// From the bottom up.
fn add_standings(deck: &mut Deck, sheet: &Sheet) {
    let (ranked, by_points) = (sheet.ranked(), sheet.scoring() != Scoring::League);
    for (number, lines) in ranked.chunks(LINES).enumerate().rev() {
        let (is_the_top, first_step) = (number == 0, deck.step);
        let step_of = |at: usize| is_the_top.then(|| first_step + lines.len() - at);
        let content = html! {
            h2 { @if is_the_top && ranked.len() > LINES { "The top " (lines.len()) } @else { "Standings" } }
            table {
                thead { tr { th { "Rank" } th { "Entry" } th { "Won" } th { "Lost" } th { @if by_points { "Points" } @else { "Score" } } } }
                tbody { @for (at, line) in lines.iter().enumerate() { (row(line, by_points, step_of(at))) } }
            }
        };
        deck.add("ranks", if is_the_top { lines.len() + 1 } else { 1 }, None, content);
    }
}

/// It shows only what the ranks go by.
fn row(line: &Line, by_points: bool, step: Option<usize>) -> Markup {
    let standing = line.standing;
    html! { tr.leader[standing.rank == 1] data-reveal=[step] {
        td { (standing.rank) } th scope="row" { (standing.public_name) }
        td { (standing.wins) } td { (standing.losses) } td { (if by_points { standing.points } else { standing.score }) }
    } }
}

/// The bracket, and then for each tie its deciding game and the bracket with its result.
fn add_playoff(deck: &mut Deck, sheet: &Sheet, films: &Films) {
    let bracket = &sheet.playoff.bracket;
    if bracket.champion().is_none() {
        return;
    }
    deck.add("playoff", 1, None, drawn_bracket(sheet, None));
    for (round, slots) in bracket.rounds.iter().enumerate() {
        for (at, slot) in slots.iter().enumerate() {
            let Some((seeds, verdict)) = slot.both().zip(slot.verdict) else { continue };
            if let Some(film) = films.name(Showing::decider(sheet, seeds, verdict)) {
                let heading = html! { h2 { (bracket.round_name(round)) ": the deciding game" } };
                deck.add("game", 1, Some(film), heading);
            }
            deck.add("playoff", 1, None, drawn_bracket(sheet, Some((round, at))));
        }
    }
}

/// The bracket with the results up to the `latest` tie, which is a round and a place in it.
fn drawn_bracket(sheet: &Sheet, latest: Option<(usize, usize)>) -> Markup {
    let bracket = &sheet.playoff.bracket;
    let is_told = |round: usize, at: usize| Some((round, at)) <= latest;
    // An entry shows in a later round once the tie that it came through has been told, or at once after a bye.
    let has_arrived = |round: usize, from: usize| {
        round == 0 || is_told(round - 1, from) || bracket.rounds[round - 1][from].verdict.is_none()
    };
    html! {
        h2 { "The playoff" span.note { "best of " (sheet.contest.tie_games()) } }
        .bracket style={ "--ties:" (bracket.rounds[0].len()) ";--rounds:" (bracket.rounds.len()) } {
            @for (round, slots) in bracket.rounds.iter().enumerate() { .round {
                h3 { (bracket.round_name(round)) }
                @for (at, slot) in slots.iter().enumerate() {
                    @let verdict = slot.verdict.filter(|_| is_told(round, at));
                    .tie.latest[latest == Some((round, at))].bye[slot.verdict.is_none()] {
                        @for side in 0..2 { (drawn_side(sheet, slot, side, has_arrived(round, 2 * at + side), verdict)) }
                    }
                }
            } }
        }
    }
}

fn drawn_side(sheet: &Sheet, slot: &Slot, side: usize, has_arrived: bool, verdict: Option<Verdict>) -> Markup {
    let has_won = verdict.map(|verdict| verdict.winner == side);
    html! { p.through[has_won == Some(true)].out[has_won == Some(false)] {
        @if let Some(seed) = slot.seeds[side].filter(|_| has_arrived) {
            small { (seed + 1) }
            span { (sheet.seeded(seed).standing.public_name) }
            @if let Some(verdict) = verdict { b { (verdict.wins[side]) } }
        }
    } }
}
