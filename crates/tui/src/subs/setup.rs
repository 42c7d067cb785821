//! Choosing the name, the opponent, the rules and the size.

use std::time::Duration;

use ratatui::prelude::*;
use wardroom_core::{BadInput, Game, Size};
use wardroom_session::{Place, Seating};
use wardroom_store::{MAX_NAME_CHARS, Name, Person};
use wardroom_subs::{MAX_SIDE, RuleSet, Rules, Subs};

use super::battle::Battle;
use super::terms::SubsTerms;
use crate::shell::{Context, Key, Message, Problem, Screen, Step, Update};
use crate::widgets::{Choice, Field, Form};

/// Long enough to see that the enemy's shot follows one's own, and short enough for a salvo of five.
const AIMING_TIME: Duration = Duration::from_millis(250);

pub(crate) fn start(terms: &SubsTerms, context: &mut Context) -> Result<Battle, Problem> {
    let battle = Battle::start(terms.setup()?, terms.seating(context.next_seed(), AIMING_TIME), context)?;
    context.remember_with(|store| terms.remember(store));
    Ok(battle)
}

fn start_for_two(names: [Name; 2], rules: Rules, context: &mut Context) -> Result<Battle, Problem> {
    if names[0] == names[1] {
        return Err("the two players need different names".into());
    }
    let places = names.map(|name| Place::person(Person::local(name)));
    Battle::start(rules.into(), Seating::new(places.into(), context.next_seed(), Duration::ZERO), context)
}

pub(super) struct SetUp {
    form: Form,
}

const RULES: usize = 3;
/// Among the opponents, a second person at this keyboard.
const TWO_HERE: &str = "two here";

impl SetUp {
    pub(super) fn new(terms: &SubsTerms, is_for_two: bool) -> SetUp {
        let mut opponents = Choice::built_in_players::<Subs>();
        opponents.push(Choice::new(TWO_HERE, "two people take turns at this keyboard"));
        let mut second_name = Field::typed("Second player", "Admiral", "The name of the one who fires second.");
        second_name.is_hidden = !is_for_two;
        let rule_sets = RuleSet::ALL.iter().map(|set| Choice::new(set, set.about())).collect();
        let about_names = format!("For the scoreboard, in up to {MAX_NAME_CHARS} characters.");
        let fields = vec![
            Field::typed("Your name", terms.name.as_typed(), about_names),
            Field::chosen("Opponent", opponents, if is_for_two { TWO_HERE } else { &terms.opponent }),
            second_name,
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
        let [name, opponent, second_name, _, size] = &mut self.form.fields[..] else { unreachable!("there are five") };
        second_name.is_hidden = opponent.text() != TWO_HERE;
        // A size that the player chose outlasts a change of rules.
        if rules != before && size.text().parse() == Ok(before.usual_size()) {
            *size = SetUp::size_field(rules.usual_size());
        }
        if !message.is_enter() {
            return Ok(step);
        }
        if !second_name.is_hidden {
            let (names, rules) =
                ([name.text().parse()?, second_name.text().parse()?], Rules::new(rules, size.text().parse()?)?);
            return Ok(Step::replace(start_for_two(names, rules, context)?));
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
