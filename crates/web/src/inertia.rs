//! Inertia on the server.

use axum::Json;
use axum::extract::State;
use serde_json::json;
use wardroom_core::{Audience, Deadline, Game, Seat, Size, Source};
use wardroom_inertia::{BUNDLED, Bundled, Inertia, Map, Recipe, Review, Verdict};
use wardroom_lounge::Sitting;

use crate::hosted::{Hosted, Reply, not_in_this_game};
use crate::limits::{MAP_SIDE, SEATS};
use crate::protocol::{Code, InertiaCatalog, MapChoice, MapPicture, MapToCheck, MapVerdict, MapWish, Request};
use crate::refusal::{Posted, Result};
use crate::routes::{Housed, players};
use crate::work::fresh_seed;

pub(crate) fn catalog() -> InertiaCatalog {
    let choice =
        |map: &Bundled| MapChoice { name: map.name, title: map.title, about: map.about, picture: picture(&map.map()) };
    let maps = BUNDLED.iter().map(choice).collect();
    InertiaCatalog { maps, robots: players::<Inertia>().collect(), max_side: MAP_SIDE, max_players: SEATS }
}

fn picture(map: &Map) -> MapPicture {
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
    State(house): Housed,
    Posted(MapToCheck { map }): Posted<MapToCheck>,
) -> Result<Json<MapVerdict>> {
    let check = move |deadline: &Deadline| {
        let (picture, verdict) = match (Map::load(&map), &map) {
            (Ok(map), _) => {
                Inertia::check_limits(&map)?;
                (Some(picture(&map)), Verdict::of(&map, deadline))
            }
            (Err(_), Source::File { text, .. }) => (None, Verdict::of_text(text, deadline)),
            (Err(mistake), Source::Named(_)) => return Err(mistake.into()),
        };
        Ok(Json(MapVerdict { picture, verdict }))
    };
    house.searches.run(check).await
}

pub(crate) async fn generate(State(house): Housed, Posted(wish): Posted<MapWish>) -> Result<Json<MapPicture>> {
    check_size(wish.size, wish.players)?;
    let recipe = if wish.tatham { Recipe::tatham(wish.size) } else { Recipe::new(wish.size, wish.players) };
    // Making a map fair takes trial games, which must not hold up hints.
    house.designs.run(move |_| Ok(Json(picture(&recipe.generate(fresh_seed()?)?)))).await
}

impl Hosted for Inertia {
    const HAS_SECRETS: bool = false;

    type Desk = ();

    fn check_limits(map: &Map) -> Result<()> {
        check_size(map.size(), map.players())
    }

    fn consult(sitting: &Sitting<Inertia>, seat: Seat, (): &mut (), request: Request) -> Result<Reply> {
        let (view, seats, is_over) =
            sitting.look(|sight| (sight.live.referee().view(seat), sight.seating.places.len(), sight.live.is_over()));
        match request {
            Request::Hint | Request::Outlook | Request::Review if seats > 1 => {
                Err(Code::BadInput.because("advice is only for one-player maps"))
            }
            Request::Hint => {
                sitting.mark_assisted(seat);
                Ok(Reply::search(move |deadline| view.hint(deadline)))
            }
            Request::Outlook => Ok(Reply::search(move |deadline| json!({ "warning": view.warning(deadline) }))),
            Request::Review if !is_over => Err(Code::BadInput.because("the best route is shown once the game is over")),
            Request::Review => {
                let replay = sitting.replay();
                Ok(Reply::search(move |deadline| Review::of(&replay, deadline)))
            }
            _ => Err(not_in_this_game()),
        }
    }
}
