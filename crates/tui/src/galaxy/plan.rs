//! The player's shipyard and the enemy, which are stored with the player's other data.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use serde::Deserialize;
use wardroom_core::{BadInput, Seed, Source};
use wardroom_galaxy::campaign::Mission;
use wardroom_galaxy::shipyard::{Action, Done, Limits, Opponent, Sheet, Shipyard, Start};
use wardroom_galaxy::{Mix, Rules, ShipList};

use super::player::{recall, remember};
use crate::shell::Context;

const SHIPYARD: &str = "galaxy/shipyard";
const OPPONENT: &str = "galaxy/opponent";

/// A database of format 1 keeps one plan for everybody here. The next player takes it over.
const OLD_SETTING: &str = "terminal.galaxy";

#[derive(Deserialize)]
struct OldPlan {
    fleet: ShipList,
    previous: Option<ShipList>,
    #[serde(flatten)]
    opponent: Opponent,
}

pub(super) struct Plan {
    pub(super) mission: Option<&'static Mission>,
    pub(super) shipyard: Shipyard,
    pub(super) sheet: Sheet,
    pub(super) opponent: Opponent,
    pub(super) enemy: Mix,
    /// Whether the shipyard has changes that could not be stored.
    is_unsaved: bool,
}

impl Plan {
    fn new(mission: Option<&'static Mission>, limits: Limits, opponent: Opponent, context: &Context) -> Plan {
        let enemy = Mix::load_under(&opponent.enemy, limits.rules()).expect("the enemy has been checked").value;
        let shipyard = Shipyard::open(recall(context, &key(mission)).unwrap_or_default(), None, limits);
        Plan { mission, sheet: shipyard.sheet(), shipyard, opponent, enemy, is_unsaved: false }
    }
}

/// Each mission has a shipyard of its own.
fn key(mission: Option<&Mission>) -> String {
    mission.map_or(SHIPYARD.to_owned(), |mission| format!("{SHIPYARD}/{}", mission.name))
}

/// The one plan, as each of Galaxy's screens holds it.
#[derive(Clone)]
pub(super) struct SharedPlan(Rc<RefCell<Plan>>);

impl SharedPlan {
    /// The plan for battles of the player's own choosing.
    pub(super) fn recall(rules: Rules, context: &mut Context) -> SharedPlan {
        let is_legal = |it: &Opponent| Mix::load_under(&it.enemy, &rules).is_ok() && it.computers().is_ok();
        let opponent = recall(context, OPPONENT).filter(is_legal).unwrap_or_default();
        let plan = SharedPlan(Rc::new(RefCell::new(Plan::new(None, Limits::of(rules), opponent, context))));
        if let Some(old) = context.recall(OLD_SETTING)
            && plan.take_over(old, context).is_ok()
            && !plan.get().is_unsaved
        {
            context.remember(OLD_SETTING, &());
        }
        plan
    }

    pub(super) fn of_mission(mission: &'static Mission, context: &Context) -> SharedPlan {
        SharedPlan(Rc::new(RefCell::new(Plan::new(Some(mission), mission.limits(), mission.opponent(), context))))
    }

    fn take_over(&self, old: OldPlan, context: &mut Context) -> Result<(), BadInput> {
        for list in old.previous.into_iter().chain([old.fleet]).filter(|list| !list.ships.is_empty()) {
            let file = Source::File { path: format!("{}.txt", list.name), text: list.ships.join("\n") };
            self.act(Action::Start { from: Start::Source(file) }, context)?;
        }
        self.set_opponent(old.opponent, context)
    }

    pub(super) fn get(&self) -> Ref<'_, Plan> {
        self.0.borrow()
    }

    /// Acts on the shipyard as it is stored, since another terminal may have changed it, and stores it again.
    pub(super) fn act(&self, action: Action, context: &mut Context) -> Result<Done, BadInput> {
        let plan = &mut *self.0.borrow_mut();
        let key = key(plan.mission);
        if let Some(saved) = recall(context, &key).filter(|_| !plan.is_unsaved) {
            plan.shipyard = Shipyard::open(saved, Some(plan.sheet.id), plan.shipyard.limits().clone());
        }
        let seed = if action == (Action::Start { from: Start::Random }) { context.next_seed() } else { Seed(0) };
        let done = plan.shipyard.act(action, seed);
        plan.sheet = plan.shipyard.sheet();
        let done = done?;
        if let Some(notice) = done.notices.first() {
            context.say(notice);
        }
        plan.is_unsaved = !remember(context, &key, plan.shipyard.saved());
        Ok(done)
    }

    pub(super) fn set_opponent(&self, opponent: Opponent, context: &mut Context) -> Result<(), BadInput> {
        let plan = &mut *self.0.borrow_mut();
        let enemy = Mix::load_under(&opponent.enemy, plan.shipyard.limits().rules())?;
        if let Some(notice) = enemy.notices.first().filter(|_| opponent.enemy != plan.opponent.enemy) {
            context.say(notice);
        }
        remember(context, OPPONENT, &opponent);
        (plan.opponent, plan.enemy) = (opponent, enemy.value);
        Ok(())
    }
}
