//! Inertia on the server.

use axum::Json;
use axum::extract::State;
use wardroom_core::{Audience, Deadline, Game, Size, Source};
use wardroom_inertia::{BUNDLED, Bundled, Inertia, Level, Map, Recipe, Verdict};

use crate::app::AppState;
use crate::limits::{MAP_SIDE, SEATS};
use crate::protocol::{Code, InertiaCatalog, MapChoice, MapPicture, MapToCheck, MapVerdict, MapWish, players};
use crate::refusal::{Posted, Result};
use crate::visitor::Visitor;
use crate::work::fresh_seed;

pub(crate) fn catalog() -> InertiaCatalog {
    let choice =
        |map: &Bundled| MapChoice { name: map.name, title: map.title, about: map.about, picture: picture(&map.map()) };
    let maps = BUNDLED.iter().map(choice).collect();
    InertiaCatalog {
        maps,
        robots: players::<Inertia>().collect(),
        levels: Level::ALL.into(),
        max_side: MAP_SIDE,
        max_players: SEATS,
    }
}

pub(crate) fn picture(map: &Map) -> MapPicture {
    let frame = Inertia::frame(&Inertia::start(map), &[], Audience::Spectator);
    MapPicture { text: map.to_string(), scene: Inertia::scene(map), frame }
}

pub(crate) fn check_size(size: Size, players: usize) -> Result<()> {
    if size.width.max(size.height) > MAP_SIDE || players > SEATS {
        let limit = format!("a map on this server is at most {MAP_SIDE}x{MAP_SIDE}, for at most {SEATS} players");
        return Err(Code::TooLarge.because(limit));
    }
    Ok(())
}

pub(crate) async fn check(
    State(app): AppState,
    visitor: Visitor,
    Posted(MapToCheck { map }): Posted<MapToCheck>,
) -> Result<Json<MapVerdict>> {
    let check = move |deadline: &Deadline| {
        let (picture, verdict) = match (Map::load(&map), &map) {
            (Ok(map), _) => {
                check_size(map.size(), map.players())?;
                (Some(picture(&map)), Verdict::of(&map, deadline))
            }
            (Err(_), Source::File { text, .. }) => (None, Verdict::of_text(text, deadline)),
            (Err(mistake), Source::Named(_)) => return Err(mistake.into()),
        };
        Ok(Json(MapVerdict { picture, verdict }))
    };
    app.searches.run(&visitor, check).await
}

pub(crate) async fn generate(
    State(app): AppState,
    visitor: Visitor,
    Posted(wish): Posted<MapWish>,
) -> Result<Json<MapPicture>> {
    let mut recipe = wish.level.map_or(Recipe::roomy(wish.players), Recipe::puzzle);
    recipe.size = wish.size.unwrap_or(recipe.size);
    check_size(recipe.size, wish.players)?;
    recipe.players = if wish.tatham { 1 } else { wish.players };
    recipe.is_tatham = wish.tatham;
    // Making a map fair takes trial games, which must not hold up hints.
    app.designs.run(&visitor, move |_| Ok(Json(picture(&recipe.generate(fresh_seed()?)?)))).await
}

pub(crate) async fn another(
    State(app): AppState,
    visitor: Visitor,
    Posted(MapToCheck { map }): Posted<MapToCheck>,
) -> Result<Json<MapPicture>> {
    let draw = move |_: &_| {
        let map = Map::load(&map)?;
        check_size(map.size(), map.players())?;
        Ok(Json(picture(&map.another(fresh_seed()?)?)))
    };
    app.designs.run(&visitor, draw).await
}
