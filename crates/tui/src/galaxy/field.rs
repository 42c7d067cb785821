//! Space, the ships in it, and the shots between them.

use std::ops::Range;

use ratatui::prelude::*;
use wardroom_core::{Film, Seed};
use wardroom_galaxy::{Fate, Galaxy, Roster, ShipId, ShotFrame, Weapon};

use super::formation::{self, Scale};
use crate::replay::Moment;
use crate::theme;
use crate::widgets::stamp;

/// How far into a round its shots land.
pub(super) const IMPACT: f64 = 0.7;
/// How many cells of space there are for each star.
const STAR_SPACING: u32 = 60;

pub(super) fn shot_look(weapon: Weapon) -> (&'static str, Color) {
    match weapon {
        Weapon::Railgun => ("•", theme::TEXT),
        Weapon::Laser => ("──", theme::PINK),
        Weapon::Torpedo => ("●", theme::FIRE),
    }
}

pub(super) struct Field<'a> {
    film: &'a Film<Galaxy>,
    area: Rect,
    scale: Scale,
    /// Each ship's leftmost cell, side by side.
    places: [Vec<(i32, i32)>; 2],
    /// The columns between the fleets. Shots are drawn only here, so that they never run into the ships.
    open_space: Range<i32>,
}

impl Field<'_> {
    pub(super) fn new(film: &Film<Galaxy>, area: Rect) -> Field<'_> {
        let fleets = &film.scene.fleets;
        let scale = formation::scale(fleets, area.as_size());
        let [left, mut right] = fleets.each_ref().map(|fleet| formation::arrange(fleet, scale, area.as_size()));
        let depth = |places: &[(i32, i32)], fleet: &Roster| {
            places.iter().zip(&fleet.ships).map(|((x, _), ship)| x + scale.pitch(ship.class)).max().unwrap_or(0)
        };
        let open_space = depth(&left, &fleets[0])..i32::from(area.width) - depth(&right, &fleets[1]);
        for ((x, _), ship) in right.iter_mut().zip(&fleets[1].ships) {
            *x = i32::from(area.width) - *x - scale.width(ship.class);
        }
        Field { film, area, scale, places: [left, right], open_space }
    }

    fn width(&self, side: usize, ship: ShipId) -> i32 {
        self.scale.width(self.film.scene.fleets[side].ships[ship.index()].class)
    }

    /// The cell where shots leave and hit a ship: in front of its bow, or its only cell if it is a mere letter.
    fn bow(&self, side: usize, ship: ShipId) -> (i32, i32) {
        let (x, y) = self.places[side][ship.index()];
        match (self.scale, side) {
            (Scale::Letter, _) => (x, y),
            (_, 0) => (x + self.width(side, ship), y),
            _ => (x - 1, y),
        }
    }

    /// Draws the ships as they are in frame `shown`, and the shots of the moment's round.
    pub(super) fn draw(&self, moment: Moment, shown: usize, buffer: &mut Buffer) {
        self.draw_stars(buffer);
        let is_finished = moment.frame + 1 == self.film.frames.len() && moment.progress >= 1.0;
        let fleets = self.film.frames[moment.frame].fleets.iter().enumerate().filter(|_| !is_finished);
        let shots = fleets.flat_map(|(side, fleet)| fleet.shots.iter().map(move |shot| (side, shot)));
        self.draw_gauges(shown, buffer);
        shots.clone().for_each(|(side, shot)| self.draw_flight(side, shot, moment.progress, buffer));
        for (side, fleet) in self.film.frames[shown].fleets.iter().enumerate() {
            for ((ship, spec), &place) in
                fleet.ships.iter().zip(&self.film.scene.fleets[side].ships).zip(&self.places[side])
            {
                if let Some((sprite, colour)) = self.scale.sprite(spec.class, side, ship.condition) {
                    stamp(&sprite, place, colour, self.area, buffer);
                }
            }
        }
        if moment.progress >= IMPACT {
            shots.for_each(|(side, shot)| self.draw_impact(1 - side, shot, buffer));
        }
    }

    /// Underlines each ship with what is left of it, in a fleet that has a free row under every ship.
    fn draw_gauges(&self, shown: usize, buffer: &mut Buffer) {
        for (side, places) in self.places.iter().enumerate() {
            if places.iter().any(|&(x, y)| places.contains(&(x, y + 1))) {
                continue;
            }
            let ships = self.film.frames[shown].fleets[side].ships.iter().zip(&self.film.scene.fleets[side].ships);
            for ((ship, spec), &(x, y)) in ships.zip(places).filter(|((ship, _), _)| ship.hull > 0) {
                let whole = spec.max.hull.points() + spec.max.armor.points() + spec.max.shields.points();
                let length =
                    ((ship.hull + ship.armor + ship.shields) * self.scale.width(spec.class) as u32).div_ceil(whole);
                stamp(&"▔".repeat(length as usize), (x, y + 1), theme::FAINT, self.area, buffer);
            }
        }
    }

    fn draw_stars(&self, buffer: &mut Buffer) {
        let mut rng = Seed(0).rng();
        for _ in 0..self.area.area() / STAR_SPACING {
            let place = (rng.below(self.area.width.into()) as i32, rng.below(self.area.height.into()) as i32);
            if self.open_space.contains(&place.0) {
                stamp(".", place, theme::FAINT, self.area, buffer);
            }
        }
    }

    fn draw_flight(&self, side: usize, shot: &ShotFrame, progress: f64, buffer: &mut Buffer) {
        let Some(target) = shot.target else { return };
        let weapon = &self.film.scene.fleets[side].weapons[shot.weapon.index()];
        let (from, to) = (self.bow(side, weapon.ship), self.bow(1 - side, target));
        // Shots leave a little apart, so that they do not fly as a wall.
        let delay = 0.3 * Seed(shot.weapon.0.into()).rng().unit();
        // A paused round shows its shots in mid-flight, as well as where they landed.
        let share = if progress >= 1.0 { 0.65 - delay } else { (progress / IMPACT - delay) / (1.0 - delay) };
        if (0.0..1.0).contains(&share) {
            let between = |from: i32, to: i32| from + (f64::from(to - from) * share).round() as i32;
            let (symbol, colour) = shot_look(weapon.kind);
            let (x, y) = (between(from.0, to.0), between(from.1, to.1));
            if self.open_space.start <= x && x + symbol.chars().count() as i32 <= self.open_space.end {
                stamp(symbol, (x, y), colour, self.area, buffer);
            }
        }
    }

    fn draw_impact(&self, side: usize, shot: &ShotFrame, buffer: &mut Buffer) {
        let Some(target) = shot.target else { return };
        let (symbol, place, colour) = match shot.fate {
            Fate::Hit => ("*".to_owned(), self.bow(side, target), theme::FIRE),
            Fate::Stopped => ("x".to_owned(), self.bow(side, target), theme::CYAN),
            Fate::Killed => {
                let blast = match self.width(side, target) as usize {
                    width @ ..=2 => "▓".repeat(width),
                    width => format!("░{}░", "▓".repeat(width - 2)),
                };
                (blast, self.places[side][target.index()], theme::FIRE)
            }
            _ => return,
        };
        stamp(&symbol, place, Style::new().fg(colour).bold(), self.area, buffer);
    }
}
