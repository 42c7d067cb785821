//! Trying the plan out: one battle to watch, the odds of many, and the search for a counter.

use std::time::Duration;

use ratatui::prelude::*;
use wardroom_arena::{Runner, Series};
use wardroom_core::text::{counted, printable};
use wardroom_core::{BadInput, Game, MAX_FILM_BYTES};
use wardroom_galaxy::campaign::Mission;
use wardroom_galaxy::shipyard::{Action, Start, own_film, own_matchup};
use wardroom_galaxy::{Bout, Chances, Counter, Galaxy, Matchup, Odds, Ship, ShipList};

use super::battlefield::Battlefield;
use super::formation::SIDE_COLOURS;
use super::missions;
use super::plan::{Plan, SharedPlan};
use super::why::why_lines;
use crate::dialogs::{Confirm, Page, Waiting};
use crate::replay::ReplayScreen;
use crate::shell::{Context, Progress, Step, Update};
use crate::theme;
use crate::widgets::{fit, gauge, heading};

const BATTLES: u64 = 1000;

const DESIGN_TIME: Duration = Duration::from_secs(8);

fn matchup(plan: &Plan, context: &mut Context) -> Result<Matchup, BadInput> {
    let sides = [plan.shipyard.fleet()?.into(), plan.enemy.clone()];
    Ok(own_matchup(sides, plan.opponent.computers()?, context.next_seed()))
}

pub(super) fn watch(plan: &SharedPlan, context: &mut Context) -> Update {
    if let Some(mission) = plan.get().mission {
        return fight(mission, &plan.get(), context);
    }
    let matchup = matchup(&plan.get(), context)?;
    let work = move |_: &Progress| Ok(own_film(matchup.record(0)?.replay, MAX_FILM_BYTES)?);
    Ok(Waiting::on("Setting the scene", context, work, |film, _| {
        Ok(Step::open(ReplayScreen::on(Box::new(Battlefield::new(film)))))
    }))
}

fn fight(mission: &'static Mission, plan: &Plan, context: &mut Context) -> Update {
    let (fleet, is_designed) = (plan.shipyard.fleet()?, plan.sheet.is_designed);
    let work = move |_: &Progress| {
        let (replay, verdict) = mission.fight(fleet, is_designed)?;
        Ok((own_film(replay, MAX_FILM_BYTES)?, verdict))
    };
    Ok(Waiting::on("Setting the scene", context, work, move |(film, verdict), context| {
        missions::record(mission, &verdict, context);
        Ok(Step::open(ReplayScreen::on(Box::new(Battlefield::new(film).of_mission(mission, verdict)))))
    }))
}

pub(super) fn odds(plan: &SharedPlan, context: &mut Context) -> Update {
    let matchup = matchup(&plan.get(), context)?;
    let title = format!("{}: {} v {}", Galaxy::TITLE, fit(&plan.get().sheet.name, 17), plan.get().enemy.name());
    let work = move |job: &Progress| {
        let mut odds = Odds::default();
        let fight = |series: Series| matchup.fight(series.games(), &job.stop);
        Runner::new(None)?.run_series(BATTLES, &job.stop, fight, |more| {
            odds.add(more);
            job.report(odds.battles as f64 / BATTLES as f64);
        })?;
        let why = matchup.why(&odds);
        let source = format!("The reasons come from the first {}.", counted(why.battles, "battle"));
        Ok([odds_lines(&odds), vec![source.fg(theme::DIM).into(), Line::default()], why_lines(&why)].concat())
    };
    Ok(Waiting::on("Fighting many battles", context, work, |lines, _| Ok(Step::open(Page::new(title, lines)))))
}

fn odds_lines(odds: &Odds) -> Vec<Line<'static>> {
    let Chances { left_chance, right_chance, draw_chance, .. } = odds.chances();
    let results = [
        ("You win", left_chance, SIDE_COLOURS[0]),
        ("You lose", right_chance, SIDE_COLOURS[1]),
        ("Draw", draw_chance, theme::DIM),
    ];
    let bars = results.map(|(name, chance, colour)| {
        let [full, empty] = gauge(chance.share, 44, colour);
        Line::from(vec![format!("{name:<9}").bold(), full, empty, format!(" {chance}").into()])
    });
    let ([mine, theirs], rounds) = (odds.mean_costs(), odds.mean_rounds());
    let means = format!("On average: {rounds:.0} rounds; you keep {mine:.1} command points, the enemy {theirs:.1}.");
    let title = heading(format!("The odds, from {}, with 95% intervals", counted(odds.battles, "battle")));
    [title].into_iter().chain(bars).chain([means.into()]).collect()
}

pub(super) fn counter(plan: &SharedPlan, context: &mut Context) -> Update {
    if plan.get().mission.is_none() {
        return design(plan, context);
    }
    let (plan, question) = (plan.clone(), "The designer's fleet earns two stars at most. Ask the designer?");
    Ok(Step::open(Confirm::new(question, move |context| design(&plan, context))))
}

fn design(plan: &SharedPlan, context: &mut Context) -> Update {
    let [mine, theirs] = plan.get().opponent.computers()?;
    let enemy = plan.get().enemy.clone();
    let designer = plan.get().shipyard.limits().designer(enemy, context.next_seed())?.computers(mine, theirs);
    let work = move |job: &Progress| {
        let runner = Runner::new(None)?;
        Ok(designer.run(
            &job.deadline(DESIGN_TIME),
            |bouts| runner.map(bouts, Bout::fight),
            |now| job.report(now.used),
        )?)
    };
    let plan = plan.clone();
    Ok(Waiting::on("Designing a fleet to beat the enemy", context, work, |counter, _| {
        Ok(Step::open(offer(counter, plan)))
    }))
}

fn offer(counter: Counter, plan: SharedPlan) -> Page {
    let mut lines = vec![heading(format!("The best of {}", counted(counter.fleets_tried, "fleet")))];
    let row = |ships: &[Ship]| Line::from(format!("{:>4} × {}", ships.len(), ships[0])).fg(SIDE_COLOURS[0]);
    lines.extend(counter.fleet.ships().chunk_by(|a, b| a == b).map(row).chain([Line::default()]));
    lines.extend(odds_lines(&counter.odds).into_iter().chain([Line::default(), heading("Why it works")]));
    lines.extend(counter.reasons.iter().map(|reason| Line::from(printable(reason))));
    let title = format!("{}: a counter to {}", Galaxy::TITLE, plan.get().enemy.name());
    Page::new(title, lines).offering("add it to your fleets, and use it", move |context| {
        plan.act(Action::Start { from: Start::Designed(ShipList::from(&counter.fleet)) }, context)?;
        Ok(Step::Stay)
    })
}
