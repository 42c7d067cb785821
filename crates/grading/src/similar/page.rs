//! The private page that shows entries that look alike, side by side.

use std::collections::BTreeSet;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use wardroom_core::text::{counted, printable};

use super::{ComparedEntry, Comparison, Lead};

impl Comparison {
    /// A whole HTML page, with no script.
    pub fn page(&self) -> String {
        let earlier = self.compared.iter().filter(|it| it.is_earlier).count();
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                    title { "Entries that look alike" }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body {
                    h1 { "Entries that look alike" }
                    p {
                        strong { "These are leads, not verdicts." }
                        " Two students can reach the same short program or the same simple strategy by themselves. Read \
                         the code and talk to its authors before you decide anything. Keep this page private."
                    }
                    p {
                        "Entries compared: " (self.compared.len() - earlier)
                        @if earlier > 0 { ", and " (earlier) " from earlier years" }
                        ". Found: " (counted(self.groups.len(), "group")) ". The starter does not count, nor does code \
                         that most of the class has. " mark { "Marked lines" } " are in both programs."
                    }
                    @for group in &self.groups {
                        h2 { (printable(&group.names.join(" · "))) }
                        @for (place, lead) in group.leads.iter().enumerate() { (self.lead(lead, place == 0)) }
                    }
                }
            }
        };
        page.into_string()
    }

    fn lead(&self, lead: &Lead, is_open: bool) -> Markup {
        html! {
            details open[is_open] {
                summary { strong { (printable(&lead.names.join(" and "))) } ": " (lead.reasons.join("; ")) }
                div.sides {
                    @for side in 0..2 {
                        @let code = lead.pair.code.as_ref().map(|code| (code.paths[side].as_str(), &code.lines[side]));
                        (self.side(&self.compared[lead.pair.entries[side]], code))
                    }
                }
            }
        }
    }

    /// The file that has the shared code, or else every source that is not the starter's.
    fn side(&self, entry: &ComparedEntry, code: Option<(&str, &BTreeSet<usize>)>) -> Markup {
        let is_shown = |(path, contents): &(&String, &Vec<u8>)| match code {
            Some((shared, _)) => *path == shared,
            None => !self.starter.values().any(|given| given == *contents),
        };
        html! {
            section {
                @for (path, contents) in entry.files.iter().filter(is_shown) {
                    h3 { (printable(&entry.name)) " " code { (printable(path)) } }
                    ol tabindex="0" {
                        @for (number, line) in String::from_utf8_lossy(contents).lines().enumerate() {
                            @let line = printable(&line.replace('\t', "    "));
                            li { @if code.is_some_and(|(_, lines)| lines.contains(&number)) { mark { (line) } } @else { (line) } }
                        }
                    }
                }
            }
        }
    }
}
