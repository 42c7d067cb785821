//! Who plays a map.

use std::time::Duration;

use ratatui::prelude::*;
use wardroom_core::{BadInput, Game, Seat};
use wardroom_inertia::{DEFAULT_INTERVAL, DEFAULT_ROBOT, Inertia, Map};
use wardroom_session::{Place, Seating};
use wardroom_store::Person;

use super::play::Play;
use super::{offer, player};
use crate::last_name;
use crate::options::InertiaOptions;
use crate::shell::{Context, Key, Message, Problem, Screen, Step, Update};
use crate::widgets::{Choice, Field, Form};

const PERSON: &str = "a person";
const PACES: [(&str, Duration); 4] = [
    ("slow", Duration::from_secs(2)),
    ("usual", DEFAULT_INTERVAL),
    ("quick", Duration::from_millis(400)),
    ("frantic", Duration::from_millis(150)),
];

/// A form with two fields for each seat, who has it and their name, and then the robots' pace.
pub(super) struct Lineup {
    map: Map,
    options: InertiaOptions,
    form: Form,
}

/// Starts a lone player's map at once, and asks who plays any other.
pub(super) fn begin(map: Map, options: &InertiaOptions, context: &mut Context) -> Update {
    if map.players() == 1 {
        return start_at_once(map, options, context);
    }
    let (same_map, same_options) = (map.clone(), options.clone());
    let ask = move |context: &mut Context| Ok(Step::open(Lineup::new(same_map.clone(), &same_options, context)));
    offer::unless_saved(&map, options, context, ask)
}

/// Starts a map with the players that the options name, or the usual ones.
pub(crate) fn start_at_once(map: Map, options: &InertiaOptions, context: &mut Context) -> Update {
    let lineup = Lineup::new(map.clone(), options, context);
    offer::unless_saved(&map, options, context, move |context| Ok(Step::open(lineup.start(context)?)))
}

impl Lineup {
    pub(super) fn new(map: Map, options: &InertiaOptions, context: &Context) -> Lineup {
        let mut players = vec![Choice::new(PERSON, "Up to three can slide at once, with the arrows, WASD and IJKL.")];
        players.extend(Choice::built_in_players::<Inertia>());
        let mut first_name = Some(player::name(options, context));
        let mut fields = Vec::new();
        for seat in Seat::all(map.players()) {
            let usual = (seat.0 > 0).then_some(DEFAULT_ROBOT);
            let robot = options.seats.get(seat.0).map_or(usual, Option::as_deref);
            let label = format!("Player {}", seat.number());
            let name = first_name.take_if(|_| robot.is_none()).map_or(label.clone(), |name| name.as_typed().to_owned());
            fields.push(Field::chosen(label, players.clone(), robot.unwrap_or(PERSON)));
            fields.push(Field::typed("  named", &name, "The name that goes on the scoreboard."));
        }
        let paces = PACES.map(|(name, interval)| Choice::new(name, format!("A move about every {interval:?}.")));
        let interval = options.interval.unwrap_or(DEFAULT_INTERVAL);
        let pace =
            PACES.iter().find(|pace| pace.1 == interval).map_or(format!("{interval:?}"), |pace| pace.0.to_owned());
        fields.push(Field::chosen("Robots' pace", paces.into(), &pace));
        let mut lineup = Lineup { map, options: options.clone(), form: Form::new(fields) };
        lineup.hide_robots_names();
        lineup
    }

    fn hide_robots_names(&mut self) {
        for [who, name] in self.form.fields.as_chunks_mut().0 {
            name.is_hidden = who.text() != PERSON;
        }
    }

    /// Starts the game as the form stands.
    fn start(&self, context: &mut Context) -> Result<Play, Problem> {
        let (seats, pace) = self.form.fields.as_chunks();
        let place = |[who, name]: &[Field; 2]| match who.text() {
            PERSON => Ok(Place::person(Person::local(name.text().parse()?))),
            robot => Ok(Place::robot(robot)),
        };
        let places = seats.iter().map(place).collect::<Result<Vec<_>, BadInput>>()?;
        if let Some(first) = places.iter().find_map(|place| place.person.as_ref()) {
            context.remember_with(|store| last_name::remember(store, &first.name));
        }
        let chosen = PACES.iter().find(|(name, _)| *name == pace[0].text()).map(|pace| pace.1);
        let seating =
            Seating::new(places, context.next_seed(), chosen.or(self.options.interval).unwrap_or(DEFAULT_INTERVAL));
        Play::start(self.map.clone(), seating, self.options.warnings, context)
    }
}

impl Screen for Lineup {
    fn update(&mut self, message: Message, context: &mut Context) -> Update {
        if message.is_enter() {
            return Ok(Step::replace(self.start(context)?));
        }
        let step = self.form.update(message, context.area);
        self.hide_robots_names();
        Ok(step)
    }

    fn view(&self, area: Rect, buffer: &mut Buffer) {
        self.form.draw("Who is playing?", area, buffer);
    }

    fn title(&self) -> String {
        format!("{}: {}", Inertia::TITLE, self.map.name())
    }

    fn keys(&self) -> Vec<Key> {
        Form::keys("start")
    }
}
