//! The order of a baseline's milestones: the usual one, which of them change places, and whether there is one at all.

use super::history::{CLEAR_GAP, History, Past, Times};
use crate::time::Elapsed;

/// The share of distant pairs of milestones that change places in a deploy with no stable order.
const SHUFFLED: f64 = 0.12;

impl History<'_> {
    /// Runs are laid over the fullest one, from the first milestone that they share with it.
    pub(super) fn put_in_order(&mut self) {
        let fullest = self.runs.iter().max_by_key(|past| past.at.iter().flatten().count());
        let shifts: Vec<Elapsed> =
            self.runs.iter().map(|past| fullest.map_or(Elapsed::ZERO, |it| shift(&past.at, &it.at))).collect();
        // Offsets from before an accepted change are out of date.
        let since = self.runs.iter().rposition(|past| !past.is_plain()).unwrap_or(0);
        for (index, entry) in self.entries.iter_mut().enumerate() {
            let offsets = |from| {
                self.runs.iter().zip(&shifts).skip(from).filter_map(|(past, &shift)| Some(past.at[index]? + shift))
            };
            entry.usual = Elapsed::median(offsets(since)).or_else(|| Elapsed::median(offsets(0))).unwrap_or_default();
        }
        let mut entries: Vec<_> = std::mem::take(&mut self.entries).into_iter().enumerate().collect();
        entries.sort_by_key(|(_, entry)| entry.usual);
        for past in &mut self.runs {
            past.at = entries.iter().map(|(old, _)| past.at[*old]).collect();
        }
        self.entries = entries.into_iter().map(|(_, entry)| entry).collect();
        self.index = self.entries.iter().enumerate().map(|(index, entry)| (entry.id.clone(), index)).collect();
        self.note_moves();
    }

    fn note_moves(&mut self) {
        for past in &self.runs {
            let timed = past.at.iter().zip(&mut self.entries).filter(|(_, entry)| entry.is_deploy());
            let mut timed: Vec<_> = timed.filter_map(|(at, entry)| Some(((*at)?, entry))).collect();
            let mut latest = None;
            for (at, entry) in &mut timed {
                entry.has_moved |= latest.is_some_and(|latest| latest - *at >= CLEAR_GAP);
                latest = latest.max(Some(*at));
            }
            let mut earliest = None;
            for (at, entry) in timed.into_iter().rev() {
                entry.has_moved |= earliest.is_some_and(|earliest| at - earliest >= CLEAR_GAP);
                earliest = Some(earliest.unwrap_or(at).min(at));
            }
        }
    }

    /// Whether `first` comes before `then` by a clear gap in every run that can tell.
    pub fn is_before(&self, first: usize, then: usize) -> bool {
        let tells = |run: usize, past: &Past| {
            past.is_plain() || [first, then].iter().any(|&it| self.entries[it].eras.contains(&run))
        };
        let mut runs = self.runs.iter().enumerate().filter(|(run, past)| tells(*run, past));
        runs.all(|(run, past)| match (past.at[first], past.at[then]) {
            (Some(first), Some(then)) => then - first >= CLEAR_GAP,
            (None, Some(_)) => !self.entries[then].is_current(run),
            (_, None) => true,
        })
    }

    /// The same, or `first` usually comes before `then` and no run has the two in one burst.
    pub fn is_mostly_before(&self, first: usize, then: usize) -> bool {
        self.is_before(first, then) || (first < then && self.leads(first, then).all(|lead| lead.abs() >= CLEAR_GAP))
    }

    /// How long before `other` an entry comes, in each of its runs that has both.
    fn leads(&self, index: usize, other: usize) -> impl Iterator<Item = Elapsed> {
        self.speakers(index).filter_map(move |(_, past)| Some(past.at[other]? - past.at[index]?))
    }

    /// The entries that come clearly before `index` in some of its runs, and clearly after it in others.
    pub fn rivals(&self, index: usize) -> impl Iterator<Item = usize> {
        /// Keeps the search linear in a deploy with thousands of milestones.
        const FURTHEST: usize = 128;
        let reach = if self.entries[index].has_moved { FURTHEST } else { 0 };
        (index.saturating_sub(reach)..self.entries.len().min(index + reach)).filter(move |&other| {
            self.entries[other].has_moved
                && self.leads(index, other).any(|lead| lead >= CLEAR_GAP)
                && self.leads(index, other).any(|lead| lead + CLEAR_GAP <= Elapsed::ZERO)
        })
    }

    /// The runs keep to the usual order, or each to that of the one before, as when a chart was moved once.
    pub fn has_stable_order(&self) -> bool {
        let orders: Vec<_> =
            self.runs.iter().filter(|past| past.is_plain()).map(|past| self.reversals(&past.at)).collect();
        let pairs = orders.iter().zip(orders.iter().skip(1)).flat_map(|(before, now)| before.iter().zip(now));
        !exceeds(SHUFFLED, orders.iter().flatten().flatten().copied())
            || !exceeds(SHUFFLED, pairs.filter_map(|(before, now)| Some((*before)? != (*now)?)))
    }

    /// Whether a run reverses more than that `share` of the pairs. In a random order nearly half are, and with
    /// parallel branches hardly any.
    pub fn is_shuffled(&self, at: &Times, share: f64) -> bool {
        exceeds(share, self.reversals(at).into_iter().flatten())
    }

    /// For each pair of milestones that usually lie a quarter of the deploy apart, whether a run reverses it.
    fn reversals(&self, at: &Times) -> Vec<Option<bool>> {
        const FEWEST: usize = 8;
        let deploy: Vec<usize> = (0..self.entries.len()).filter(|&index| self.entries[index].is_deploy()).collect();
        let pairs = deploy.iter().zip(&deploy[deploy.len() / 4..]).filter(|_| deploy.len() >= FEWEST);
        pairs.map(|(&first, &then)| Some(at[first]? - at[then]? > self.floor.times(2.0))).collect()
    }
}

fn exceeds(share: f64, answers: impl Iterator<Item = bool>) -> bool {
    let (yes, all) = answers.fold((0.0, 0.0), |(yes, all), answer| (yes + f64::from(answer), all + 1.0));
    yes > share * all
}

/// What to add to `times` so that the first milestone it shares with `onto` lies where that one's does.
pub fn shift(times: &[Option<Elapsed>], onto: &[Option<Elapsed>]) -> Elapsed {
    let shared = || times.iter().zip(onto).filter_map(|(own, other)| own.zip(*other));
    shared().map(|(_, other)| other).min().unwrap_or_default() - shared().map(|(own, _)| own).min().unwrap_or_default()
}
