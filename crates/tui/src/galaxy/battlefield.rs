//! The battle screen.

use std::time::Duration;

use ratatui::prelude::*;
use ratatui::widgets::{Block, Borders};
use wardroom_core::{Film, Game, ReplayError};
use wardroom_galaxy::campaign::{Mission, Verdict};
use wardroom_galaxy::{Class, FleetFrame, Galaxy, Statistics, Weapon, Why};

use super::field::{Field, IMPACT, shot_look};
use super::formation::{CONDITIONS, SIDE_COLOURS};
use super::missions;
use super::why::why_lines;
use crate::dialogs::Page;
use crate::replay::{FilmView, Moment, ReplayScreen};
use crate::shell::{Key, Message, Step, key};
use crate::theme;
use crate::widgets::{fit, gauge, heading, spaced};

const ROUND: Duration = Duration::from_millis(400);
/// The time to take in both fleets before the first shot.
const STAND_OFF: Duration = Duration::from_millis(900);

pub(crate) struct Battlefield {
    film: Film<Galaxy>,
    /// What it earned, if it is a battle of the campaign.
    mission: Option<(&'static Mission, Verdict)>,
}

impl Battlefield {
    pub(crate) fn replay_screen(json: &str) -> Result<ReplayScreen, ReplayError> {
        ReplayScreen::of(json, Battlefield::new)
    }

    pub(crate) fn new(film: Film<Galaxy>) -> Battlefield {
        Battlefield { film, mission: None }
    }

    pub(super) fn of_mission(self, mission: &'static Mission, verdict: Verdict) -> Battlefield {
        Battlefield { mission: Some((mission, verdict)), ..self }
    }

    fn why(&self) -> Option<&Why> {
        self.film.frames.last()?.why.as_deref()
    }

    /// What the captions call a side, which is its fleet's name or its player's, and then the other of the two.
    fn names(&self, side: usize) -> [&str; 2] {
        let (fleet, player) = (&self.film.scene.fleets[side].name, &self.film.players[side]);
        let name = self.why().map_or(fleet, |why| &why.fleets[side].name);
        [name, if name == player { fleet } else { player }]
    }

    fn draw_statistics(&self, side: usize, fleet: &FleetFrame, area: Rect, buffer: &mut Buffer) {
        let [name, other] = self.names(side);
        let other = format!("({}) ", fit(other, 14));
        let name = format!(" {} ", fit(name, area.width - 19));
        let title = vec![name.fg(SIDE_COLOURS[side]).bold(), other.fg(theme::DIM)];
        let block = Block::new().borders(Borders::TOP).border_style(theme::FAINT).title(title);
        let Statistics { ships, ships_total, cost, cost_total, damage_taken, .. } = fleet.statistics;
        let label = |text: &'static str| text.fg(theme::DIM);
        let counts = vec![
            label("Ships "),
            format!("{ships}/{ships_total}").bold(),
            label(" CP "),
            format!("{cost}/{cost_total}").bold(),
            label(" Taken "),
            damage_taken.to_string().bold(),
        ];
        let (surviving, built) = (fleet.surviving, fleet.statistics);
        let layers = [
            ("Shields ", surviving.shields.points(), built.shields_total, theme::BLUE),
            ("Armor   ", surviving.armor.points(), built.armor_total, theme::BRASS),
            ("Hull    ", surviving.hull.points(), built.hull_total, theme::BAD),
        ];
        let layers = layers.map(|(name, left, total, colour)| {
            let [full, empty] = gauge(f64::from(left) / f64::from(total), area.width - 22, colour);
            Line::from(vec![label(name), full, empty, format!("{:>14}", format!("{left}/{total}")).into()])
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

impl FilmView for Battlefield {
    fn title(&self) -> String {
        let [left, right] = [0, 1].map(|side| fit(self.names(side)[0], 17));
        format!("{}: {left} v {right}", Galaxy::TITLE)
    }

    fn steps(&self) -> usize {
        self.film.frames.len() - 1
    }

    fn step_length(&self, frame: usize) -> Duration {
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
        match self.mission.as_ref().filter(|_| frame.why.is_some()) {
            Some((_, verdict)) => heading(format!("{} {}", missions::stars(verdict.stars), verdict.words)).centered(),
            None => legend(),
        }
        .render(key, buffer);
        let sides = Layout::horizontal([Constraint::Fill(1); 2]).horizontal_margin(1).spacing(2).areas::<2>(panel);
        for (side, place) in sides.into_iter().enumerate() {
            self.draw_statistics(side, &frame.fleets[side], place, buffer);
        }
        let style = if frame.why.is_some() { Style::new().fg(theme::BRASS).bold() } else { Style::new() };
        Line::styled(fit(&frame.caption, area.width), style).centered().render(caption, buffer);
    }

    fn update(&mut self, message: Message, _: Moment, _: Rect) -> Step {
        match self.why() {
            Some(why) if message.letter() == Some('w') => Step::open(Page::new(self.title(), why_lines(why))),
            Some(why) if let Some((mission, verdict)) = self.mission.as_ref().filter(|_| message.is_enter()) => {
                Step::open(missions::result(mission, verdict, why))
            }
            _ => Step::Unused,
        }
    }

    fn keys(&self) -> Vec<Key> {
        let result = self.mission.as_ref().map(|_| key("Enter", "result"));
        self.why().map(|_| key("W", "why")).into_iter().chain(result).collect()
    }

    fn help(&self) -> Vec<Line<'static>> {
        let classes = Class::ALL.map(|class| format!("{} {}", class.letter(), class.name())).join(", ");
        let picture = spaced(&[
            "A ship's colour, and its exhaust, show the deepest layer that has been hit. * at its bow is a hit, and x \
             a torpedo that its point defense stopped.",
            "Below are each fleet's living ships, their command points (CP), the damage that it has taken, and what \
             is left of those ships' three layers. W says why the battle ends as it does.",
        ]);
        [vec![heading("The battle"), format!("Each ship bears its class: {classes}.").into(), Line::default()], picture]
            .concat()
    }
}
