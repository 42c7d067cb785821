//! Placing the fleet, and the battle.

use std::collections::VecDeque;
use std::rc::Rc;

use ratatui::crossterm::event::KeyCode;
use ratatui::prelude::*;
use wardroom_core::{Audience, Game, Seat};
use wardroom_session::{Sealed, Seating, SessionState};
use wardroom_store::StoredGame;
use wardroom_subs::{
    Action, Cell, Command, Direction, Frame, Hint, Phase, Placement, Preview, Prompt, Reply, Scene, Setup, Subs, View,
    preview,
};

use super::chart::Overlay;
use super::ending::Ending;
use super::waters::{Lens, Waters};
use super::{YOU, guide};
use crate::dialogs::{Confirm, Page};
use crate::shell::{Context, Job, Key, LiveGame, Message, Problem, Screen, Step, Update, key};
use crate::theme;
use crate::widgets::{Input, fit};

/// The room for what is typed.
const INPUT_WIDTH: u16 = 24;

enum Order {
    Typed(String),
    Picked(Cell),
}

/// The game at the latest look.
struct Situation {
    frame: Frame,
    seating: Seating,
    view: View,
}

impl Situation {
    fn of(state: &SessionState<'_, Subs>) -> Situation {
        let referee = state.live.referee();
        Situation { frame: referee.frame(Audience::Seat(YOU)), seating: state.seating.clone(), view: referee.view(YOU) }
    }
}

pub(crate) struct Battle {
    /// Shared with the ending that takes this screen's place.
    game: Rc<LiveGame<Subs>>,
    scene: Scene,
    names: Vec<String>,
    now: Situation,
    prompt: Prompt,
    input: Input,
    /// Orders that were given while the enemy was still aiming.
    orders: VecDeque<Order>,
    /// Why the latest order was refused.
    refusal: Option<String>,
    cursor: Cell,
    /// The cursor hides while cells are typed, so that a stray Enter fires nothing.
    is_pointing: bool,
    direction: Direction,
    lens: Lens,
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
        let (scene, now) =
            game.session().look(|state| (Subs::scene(&state.live.referee().replay().setup), Situation::of(state)));
        let lens = Lens::on(zone_to_pick_in(&now.frame));
        Battle {
            names: now.seating.names(),
            prompt: Prompt::default(),
            input: Input::default(),
            orders: VecDeque::new(),
            refusal: None,
            cursor: lens.focus,
            is_pointing: false,
            direction: Direction::default(),
            hinting: None,
            hint: None,
            game: Rc::new(game),
            scene,
            now,
            lens,
        }
    }

    fn waters(&self) -> Waters<'_> {
        Waters { scene: &self.scene, frame: &self.now.frame, names: &self.names, lens: self.lens }
    }

    /// Looks at the game, and carries out the waiting orders for as long as it is the player's turn.
    fn proceed(&mut self, context: &mut Context) -> Update {
        loop {
            let zone = zone_to_pick_in(&self.now.frame);
            self.now = self.game.catch_up(|state, _| Situation::of(state));
            self.game.new_trouble().into_iter().for_each(|trouble| context.warn(trouble));
            if self.now.frame.phase == Phase::Over {
                return Ok(Step::replace(Ending::new(self.game.clone(), |game| Step::replace(Battle::of(game)))));
            }
            if zone != zone_to_pick_in(&self.now.frame) {
                // The Enter that placed the last ship must not, pressed twice, fire the first shot.
                (self.lens.seat, self.is_pointing) = (zone.rival(), false);
            }
            let Some(order) = self.orders.pop_front_if(|_| self.now.frame.to_act.contains(&YOU)) else { break };
            let reply = match order {
                Order::Typed(line) => self.prompt.read(&self.now.view, &line),
                Order::Picked(cell) => self.prompt.pick(&self.now.view, cell, self.direction),
            };
            if let Some(step) = self.follow(reply, context)? {
                return Ok(step);
            }
        }
        if let Some(found) = Job::collect(&mut self.hinting) {
            self.hint = self.game.session().reveal(found)?.detail().cloned();
            self.hint.as_ref().and_then(|hint| hint.best).into_iter().for_each(|best| self.point_at(best));
            self.now = self.game.session().look(Situation::of);
        }
        Ok(Step::Stay)
    }

    /// Returns a step if the reply leads off this screen.
    fn follow(&mut self, reply: Reply, context: &Context) -> Result<Option<Step>, Problem> {
        self.refusal = None;
        match reply {
            Reply::Act(Action::Resign) => {
                let game = self.game.clone();
                let resign = move |_: &mut Context| Ok(game.session().act(YOU, Action::Resign).map(|()| Step::Stay)?);
                return Ok(Some(Step::open(Confirm::new("Resign? The game counts as lost.", resign))));
            }
            Reply::Act(action) => {
                if let Action::Fire(cell) | Action::Place(Placement { cell, .. }) = action
                    && !self.is_pointing
                {
                    (self.cursor, self.lens) = (cell, Lens { seat: zone_to_pick_in(&self.now.frame), focus: cell });
                }
                self.play(vec![action])?;
            }
            Reply::Refused(why) => self.refusal = Some(why),
            Reply::Command(Command::Help) => return Ok(Some(Step::open(Page::new("How to play", self.help())))),
            Reply::Command(Command::Quit) => return Ok(Some(Step::Quit)),
            Reply::Command(Command::Board) => self.lens = self.lens.turned_to(self.lens.seat.rival(), &self.now.frame),
            Reply::Command(Command::Hint) => {
                let search = self.game.session().hint(YOU)?;
                self.hinting = Some(Job::start(context, |job| search(&job.stop)));
            }
            other => self.play(other.actions())?,
        }
        Ok(None)
    }

    fn play(&mut self, actions: Vec<Action>) -> Result<(), Problem> {
        actions.into_iter().try_for_each(|action| self.game.session().act(YOU, action))?;
        // A hint holds until the shots are answered, which in a salvo is after the last.
        if self.game.session().look(|state| state.live.referee().view(YOU).enemy.shots != self.now.view.enemy.shots) {
            (self.hinting, self.hint) = (None, None);
        }
        Ok(())
    }

    fn point_at(&mut self, cell: Cell) {
        self.hover_over(cell);
        self.lens = Lens { seat: zone_to_pick_in(&self.now.frame), focus: cell };
    }

    /// Moves the cursor without scrolling, which would move the grid under the mouse.
    fn hover_over(&mut self, cell: Cell) {
        self.refusal.take_if(|_| cell != self.cursor);
        (self.cursor, self.is_pointing) = (cell, true);
    }

    /// Turns a message into an order, or acts on it at once. Returns false if it means nothing here.
    fn listen(&mut self, message: Message, area: Rect) -> bool {
        let (zone, grids) = (zone_to_pick_in(&self.now.frame), self.waters().grids(above_prompt(area)));
        let grid = grids.iter().find(|(seat, _)| *seat == zone).map(|(_, grid)| grid);
        let is_blank = self.input.text().is_empty();
        let mut order = |words: &str| self.orders.push_back(Order::Typed(words.to_owned()));
        match message {
            Message::Key(KeyCode::Char('?')) if is_blank => return false,
            Message::Key(KeyCode::Char('*')) if is_blank => order("random"),
            Message::Key(KeyCode::Char('!')) if is_blank => order("hint"),
            Message::Control('z') => order("undo"),
            Message::Key(KeyCode::Enter) if is_blank && self.is_pointing && grid.is_some() => {
                self.orders.push_back(Order::Picked(self.cursor))
            }
            Message::Key(KeyCode::Enter) => order(std::mem::take(&mut self.input).text()),
            Message::Key(KeyCode::Esc) if !is_blank || self.prompt.is_halfway() => {
                (self.input, self.prompt) = Default::default()
            }
            Message::Key(KeyCode::Char(' ')) | Message::RightClick if is_blank => {
                self.direction = self.direction.turned()
            }
            Message::Hover(at) | Message::Click(at) if let Some(cell) = grid.and_then(|grid| grid.cell_at(at)) => {
                if message == Message::Click(at) {
                    self.input = Input::default();
                    self.orders.push_back(Order::Picked(cell));
                }
                self.hover_over(cell);
            }
            _ if let Some((right, down)) = message.arrow().filter(|_| grid.is_some()) => {
                let moved = self
                    .cursor
                    .moved(right, down)
                    .filter(|&cell| self.is_pointing && self.now.view.rules.contains(cell));
                self.input = Input::default();
                self.point_at(moved.unwrap_or(self.cursor));
            }
            _ if self.input.update(message) => self.is_pointing = false,
            _ => {
                self.lens = self.lens.steered(message, &grids[0].1, &self.now.frame);
                return message == Message::Refresh;
            }
        }
        true
    }

    fn preview(&self) -> Option<Preview> {
        let placement = Placement { cell: self.cursor, direction: self.direction };
        (self.is_pointing && self.now.frame.next_ship.is_some()).then(|| preview(&self.now.view, placement))
    }

    /// The question with what has been typed, and whatever there is to say about it.
    fn prompt_lines(&self, width: u16) -> [Line<'static>; 2] {
        let mut question = Line::from(format!("{} > ", self.prompt.question(&self.now.view)).fg(theme::BRASS).bold());
        let [typed, caret] = self.input.spans(INPUT_WIDTH);
        let picked = if self.is_pointing && typed.content.is_empty() {
            format!(" Enter for {}", self.cursor)
        } else {
            String::new()
        };
        let rest = usize::from(INPUT_WIDTH).saturating_sub(typed.width());
        question.extend([typed, caret, format!("{picked:rest$}").fg(theme::DIM)]);
        let remark = match (&self.refusal, &self.hint) {
            (Some(refusal), _) => fit(refusal, width).fg(theme::BAD).bold(),
            (None, Some(hint)) => fit(&hint.text, width).fg(theme::CYAN),
            (None, None) => {
                fit(&self.preview().and_then(|preview| preview.refusal).unwrap_or_default(), width).fg(theme::DIM)
            }
        };
        [question, remark.into()]
    }
}

fn zone_to_pick_in(frame: &Frame) -> Seat {
    if frame.next_ship.is_some() { YOU } else { YOU.rival() }
}

fn above_prompt(area: Rect) -> Rect {
    Rect { height: area.height - 2, ..area }
}

impl Screen for Battle {
    fn update(&mut self, message: Message, context: &mut Context) -> Update {
        if self.listen(message, context.area) { self.proceed(context) } else { Ok(Step::Unused) }
    }

    fn view(&self, area: Rect, buffer: &mut Buffer) {
        let preview = self.preview();
        let overlay = Overlay {
            cursor: self.is_pointing.then_some(self.cursor),
            preview: preview.as_ref(),
            hint: self.hint.as_ref(),
        };
        let y = self.waters().draw(Some((zone_to_pick_in(&self.now.frame), overlay)), above_prompt(area), buffer);
        Text::from_iter(self.prompt_lines(area.width)).centered().render(Rect { y, height: 2, ..area }, buffer);
    }

    fn title(&self) -> String {
        let assisted = if self.now.seating.places[YOU.0].assisted { " (assisted)" } else { "" };
        format!("{}: {} {}{assisted}", Subs::TITLE, self.scene.rules, self.scene.size)
    }

    fn keys(&self) -> Vec<Key> {
        let frame = &self.now.frame;
        let mut keys = vec![key("Type", "a cell"), key("←↑↓→", "or pick one")];
        match frame.next_ship {
            Some(ship) => {
                keys.extend([key("Enter", "place"), key("*", "place at random")]);
                keys.extend((ship.length > 1).then_some(key("Space", "turn")));
            }
            None => keys.extend([key("Enter", "fire"), key("!", "hint")]),
        }
        keys.extend(frame.may_take_back.then_some(key("Ctrl-Z", "undo")));
        keys.extend(self.waters().may_need_turning().then_some(key("Tab", "other zone")));
        keys
    }

    fn help(&self) -> Vec<Line<'static>> {
        guide::page(self.scene.rules)
    }
}
