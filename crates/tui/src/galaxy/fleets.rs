//! The list of the player's fleets, and the ways to start another.

use ratatui::crossterm::event::KeyCode;
use ratatui::prelude::*;
use wardroom_core::{Game, Seed, Source};
use wardroom_galaxy::shipyard::{Action, ListedFleet, Start};
use wardroom_galaxy::{Bundled, Galaxy};

use super::plan::SharedPlan;
use super::summary;
use crate::dialogs::{FilePicker, Question};
use crate::shell::{Context, Key, Message, Screen, Step, Update, key};
use crate::theme;
use crate::widgets::{List, fit, panel};

enum Entry {
    Own(ListedFleet),
    New(&'static str, &'static str, Start),
    Ready(&'static Bundled),
    File,
}

impl Entry {
    fn name_and_about(&self) -> (&str, &str) {
        match self {
            Entry::Own(fleet) => (&fleet.name, fleet.problem.as_deref().unwrap_or("one of your own")),
            Entry::New(name, about, _) => (name, about),
            Entry::Ready(bundled) => (bundled.name, bundled.about),
            Entry::File => ("A fleet file…", "one that you saved here, or wrote in any editor"),
        }
    }

    fn action(&self) -> Option<Action> {
        let from = match self {
            Entry::Own(fleet) => return Some(Action::Open { fleet: fleet.id }),
            Entry::New(.., from) => from.clone(),
            Entry::Ready(bundled) => Start::Source(Source::Named(bundled.name.to_owned())),
            Entry::File => return None,
        };
        Some(Action::Start { from })
    }
}

pub(super) struct Fleets {
    plan: SharedPlan,
    ready: Vec<&'static Bundled>,
    list: List,
    /// Where choosing an empty fleet leads. By default that is back, as for any other.
    after_empty: fn(SharedPlan) -> Step,
}

impl Fleets {
    pub(super) fn new(plan: SharedPlan) -> Fleets {
        let ready = plan.get().shipyard.limits().ready_fleets();
        let open = plan.get().sheet.id;
        let selected = plan.get().sheet.fleets.iter().position(|fleet| fleet.id == open).unwrap_or(0);
        Fleets { plan, ready, list: List { selected }, after_empty: |_| Step::Back }
    }

    pub(super) fn after_empty(self, after_empty: fn(SharedPlan) -> Step) -> Fleets {
        Fleets { after_empty, ..self }
    }

    fn entries(&self) -> Vec<Entry> {
        let plan = self.plan.get();
        let mut entries: Vec<_> = plan.sheet.fleets.iter().cloned().map(Entry::Own).collect();
        entries.push(Entry::New("An empty fleet", "to build from nothing", Start::Empty));
        entries.push(Entry::New("A copy", "of the fleet that is in use, to try a change on", Start::Copy));
        entries.push(Entry::File);
        if plan.shipyard.limits().are_the_rules() {
            entries.push(Entry::New("A random fleet", "ships and modules drawn by chance", Start::Random));
        }
        entries.extend(self.ready.iter().copied().map(Entry::Ready));
        entries
    }

    fn choose(&self, entry: &Entry, context: &mut Context) -> Update {
        let plan = self.plan.clone();
        let Some(action) = entry.action() else {
            return Ok(Step::open(FilePicker::new("Open a fleet file", &[".txt"], move |source, context| {
                plan.act(Action::Start { from: Start::Source(source.clone()) }, context)?;
                Ok(Step::Back)
            })));
        };
        plan.act(action, context)?;
        let is_empty = plan.get().sheet.rows.is_empty();
        Ok(if is_empty { (self.after_empty)(plan) } else { Step::Back })
    }

    fn ask_name(&self, fleet: &ListedFleet) -> Step {
        let (plan, id) = (self.plan.clone(), fleet.id);
        Step::open(Question::new(
            "Rename the fleet",
            &fit(&fleet.summary, 60),
            fleet.name.clone(),
            move |typed, context| {
                plan.act(Action::Open { fleet: id }, context)?;
                plan.act(Action::Rename { name: typed.to_owned() }, context)?;
                Ok(Step::Stay)
            },
        ))
    }
}

impl Screen for Fleets {
    fn update(&mut self, message: Message, context: &mut Context) -> Update {
        let (entries, rows) = (self.entries(), summary::places(context.area)[0].inner(Margin::new(1, 1)));
        if let Some(chosen) = self.list.update(message, entries.len(), rows) {
            return self.choose(&entries[chosen], context);
        }
        match (message, &entries[self.list.selected]) {
            (Message::Key(KeyCode::Char('r' | 'R')), Entry::Own(fleet)) => return Ok(self.ask_name(fleet)),
            (Message::Key(KeyCode::Delete), Entry::Own(fleet)) => {
                context.say(format!("{} is deleted. U brings it back.", fleet.name));
                self.plan.act(Action::Delete { fleet: fleet.id }, context)?;
            }
            (Message::Key(KeyCode::Char('u' | 'U')) | Message::Control('z'), _) => {
                self.plan.act(Action::Undo, context)?;
            }
            (Message::Control('y'), _) => {
                self.plan.act(Action::Redo, context)?;
            }
            _ => return Ok(Step::Unused),
        }
        self.list.selected = self.list.selected.min(self.plan.get().sheet.fleets.len() - 1);
        Ok(Step::Stay)
    }

    fn view(&self, area: Rect, buffer: &mut Buffer) {
        let ([list, preview, words], entries, plan) = (summary::places(area), self.entries(), self.plan.get());
        let row = |index: usize| {
            let name = fit(entries[index].name_and_about().0, list.width - 7);
            Line::from(match &entries[index] {
                Entry::Own(fleet) if fleet.id == plan.sheet.id => format!("● {name}").bold(),
                Entry::Own(fleet) if fleet.problem.is_some() => format!("! {name}").fg(theme::DIM),
                Entry::Own(_) => format!("  {name}").into(),
                _ => format!("+ {name}").fg(theme::BLUE),
            })
        };
        self.list.draw(entries.len(), row, panel("Your fleets", theme::FAINT, list, buffer), buffer);
        let entry = &entries[self.list.selected.min(entries.len() - 1)];
        let (name, about) = entry.name_and_about();
        let mut tried = plan.shipyard.clone();
        let action = entry.action().filter(|_| matches!(entry, Entry::Own(_) | Entry::Ready(_)));
        if action.is_some_and(|action| tried.act(action, Seed(0)).is_ok()) {
            summary::draw_own(name, &tried.sheet(), preview, buffer);
            summary::draw_words(about, words, buffer);
        } else {
            summary::draw_words(about, preview, buffer);
        }
    }

    fn title(&self) -> String {
        format!("{}: choose your fleet", Galaxy::TITLE)
    }

    fn keys(&self) -> Vec<Key> {
        let is_own = self.list.selected < self.plan.get().sheet.fleets.len();
        let own = if is_own { vec![key("R", "rename"), key("Del", "delete")] } else { Vec::new() };
        [vec![key("↑↓", "move"), key("Enter", "choose")], own, vec![key("U", "undo")]].concat()
    }
}
