//! The board with the players' panels beside it and two lines of words below, for games and replays alike.

use ratatui::prelude::*;
use wardroom_core::Seat;
use wardroom_inertia::{Figures, Par, Status};

use super::board::Board;
use super::sprites;
use crate::shell::SMALLEST;
use crate::theme;
use crate::widgets::{centred, fit, footnote, gauge, panel, window, wrapped};

pub(super) const SIDE_WIDTH: u16 = 30;
const PANEL_HEIGHT: u16 = 4;

pub(super) struct Picture<'a> {
    pub(super) board: Board<'a>,
    pub(super) names: &'a [String],
    /// What steers each seat of a live game: keys or a robot.
    pub(super) steering: Option<&'a dyn Fn(Seat) -> String>,
    /// Goes beside a lone player's moves.
    pub(super) par: Option<Par>,
    /// Goes under the caption.
    pub(super) news: Option<Line<'a>>,
}

/// The board, the panels and the words, kept together in a terminal that is larger than they need.
pub(super) fn parts(board: &Board<'_>, area: Rect) -> [Rect; 3] {
    let beside = Rect { width: area.width - SIDE_WIDTH, height: area.height - 2, ..area };
    let needed = board.size_in(beside);
    let panels = board.frame.players.len() as u16 * PANEL_HEIGHT + 4;
    let area =
        centred(area, (needed.width + 6 + SIDE_WIDTH).max(SMALLEST.width), (needed.height + 2).max(panels).max(19) + 2);
    let [top, words] = Layout::vertical([Constraint::Fill(1), Constraint::Length(2)]).areas(area);
    let [board, side] = Layout::horizontal([Constraint::Fill(1), Constraint::Length(SIDE_WIDTH)]).areas(top);
    [board, side, words.inner(Margin::new(1, 0))]
}

/// News that somebody is out, or has won.
pub(super) fn banner(notice: &str) -> Line<'static> {
    format!(" {notice} ").fg(theme::BRASS).bold().reversed().into()
}

impl Picture<'_> {
    pub(super) fn draw(self, area: Rect, buffer: &mut Buffer) {
        let [board, side, words] = parts(&self.board, area);
        self.board.draw(board, buffer);
        self.draw_side(side, buffer);
        let frame = self.board.frame;
        let caption = frame.caption.strip_suffix(frame.notice.as_deref().unwrap_or("")).unwrap_or(&frame.caption);
        // The news comes first, and the caption has what room is left.
        let news = wrapped(self.news, words.width);
        let caption = match news.len() {
            0 => wrapped([caption.into()], words.width),
            1 => vec![fit(caption, words.width).into()],
            _ => Vec::new(),
        };
        let lines = [caption, news].concat();
        Text::from(lines).centered().render(words, buffer);
    }

    fn draw_side(&self, area: Rect, buffer: &mut Buffer) {
        let Board { scene, frame, camera, .. } = self.board;
        let players = frame.players.len();
        let height = PANEL_HEIGHT + u16::from(scene.is_solo);
        let shown = window(players, usize::from((area.height - 1) / height), camera.seat.0);
        let tall = 1 + shown.len() as u16 * height + 3;
        let mut rows = area.centered_vertically(Constraint::Length(tall)).rows();

        let left = frame.gems.len();
        let mut gems = Line::from(format!(" Gems left {left:<4} ").bold());
        gems.extend(gauge(left as f64 / f64::from(scene.gems), SIDE_WIDTH - 17, theme::CYAN));
        gems.render(rows.next().unwrap_or_default(), buffer);
        for seat in shown.clone().map(Seat) {
            let place = rows.by_ref().take(height.into()).reduce(Rect::union).unwrap_or_default();
            self.draw_panel(seat, place, buffer);
        }
        let more = (shown.len() < players)
            .then(|| Line::from(format!("{}-{} of {players}: Tab for more", shown.start + 1, shown.end)));
        let legend = sprites::TILES.chunks(3).map(sprites::legend);
        let below = rows.reduce(Rect::union).unwrap_or_default().inner(Margin::new(1, 0));
        Text::from_iter(more.into_iter().chain(legend)).render(below, buffer);
    }

    fn draw_panel(&self, seat: Seat, area: Rect, buffer: &mut Buffer) {
        let Board { scene, frame, camera, .. } = self.board;
        let player = &frame.players[seat.0];
        let Figures { lives, gems, moves, undos, deaths, score, .. } = player.figures;
        let colour = if player.status == Status::Out { theme::FAINT } else { sprites::seat_colour(seat) };
        let mark = if seat == camera.seat && !scene.is_solo { "▸" } else { "" };
        let number = if scene.is_solo { String::new() } else { format!("{} ", seat.number()) };
        let title = fit(&format!("{mark}{number}{}", self.names[seat.0]), SIDE_WIDTH - 14);
        let inside = panel(&title, colour, area, buffer);
        let edges = area.inner(Margin::new(1, 0));
        Line::from(format!(" {} ", player.status.word()).fg(colour).bold()).right_aligned().render(edges, buffer);
        if let Some(steering) = self.steering.filter(|_| player.status == Status::Playing) {
            footnote(&steering(seat), area, buffer);
        }

        let figure = |name: &str, value: &dyn ToString| [format!(" {name} ").fg(theme::DIM), value.to_string().bold()];
        let lives =
            lives.map_or("∞".to_owned(), |lives| if lives < 1000 { lives.to_string() } else { "999+".to_owned() });
        let mut lines =
            vec![Line::from([figure("score", &score), figure("gems", &gems), figure("lives", &lives)].concat())];
        if scene.is_solo {
            let par = self.par.map(|par| figure("par", &par)).unwrap_or_default();
            lines.push(Line::from([figure("moves", &moves), par].concat()));
            lines.push(Line::from([figure("undos", &undos), figure("deaths", &deaths)].concat()));
        } else {
            lines.push(Line::from([figure("moves", &moves), figure("deaths", &deaths)].concat()));
        }
        Text::from(lines).render(inside, buffer);
    }
}
