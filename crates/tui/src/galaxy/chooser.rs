//! Choosing a fleet for either side.

use ratatui::prelude::*;
use wardroom_core::{Game, Source};
use wardroom_galaxy::{BUNDLED, Bundled, Draft, Fleet, Galaxy, Loaded, Mix};

use super::builder::Builder;
use super::plan::SharedPlan;
use super::summary;
use crate::dialogs::FilePicker;
use crate::shell::{Context, Key, Message, Screen, Step, Update, key};
use crate::theme;
use crate::widgets::{List, centred, panel, wrapped};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Player,
    Enemy,
}

#[derive(Clone, Copy)]
enum Entry {
    Bundled(&'static Bundled),
    Random,
    File,
    Empty,
    Previous,
    Mirror,
}

impl Entry {
    fn name_and_about(self) -> (&'static str, &'static str) {
        match self {
            Entry::Bundled(bundled) => (bundled.name, bundled.about),
            Entry::Random => ("A random fleet", "ships and modules drawn by chance"),
            Entry::File => ("A fleet file…", "one that you saved here, or wrote in any editor"),
            Entry::Empty => ("An empty fleet…", "to build from nothing"),
            Entry::Previous => ("The one before", "the fleet that you had until you last chose another"),
            Entry::Mirror => ("Your own fleet", "a copy of it as it is now"),
        }
    }
}

pub(super) struct Chooser {
    plan: SharedPlan,
    role: Role,
    entries: Vec<Entry>,
    list: List,
}

impl Chooser {
    pub(super) fn new(plan: SharedPlan, role: Role) -> Chooser {
        let bundled = BUNDLED.iter().filter(|bundled| role == Role::Enemy || !bundled.is_mix).map(Entry::Bundled);
        let own: &[Entry] = if role == Role::Player { &[Entry::Empty, Entry::Previous] } else { &[Entry::Mirror] };
        let entries = bundled.chain([Entry::Random, Entry::File]).chain(own.iter().copied()).collect();
        Chooser { plan, role, entries, list: List::default() }
    }

    /// The list, the preview and the words about it.
    fn parts(area: Rect) -> [Rect; 3] {
        let [list, right] =
            Layout::horizontal([Constraint::Length(26), Constraint::Fill(1)]).areas(centred(area, 90, 30));
        let [preview, words] = Layout::vertical([Constraint::Fill(1), Constraint::Length(2)]).areas(right);
        [list, preview, words.inner(Margin::new(1, 0))]
    }
}

fn source_of(fleet: &Fleet) -> Source {
    Source::File { path: format!("{}.txt", fleet.name()), text: fleet.to_string() }
}

fn adopt(source: &Source, plan: &SharedPlan, role: Role, context: &mut Context) -> Update {
    let notices = if role == Role::Player {
        let Loaded { value, notices, .. } = Fleet::load(source)?;
        plan.change(context, |plan| plan.adopt(value.into()));
        notices
    } else {
        let notices = Mix::load(source)?.notices;
        plan.change(context, |plan| plan.enemy = source.clone());
        notices
    };
    notices.first().into_iter().for_each(|notice| context.say(notice));
    Ok(Step::Back)
}

impl Screen for Chooser {
    fn update(&mut self, message: Message, context: &mut Context) -> Update {
        let rows = Chooser::parts(context.area)[0].inner(Margin::new(1, 1));
        let Some(chosen) = self.list.update(message, self.entries.len(), rows) else { return Ok(Step::Unused) };
        let (plan, role) = (self.plan.clone(), self.role);
        let source = match self.entries[chosen] {
            Entry::Bundled(bundled) => Source::Named(bundled.name.to_owned()),
            Entry::Random => source_of(&Fleet::random(context.next_seed())),
            Entry::Mirror => source_of(&plan.get().fleet.fleet()?),
            Entry::File => {
                let opened = move |source: &Source, context: &mut Context| adopt(source, &plan, role, context);
                return Ok(Step::open(FilePicker::new("Open a fleet file", &[".txt", ".mix"], opened)));
            }
            Entry::Previous => {
                let previous = plan.get().previous.clone().ok_or("you have had no other fleet yet")?;
                plan.change(context, |plan| plan.adopt(previous));
                return Ok(Step::Back);
            }
            Entry::Empty => {
                plan.change(context, |plan| plan.adopt(Draft::new("my-fleet")));
                return Ok(Step::replace(Builder::new(plan)));
            }
        };
        adopt(&source, &plan, role, context)
    }

    fn view(&self, area: Rect, buffer: &mut Buffer) {
        let [list, preview, words] = Chooser::parts(area);
        let row = |index: usize| {
            let entry = self.entries[index];
            Line::from(entry.name_and_about().0.fg(if matches!(entry, Entry::Bundled(_)) {
                theme::TEXT
            } else {
                theme::BLUE
            }))
        };
        self.list.draw(self.entries.len(), row, panel("Fleets", theme::FAINT, list, buffer), buffer);
        let entry = self.entries[self.list.selected];
        let (name, about) = entry.name_and_about();
        let about = Text::from(wrapped([about.into()], words.width)).centered();
        if let Entry::Bundled(_) = entry
            && let Ok(mix) = Mix::load(&Source::Named(name.to_owned()))
        {
            summary::draw_mix(name, &mix.value, self.role as usize, preview, buffer);
            about.render(words, buffer);
        } else {
            about.render(centred(preview, preview.width, 2), buffer);
        }
    }

    fn title(&self) -> String {
        format!("{}: choose {}", Galaxy::TITLE, if self.role == Role::Player { "your fleet" } else { "the enemy" })
    }

    fn keys(&self) -> Vec<Key> {
        vec![key("↑↓", "move"), key("Enter", "choose")]
    }
}
