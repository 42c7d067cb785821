//! Progress bars, drawn on standard error when that is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar over `total` things, such as `"games"`, with the time left and any message. It clears itself when dropped.
pub(crate) fn counting(total: u64, things: &str) -> ProgressBar {
    bar(total, &format!("{{bar:30}} {{human_pos}}/{{human_len}} {things}, {{eta}} left {{wide_msg}}"))
}

/// A bar for a search against the clock, whose position is in percent.
pub(crate) fn searching() -> ProgressBar {
    bar(100, "{bar:30} {pos:>3}% {wide_msg}")
}

fn bar(total: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates above are well formed");
    ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear)
}
