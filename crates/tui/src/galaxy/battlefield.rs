//! The battle screen.

use std::time::Duration;

use ratatui::prelude::*;
use ratatui::widgets::{Block, Borders};
use wardroom_core::{Film, Game};
use wardroom_galaxy::{Class, Galaxy, Statistics, Weapon, Why};

use super::field::{Field, IMPACT, shot_look};
use super::formation::CONDITIONS;
use super::{SIDE_COLOURS, why_lines};
use crate::dialogs::Page;
use crate::replay::{Moment, Stage};
use crate::shell::{Key, Message, Step, key};
use crate::theme;
use crate::widgets::{fit, gauge, heading, spaced};

const ROUND: Duration = Duration::from_millis(400);
/// The time to take in both fleets before the first shot.
const STAND_OFF: Duration = Duration::from_millis(900);

pub(crate) struct Battlefield {
    film: Film<Galaxy>,
}

impl Battlefield {
    pub(crate) fn new(film: Film<Galaxy>) -> Battlefield {
        Battlefield { film }
    }

    fn why(&self) -> Option<&Why> {
        self.film.frames.last()?.why.as_deref()
    }

    fn draw_statistics(&self, side: usize, figures: &Statistics, area: Rect, buffer: &mut Buffer) {
        let computer = format!("({}) ", fit(&self.film.players[side], 14));
        let name = format!(" {} ", fit(&self.film.scene.fleets[side].name, area.width - 19));
        let title = vec![name.fg(SIDE_COLOURS[side]).bold(), computer.fg(theme::DIM)];
        let block = Block::new().borders(Borders::TOP).border_style(theme::FAINT).title(title);
        let Statistics { ships, ships_total, cost, cost_total, damage_taken, .. } = figures;
        let label = |text: &'static str| text.fg(theme::DIM);
        let counts = vec![
            label("Ships "),
            format!("{ships}/{ships_total}").bold(),
            label(" CP "),
            format!("{cost}/{cost_total}").bold(),
            label(" Taken "),
            damage_taken.to_string().bold(),
        ];
        let layers = [
            ("Shields ", figures.shields, figures.shields_total, theme::BLUE),
            ("Armor   ", figures.armor, figures.armor_total, theme::BRASS),
            ("Hull    ", figures.hull, figures.hull_total, theme::BAD),
        ];
        let layers = layers.map(|(name, left, total, colour)| {
            let [full, empty] = gauge(f64::from(left) / f64::from(total), area.width - 20, colour);
            Line::from(vec![label(name), full, empty, format!("{:>12}", format!("{left}/{total}")).into()])
        });
        Text::from_iter([counts.into()].into_iter().chain(layers)).render(block.inner(area), buffer);
        block.render(area, buffer);
    }
}

fn legend() -> Line<'static> {
    let ships = CONDITIONS.map(|(_, colour, exhaust, name)| format!("{exhaust} {name}  ").fg(colour));
    let shots = Weapon::ALL
        .map(|weapon| format!(" {} {}", shot_look(weapon).0, weapon.name().to_lowercase()).fg(shot_look(weapon).1));
    Line::from_iter(ships.into_iter().chain(shots)).centered()
}

impl Stage for Battlefield {
    fn title(&self) -> String {
        let [left, right] = self.film.scene.fleets.each_ref().map(|fleet| fit(&fleet.name, 17));
        format!("{}: {left} v {right}", Galaxy::TITLE)
    }

    fn steps(&self) -> usize {
        self.film.frames.len() - 1
    }

    fn beat(&self, frame: usize) -> Duration {
        let is_silent = self.film.frames[frame].fleets.iter().all(|fleet| fleet.shots.is_empty());
        match frame {
            0 => STAND_OFF,
            _ if is_silent => ROUND / 4,
            _ => ROUND,
        }
    }

    fn draw(&self, moment: Moment, area: Rect, buffer: &mut Buffer) {
        let shown = if moment.progress < IMPACT { moment.frame.saturating_sub(1) } else { moment.frame };
        let frame = &self.film.frames[shown];
        let heights = [Constraint::Fill(1), Constraint::Length(1), Constraint::Length(5), Constraint::Length(1)];
        let [field, key, panel, caption] = Layout::vertical(heights).areas(area);
        Field::new(&self.film, field).draw(moment, shown, buffer);
        legend().render(key, buffer);
        let sides = Layout::horizontal([Constraint::Fill(1); 2]).horizontal_margin(1).spacing(2).areas::<2>(panel);
        for (side, place) in sides.into_iter().enumerate() {
            self.draw_statistics(side, &frame.fleets[side].statistics, place, buffer);
        }
        let style = if frame.why.is_some() { Style::new().fg(theme::BRASS).bold() } else { Style::new() };
        Line::styled(fit(&frame.caption, area.width), style).centered().render(caption, buffer);
    }

    fn update(&mut self, message: Message, _: Moment, _: Rect) -> Step {
        match self.why() {
            Some(why) if message.letter() == Some('w') => Step::open(Page::new(self.title(), why_lines(why))),
            _ => Step::Unused,
        }
    }

    fn keys(&self) -> Vec<Key> {
        self.why().map(|_| key("W", "why")).into_iter().collect()
    }

    fn help(&self) -> Vec<Line<'static>> {
        let classes = Class::ALL.map(|class| format!("{} {}", class.letter(), class.name())).join(", ");
        let picture = spaced(&[
            "A ship's colour, and its exhaust, show the deepest layer that has been hit. * at its bow is a hit, and x \
             a torpedo that its point defense stopped.",
            "Below are each fleet's living ships, their command points (CP), the damage that it has taken, and what \
             is left of its three layers. W says why the battle ends as it does.",
        ]);
        [vec![heading("The battle"), format!("Each ship bears its class: {classes}.").into(), Line::default()], picture]
            .concat()
    }
}
