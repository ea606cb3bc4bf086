//! What each milestone waits for, and so where its own time begins.

use super::bound::Spread;
use super::history::{CLEAR_GAP, History, Times};
use crate::id::Glob;
use crate::time::Elapsed;

/// How far through the usual order the search for a milestone's predecessors goes on finding nothing new.
const REACH: usize = 32;
/// Of the run's first milestones, this many may turn out to be the very first.
const ROOTS: usize = 8;
/// Another start replaces the latest of the predecessors when it takes this share of the noise away.
const TIGHTER: f64 = 0.7;

#[derive(Clone)]
pub enum Start {
    /// The latest of these, which are never none.
    After(Vec<usize>),
    /// In a deploy whose order changed: the latest of these that comes before that entry.
    Previous(Vec<usize>, usize),
    /// The run's first milestone, which is one of these.
    First(Vec<usize>),
}

impl Start {
    /// The entry that the step begins at in a run, and its offset.
    pub fn find(&self, at: &Times) -> Option<(usize, Elapsed)> {
        let timed = |&index: &usize| Some((index, at[index]?));
        match self {
            Self::After(waits) => waits.iter().filter_map(timed).max_by_key(|(_, at)| *at),
            Self::Previous(others, index) => {
                let others = || others.iter().filter_map(timed);
                let before = others().filter(|(_, other)| at[*index] >= Some(*other + CLEAR_GAP));
                before.max_by_key(|(_, at)| *at).or_else(|| others().min_by_key(|(_, at)| *at))
            }
            Self::First(roots) => roots.iter().filter_map(timed).min_by_key(|(_, at)| *at),
        }
    }

    pub fn own(&self, index: usize, at: &Times) -> Option<Elapsed> {
        Some((at[index]? - self.find(at)?.1).max(Elapsed::ZERO))
    }

    /// Where the step to `index` begins, if only the entries that are `usable` may begin it.
    pub fn learn(history: &History, index: usize, usable: &dyn Fn(usize) -> bool) -> Self {
        let entries = &history.entries;
        let usable = |other: usize| other != index && usable(other);
        let named = |glob: &Glob| match glob.is_exact() {
            false => (0..entries.len()).filter(|&other| glob.matches(&entries[other].id)).collect(),
            true => Vec::from_iter(history.index.get(glob.as_str()).copied()),
        };
        let declared = history.policy().waits_for(&entries[index].id).flat_map(named);
        let mut waits: Vec<usize> =
            declared.filter(|&other| usable(other) && history.always_with(index, other)).collect();
        let is_declared = !waits.is_empty();
        // What happens to precede a dice roll, or follow one, says nothing of what waits for what.
        if is_declared && entries[index].random_wait.is_some() {
            return Self::After(waits);
        }
        let (mut nearest, mut passed) = (None, Vec::new());
        for other in (0..entries.len().min(index + REACH)).rev() {
            if !usable(other) || entries[other].random_wait.is_some() || !history.is_before(other, index) {
                continue;
            }
            if nearest.is_some_and(|nearest| history.is_before(other, nearest)) {
                passed.push(other);
            } else if history.always_with(index, other) {
                // The runs from before a milestone was new need an earlier start, to keep the step's spread.
                if history.speakers(index).all(|(_, past)| past.at[index].is_none() || past.at[other].is_some()) {
                    nearest.get_or_insert(other);
                }
                waits.push(other);
            }
            if passed.len() == REACH {
                break;
            }
        }
        if waits.is_empty() {
            let roots = (0..entries.len()).filter(|&other| usable(other) && history.always_with(index, other));
            return Self::First(roots.take(ROOTS).chain([index]).collect());
        }
        let from_all = Self::After(waits.clone());
        let Some(noise) = from_all.noise(history, index).filter(|_| !is_declared) else { return from_all };
        // A parallel branch that merely ends earlier adds its noise. The runs show which wait is the real one.
        let singles = waits.iter().take(REACH).chain(&passed).filter(|&&other| history.always_with(index, other));
        let singles = singles.map(|&other| (Self::After(vec![other]), TIGHTER));
        let rivals: Vec<usize> = history.rivals(index).filter(|&other| usable(other)).collect();
        // An accepted move has too few runs to be tighter yet.
        let share = if entries[index].eras.is_empty() { TIGHTER } else { 1.0 };
        let previous = (!rivals.is_empty()).then(|| (Self::Previous([&waits[..], &rivals].concat(), index), share));
        let tighter = singles.chain(previous).filter_map(|(start, share)| {
            Some((start.noise(history, index).filter(|own| *own <= share * noise && noise > 0.0)?, start))
        });
        tighter.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(from_all, |(_, start)| start)
    }

    /// Of the step to `index`, in seconds, if the baseline has runs enough to tell.
    fn noise(&self, history: &History, index: usize) -> Option<f64> {
        let owns = history.speakers(index).filter_map(|(run, past)| Some((run, self.own(index, &past.at)?)));
        Spread::of(owns.map(|(run, own)| (history.entries[index].era_of(run), own.as_secs_f64()))).seen_noise()
    }
}
