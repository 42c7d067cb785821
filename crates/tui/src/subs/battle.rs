//! A game in progress: placing, firing, and handing the keyboard over between two people.

use std::rc::Rc;

use ratatui::crossterm::event::KeyCode;
use ratatui::prelude::*;
use wardroom_core::{Audience, Game, Seat};
use wardroom_session::{LOCAL, Sealed, Seating, SessionState};
use wardroom_store::StoredGame;
use wardroom_subs::{Action, Cell, Command, Direction, Frame, Hint, Phase, Prompt, Reply, Scene, Setup, Subs, View};

use super::chart::Overlay;
use super::console::{Console, Heard, Order};
use super::ending::Ending;
use super::guide;
use super::placing::Placing;
use super::zones::{Camera, Zones};
use crate::dialogs::{Confirm, Page};
use crate::shell::{Context, Job, Key, LiveGame, Message, Problem, Screen, Step, Update, key};
use crate::theme;
use crate::widgets::fit;

/// The game at the latest look.
struct Situation {
    /// The seat whose person is to have the keyboard.
    you: Seat,
    /// Whether that person has yet to take it. The frame then shows no fleet.
    is_handing_over: bool,
    frame: Frame,
    seating: Seating,
    view: View,
}

impl Situation {
    /// `holder` is the seat whose person last took the keyboard.
    fn of(state: &SessionState<'_, Subs>, holder: Option<Seat>) -> Situation {
        let (referee, you) = (state.live.referee(), state.seat_of(LOCAL).unwrap_or(Seat(0)));
        let is_handing_over = state.shares_screen(LOCAL) && holder != Some(you);
        let frame = referee.frame(if is_handing_over { Audience::Spectator } else { Audience::Seat(you) });
        Situation { you, is_handing_over, frame, seating: state.seating.clone(), view: referee.view(you) }
    }

    /// The zone to pick in; at a hand-over, the one that has just been fired at.
    fn zone(&self) -> Seat {
        if self.is_handing_over || !self.view.to_place.is_empty() { self.you } else { self.you.rival() }
    }
}

pub(crate) struct Battle {
    /// Shared with the ending that takes this screen's place.
    game: Rc<LiveGame<Subs>>,
    scene: Scene,
    names: Vec<String>,
    now: Situation,
    holder: Option<Seat>,
    placing: Option<Placing>,
    prompt: Prompt,
    console: Console,
    camera: Camera,
    hinting: Option<Job<Sealed>>,
    hint: Option<Hint>,
}

impl Battle {
    pub(super) fn start(setup: Setup, seating: Seating, context: &Context) -> Result<Battle, Problem> {
        Ok(Battle::of(context.subs.open(setup, seating)?))
    }

    pub(crate) fn resume(stored: &StoredGame, context: &Context) -> Update {
        Ok(Step::open(Battle::of(context.subs.resume(stored)?)))
    }

    fn of(game: LiveGame<Subs>) -> Battle {
        let now = game.session().look(|state| Situation::of(state, None));
        let camera = Camera::on(now.zone());
        Battle {
            scene: Subs::scene(&now.view.rules.into()),
            names: now.seating.names(),
            holder: None,
            placing: None,
            prompt: Prompt::default(),
            console: Console::new(camera.focus),
            hinting: None,
            hint: None,
            game: Rc::new(game),
            now,
            camera,
        }
    }

    fn zones(&self) -> Zones<'_> {
        Zones { scene: &self.scene, frame: &self.now.frame, names: &self.names, camera: self.camera }
    }

    fn look(&mut self) {
        let before = (self.now.you, self.now.zone());
        self.now = self.game.catch_up(|state, _| Situation::of(state, self.holder));
        if before != (self.now.you, self.now.zone()) {
            // The Enter that confirmed the fleet must not, pressed twice, fire the first shot.
            self.camera.seat = self.now.zone();
            self.console.rest_at(self.camera.focus);
        }
        if self.now.is_handing_over {
            // Nothing of one person's is left for the other.
            (self.holder, self.console) = (None, Console::new(self.camera.focus));
            (self.hinting, self.hint) = (None, None);
            self.camera = self.camera.turned_to(self.camera.seat, &self.now.frame);
        }
        if self.now.frame.next_ship.is_none() {
            self.placing = None;
        } else {
            let placing = self.placing.get_or_insert_with(|| Placing::new(&self.now.view));
            placing.draw_into(&mut self.now.frame, self.now.you);
        }
    }

    /// Looks at the game, and carries out the waiting orders for as long as it is the player's turn.
    fn proceed(&mut self, context: &mut Context) -> Update {
        if let Some(found) = Job::collect(&mut self.hinting) {
            self.hint = self.game.session().reveal(found)?.detail().cloned();
            if let Some(best) = self.hint.as_ref().and_then(|hint| hint.best) {
                self.console.point_at(best);
                self.scroll_to(best);
            }
        }
        loop {
            self.look();
            if let Some(trouble) = self.game.new_trouble() {
                context.warn(trouble);
            }
            if self.now.frame.phase == Phase::Over {
                return Ok(Step::replace(Ending::new(self.game.clone(), |game| Step::replace(Battle::of(game)))));
            }
            let is_awaited = self.now.frame.to_act.contains(&self.now.you);
            let Some(order) = self.console.orders.pop_front_if(|_| is_awaited) else { return Ok(Step::Stay) };
            let reply = self.obey(order, context);
            if let Some(step) = self.follow(reply, context)? {
                return Ok(step);
            }
        }
    }

    fn obey(&mut self, order: Order, context: &mut Context) -> Reply {
        let Some(placing) = &mut self.placing else {
            return match order {
                Order::Typed(line) => self.prompt.read(&self.now.view, &line),
                Order::Entered(cell) | Order::Clicked(cell) => {
                    self.prompt.pick(&self.now.view, cell, Direction::Across)
                }
                Order::Turn(_) => Reply::Ask,
                Order::Cancel => {
                    self.prompt = Prompt::default();
                    Reply::Ask
                }
            };
        };
        let before = placing.shown.zone.ships.clone();
        let reply = placing.obey(order, &mut context.next_seed().rng());
        if let Some(cell) = placing.shown.zone.ships.iter().find(|ship| !before.contains(ship)).map(|it| it.cells[0]) {
            self.follow_typing(cell);
        }
        reply
    }

    /// Returns a step if the reply leads off this screen.
    fn follow(&mut self, reply: Reply, context: &Context) -> Result<Option<Step>, Problem> {
        self.console.refusal = None;
        match reply {
            Reply::Act(Action::Resign) => {
                let (game, you) = (self.game.clone(), self.now.you);
                let resign = move |_: &mut Context| Ok(game.session().act(you, Action::Resign).map(|()| Step::Stay)?);
                return Ok(Some(Step::open(Confirm::new("Resign? The game counts as lost.", resign))));
            }
            Reply::Refused(why) => self.console.refusal = Some(why),
            Reply::Command(Command::Help) => return Ok(Some(Step::open(Page::new("How to play", self.help())))),
            Reply::Command(Command::Quit) => return Ok(Some(Step::Quit)),
            Reply::Command(Command::Board) => {
                self.camera = self.camera.turned_to(self.camera.seat.rival(), &self.now.frame)
            }
            Reply::Command(Command::Hint) => {
                let search = self.game.session().hint(self.now.you)?;
                self.hinting = Some(Job::start(context, |job| search(&job.stop)));
            }
            other => other.actions().into_iter().try_for_each(|action| self.play(action))?,
        }
        Ok(None)
    }

    fn play(&mut self, action: Action) -> Result<(), Problem> {
        if let Action::Fire(cell) = action {
            self.follow_typing(cell);
        }
        self.game.session().act(self.now.you, action)?;
        // A hint holds until the shots are answered, which in a salvo is after the last.
        let shots = self.game.session().look(|state| state.live.referee().view(self.now.you).enemy.shots);
        if shots != self.now.view.enemy.shots {
            (self.hinting, self.hint) = (None, None);
        }
        Ok(())
    }

    fn scroll_to(&mut self, cell: Cell) {
        self.camera = Camera { seat: self.now.zone(), focus: cell };
    }

    /// Brings a cell that was typed into view.
    fn follow_typing(&mut self, cell: Cell) {
        if self.console.cursor().is_none() {
            self.console.rest_at(cell);
            self.scroll_to(cell);
        }
    }

    /// Turns a message into an order, or acts on it at once. Returns false if it means nothing here.
    fn listen(&mut self, message: Message, area: Rect) -> bool {
        let grids = self.zones().grids(above_prompt(area));
        let grid = grids.iter().find(|(seat, _)| *seat == self.now.zone()).map(|(_, grid)| grid);
        let is_halfway = self.placing.as_ref().map_or(self.prompt.is_halfway(), Placing::is_halfway);
        let heard = match message {
            // Neither Enter nor a click will do, since the one who has just fired may press it twice.
            Message::Key(KeyCode::Char(' ')) if self.now.is_handing_over => {
                self.holder = Some(self.now.you);
                Heard::Something
            }
            // What is typed ahead must not reach the keys that work everywhere.
            Message::Key(KeyCode::Char(typed)) if self.now.is_handing_over && typed != '?' => Heard::Something,
            _ if self.now.is_handing_over => Heard::Nothing,
            _ => self.console.listen(message, grid, self.now.view.rules, is_halfway),
        };
        match heard {
            Heard::Something => {}
            Heard::Arrow(cell) => self.scroll_to(cell),
            Heard::Nothing => {
                self.camera = self.camera.steered(message, &grids[0].1, &self.now.frame);
                return message == Message::Refresh;
            }
        }
        true
    }

    /// The question with what has been typed, and whatever there is to say about it.
    fn prompt_lines(&self, overlay: Overlay<'_>, width: u16) -> [Line<'static>; 2] {
        if self.now.is_handing_over {
            let name = fit(&self.names[self.now.you.0], 24);
            let words = format!("Hand the keyboard to {name}, and look away.");
            return [words.fg(theme::BRASS).bold().into(), format!("{name}: press Space to see your waters.").into()];
        }
        let question = match &self.placing {
            Some(placing) => self.console.line(&placing.shown.question, placing.offer(overlay.cursor)),
            None => {
                self.console.line(&self.prompt.question(&self.now.view), overlay.cursor.map(|it| format!("for {it}")))
            }
        };
        let objection = overlay.preview.and_then(|preview| preview.refusal.as_deref());
        let remark = match (&self.console.refusal, &self.hint) {
            (Some(refusal), _) => fit(refusal, width).fg(theme::BAD).bold(),
            (None, Some(hint)) => fit(&hint.text, width).fg(theme::CYAN),
            (None, None) => fit(objection.unwrap_or_default(), width).fg(theme::DIM),
        };
        [question, remark.into()]
    }
}

fn above_prompt(area: Rect) -> Rect {
    Rect { height: area.height - 2, ..area }
}

impl Screen for Battle {
    fn update(&mut self, message: Message, context: &mut Context) -> Update {
        if self.listen(message, context.area) { self.proceed(context) } else { Ok(Step::Unused) }
    }

    fn view(&self, area: Rect, buffer: &mut Buffer) {
        let cursor = self.console.cursor();
        let preview = self.placing.as_ref().zip(cursor).and_then(|(placing, cursor)| placing.preview(cursor));
        let overlay =
            Overlay { cursor, preview: preview.as_ref(), shades: self.hint.as_ref().map(|it| &it.shades[..]) };
        let active = (!self.now.is_handing_over).then_some((self.now.zone(), overlay));
        let y = self.zones().draw(active, above_prompt(area), buffer);
        Text::from_iter(self.prompt_lines(overlay, area.width))
            .centered()
            .render(Rect { y, height: 2, ..area }, buffer);
    }

    fn title(&self) -> String {
        let assisted = if self.now.seating.places[self.now.you.0].assisted { " (assisted)" } else { "" };
        format!("{}: {} {}{assisted}", Subs::TITLE, self.scene.rules, self.scene.size)
    }

    fn keys(&self) -> Vec<Key> {
        let mut keys = vec![key("Type", "a cell"), key("←↑↓→", "or pick one")];
        match &self.placing {
            _ if self.now.is_handing_over => keys = vec![key("Space", "take the keyboard")],
            Some(placing) => keys.extend(placing.keys(self.scene.fleet[0].length > 1)),
            None => {
                keys.extend([key("Enter", "fire"), key("!", "hint")]);
                keys.extend(self.now.frame.may_take_back.then_some(key("Ctrl-Z", "undo")));
            }
        }
        keys.extend(self.zones().may_need_turning().then_some(key("Tab", "other zone")));
        keys
    }

    fn help(&self) -> Vec<Line<'static>> {
        guide::page(self.scene.rules)
    }
}
