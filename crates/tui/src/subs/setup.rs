//! Choosing the name, the opponent, the rules and the size.

use std::time::Duration;

use ratatui::prelude::*;
use serde::{Deserialize, Serialize};
use wardroom_core::{BadInput, Game, Size};
use wardroom_lounge::{Place, Seating};
use wardroom_store::{MAX_NAME_CHARS, Name, Person};
use wardroom_subs::{DEFAULT_OPPONENT, Handicap, MAX_SIDE, RuleSet, Rules, Setup, Subs};

use super::Battle;
use crate::SubsOptions;
use crate::shell::{Context, Key, Message, Problem, Screen, Step, Update};
use crate::widgets::{Choice, Field, Form};

/// The plain interface keeps its last choice under this name too.
const SETTING: &str = "subs";
/// Long enough to see that the enemy's shot follows one's own, and short enough for a salvo of five.
const AIMING_TIME: Duration = Duration::from_millis(250);

/// What a player chooses before a game.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Terms {
    name: Name,
    opponent: String,
    pub(super) rules: RuleSet,
    size: Size,
}

impl Terms {
    /// What the options give, and the usual choice for the rest.
    pub(crate) fn given(options: &SubsOptions, context: &Context) -> Terms {
        let rules = options.rules.unwrap_or(RuleSet::Domination);
        Terms {
            name: options.name.clone().unwrap_or_else(|| context.name()),
            opponent: options.opponent.clone().unwrap_or_else(|| DEFAULT_OPPONENT.to_owned()),
            rules,
            size: options.size.unwrap_or(rules.usual_size()),
        }
    }

    /// What the options give, and the last choice for the rest.
    pub(super) fn recalled(options: &SubsOptions, context: &Context) -> Terms {
        let mut options = options.clone();
        if let Some(last) = context.recall::<Terms>(SETTING) {
            let has_same_rules = *options.rules.get_or_insert(last.rules) == last.rules;
            options.size = options.size.or(has_same_rules.then_some(last.size));
            options.opponent.get_or_insert(last.opponent);
            options.name.get_or_insert(last.name);
        }
        Terms::given(&options, context)
    }

    fn setup(&self) -> Result<Setup, BadInput> {
        Setup::new(Rules::new(self.rules, self.size)?, [None, Handicap::of(&self.opponent)])
    }

    pub(crate) fn start(&self, context: &mut Context) -> Result<Battle, Problem> {
        let places = vec![Place::person(Person::local(self.name.clone())), Place::robot(&self.opponent)];
        let battle = Battle::start(self.setup()?, Seating::new(places, context.next_seed(), AIMING_TIME), context)?;
        context.remember(SETTING, self);
        context.remember_name(&self.name);
        Ok(battle)
    }
}

pub(super) struct SetUp {
    form: Form,
}

const RULES: usize = 2;

impl SetUp {
    pub(super) fn new(terms: &Terms) -> SetUp {
        let rule_sets = RuleSet::ALL.iter().map(|set| Choice::new(set, set.about())).collect();
        let about_names = format!("For the scoreboard, in up to {MAX_NAME_CHARS} characters.");
        let fields = vec![
            Field::typed("Your name", terms.name.as_typed(), about_names),
            Field::chosen("Opponent", Choice::built_in_players::<Subs>(), &terms.opponent),
            Field::chosen("Rules", rule_sets, terms.rules.name()),
            SetUp::size_field(terms.size),
        ];
        SetUp { form: Form::new(fields) }
    }

    fn size_field(size: Size) -> Field {
        Field::typed("Grid size", &size.to_string(), format!("Columns, then rows, up to {MAX_SIDE}x{MAX_SIDE}."))
    }

    fn rules(&self) -> Result<RuleSet, BadInput> {
        self.form.fields[RULES].text().parse()
    }
}

impl Screen for SetUp {
    fn update(&mut self, message: Message, context: &mut Context) -> Update {
        let before = self.rules()?;
        let step = self.form.update(message, context.area);
        let rules = self.rules()?;
        let [name, opponent, _, size] = &mut self.form.fields[..] else { unreachable!("the form has four fields") };
        // A size that the player chose outlasts a change of rules.
        if rules != before && size.text().parse() == Ok(before.usual_size()) {
            *size = SetUp::size_field(rules.usual_size());
        }
        if !message.is_enter() {
            return Ok(step);
        }
        let terms = Terms {
            name: name.text().parse()?,
            opponent: opponent.text().to_owned(),
            rules,
            size: size.text().parse()?,
        };
        Ok(Step::replace(terms.start(context)?))
    }

    fn view(&self, area: Rect, buffer: &mut Buffer) {
        self.form.draw("Your orders, Commander?", area, buffer);
    }

    fn title(&self) -> String {
        format!("{}: a new game", Subs::TITLE)
    }

    fn keys(&self) -> Vec<Key> {
        Form::keys("start")
    }
}
