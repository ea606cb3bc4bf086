//! Matches a run's milestones with the baseline's.

use crate::id::Id;
use crate::learn::{ByMilestone, MilestoneIndex, Named, Offsets, Past, named};
use crate::time::Elapsed;
use crate::timeline::{Source, Timeline};

#[derive(Clone)]
pub struct Matched<'a> {
    past: &'a Past<'a>,
    pub timeline: &'a Timeline,
    pub found: ByMilestone<Option<Named<'a>>>,
    /// Only those that can be trusted.
    pub offsets: Offsets,
    /// What the baseline does not time, in time order.
    pub extra: Vec<Extra>,
    /// When `offsets` are the mean of several runs, each of them.
    pub group: Vec<Offsets>,
}

#[derive(Clone)]
pub struct Extra {
    pub id: Id,
    pub offset: Elapsed,
    pub source: Option<Source>,
    /// None of the baseline's runs has it.
    pub is_new: bool,
}

impl<'a> Matched<'a> {
    pub fn new(past: &'a Past<'a>, timeline: &'a Timeline) -> Self {
        let mut found: ByMilestone<Option<Named>> = vec![None; past.milestones.len()].into();
        let mut unknown = Vec::new();
        let named = named(timeline, past.scenario);
        let ids = past.identities.ids_of(&Vec::from_iter(named.iter().map(|it| &it.name)));
        for (named, id) in named.into_iter().zip(ids) {
            match id.and_then(|id| past.index.get(id)) {
                Some(&index) => found[index] = Some(named),
                None => unknown.push(named),
            }
        }

        let untimed = found.iter().zip(&past.milestones).filter(|(_, known)| !known.is_timed());
        let untimed = untimed.filter_map(|(named, _)| Some(Extra::new(named.as_ref()?, false)));
        let mut extra: Vec<Extra> = unknown.iter().map(|named| Extra::new(named, true)).chain(untimed).collect();
        extra.sort_by_key(|extra| extra.offset);
        let offsets = found.iter().map(|named| Some(named.as_ref()?.milestone.offset)).collect();
        Self { past, timeline, found, offsets, extra, group: Vec::new() }
    }

    /// The mean of several runs, with the milestones that they all have.
    pub fn mean(runs: &[Self]) -> Option<Self> {
        let mut mean = runs.first()?.clone();
        if runs.len() == 1 {
            return Some(mean);
        }
        let shifts: Vec<Elapsed> = runs.iter().map(|run| run.offsets.shift_onto(&mean.offsets)).collect();
        let mean_of = |offset: &dyn Fn(&Self) -> Option<Elapsed>| {
            let sum: Option<Elapsed> = runs.iter().zip(&shifts).map(|(run, shift)| Some(offset(run)? + *shift)).sum();
            Some(sum?.times(1.0 / runs.len() as f64))
        };
        mean.offsets = mean.found.keys().map(|index| mean_of(&|run| run.offsets.get(index))).collect();
        let mean_extra = |extra: &Extra| {
            let offset = mean_of(&|run| Some(run.extra.iter().find(|other| other.id == extra.id)?.offset))?;
            Some(Extra { offset, ..extra.clone() })
        };
        mean.extra = mean.extra.iter().filter_map(mean_extra).collect();
        mean.extra.sort_by_key(|extra| extra.offset);
        mean.group = runs.iter().map(|run| run.offsets.clone()).collect();
        Some(mean)
    }

    /// The run's own name for a milestone, which for a generated one is not the baseline's.
    pub fn name(&self, index: MilestoneIndex) -> Id {
        self.found[index].as_ref().map_or_else(|| self.past.id(index), |named| named.name.clone())
    }

    pub fn names(&self, indices: &[MilestoneIndex]) -> Vec<Id> {
        indices.iter().map(|index| self.name(*index)).collect()
    }

    pub fn source(&self, index: MilestoneIndex) -> Option<Source> {
        self.found[index].as_ref()?.milestone.source.clone()
    }

    pub fn new_milestones(&self) -> impl Iterator<Item = &Extra> {
        self.extra.iter().filter(|extra| extra.is_new)
    }
}

impl Extra {
    fn new(named: &Named, is_new: bool) -> Self {
        Self { id: named.name.clone(), offset: named.milestone.offset, source: named.milestone.source.clone(), is_new }
    }
}
