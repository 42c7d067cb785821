//! Choosing the enemy.

use ratatui::prelude::*;
use wardroom_core::{Game, Source};
use wardroom_galaxy::shipyard::Opponent;
use wardroom_galaxy::{BUNDLED, Bundled, Fleet, Galaxy, Mix};

use super::plan::SharedPlan;
use super::summary;
use crate::dialogs::FilePicker;
use crate::shell::{Context, Key, Message, Screen, Step, Update, key};
use crate::theme;
use crate::widgets::{List, panel};

#[derive(Clone, Copy)]
enum Entry {
    Bundled(&'static Bundled),
    Random,
    File,
    Mirror,
}

impl Entry {
    fn name_and_about(self) -> (&'static str, &'static str) {
        match self {
            Entry::Bundled(bundled) => (bundled.name, bundled.about),
            Entry::Random => ("A random fleet", "ships and modules drawn by chance"),
            Entry::File => ("A fleet file…", "a fleet or a mix, saved here or written in any editor"),
            Entry::Mirror => ("Your own fleet", "a copy of it as it is now"),
        }
    }
}

pub(super) struct Enemies {
    plan: SharedPlan,
    entries: Vec<Entry>,
    list: List,
}

impl Enemies {
    pub(super) fn new(plan: SharedPlan) -> Enemies {
        let entries = BUNDLED.iter().map(Entry::Bundled).chain([Entry::Random, Entry::File, Entry::Mirror]).collect();
        Enemies { plan, entries, list: List::default() }
    }
}

fn source_of(fleet: &Fleet) -> Source {
    Source::File { path: format!("{}.txt", fleet.name()), text: fleet.to_string() }
}

fn choose(enemy: Source, plan: &SharedPlan, context: &mut Context) -> Update {
    let computers = plan.get().opponent.computers.clone();
    plan.set_opponent(Opponent { enemy, computers }, context)?;
    Ok(Step::Back)
}

impl Screen for Enemies {
    fn update(&mut self, message: Message, context: &mut Context) -> Update {
        let rows = summary::places(context.area)[0].inner(Margin::new(1, 1));
        let Some(chosen) = self.list.update(message, self.entries.len(), rows) else { return Ok(Step::Unused) };
        let plan = self.plan.clone();
        let source = match self.entries[chosen] {
            Entry::Bundled(bundled) => Source::Named(bundled.name.to_owned()),
            Entry::Random => source_of(&Fleet::random_under(context.next_seed(), plan.get().shipyard.limits().rules())),
            Entry::Mirror => source_of(&plan.get().shipyard.fleet()?),
            Entry::File => {
                let opened = move |source: &Source, context: &mut Context| choose(source.clone(), &plan, context);
                return Ok(Step::open(FilePicker::new("Open a fleet file", &[".txt", ".mix"], opened)));
            }
        };
        choose(source, &plan, context)
    }

    fn view(&self, area: Rect, buffer: &mut Buffer) {
        let [list, preview, words] = summary::places(area);
        let row = |index: usize| {
            let entry = self.entries[index];
            let colour = if matches!(entry, Entry::Bundled(_)) { theme::TEXT } else { theme::BLUE };
            Line::from(entry.name_and_about().0.fg(colour))
        };
        self.list.draw(self.entries.len(), row, panel("Enemies", theme::FAINT, list, buffer), buffer);
        let entry = self.entries[self.list.selected];
        let (name, about) = entry.name_and_about();
        if let Entry::Bundled(_) = entry
            && let Ok(mix) = Mix::load_under(&Source::Named(name.to_owned()), self.plan.get().shipyard.limits().rules())
        {
            summary::draw_enemy(name, &mix.value, preview, buffer);
            summary::draw_words(about, words, buffer);
        } else {
            summary::draw_words(about, preview, buffer);
        }
    }

    fn title(&self) -> String {
        format!("{}: choose the enemy", Galaxy::TITLE)
    }

    fn keys(&self) -> Vec<Key> {
        vec![key("↑↓", "move"), key("Enter", "choose")]
    }
}
