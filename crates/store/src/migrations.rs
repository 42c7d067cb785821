//! The steps from each format of the database to the next. A released step never changes: add another.

use rusqlite::{Transaction, params};
use rusqlite_migration::{HookResult, M, Migrations};
use wardroom_core::Seed;

/// The version of the database's format that this build writes.
pub(crate) const DATABASE_VERSION: i64 = 2;

pub(crate) fn migrations() -> Migrations<'static> {
    Migrations::new(vec![
        M::up(include_str!("../migrations/1-first.sql")),
        M::up_with_hook(include_str!("../migrations/2-progress.sql"), refile_maps_by_content),
    ])
}

/// The maps that came with format 1: each one's name, the hash of its name and text, and the hash of its text alone.
const BUNDLED_MAPS: [(&str, &str, &str); 14] = [
    ("crossroads", "12317551611559073368", "6255397977570550146"),
    ("duel", "15425742175854405876", "17453413735130482843"),
    ("eight-ways", "6242384901758796235", "5257802781461948053"),
    ("first-slide", "1881544315668262291", "6601548479726626914"),
    ("four-corners", "7911505239552391726", "4422260740136172291"),
    ("last-life", "3040322732380293714", "10856256990329066669"),
    ("long-haul", "14460954032408287614", "3444754111816939339"),
    ("mind-the-mines", "2558557981810107876", "15580106201812281824"),
    ("one-way", "5644214755211116669", "15831780749898075177"),
    ("quarry", "2755548266742184276", "11412452426965713589"),
    ("rivals", "17222950326492046860", "10014600890903622204"),
    ("spiral", "14085551626362926975", "11864553873185928405"),
    ("stepping-stones", "6049913234030466783", "15614208326283697202"),
    ("trio", "6583966886918549361", "17130234157345887273"),
];

/// Format 1 filed an Inertia score under its map's name and text together. Format 2 goes by the text.
fn refile_maps_by_content(database: &Transaction<'_>) -> HookResult {
    let mut kept_maps = database.prepare(
        "SELECT DISTINCT board, replay ->> '$.setup.text' AS text FROM scores JOIN games ON games.id = game_id
         WHERE scores.game = 'inertia' AND text NOTNULL",
    )?;
    let kept_maps: Vec<(String, String)> = kept_maps.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?;
    let mut refile = database.prepare("UPDATE scores SET board = ?2 WHERE board = ?1")?;
    for (old_hash, text) in kept_maps {
        refile.execute([old_hash, Seed(0).named(&text).to_string()])?;
    }
    for (name, old_hash, hash) in BUNDLED_MAPS {
        refile.execute([old_hash, hash])?;
        database.execute("UPDATE scores SET variant = ? WHERE board = ?", [name, hash])?;
    }
    for (name, _, hash) in BUNDLED_MAPS {
        database.execute(
            "UPDATE scores SET variant = variant || ' (file)' WHERE game = 'inertia' AND variant = ? AND board != ?",
            params![name, hash],
        )?;
    }
    Ok(())
}
