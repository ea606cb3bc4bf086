//! A run beside the model: what is broken or gone, and each time with its limit. Findings, notes and `--accept` all read this.

use std::borrow::Cow;

use super::activities::RunActivities;
use super::matched::Matched;
use super::span::{self, SpanTiming};
use super::timing::{self, StepTiming, Timing};
use super::{
    Fault, Finding, MissingData, broken, demands, excuses, failures, missing, missing_activities, missing_data,
    processes, reorder,
};
use crate::id::Id;
use crate::learn::{ByMilestone, Graph, MilestoneIndex, Model, Past, Subject};
use crate::time::Elapsed;
use crate::timeline::Timeline;

pub struct Comparison<'a> {
    pub model: &'a Model<'a>,
    pub past: &'a Past<'a>,
    pub run: Matched<'a>,
    pub activities: RunActivities<'a>,
    /// Of the milestones that the run has.
    pub graph: Cow<'a, Graph>,
    pub steps: ByMilestone<Option<StepTiming>>,
    /// In the order of their subjects.
    pub parts: Vec<Timing>,
    pub(super) span: Option<SpanTiming>,
    /// The answers to the first two questions.
    pub(super) broken_or_gone: Vec<Finding>,
    /// From the baseline's offsets to the run's, which differ when one of them lacks its first log.
    pub(super) shift: Elapsed,
}

impl<'a> Comparison<'a> {
    pub fn new(model: &'a Model<'a>, timeline: &'a Timeline) -> Self {
        let (run, activities, findings) = what_is_broken_or_gone(model, timeline);
        Self::measure(model, run, activities, &[], findings)
    }

    /// The mean of a group. What is broken or gone in any run counts, since the mean is blind where one run is.
    pub(super) fn of_group(model: &'a Model<'a>, timelines: &'a [Timeline]) -> Option<Self> {
        let (runs, mut activities, of_each): (Vec<_>, Vec<_>, Vec<_>) =
            timelines.iter().map(|run| what_is_broken_or_gone(model, run)).collect();
        let is_same = |a: &Finding, b: &Finding| (a.kind(), &a.ids[0]) == (b.kind(), &b.ids[0]);
        let mut findings = missing_data::absent_before(&model.past, runs.first()?);
        for finding in of_each.iter().flatten() {
            if !findings.iter().any(|known| is_same(finding, known)) {
                let with = timelines.iter().zip(&of_each).filter(|(_, own)| own.iter().any(|it| is_same(finding, it)));
                let names = with.map(|(run, _)| run.name.clone()).collect();
                findings.push(Finding { in_runs: (runs.len() > 1).then_some((names, runs.len())), ..finding.clone() });
            }
        }
        Some(Self::measure(model, Matched::mean(&runs)?, activities.remove(0), &activities, findings))
    }

    /// A time over its limit is late, unless its charts changed places, it waited for what policy lets be slow, or the
    /// whole machine was slow. `others` are the activities of the rest of a group.
    fn measure(
        model: &'a Model<'a>,
        run: Matched<'a>,
        activities: RunActivities<'a>,
        others: &[RunActivities<'a>],
        broken_or_gone: Vec<Finding>,
    ) -> Self {
        let (past, (graph, expected_span)) = (&model.past, model.for_run(&run.offsets, activities.has_every_source()));
        let steps = graph.steps.iter().map(|step| timing::of_step(step.as_ref()?, past, &run)).collect();
        let (parts, shift) = (timing::of_parts(model, &activities, others), past.usual.shift_onto(&run.offsets));
        let mut comparison =
            Self { model, past, run, activities, graph, steps, parts, span: None, broken_or_gone, shift };

        reorder::excuse_moves(&comparison.graph, past, &mut comparison.steps);
        excuses::excuse_waits_for_the_tolerated(&mut comparison);
        comparison.span = expected_span
            .filter(|_| comparison.activities.is_the_usual_deploy())
            .and_then(|span| span::measure(&span, &comparison, others));
        excuses::excuse_a_slow_machine(&mut comparison);
        comparison
    }

    pub fn step_timings(&self) -> impl Iterator<Item = &StepTiming> {
        self.steps.iter().flatten()
    }

    /// One step for each burst.
    pub fn leading(&self) -> impl Iterator<Item = (&StepTiming, &[MilestoneIndex])> {
        self.graph.bursts.iter().filter_map(|burst| Some((self.steps[burst[0]].as_ref()?, &burst[..])))
    }

    /// Every step and every part.
    pub fn timings(&self) -> impl Iterator<Item = &Timing> {
        self.step_timings().map(|step| &step.timing).chain(&self.parts)
    }

    pub(super) fn timings_mut(&mut self) -> impl Iterator<Item = &mut Timing> {
        self.steps.iter_mut().flatten().map(|step| &mut step.timing).chain(&mut self.parts)
    }

    pub fn timing(&self, subject: Subject) -> Option<&Timing> {
        match subject {
            Subject::Step(index) => Some(self.steps[index].as_ref()?),
            Subject::Part(..) => self.parts.get(self.parts.binary_search_by_key(&subject, |it| it.subject).ok()?),
            Subject::Span => Some(&self.span.as_ref()?.timing),
        }
    }

    /// The run's own name for it.
    pub fn name(&self, subject: Subject) -> Id {
        match subject {
            Subject::Step(index) => self.run.name(index),
            Subject::Part(index, _) => self.activities.name(index),
            Subject::Span => self.model.id(subject),
        }
    }

    /// Whether the run has that milestone, or that activity with a good end.
    pub fn has(&self, subject: Subject) -> bool {
        match subject {
            Subject::Step(index) => self.run.found[index].is_some(),
            Subject::Part(index, _) => self.activities.found[index].as_ref().is_some_and(|it| it.has_ended_well()),
            Subject::Span => self.span.is_some(),
        }
    }

    /// On the run's clock.
    pub(super) fn usual_offset(&self, index: MilestoneIndex) -> Elapsed {
        self.past.usual_offset(index) + self.shift
    }

    /// The parts, and one step of each burst, that are much faster than usual.
    pub fn much_faster(&self) -> impl Iterator<Item = &Timing> {
        let steps = self.leading().map(|(step, _)| step).filter(|step| {
            // With a milestone gone, the step's usual time is that of two.
            let is_whole = self.model.graph.steps[step.index].as_ref().is_some_and(|it| it.usual() == step.usual);
            let has_random_wait = self.past.milestones[step.index].random_wait.is_some();
            let is_in_place = !step.has_moved && step.lead == Elapsed::ZERO;
            is_whole && is_in_place && !has_random_wait && step.is_much_faster(self.past.floor_of(step.index))
        });
        let parts = self.parts.iter().filter(|part| part.is_much_faster(self.model.activities.floor));
        steps.map(|step| &step.timing).chain(parts)
    }

    /// The milestones that come with this one, and itself.
    pub fn burst_of(&self, index: MilestoneIndex) -> &[MilestoneIndex] {
        self.graph.bursts.iter().find(|burst| burst.contains(&index)).map_or(&[], Vec::as_slice)
    }
}

/// The first two questions. Gives the run with only the offsets that can be trusted, too.
fn what_is_broken_or_gone<'a>(
    model: &'a Model<'a>,
    timeline: &'a Timeline,
) -> (Matched<'a>, RunActivities<'a>, Vec<Finding>) {
    let past = &model.past;
    let (mut run, activities) = (Matched::new(past, timeline), RunActivities::new(model, timeline));
    let causes = missing_data::causes(past, &run);
    let trusted =
        causes.iter_enumerated().map(|(index, cause)| if cause.is_none() { run.offsets.get(index) } else { None });
    run.offsets = trusted.collect();

    let mut findings = processes::failed(past, timeline);
    findings.extend(broken::findings(model, &activities));
    let is_comparable = !activities.is_of_another_kind();
    if is_comparable {
        findings.extend(missing::missing(past, &run, &causes));
    }
    findings.extend(demands::unmet(model, &run));
    findings.extend(missing_data::findings(model, &run, &causes));
    if is_comparable {
        missing_activities::add_findings(model, &activities, &mut findings);
    } else {
        // An upgrade has no log of the control plane's start, and needs none.
        findings.retain(|it| {
            !matches!(it.fault, Fault::MissingData(_))
                || matches!(it.fault, Fault::MissingData(MissingData::Unread { .. }))
        });
    }
    failures::join(model, timeline, &mut findings);
    (run, activities, findings)
}
