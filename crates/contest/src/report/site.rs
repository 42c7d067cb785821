//! The files of the public site. It opens from disk, and holds no code, traceback, address or seed.

use super::pages::{self, Watch};
use super::{FRONT_PAGE, Folder, Line, SITE, Sheet};
use crate::ContestError;
use crate::highlight::Occasion;

pub(super) fn write(sheet: &Sheet, folder: &mut Folder) -> Result<(), ContestError> {
    // Not by the real names, whose order would show through on an anonymous site.
    let mut ranked: Vec<_> = sheet.lines.iter().collect();
    ranked.sort_by_key(|line| (line.standing.rank, &line.standing.public_name));
    let styles = [wardroom_viewer::stylesheet(), include_str!("site.css")].concat();
    folder.write(&format!("{SITE}/style.css"), styles)?;
    folder.write(FRONT_PAGE, pages::standings(sheet, &ranked))?;
    folder.write(&format!("{SITE}/cross-table.html"), pages::cross_table(sheet, &ranked))?;
    folder.write(&format!("{SITE}/replay.html"), pages::replay(sheet))?;
    for line in &ranked {
        let mut games = Vec::new();
        for occasion in Occasion::ALL {
            games.extend(write_film(sheet, line, occasion, folder)?);
        }
        folder.write(&format!("{SITE}/entries/{}.html", line.page), pages::entry(sheet, &ranked, line, &games))?;
    }
    folder.remove_stale(&format!("{SITE}/entries"), "html")?;
    folder.remove_stale(&format!("{SITE}/replays"), "js")
}

fn write_film<'a>(
    sheet: &'a Sheet,
    line: &Line,
    occasion: Occasion,
    folder: &mut Folder,
) -> Result<Option<Watch<'a>>, ContestError> {
    let Some((kept, rival)) = sheet.highlight(line, occasion)? else { return Ok(None) };
    let mut seated = [line, rival];
    seated.rotate_right(kept.seat.0);
    let name = format!("{}_{}_{}", seated[0].page, seated[1].page, kept.game + 1);
    let path = format!("{SITE}/replays/{name}.js");
    let game = &sheet.contest.field.rules;
    let names = seated.map(|line| line.standing.public_name.as_str());
    // A game too long for a page is listed without its replay, and holds up nothing else.
    if !folder.has_written(&path)
        && let Some(film) = kept.replay.json().ok().and_then(|replay| game.film(&replay, names).ok())
    {
        folder.write(&path, film)?;
    }
    let fault = kept.conduct.fault.map(|fault| fault.kind);
    Ok(Some(Watch { occasion, rival, game: kept.game + 1, fault, film: folder.has_written(&path).then_some(name) }))
}
