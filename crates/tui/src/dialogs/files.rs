use std::path::{MAIN_SEPARATOR, Path, is_separator};

use ratatui::prelude::*;
use wardroom_core::Source;

use super::answer::Answered;
use crate::shell::{Context, Key, Message, Screen, Step, Update, key};
use crate::theme;
use crate::widgets::{Input, List, centred, fit, panel};

/// The most entries of one folder that are looked at. Any other can still be typed.
const MAX_ENTRIES: usize = 10_000;

/// Chooses a file by walking through folders, or by typing its path.
pub(crate) struct FilePicker {
    title: &'static str,
    /// The endings of the files to list.
    endings: &'static [&'static str],
    input: Input,
    /// The names that complete what is typed. A folder's ends with a separator.
    entries: Vec<String>,
    list: List,
    opened: Answered<Source>,
}

impl FilePicker {
    pub(crate) fn new(
        title: &'static str,
        endings: &'static [&'static str],
        opened: impl Fn(&Source, &mut Context) -> Update + 'static,
    ) -> FilePicker {
        let (input, entries, list) = Default::default();
        let mut picker = FilePicker { title, endings, input, entries, list, opened: Box::new(opened) };
        picker.look();
        picker
    }

    /// What is typed, as a folder and the start of a name in it.
    fn typed(&self) -> (&str, &str) {
        self.input.text().split_at(self.input.text().rfind(is_separator).map_or(0, |at| at + 1))
    }

    fn look(&mut self) {
        let (folder, start) = self.typed();
        let found = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten().take(MAX_ENTRIES);
        let listed = found.filter_map(|entry| {
            let name = entry.file_name().into_string().ok().filter(|name| !name.starts_with('.'))?;
            let is_wanted = self.endings.iter().any(|ending| name.to_lowercase().ends_with(ending));
            if entry.path().is_dir() { Some(format!("{name}{MAIN_SEPARATOR}")) } else { is_wanted.then_some(name) }
        });
        let mut entries: Vec<_> = listed.chain([format!("..{MAIN_SEPARATOR}")]).collect();
        entries.retain(|name| name.starts_with(start));
        entries.sort_by_key(|name| (name.ends_with(is_separator), name.to_lowercase()));
        (self.entries, self.list) = (entries, List::default());
    }

    /// The frame, the typed line and the list.
    fn parts(area: Rect) -> [Rect; 3] {
        let frame = centred(area, 72, 30);
        let layout = Layout::vertical([Constraint::Length(2), Constraint::Fill(1)]);
        let [typed, list] = layout.areas(frame.inner(Margin::new(2, 1)));
        [frame, typed, list]
    }
}

impl Screen for FilePicker {
    fn update(&mut self, message: Message, context: &mut Context) -> Update {
        if self.input.update(message) {
            self.look();
            return Ok(Step::Stay);
        }
        let path = match self.list.update(message, self.entries.len(), FilePicker::parts(context.area)[2]) {
            Some(entry) => format!("{}{}", self.typed().0, self.entries[entry]),
            None if message.is_enter() => self.input.text().trim().to_owned(),
            None => return Ok(Step::Unused),
        };
        if path.ends_with(is_separator) {
            self.input = Input::holding(path);
            self.look();
            return Ok(Step::Stay);
        }
        Ok(Step::Back.then((self.opened)(&wardroom_files::source(path)?, context)?))
    }

    fn view(&self, area: Rect, buffer: &mut Buffer) {
        let [frame, typed, list] = FilePicker::parts(area);
        panel("Pick one, or type it", theme::FAINT, frame, buffer);
        Line::from_iter(["> ".fg(theme::BRASS)].into_iter().chain(self.input.spans(typed.width - 2)))
            .render(typed, buffer);
        let row = |entry: usize| {
            let name = &self.entries[entry];
            Line::from(fit(name, list.width - 3)).fg(if name.ends_with(is_separator) {
                theme::BLUE
            } else {
                theme::TEXT
            })
        };
        self.list.draw(self.entries.len(), row, list, buffer);
    }

    fn title(&self) -> String {
        self.title.into()
    }

    fn keys(&self) -> Vec<Key> {
        vec![key("↑↓", "move"), key("Enter", "open")]
    }
}
