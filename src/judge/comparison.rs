//! A run beside the model: what is broken or gone, and each time with its limit. Findings, notes and `--accept` all read this.

use std::borrow::Cow;

use super::activities::RunActivities;
use super::finding::Finding;
use super::matched::Matched;
use super::timing::{SpanTiming, StepTiming, Timing};
use crate::id::Id;
use crate::learn::{ByMilestone, Graph, MilestoneIndex, Model, Past, Subject};
use crate::time::Elapsed;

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
