//! The whole span, which catches many small slowdowns and a slow machine; and the deadlines of policy.

use super::bound::{STEP_NOISE, Scale, Spread};
use super::history::Times;
use super::model::Model;
use super::pace;
use super::timing::{Measured, State, Timing};
use super::{Figures, Finding, Kind, Scope, arrow, blame};
use crate::time::Elapsed;

pub struct Span {
    pub from: usize,
    /// The entry that usually comes last.
    pub to: usize,
    /// Any of these may come last.
    ends: Vec<usize>,
    pub usual: Elapsed,
    pub limit: Elapsed,
    /// In each run since the last accepted change.
    pub current: Vec<Elapsed>,
}

impl Span {
    pub fn new(model: &Model, group: &[Times]) -> Option<Self> {
        let history = model.history;
        let (from, to) = history.span_ends(|index| model.present[index])?;
        let ends = (from + 1..=to)
            .filter(|&index| model.steps[index].is_some() && history.entries[index].is_deploy())
            .collect();
        let mut span = Self { from, to, ends, usual: Elapsed::ZERO, limit: Elapsed::ZERO, current: Vec::new() };
        let scale = Scale::with_floor(history.floor);
        let (mut era, mut samples) = (0, Vec::new());
        for past in &history.runs {
            let changes = past.member.accepted.as_ref().map(|it| it.retimed.len() + it.added.len() + it.removed.len());
            era += usize::from(changes.is_some_and(|changes| changes > 0));
            samples.extend(
                span.length(&past.at)
                    .filter(|_| past.at[to].is_some() && changes != Some(0))
                    .map(|length| (era, length)),
            );
        }
        let past = Spread::of(samples.iter().map(|&(era, length)| (era, scale.of(length))));
        let new = Spread::of(group.iter().filter_map(|at| span.length(at)).map(|length| (0, scale.of(length))));
        let prior =
            if model.has_stable_order { model.prior_of_all(|step| step.usual.as_secs_f64()) } else { STEP_NOISE };
        span.usual = scale.time(past.mean);
        span.limit =
            scale.time(past.mean + model.span_bounds.margin(past, new, prior)).max(span.usual + history.floor_of(from));
        span.current = samples[samples.len() - past.count..].iter().map(|(_, length)| *length).collect();
        (past.count > 0).then_some(span)
    }

    pub fn interval(&self, at: &Times) -> Option<(Elapsed, Elapsed)> {
        Some((at[self.from]?, self.ends.iter().filter_map(|&index| at[index]).max()?))
    }

    pub fn length(&self, at: &Times) -> Option<Elapsed> {
        self.interval(at).map(|(begin, end)| end - begin)
    }

    /// With steps to blame already, only a slow machine is a finding of its own.
    pub fn finding(&self, timing: &Timing, step_findings: &[Finding]) -> Option<Finding> {
        let (history, subject) = (timing.model.history, timing.subject);
        let (begin, end) = self.interval(&subject.at)?;
        let in_span = |it: &&Measured| it.end > begin && history.entries[it.step.index].is_deploy();
        let leading = || timing.model.bursts.iter().filter_map(|burst| timing.steps[burst[0]].as_ref()).filter(in_span);
        let allowed = |it: &Measured| match it.state {
            State::Unlucky(wait) => wait,
            _ if timing.model.tolerances[it.step.index].is_some() => it.lost().max(Elapsed::ZERO),
            _ => Elapsed::ZERO,
        };
        let allowance = leading().map(allowed).fold(Elapsed::ZERO, |sum, it| sum + it);
        let blamed = step_findings.iter().filter(|it| it.interval.is_some_and(|(_, end)| end > begin));
        let blamed = blamed.map(Finding::lost).fold(Elapsed::ZERO, |sum, lost| sum + lost);
        let rest = end - begin - allowance - blamed;
        // When all the steps agree that the machine is slow, that is surer than their sum, and has a lower limit.
        let by_pace = pace::limit(timing.model, &subject.group)
            .map(|pace| self.usual.times(pace.0).max(self.usual + history.floor));
        let by_pace = by_pace.filter(|limit| timing.is_slow_machine && rest > *limit);
        let is_slow = by_pace.is_some();
        let limit = Some(self.limit).filter(|limit| rest > *limit && step_findings.is_empty()).or(by_pace)? + allowance;
        let mut finding = self.over(timing, limit, Scope::Span)?;
        let worst = leading()
            .filter(|it| allowed(it) == Elapsed::ZERO && matches!(it.state, State::OnTime | State::Reordered(_)));
        let worst = worst.max_by(|a, b| a.lost().over(a.step.noise()).total_cmp(&b.lost().over(b.step.noise())));
        if let Some(worst) = worst.filter(|_| timing.model.has_stable_order) {
            let name = subject.name(history, worst.step.index);
            let step = arrow(&subject.name(history, worst.after), std::slice::from_ref(&name));
            let pace = timing
                .pace
                .filter(|_| is_slow)
                .map(|pace| format!("its steps ran {:.0}% slower, as on a slow machine", (pace.0 - 1.0) * 100.0));
            let pace = pace.unwrap_or_else(|| "no one step is over its limit".to_owned());
            finding.details.push(format!("{pace}; the worst is {step}, {}", worst.lost().signed()));
            finding.milestones.retain(|other| *other != name);
            finding.milestones.insert(0, name);
        }
        finding.figures.iter_mut().for_each(|figures| figures.lost = figures.lost - blamed);
        blame::explain(&mut finding, timing, &|at| self.interval(at));
        Some(finding)
    }

    pub fn deadline(&self, timing: &Timing) -> Option<Finding> {
        let deadline = timing.model.history.policy().span_deadline?;
        self.over(timing, deadline, Scope::Policy).filter(|_| self.length(&timing.subject.at) > Some(deadline))
    }

    fn over(&self, timing: &Timing, limit: Elapsed, scope: Scope) -> Option<Finding> {
        let (history, subject) = (timing.model.history, timing.subject);
        let own = self.length(&subject.at)?;
        let last = *self.ends.iter().max_by_key(|&&index| subject.at[index])?;
        let (after, milestones) = (subject.name(history, self.from), vec![subject.name(history, last)]);
        let what = if scope == Scope::Policy { "the whole span is over its deadline" } else { "the whole span" };
        let message = format!("{what}, {}", arrow(&after, &milestones));
        let figures = Figures { own, usual: self.usual, limit, lost: own - self.usual };
        let finding = Finding::new(Kind::Slower, scope, Some(after), milestones, message);
        Some(Finding {
            details: vec![figures.to_string()],
            figures: Some(figures),
            interval: self.interval(&subject.at),
            ..finding
        })
    }
}

/// Deadlines count from the run's first milestone, so one on that very milestone could never fail.
pub fn idle_deadline(timing: &Timing) -> Option<Finding> {
    let first = &timing.subject.timeline.milestones.first()?.id;
    timing.model.history.policy().deadlines.iter().find(|(glob, _)| glob.as_str() == &**first)?;
    let message = format!("{first} has a deadline, but is the first milestone, which deadlines count from");
    let remedy = "give --started-at, or add the log of what comes before it; if its log is in local time, state the zone in its stamps";
    let finding = Finding::new(Kind::Inconclusive, Scope::Policy, None, vec![first.clone()], message);
    Some(Finding { details: vec![remedy.to_owned()], ..finding })
}

/// One finding for all the milestones that missed a deadline. The first to come is blamed.
pub fn deadlines(timing: &Timing) -> Option<Finding> {
    let (history, subject) = (timing.model.history, timing.subject);
    let (policy, timeline) = (history.policy(), subject.timeline);
    if policy.deadlines.is_empty() {
        return None;
    }
    let timed = timing.steps.iter().flatten().filter_map(|it| {
        Some((subject.name(history, it.step.index), it.end, subject.milestone(it.step.index)?, Some(it.step.index)))
    });
    let new = subject.new.iter().map(|it| (it.id.clone(), it.offset, it.milestone, None));
    let all: Vec<_> = timed.chain(new).collect();
    // A total is never blamed, so its deadline falls on each of the milestones that it stands for.
    let deadline = |id: &str| {
        let totals = history.scenario.totals.iter().filter(|(_, glob)| glob.matches(id));
        let exact =
            |total: &str| policy.deadlines.iter().find(|(glob, _)| glob.as_str() == total).map(|(_, time)| *time);
        totals.filter_map(|(total, _)| exact(total)).chain(policy.deadline(id)).min()
    };
    let mut late: Vec<_> =
        all.iter().filter_map(|it| Some((it, deadline(&it.0).filter(|deadline| it.1 > *deadline)?))).collect();
    late.sort_by_key(|(it, _)| it.1);
    let &((_, own, milestone, index), limit) = late.first()?;
    let usual = index.map(|index| subject.usual_offsets(history)[index]);
    let milestones: Vec<_> = late.iter().map(|(it, _)| it.0.clone()).collect();
    let after = timeline.milestones.first()?.id.clone();
    let message = format!("{} missed its deadline", arrow(&after, &milestones));
    let usually = usual.map(|usual| format!(", usually at {usual}")).unwrap_or_default();
    Some(Finding {
        details: vec![format!("it came at {own}{usually}, and the deadline is {limit}")],
        figures: Some(Figures { own: *own, usual: usual.unwrap_or(*own), limit, lost: *own - limit }),
        source: milestone.source.clone(),
        ..Finding::new(Kind::Slower, Scope::Policy, Some(after), milestones, message)
    })
}
