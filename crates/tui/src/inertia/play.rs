//! A live game.

use std::time::Duration;

use ratatui::prelude::*;
use wardroom_core::{Audience, BadInput, Game, Seat};
use wardroom_inertia::{Action, Bundled, DEFAULT_ROBOT, Frame, Inertia, Map, Scene, Status};
use wardroom_session::{Seating, Stage};
use wardroom_store::StoredGame;

use super::board::{Board, Camera};
use super::coach::Coach;
use super::controls::Controls;
use super::picture::{self, Picture};
use super::replay::InertiaReplay;
use super::scorecard::Scorecard;
use super::slide::Slide;
use super::{help, saving};
use crate::replay::ReplayScreen;
use crate::shell::{Context, Job, Key, LiveGame, Message, Problem, Screen, Step, Update, key};

pub(crate) struct Play {
    game: LiveGame<Inertia>,
    map: Map,
    scene: Scene,
    frame: Frame,
    seating: Seating,
    /// Who had each seat when this screen opened, which is also who gets it back.
    first_seating: Seating,
    /// What the coach has seen: how many steps there were, and which seats people had.
    coached: Option<(usize, Vec<Seat>)>,
    stage: Stage,
    countdown: Option<Duration>,
    slides: Vec<Slide>,
    /// The latest news of somebody being out.
    notice: Option<String>,
    camera: Camera,
    controls: Controls,
    coach: Coach,
    scorecard: Scorecard,
    /// The random map that is being drawn to follow this one.
    drawing: Option<Job<Result<Map, BadInput>>>,
    is_restart_asked: bool,
}

impl Play {
    pub(crate) fn start(
        map: Map,
        seating: Seating,
        warnings: Option<bool>,
        context: &Context,
    ) -> Result<Play, Problem> {
        Ok(Play::of(context.inertia.open(map, seating)?, warnings, context))
    }

    pub(crate) fn resume(stored: &StoredGame, context: &Context) -> Update {
        Ok(Step::open(Play::of(context.inertia.resume(stored)?, None, context)))
    }

    fn of(game: LiveGame<Inertia>, warnings: Option<bool>, context: &Context) -> Play {
        let (map, frame, seating) = game.session().look(|state| {
            let referee = state.live.referee();
            (referee.replay().setup.clone(), referee.frame(Audience::Spectator), state.seating.clone())
        });
        let (controls, marked) = Controls::of(&seating, map.directions());
        Play {
            scene: Inertia::scene(&map),
            first_seating: seating.rematch(seating.seed),
            coached: None,
            stage: Stage::Playing,
            countdown: None,
            slides: Vec::new(),
            notice: None,
            camera: Camera::on(marked),
            is_restart_asked: false,
            coach: Coach::new(warnings, context),
            scorecard: Scorecard::new(&map, context),
            drawing: None,
            game,
            map,
            frame,
            seating,
            controls,
        }
    }

    fn is_over(&self) -> bool {
        self.frame.winners.is_some()
    }

    fn has_robot(&self, seat: Seat) -> bool {
        self.seating.places[seat.0].robot.is_some()
    }

    fn board(&self) -> Board<'_> {
        Board { scene: &self.scene, frame: &self.frame, slides: &self.slides, camera: self.camera }
    }

    fn catch_up(&mut self, context: &mut Context) -> Result<(), Problem> {
        let (position, frames) = self.game.catch_up(|state, frames| {
            (self.seating, self.stage, self.countdown) = (state.seating.clone(), state.stage(), state.live.countdown());
            if self.coached.as_ref().is_none_or(|(steps, _)| *steps != state.live.steps()) {
                self.frame = state.live.referee().frame(Audience::Spectator);
            }
            ((state.live.steps(), state.seats_in_play()), frames)
        });
        if let Some(trouble) = self.game.new_trouble() {
            context.warn(trouble);
        }
        for frame in frames {
            if let Some(slide) = frame.last_move.as_ref().and_then(Slide::of) {
                self.slides.retain(|earlier| earlier.moved.seat != slide.moved.seat);
                self.slides.push(slide);
            }
            self.notice = frame.notice.or(self.notice.take());
        }
        if self.coached.replace(position.clone()) != Some(position) {
            self.coach.check(self.game.session(), self.camera.seat, context);
            if self.scene.is_solo && self.is_over() {
                self.coach.ask(self.game.session().review(Seat(0), false)?, context);
            }
        }
        self.scorecard.update(&self.frame, &self.seating, context);
        self.coach.listen(self.game.session())
    }

    fn act(&mut self, seat: Seat, action: Action) -> Result<(), Problem> {
        if seat == self.camera.seat {
            self.camera.elsewhere = None;
        }
        // A key that is held down must not cover the board with news of what its player's panel already says.
        if self.frame.players[seat.0].status != Status::Playing || self.has_robot(seat) {
            return Ok(());
        }
        match self.game.session().act(seat, action) {
            // A robot may have ended the game since the latest look.
            Err(why) if !self.game.session().look(|state| state.live.is_over()) => Err(why.into()),
            _ => Ok(()),
        }
    }

    fn switch_robot(&mut self, seat: Seat) -> Result<(), Problem> {
        if !self.has_robot(seat) {
            let robot = self.first_seating.places[seat.0].robot.as_deref().unwrap_or(DEFAULT_ROBOT);
            return Ok(self.game.session().hand_over(seat, robot)?);
        }
        self.game.session().take_back(seat);
        let marked = self.camera.seat;
        if self.has_robot(marked) || self.frame.players[marked.0].status == Status::Out {
            self.camera = Camera::on(seat);
        }
        Ok(())
    }

    /// The same players in a new game, on this map or another.
    fn again(&self, map: Option<Map>, context: &mut Context) -> Update {
        let seed = context.next_seed();
        let game = context.inertia.again(&self.game, map, seed)?;
        Ok(Step::replace(Play::of(game, Some(self.coach.warns), context)))
    }

    /// Goes on to the pack's next puzzle, or else starts to draw a map like this one.
    fn go_on(&mut self, context: &mut Context) -> Update {
        if let Some(next) = Bundled::of(&self.map).and_then(Bundled::next) {
            return self.again(Some(next.map()), context);
        }
        let (map, seed) = (self.map.clone(), context.next_seed());
        self.drawing = Some(Job::start(context, move |_| map.another(seed)));
        Ok(Step::Stay)
    }

    fn update_ending(&mut self, message: Message, context: &mut Context) -> Update {
        let replay = match message.letter() {
            Some('r') => return self.again(None, context),
            Some('n') => return self.go_on(context),
            Some('v') => self.game.session().replay(),
            Some('h') if self.coach.has_best_route() => self.coach.best_route(self.map.clone())?,
            Some('h') if self.coach.withholds_route() => {
                self.coach.ask(self.game.session().review(Seat(0), true)?, context);
                return Ok(Step::Stay);
            }
            Some('q') => return Ok(Step::Stay),
            _ => return Ok(Step::Unused),
        };
        Ok(ReplayScreen::open(context, InertiaReplay::replay_screen, move || Ok(replay.to_json())))
    }

    fn update_game(&mut self, message: Message, context: &mut Context) -> Update {
        let is_solo = self.scene.is_solo;
        let is_restart_asked = matches!(message, Message::Key(_)) && std::mem::take(&mut self.is_restart_asked);
        match message.letter() {
            _ if let Some((seat, way)) = self.controls.slide(message, self.camera.seat) => {
                self.act(seat, Action::Slide(way))?
            }
            _ if let Message::Click(at) = message => {
                let way = self.board().way_to(at, picture::parts(&self.board(), context.area)[0]);
                if let Some(way) = way {
                    self.act(self.camera.seat, Action::Slide(way))?;
                }
            }
            letter if is_solo && (letter == Some('u') || message == Message::Control('z')) => {
                self.act(Seat(0), Action::Undo)?
            }
            Some('h' | '!') if is_solo => self.coach.ask(self.game.session().hint(Seat(0))?, context),
            Some('t') if is_solo => {
                self.coach.switch_warnings(context);
                self.coach.check(self.game.session(), Seat(0), context);
            }
            Some('p') if !is_solo => self.game.set_watched(self.stage == Stage::Paused),
            Some('b') => self.switch_robot(self.camera.seat)?,
            Some(digit @ '1'..='9') => {
                let seat = Seat(digit as usize - '1' as usize);
                if !is_solo && seat.0 < self.map.players() {
                    self.switch_robot(seat)?;
                }
            }
            Some('r') if is_restart_asked || matches!(self.coached, Some((0, _))) => return self.again(None, context),
            Some('r') => self.is_restart_asked = true,
            // Q is next to W and A, so here it does not leave.
            Some('q') => {}
            _ => return Ok(Step::Unused),
        }
        self.catch_up(context)?;
        Ok(Step::Stay)
    }

    /// What goes under the caption.
    fn news(&self) -> Option<Line<'static>> {
        match &self.notice {
            _ if self.drawing.is_some() => Some(picture::banner("Drawing a map…")),
            _ if self.is_over() && self.scene.is_solo => self.scorecard.share_line(),
            _ if self.is_over() => self.frame.notice.as_deref().map(picture::banner),
            _ if self.is_restart_asked => Some(picture::banner("Press R again to start over.")),
            _ if self.stage == Stage::Paused => Some(picture::banner("Paused. Press P, or slide, to go on.")),
            Some(notice) if self.countdown.is_none() => Some(picture::banner(notice)),
            _ => {
                let get_ready = |left: Duration| picture::banner(&format!("Get ready: {}", left.as_secs() + 1));
                self.coach.line().or(self.countdown.map(get_ready))
            }
        }
    }
}

impl Screen for Play {
    fn update(&mut self, message: Message, context: &mut Context) -> Update {
        match message {
            Message::Refresh if let Some(drawn) = Job::collect(&mut self.drawing) => {
                return self.again(Some(drawn?), context);
            }
            Message::Refresh => self.catch_up(context)?,
            Message::Control('s') => return saving::ask_where(self.map.name(), self.map.to_string()),
            Message::Tick(time) => {
                self.countdown = self.game.session().look(|state| state.live.countdown());
                self.slides.retain_mut(|slide| {
                    slide.elapsed += time;
                    !slide.is_over()
                });
            }
            _ if let Some(camera) = self.board().steered(message, picture::parts(&self.board(), context.area)[0]) => {
                self.camera = camera
            }
            _ if self.is_over() => return self.update_ending(message, context),
            _ => return self.update_game(message, context),
        }
        Ok(Step::Stay)
    }

    fn view(&self, area: Rect, buffer: &mut Buffer) {
        let steering = |seat: Seat| match &self.seating.places[seat.0].robot {
            Some(robot) => format!("robot: {robot}"),
            None => self.controls.name(seat, self.camera.seat),
        };
        let par = self.scorecard.briefing.as_ref().and_then(|briefing| briefing.par);
        Picture {
            board: self.board(),
            names: &self.seating.names(),
            steering: Some(&steering),
            par,
            news: self.news(),
        }
        .draw(area, buffer);
        if self.scene.is_solo && self.is_over() && self.slides.is_empty() {
            self.scorecard.draw(&self.frame, &self.coach, picture::parts(&self.board(), area)[1], buffer);
        }
    }

    fn title(&self) -> String {
        let is_assisted = self.seating.places.iter().any(|place| place.person.is_some() && place.assisted);
        let level = self.scorecard.briefing.as_ref().and_then(|briefing| briefing.level);
        let level = level.map(|level| format!(", {level}")).unwrap_or_default();
        format!("{}: {}{level}{}", Inertia::TITLE, self.scene.title, if is_assisted { " (assisted)" } else { "" })
    }

    fn keys(&self) -> Vec<Key> {
        if self.is_over() {
            let briefing = self.scorecard.briefing.as_ref();
            let has_next = briefing.is_some_and(|briefing| briefing.next.is_some());
            let next = key("N", if has_next { "next puzzle" } else { "a random map like this" });
            let save = briefing.filter(|briefing| briefing.is_custom).map(|_| key("Ctrl-S", "save the map"));
            let best = self.coach.has_best_route().then_some(key("H", "watch the best route"));
            let best = best.or(self.coach.withholds_route().then_some(key("H", "show the best route")));
            return [next, key("R", "play again"), key("V", "watch this game")]
                .into_iter()
                .chain(best)
                .chain(save)
                .collect();
        }
        let mut keys = vec![key("←↑↓→", "slide")];
        keys.extend(self.controls.has_diagonals().then_some(key("QEZC", "diagonals")));
        let robot = key("B", if self.has_robot(self.camera.seat) { "take back" } else { "hand to robot" });
        if self.scene.is_solo {
            let warnings = key("T", if self.coach.warns { "turn warnings off" } else { "turn warnings on" });
            keys.extend([key("U", "undo"), key("H", "hint"), key("R", "restart"), robot, warnings]);
        } else {
            keys.extend([
                key("Tab", "next player"),
                robot,
                key("1-9", "switch a robot"),
                key("P", "pause"),
                key("R", "restart"),
            ]);
        }
        keys
    }

    fn help(&self) -> Vec<Line<'static>> {
        help::page()
    }

    fn set_visible(&mut self, is_visible: bool) {
        self.game.set_watched(is_visible);
    }

    fn is_animated(&self) -> bool {
        !self.slides.is_empty() || self.countdown.is_some()
    }
}
