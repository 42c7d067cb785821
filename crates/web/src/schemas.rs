use schemars::Schema;
use schemars::generate::SchemaSettings;

use crate::map_editor::{EditedMap, MapChange};
use crate::protocol::*;
use crate::puzzles::{BriefedMap, Day, DayWanted, MapToBrief, Packs};

/// The JSON schemas of what the server takes and of what it gives, each as a list of definitions.
pub fn schemas() -> [Schema; 2] {
    type Taken = (ScoresWanted, NewTable, Ask, SubsTaken, MapsTaken, FleetsTaken);
    type SubsTaken = (wardroom_subs::SubsRequest, crate::subs::ArrangementChange);
    type MapsTaken = (MapToCheck, MapWish, MapChange, MapToBrief, DayWanted);
    type FleetsTaken = (DraftChange, Duel, CounterWish, ShipyardWanted, ShipyardRequest, EnemyToRead, MissionAttempt);
    type Given = (Refusal, Catalog, Me, Scores, Link, Told, crate::subs::Arranged, MapsGiven, FleetsGiven);
    type MapsGiven = (MapVerdict, EditedMap, BriefedMap, Packs, Day);
    type FleetsGiven = (EditedDraft, ExplainedOdds, Battle, CounterFound, ShipyardGiven, Campaign, MissionBattle);
    type ShipyardGiven = (ShipyardCatalog, ShipyardAnswer, EnemyRead);
    let (taking, giving) = (SchemaSettings::default().for_deserialize(), SchemaSettings::default().for_serialize());
    [taking.into_generator().into_root_schema_for::<Taken>(), giving.into_generator().into_root_schema_for::<Given>()]
}
