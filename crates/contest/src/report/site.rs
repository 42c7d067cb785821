//! The files of the public site. It opens from disk, and holds no code, traceback, address or seed.

use wardroom_arena::Runner;

use super::films::Films;
use super::sheet::Sheet;
use super::writer::Writer;
use super::{pages, projector};
use crate::error::ContestError;
use crate::folder::{FRONT_PAGE, PROJECTOR_PAGE, SITE};

pub(super) fn write(sheet: &Sheet, runner: &Runner, writer: &mut Writer) -> Result<(), ContestError> {
    let films = Films::write(sheet, runner, writer)?;
    let styles = [wardroom_viewer::stylesheet(), include_str!("../../assets/site.css")].concat();
    writer.write(&format!("{SITE}/style.css"), styles)?;
    writer.write(FRONT_PAGE, pages::standings(sheet, &films))?;
    writer.write(&format!("{SITE}/cross-table.html"), pages::cross_table(sheet, &films))?;
    writer.write(&format!("{SITE}/replay.html"), pages::replay(sheet))?;
    writer.write(PROJECTOR_PAGE, projector::page(sheet, &films))?;
    for line in &sheet.lines {
        writer.write(&format!("{SITE}/entries/{}.html", line.page), pages::entry(sheet, &films, line))?;
    }
    writer.remove_stale(&format!("{SITE}/entries"), "html")?;
    writer.remove_stale(&format!("{SITE}/replays"), "js")
}
