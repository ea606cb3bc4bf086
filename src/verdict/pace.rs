//! How fast a run's machine was, from all of the deploy's steps together.

use super::bound::{STEP_NOISE, Spread};
use super::history::Times;
use super::model::{Model, Step};
use crate::time::Elapsed;

/// With fewer steps, a slow machine cannot be told from a slow step.
const FEWEST_STEPS: usize = 4;
/// No one step can pull the pace further than this many times its noise.
const PULL: f64 = 2.0;
/// A delay that several steps inherit can look like a pace, but a slow machine shows in the span as well.
const ABOVE_SPAN: f64 = 1.1;

/// Own time over usual time: 1.2 is a fifth slower.
#[derive(Clone, Copy, Debug)]
pub struct Pace(pub f64);

impl Pace {
    pub const USUAL: Self = Self(1.0);
}

/// The steps that say something of it.
pub fn steps<'a>(model: &'a Model) -> impl Iterator<Item = &'a Step> {
    let history = model.history;
    model.leading_steps().filter(move |step| history.entries[step.index].is_deploy() && step.usual >= history.floor)
}

pub fn of_run(model: &Model, at: &Times) -> Option<Pace> {
    of(model, at, |step| Some(step.usual))
}

pub fn of_past(model: &Model, run: usize) -> Option<Pace> {
    let past = Some(&model.history.runs[run]).filter(|past| past.is_plain())?;
    of(model, &past.at, |step| step.usual_in(model.history, run))
}

/// A mean in which steady steps weigh more, and none lies far from the median.
fn of(model: &Model, at: &Times, usual: impl Fn(&Step) -> Option<Elapsed>) -> Option<Pace> {
    let is_free = |step: &&Step| model.tolerances[step.index].is_none();
    let measure = |step: &Step| {
        // A step that ended before it began was overtaken, and has no time to speak of.
        let ratio = step.start.own(step.index, at).filter(|own| *own > Elapsed::ZERO)?.over(usual(step)?).max(0.1);
        Some((ratio.ln(), step.noise().over(step.usual).max(STEP_NOISE / 10.0)))
    };
    let mut ratios: Vec<(f64, f64)> = steps(model).filter(is_free).filter_map(measure).collect();
    if ratios.len() < FEWEST_STEPS || !model.has_stable_order {
        return None;
    }
    ratios.sort_by(|a, b| a.0.total_cmp(&b.0));
    let median = ratios[(ratios.len() - 1) / 2].0.midpoint(ratios[ratios.len() / 2].0);
    let (sum, weights) = ratios.iter().fold((0.0, 0.0), |(sum, weights), (ratio, noise)| {
        let weight = noise.powi(-2);
        (sum + weight * (ratio - median).clamp(-PULL * noise, PULL * noise), weights + weight)
    });
    Some(Pace((median + sum / weights).exp().min(ABOVE_SPAN * of_span(model, at)?)))
}

/// From the deploy's first step to its last.
fn of_span(model: &Model, at: &Times) -> Option<f64> {
    let entries = &model.history.entries;
    let from = model.usual_start(steps(model).next()?);
    let ends = || steps(model).filter_map(|step| Some((at[step.index]?, entries[step.index].usual)));
    let (own, usual) = (ends().map(|(own, _)| own).max()?, ends().map(|(_, usual)| usual).max()?);
    Some((own - at[from]?).over(usual - entries[from].usual).max(1.0))
}

/// The slowest pace of a healthy run, or of the mean of a `group`.
pub fn limit(model: &Model, group: &[Times]) -> Option<Pace> {
    let spread = |paces: &mut dyn Iterator<Item = Pace>| Spread::of(paces.map(|pace| (0, pace.0.ln())));
    let past = Some(spread(&mut model.paces.iter().flatten().copied())).filter(|past| past.count > 0)?;
    let new = spread(&mut group.iter().filter_map(|at| of_run(model, at)));
    Some(Pace((past.mean + model.span_bounds.margin(past, new, model.prior_of_all(|_| 1.0))).exp()))
}
