//! What a history keeps of a run. Thousands are in memory at once, so they share their names and facts.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::{HashMap, HashSet};

use crate::id::{ActivityId, Id};
use crate::learn::{Identities, NamedActivity, Part, named, named_activities};
use crate::scenario::Scenario;
use crate::text::Text;
use crate::time::{Elapsed, Instant};
use crate::timeline::{Timeline, Tree};
use crate::tuning::RUNS_OF_A_CHANGE;

pub type Facts = Arc<BTreeMap<Text, Text>>;

pub struct PastRun {
    pub name: Text,
    pub started_at: Option<Instant>,
    pub labels: BTreeMap<Text, Text>,
    pub has_failed: bool,
    /// In time order.
    pub(super) milestones: Vec<(Id, Elapsed)>,
    /// Those that ended well.
    pub(super) activities: Vec<Timed>,
    /// Its components, and the kinds of log and object that it has.
    pub(super) sources: BTreeSet<Text>,
    pub(super) versions: BTreeMap<Text, Text>,
}

pub struct Timed {
    pub id: ActivityId,
    pub parent: Option<ActivityId>,
    pub seen_in: Text,
    pub start: Elapsed,
    pub took: Elapsed,
    /// In order, without the whole. Each has its begin and its length.
    pub parts: Box<[(Part, Elapsed, Elapsed)]>,
    pub facts: Facts,
}

/// One copy of each name, for all the threads that read runs.
#[derive(Default)]
pub struct Names(Mutex<Known>);

#[derive(Default)]
struct Known {
    ids: HashSet<Id>,
    texts: HashSet<Text>,
    facts: HashSet<Facts>,
}

fn shared<T: Clone + Eq + Hash>(known: &mut HashSet<T>, value: &T) -> T {
    if let Some(same) = known.get(value) {
        return same.clone();
    }
    known.insert(value.clone());
    value.clone()
}

impl PastRun {
    pub fn of(timeline: Timeline, scenario: &Scenario, names: &Names) -> Self {
        let milestones = named(&timeline, scenario);
        let named = named_activities(&timeline, &Tree::of(&timeline.activities), &scenario.policy);
        let names_of: HashMap<&ActivityId, &Id> = named.iter().map(|it| (&it.activity.id, &it.name)).collect();
        let mut known = names.0.lock().unwrap_or_else(PoisonError::into_inner);
        let timed = |it: &NamedActivity| {
            let (activity, parts) = (it.activity, it.parts.first()?);
            Some(Timed {
                took: parts.whole(),
                id: shared(&mut known.ids, &it.name).into(),
                parent: activity
                    .parent
                    .as_ref()
                    .and_then(|id| names_of.get(id))
                    .map(|id| shared(&mut known.ids, id).into()),
                seen_in: shared(&mut known.texts, &activity.seen_in),
                start: activity.start,
                parts: parts
                    .lengths()
                    .filter(|(part, _)| *part != Part::Whole)
                    .map(|(part, time)| (part, parts.interval(part).0, time))
                    .collect(),
                facts: shared(&mut known.facts, &Arc::new(activity.facts.clone())),
            })
        };
        let mut activities: Vec<Timed> = named.iter().filter_map(timed).collect();
        activities.shrink_to_fit();
        let versions = timeline.components.iter().filter_map(|(name, it)| Some((name.clone(), it.version.clone()?)));
        Self {
            has_failed: timeline.shortfall().is_some(),
            milestones: milestones.iter().map(|it| (shared(&mut known.ids, &it.name), it.milestone.offset)).collect(),
            activities,
            sources: timeline.components.keys().chain(&timeline.seen_in).cloned().collect(),
            versions: versions.collect(),
            started_at: timeline.started_at,
            labels: timeline.labels,
            name: timeline.name,
        }
    }

    pub(super) fn activity(&self, id: &ActivityId) -> Option<&Timed> {
        self.activities.iter().find(|it| it.id == *id)
    }

    /// Each of its milestones and activities, with its start and its end.
    pub(super) fn all(&self) -> impl Iterator<Item = (&Id, Elapsed, Elapsed)> {
        let milestones = self.milestones.iter().map(|(id, offset)| (id, *offset, *offset));
        milestones.chain(self.activities.iter().map(|it| (&*it.id, it.start, it.start + it.took)))
    }
}

/// Gives each thing one id in all the runs, by the rule that a baseline goes by.
pub fn share_ids(runs: &mut [PastRun]) {
    let names: Vec<Vec<&Id>> = runs.iter().map(|run| run.all().map(|(id, ..)| id).collect()).collect();
    let (_, ids) = Identities::learn(&names);
    for (run, ids) in runs.iter_mut().zip(ids) {
        let renamed: HashMap<Id, Id> =
            run.all().map(|(name, ..)| name.clone()).zip(ids).filter(|(name, id)| name != id).collect();
        let id_of = |name: &Id| renamed.get(name).unwrap_or(name).clone();
        for (name, _) in &mut run.milestones {
            *name = id_of(name);
        }
        for activity in &mut run.activities {
            (activity.id, activity.parent) =
                (id_of(&activity.id).into(), activity.parent.as_deref().map(|it| id_of(it).into()));
        }
    }
}

/// A run that lacks what the runs on both sides of it end with has stopped short, though its logs do not say why.
pub fn leave_out_short_ones(runs: &mut Vec<PastRun>) {
    let has = |run: &PastRun, id: &Id| run.all().any(|(other, ..)| other == id);
    let is_short = |place: usize| {
        let near = |range: std::ops::Range<usize>| runs[range].iter();
        let before = near(place.saturating_sub(RUNS_OF_A_CHANGE)..place);
        let after = near(place + 1..runs.len().min(place + 1 + RUNS_OF_A_CHANGE));
        let Some((last, ..)) = before.clone().flat_map(PastRun::all).max_by_key(|(.., end)| *end) else { return false };
        let others = before.clone().chain(after.clone());
        let is_usual = 4 * others.clone().filter(|run| has(run, last)).count() > 3 * others.count();
        is_usual && !has(&runs[place], last) && after.clone().any(|run| has(run, last))
    };
    let mut short = (0..runs.len()).map(is_short).collect::<Vec<_>>().into_iter();
    runs.retain(|_| short.next() == Some(false));
}
