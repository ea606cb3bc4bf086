//! What each milestone waits for, and so where its own time begins.

use super::bound::Spread;
use super::history::{History, Times};
use crate::id::Glob;
use crate::time::Elapsed;

/// How far through the usual order the search for a milestone's predecessors goes on finding nothing new.
const REACH: usize = 32;
/// Of the run's first milestones, this many may turn out to be the very first.
const ROOTS: usize = 8;
/// A single predecessor replaces the latest of several when it takes this share of the noise away.
const TIGHTER: f64 = 0.7;

#[derive(Clone)]
pub enum Start {
    /// The latest of these, which are never none.
    After(Vec<usize>),
    /// The run's first milestone, which is one of these.
    First(Vec<usize>),
}

impl Start {
    /// The entry that the step begins at in a run, and its offset.
    pub fn find(&self, at: &Times) -> Option<(usize, Elapsed)> {
        let timed = |&index: &usize| Some((index, at[index]?));
        match self {
            Self::After(waits) => waits.iter().filter_map(timed).max_by_key(|(_, at)| *at),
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
                nearest.get_or_insert(other);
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
        let tighter = (!is_declared).then(|| tighter(history, index, &waits, &passed)).flatten();
        Self::After(tighter.map_or(waits, |only| vec![only]))
    }
}

/// A parallel branch that merely ends earlier adds its noise. The runs show which wait is the real one.
fn tighter(history: &History, index: usize, waits: &[usize], passed: &[usize]) -> Option<usize> {
    let noise = |start: Start| {
        let owns = history.speakers(index).filter_map(|(run, past)| Some((run, start.own(index, &past.at)?)));
        Spread::of(owns.map(|(run, own)| (history.entries[index].era_of(run), own.as_secs_f64()))).seen_noise()
    };
    let from_all = noise(Start::After(waits.to_vec()))?;
    let candidates = waits.iter().take(REACH).chain(passed).filter(|&&other| history.always_with(index, other));
    let singles = candidates.filter_map(|&other| Some((other, noise(Start::After(vec![other]))?)));
    singles.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, noise)| *noise < TIGHTER * from_all).map(|(other, _)| other)
}
