//! The real terminal: taking it over, the loop of events, and giving it back whatever happens.

use std::io::{self, BufWriter, IsTerminal, stdout};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};
use std::{mem, panic, thread};

use ratatui::crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::crossterm::style::Colored;
use ratatui::crossterm::{cursor, execute, terminal};
use ratatui::prelude::*;

use crate::app::App;
use crate::shell::events::Event;
use crate::shell::{Events, Message};

/// The time between two pictures of an animation.
const FRAME: Duration = Duration::from_millis(33);
/// How often an idle program checks that its terminal is still there.
const IDLE_CHECK: Duration = Duration::from_secs(1);
/// The most events between two pictures, so that a flood of them cannot freeze the screen.
const BATCH: usize = 256;

/// Whether there is a terminal to show screens on.
pub fn is_available() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Shows the app until it is done, or until the terminal or a signal ends it.
pub(crate) fn run(app: &mut App, events: &Events) -> io::Result<()> {
    let _raw_mode = RawMode::enter(&events.sender)?;
    // Its `drop` panics if the terminal has hung up, and does nothing that `RawMode` does not.
    let mut terminal = mem::ManuallyDrop::new(Terminal::new(CrosstermBackend::new(BufWriter::new(stdout())))?);
    let is_monochrome = Colored::ansi_color_disabled();
    let mut show = || {
        while !app.is_done() {
            terminal.draw(|frame| {
                app.resize(frame.area().as_size());
                app.view(frame.buffer_mut());
                // Left to itself, crossterm writes each colour as a reset, which ends bold and reverse too.
                if is_monochrome {
                    frame.buffer_mut().content.iter_mut().for_each(|cell| (cell.fg, cell.bg) = Default::default());
                }
            })?;
            advance(app, &events.receiver)?;
        }
        Ok(())
    };
    show().or_else(|error| if is_available() { Err(error) } else { Ok(()) })
}

/// Sleeps until there is something new to draw.
fn advance(app: &mut App, events: &Receiver<Event>) -> io::Result<()> {
    let (began, is_animated) = (Instant::now(), app.is_animated());
    let first = loop {
        match events.recv_timeout(if is_animated { FRAME } else { IDLE_CHECK }) {
            Ok(event) => break Some(event),
            Err(_) if is_animated => break None,
            // A hang-up does not always bring a signal, and crossterm then reads for ever.
            Err(_) if !is_available() => return Err(io::ErrorKind::BrokenPipe.into()),
            Err(_) => {}
        }
    };
    if is_animated {
        app.update(Message::Tick(began.elapsed()));
    }
    for event in first.into_iter().chain(events.try_iter().take(BATCH)) {
        match event {
            Event::Message(message) => app.update(message),
            Event::Resized => {}
            Event::Failed(error) => return Err(error),
        }
    }
    Ok(())
}

/// The terminal in raw mode, until this is dropped or any thread panics.
#[derive(Clone)]
struct RawMode {
    has_ended: Arc<AtomicBool>,
}

impl RawMode {
    fn enter(events: &Sender<Event>) -> io::Result<RawMode> {
        let raw_mode = RawMode { has_ended: Arc::default() };
        #[cfg(unix)]
        raw_mode.quit_on_signals(events.clone())?;
        let (on_panic, report, sender) = (raw_mode.clone(), panic::take_hook(), events.clone());
        panic::set_hook(Box::new(move |info| {
            on_panic.end();
            report(info);
            drop(sender.send(Event::Failed(io::Error::other("a part of Wardroom broke down"))));
        }));
        terminal::enable_raw_mode()?;
        execute!(stdout(), terminal::EnterAlternateScreen, event::EnableMouseCapture)?;
        // This starts listening for resizes, which must be so before the size is first read.
        event::poll(Duration::ZERO)?;
        let (has_ended, sender) = (raw_mode.has_ended.clone(), events.clone());
        thread::Builder::new().name("keyboard".into()).spawn(move || {
            if let Err(error) = listen(&has_ended, &sender) {
                drop(sender.send(Event::Failed(error)));
            }
        })?;
        Ok(raw_mode)
    }

    /// A signal acts as Ctrl-C does while the screen is up, and as usual afterwards.
    #[cfg(unix)]
    fn quit_on_signals(&self, events: Sender<Event>) -> io::Result<()> {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
        let ending = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];
        for signal in ending {
            signal_hook::flag::register_conditional_default(signal, self.has_ended.clone())?;
        }
        let mut signals = signal_hook::iterator::Signals::new(ending)?;
        let quit = move || drop(signals.forever().next().map(|_| events.send(Event::Message(Message::Control('c')))));
        thread::Builder::new().name("signals".into()).spawn(quit).map(drop)
    }

    fn end(&self) {
        if !self.has_ended.swap(true, Ordering::SeqCst) {
            // If these fail there is no terminal left to restore.
            drop(execute!(stdout(), event::DisableMouseCapture, terminal::LeaveAlternateScreen, cursor::Show));
            drop(terminal::disable_raw_mode());
        }
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        self.end();
    }
}

fn listen(has_ended: &AtomicBool, events: &Sender<Event>) -> io::Result<()> {
    while !has_ended.load(Ordering::SeqCst) {
        if event::poll(IDLE_CHECK)? {
            let event = match event::read()? {
                event::Event::Key(key) if !key.is_release() => Some(Event::Message(of_key(key))),
                event::Event::Mouse(mouse) => of_mouse(mouse).map(Event::Message),
                event::Event::Resize(..) => Some(Event::Resized),
                _ => None,
            };
            drop(event.map(|event| events.send(event)));
        }
    }
    Ok(())
}

fn of_key(KeyEvent { code, modifiers, .. }: KeyEvent) -> Message {
    let plain = Message::Key(code);
    match (code, modifiers, plain.arrow()) {
        // What some terminals send for Enter and Backspace.
        (KeyCode::Char('j'), KeyModifiers::CONTROL, _) => Message::Key(KeyCode::Enter),
        (KeyCode::Char('h'), KeyModifiers::CONTROL, _) => Message::Key(KeyCode::Backspace),
        (KeyCode::Char(letter), KeyModifiers::CONTROL, _) => Message::Control(letter),
        (_, KeyModifiers::SHIFT, Some((right, down))) => Message::Shifted(right, down),
        _ => plain,
    }
}

fn of_mouse(MouseEvent { kind, column, row, .. }: MouseEvent) -> Option<Message> {
    match kind {
        MouseEventKind::Down(MouseButton::Left) => Some(Message::Click(Position::new(column, row))),
        MouseEventKind::Down(MouseButton::Right) => Some(Message::RightClick),
        MouseEventKind::Moved => Some(Message::Hover(Position::new(column, row))),
        MouseEventKind::ScrollUp => Some(Message::Wheel(-1)),
        MouseEventKind::ScrollDown => Some(Message::Wheel(1)),
        _ => None,
    }
}
