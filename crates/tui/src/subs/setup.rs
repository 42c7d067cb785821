//! Choosing the name, the opponent, the rules and the size.

use std::time::Duration;

use ratatui::prelude::*;
use wardroom_core::{BadInput, Game, Size};
use wardroom_store::MAX_NAME_CHARS;
use wardroom_subs::{MAX_SIDE, RuleSet, Subs};

use super::Battle;
use crate::SubsTerms;
use crate::shell::{Context, Key, Message, Problem, Screen, Step, Update};
use crate::widgets::{Choice, Field, Form};

/// Long enough to see that the enemy's shot follows one's own, and short enough for a salvo of five.
const AIMING_TIME: Duration = Duration::from_millis(250);

pub(crate) fn start(terms: &SubsTerms, context: &mut Context) -> Result<Battle, Problem> {
    let battle = Battle::start(terms.setup()?, terms.seating(context.next_seed(), AIMING_TIME), context)?;
    context.remember_with(|store| terms.remember(store));
    Ok(battle)
}

pub(super) struct SetUp {
    form: Form,
}

const RULES: usize = 2;

impl SetUp {
    pub(super) fn new(terms: &SubsTerms) -> SetUp {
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
        let terms = SubsTerms {
            name: name.text().parse()?,
            opponent: opponent.text().to_owned(),
            rules,
            size: size.text().parse()?,
        };
        Ok(Step::replace(start(&terms, context)?))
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
