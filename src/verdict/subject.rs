//! The run that is judged, lined up with the baseline's milestones.

use std::collections::HashMap;

use super::history::{History, Times};
use super::names;
use super::order::shift;
use crate::id::MilestoneId;
use crate::time::Elapsed;
use crate::timeline::{Milestone, Timeline};

#[derive(Clone)]
pub struct Subject<'a> {
    pub timeline: &'a Timeline,
    /// For each entry of the history, this run's name for it and its milestone.
    pub found: Vec<Option<(MilestoneId, &'a Milestone)>>,
    /// The offsets that can be trusted.
    pub at: Times,
    /// What the baseline does not time, in time order.
    pub new: Vec<Newcomer<'a>>,
    /// When `at` is the mean of several runs, each of them.
    pub group: Vec<Times>,
}

#[derive(Clone)]
pub struct Newcomer<'a> {
    pub id: MilestoneId,
    pub offset: Elapsed,
    pub milestone: &'a Milestone,
    /// Some of the baseline's runs have it.
    pub is_known: bool,
}

impl<'a> Subject<'a> {
    pub fn new(history: &History, timeline: &'a Timeline) -> Self {
        let mut found = vec![None; history.entries.len()];
        let mut strangers = Vec::new();
        for (name, milestone) in names::named(timeline, history.scenario) {
            match history.index.get(&name) {
                Some(&index) => found[index] = Some((name, milestone)),
                None => strangers.push((name, milestone)),
            }
        }
        // A generated name takes the place of the first of its kind that is still open.
        let mut open: HashMap<MilestoneId, Vec<usize>> = HashMap::new();
        for index in (0..found.len()).rev().filter(|&index| !strangers.is_empty() && found[index].is_none()) {
            names::kind(&history.entries[index].id)
                .into_iter()
                .for_each(|kind| open.entry(kind).or_default().push(index));
        }
        let mut new = Vec::new();
        for (id, milestone) in strangers {
            match id.pattern().and_then(|kind| open.get_mut(&kind)?.pop()) {
                Some(index) => found[index] = Some((id, milestone)),
                None => new.push(Newcomer { id, offset: milestone.offset, milestone, is_known: false }),
            }
        }
        let untimed = found
            .iter()
            .zip(&history.entries)
            .filter(|(_, entry)| !entry.is_timed())
            .filter_map(|(found, _)| found.clone());
        new.extend(untimed.map(|(id, milestone)| Newcomer { id, offset: milestone.offset, milestone, is_known: true }));
        new.sort_by_key(|newcomer| newcomer.offset);
        let at = found.iter().map(|found| found.as_ref().map(|(_, milestone)| milestone.offset)).collect();
        Self { timeline, found, at, new, group: Vec::new() }
    }

    /// The mean of several runs, with the milestones that they all have.
    pub fn mean(runs: &[Self]) -> Option<Self> {
        let mut mean = runs.first()?.clone();
        if runs.len() == 1 {
            return Some(mean);
        }
        let shifts: Vec<Elapsed> = runs.iter().map(|run| shift(&run.at, &mean.at)).collect();
        let mean_of = |offset: &dyn Fn(&Self) -> Option<Elapsed>| {
            let sum =
                runs.iter().zip(&shifts).try_fold(Elapsed::ZERO, |sum, (run, shift)| Some(sum + offset(run)? + *shift));
            sum.map(|sum| sum.times(1.0 / runs.len() as f64))
        };
        mean.at = (0..mean.at.len()).map(|index| mean_of(&|run| run.at[index])).collect();
        mean.new.retain_mut(|newcomer| {
            let offset = mean_of(&|run| run.new.iter().find(|other| other.id == newcomer.id).map(|other| other.offset));
            offset.inspect(|offset| newcomer.offset = *offset).is_some()
        });
        mean.group = runs.iter().map(|run| run.at.clone()).collect();
        Some(mean)
    }

    /// The run's own name for an entry, which for a generated one has its suffix.
    pub fn name(&self, history: &History, index: usize) -> MilestoneId {
        self.found[index].as_ref().map_or(&history.entries[index].id, |(name, _)| name).clone()
    }

    pub fn milestone(&self, index: usize) -> Option<&'a Milestone> {
        self.found[index].as_ref().map(|(_, milestone)| *milestone)
    }

    /// Each entry's usual offset, counted from the first milestone that the run shares with the baseline.
    pub fn usual_offsets(&self, history: &History) -> Vec<Elapsed> {
        let usual: Times = history.entries.iter().map(|entry| Some(entry.usual)).collect();
        let shift = shift(&usual, &self.at);
        history.entries.iter().map(|entry| entry.usual + shift).collect()
    }
}
