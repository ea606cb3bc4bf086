//! What a baseline's runs show of each activity: whether it is expected, and how long each of its parts may take.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::identity::Identities;
use super::index::{ActivityIndex, ByActivity, ByRun, RunIndex};
use super::limit::{Distribution, Expected, Strictness};
use super::parts::{NamedActivity, Part, Parts, named_activities};
use super::periods::Periods;
use super::presence::{Presence, is_most};
use super::table::{Column, Table};
use crate::baseline::Baseline;
use crate::id::{ActivityId, ActivityKind, Id};
use crate::scenario::{Policy, Tolerance};
use crate::text::Text;
use crate::time::{Elapsed, extent};
use crate::timeline::{Activity, Cause, Times, Tree};
use crate::tuning::{ACTIVITY_FLOOR, ACTIVITY_NOISE, FLOOR_RANGE, FLOOR_SHARE, LEAST_SLOWDOWN, LEAST_WEIGHT, STALL};

pub struct Activities<'a> {
    pub known: ByActivity<KnownActivity<'a>>,
    pub identities: Identities,
    pub index: HashMap<Id, ActivityIndex>,
    /// Those that the baseline's runs leave broken, or that were accepted so.
    pub usually_broken: HashSet<Id>,
    /// What the runs have and none of them times, and whether a run must have it.
    pub never_timed: BTreeMap<&'a Id, Presence>,
    /// Each run changes other things, so the time of a whole deploy says nothing.
    pub varies: bool,
    /// For each release, the workloads that the baseline times. Empty unless it `varies`.
    pub workloads_of: HashMap<&'a ActivityId, Vec<ActivityIndex>>,
    pub floor: Elapsed,
    /// What a stall of the machine may cost any duration. Zero if the scenario sets the floor.
    pub stall: Elapsed,
    /// The noise that is typical of the parts. None if no part is judged.
    pub noise: Option<f64>,
    /// Most runs end with activities that come and go.
    pub ends_with_tests: bool,
}

pub struct KnownActivity<'a> {
    pub id: Id,
    pub presence: Presence,
    /// As it was in the newest run that counts for it,
    pub newest: &'a Activity,
    /// and its times there, from the kind of log or object that it is judged by.
    pub newest_times: Times,
    /// Its workload and its release in that run.
    pub owners: Vec<&'a ActivityId>,
    pub usual_start: Elapsed,
    /// Of all its time.
    pub whole: Distribution,
    /// Those that are judged.
    pub parts: BTreeMap<Part, Expected>,
    /// Its time in each run that has one from that kind of log or object.
    pub runs: ByRun<Option<Parts>>,
    /// A tolerance for its release or its workload speaks for it.
    is_in_tolerated: bool,
    /// The runs that it is timed by.
    periods: Periods,
}

impl KnownActivity<'_> {
    pub fn is_timed(&self) -> bool {
        self.presence != Presence::Occasional
    }

    /// The median of its times in the runs that are picked, or else its usual time.
    pub fn usual_among(&self, is_picked: impl Fn(RunIndex) -> bool) -> Elapsed {
        let runs = self.periods.current().iter().filter(|run| is_picked(**run));
        Elapsed::median(runs.filter_map(|run| Some(self.runs[*run].as_ref()?.whole()))).unwrap_or(self.whole.usual)
    }

    pub fn usual_end(&self) -> Elapsed {
        self.usual_start + self.whole.usual
    }

    pub fn seen_in(&self) -> &Text {
        &self.newest_times.seen_in
    }
}

impl<'a> Activities<'a> {
    /// `false_alarms` is for all the parts together.
    pub fn new(baseline: &'a Baseline, policy: &Policy, false_alarms: f64) -> Self {
        let trees: ByRun<Tree> = baseline.runs.iter().map(|run| Tree::of(&run.timeline.activities)).collect();
        let named = baseline.runs.iter().zip(&trees).map(|(run, tree)| named_activities(&run.timeline, tree, policy));
        let table = Table::of(named.map(|run| run.into_iter().map(|it| (it.name.clone(), it)).collect()).collect());
        let mut known: ByActivity<_> =
            table.columns.keys().filter_map(|id| known(id, &table, baseline, &trees, policy)).collect();
        known.sort_by_key(|it| (it.usual_start, it.newest.kind()));
        let broken = table.columns.iter().filter(|(_, column)| is_usually_broken(column, baseline));
        let upgrades = baseline.runs.iter().map(|run| &run.timeline).filter(|run| run.is_upgrade());
        let varies = upgrades
            .into_iter()
            .any(|run| known.iter().any(|it| it.is_timed() && run.untimed.contains(&*it.newest.id)));
        let mut activities = Self {
            varies,
            workloads_of: if varies { workloads_by_release(&known) } else { HashMap::new() },
            never_timed: never_timed(baseline, &known, policy),
            index: known.iter_enumerated().map(|(index, it)| (it.id.clone(), index)).collect(),
            usually_broken: broken.map(|(id, _)| id.clone()).collect(),
            stall: if policy.floor.is_none() && known.iter().any(KnownActivity::is_timed) {
                STALL
            } else {
                Elapsed::ZERO
            },
            known,
            identities: table.identities,
            floor: Elapsed::ZERO,
            noise: None,
            ends_with_tests: false,
        };

        let extents: Vec<_> = trees.keys().map(|run| activities.extent_in(run)).collect();
        let runs = || baseline.runs.iter().zip(&extents).filter_map(|(run, extent)| Some((run, (*extent)?)));
        let lengths = runs().filter(|(run, _)| run.accepted.is_none()).map(|(_, (first, last))| last - first);
        let floor =
            Elapsed::median(lengths).unwrap_or_default().times(FLOOR_SHARE).clamp(ACTIVITY_FLOOR, FLOOR_RANGE.1);
        activities.floor = policy.floor.unwrap_or(floor);
        let with_tests = runs().filter(|(run, (_, last))| {
            let is_a_test = |it: &Activity| it.start >= *last && it.duration() > Some(activities.floor);
            run.timeline.activities.iter().any(|it| is_a_test(it) && policy.name(&it.id).is_some())
        });
        activities.ends_with_tests = 2 * with_tests.count() > baseline.runs.len();
        activities.set_limits(policy, false_alarms);
        activities
    }

    pub fn timed(&self) -> impl Iterator<Item = &KnownActivity<'a>> {
        self.known.iter().filter(|known| known.is_timed())
    }

    /// From the first start to the last end of those that are timed.
    pub fn extent_in(&self, run: RunIndex) -> Option<(Elapsed, Elapsed)> {
        extent(self.timed().filter_map(|known| known.runs[run].as_ref()).map(|parts| parts.interval(Part::Whole)))
    }

    fn set_limits(&mut self, policy: &Policy, false_alarms: f64) {
        let (floor, stall) = (self.floor, self.stall);
        let mut all: Vec<(ActivityIndex, Part, Distribution, Option<Tolerance>)> = Vec::new();
        for (index, it) in self.known.iter_enumerated().filter(|(_, it)| it.is_timed()) {
            let tolerance = policy.activity_tolerance(&it.newest.id).or(policy.activity_tolerance(&it.id));
            let Some(newest) = it.periods.current().last().and_then(|run| it.runs[*run].as_ref()) else { continue };
            for &part in newest.lengths.keys() {
                let is_judged =
                    if tolerance.is_some() { part == Part::Whole } else { part != Part::Whole && !it.is_in_tolerated };
                let samples = it.periods.samples(|run| it.runs[run].as_ref()?.lengths.get(&part).copied());
                if is_judged && let Some(times) = Distribution::of(&samples, floor, Elapsed::ZERO) {
                    all.push((index, part, times, tolerance));
                }
            }
        }
        let assumed_noise = Distribution::common_noise(all.iter().map(|(_, _, times, _)| times), ACTIVITY_NOISE);
        self.noise = (!all.is_empty()).then_some(assumed_noise);
        let mut weight_of_a_run = Elapsed::ZERO;
        for (index, _, times, _) in &all {
            weight_of_a_run = weight_of_a_run + self.weight(times).times(self.chance_of_being_timed(*index));
        }
        for (index, part, times, tolerance) in all {
            let probe = if part == Part::Cause(Cause::Start) { self.known[index].newest.probe_period } else { None };
            let least_slowdown = times.usual.times(LEAST_SLOWDOWN).max(probe.unwrap_or_default());
            let its_false_alarms = false_alarms * self.weight(&times).over(weight_of_a_run);
            let strictness =
                Strictness { false_alarms: its_false_alarms, assumed_noise, least_slowdown, stall, tolerance };
            self.known[index].parts.insert(part, Expected::new(times, strictness));
        }
    }

    /// The parts that one run has share the false alarms by this, which is their usual time. A thousand short tasks
    /// hardly ever lose as much as the floor, so they need little.
    fn weight(&self, times: &Distribution) -> Elapsed {
        times.usual.max(self.floor.times(LEAST_WEIGHT)).max(Elapsed::millis(1))
    }

    /// An upgrade times only what it changes, and only that can raise a false alarm.
    fn chance_of_being_timed(&self, index: ActivityIndex) -> f64 {
        let runs = &self.known[index].runs;
        if self.varies { runs.iter().flatten().count() as f64 / runs.len() as f64 } else { 1.0 }
    }
}

fn workloads_by_release<'a>(known: &ByActivity<KnownActivity<'a>>) -> HashMap<&'a ActivityId, Vec<ActivityIndex>> {
    let mut workloads: HashMap<_, Vec<_>> = HashMap::new();
    for (index, it) in known.iter_enumerated().filter(|(_, it)| it.newest.kind() == ActivityKind::Workload) {
        if let Some(release) = it.owners.last() {
            workloads.entry(*release).or_default().push(index);
        }
    }
    workloads
}

fn never_timed<'a>(
    baseline: &'a Baseline,
    known: &ByActivity<KnownActivity>,
    policy: &Policy,
) -> BTreeMap<&'a Id, Presence> {
    let timed: HashSet<&Id> = known.iter().map(|it| &*it.newest.id).collect();
    let ids: BTreeSet<&Id> =
        baseline.runs.iter().flat_map(|run| &run.timeline.untimed).filter(|id| !timed.contains(id)).collect();
    let presence = |id: &Id| {
        let timeline = |run: RunIndex| &baseline.runs[usize::from(run)].timeline;
        let has_it = |run: RunIndex| timeline(run).untimed.contains(id);
        let periods = Periods::of(baseline, |listed| listed == id, has_it);
        let voters = periods.current().iter().filter(|run| !timeline(**run).untimed.is_empty());
        Some(Presence::of(&policy.name(id)?, &Vec::from_iter(voters.map(|run| has_it(*run))), policy))
    };
    ids.into_iter().filter_map(|id| Some((id, presence(id)?))).collect()
}

fn is_usually_broken(column: &Column<NamedActivity>, baseline: &Baseline) -> bool {
    let mut in_plain_runs = 0;
    for (cell, run) in column.iter().zip(&baseline.runs) {
        let Some((name, _)) =
            cell.as_ref().filter(|(_, it)| !it.has_ended_well() && !it.activity.just_started && !it.activity.is_idle)
        else {
            continue;
        };
        match &run.accepted {
            Some(accepted) if accepted.removed.iter().any(|listed| listed.is_alike(name)) => return true,
            Some(_) => {}
            None => in_plain_runs += 1,
        }
    }
    is_most(in_plain_runs, baseline.plain_runs().count())
}

/// With no limits yet. None if no run since it was last accepted or removed has it.
fn known<'a>(
    id: &Id,
    table: &Table<NamedActivity<'a>>,
    baseline: &'a Baseline,
    trees: &ByRun<Tree>,
    policy: &Policy,
) -> Option<KnownActivity<'a>> {
    let timeline = |run: RunIndex| &baseline.runs[usize::from(run)].timeline;
    let ended: ByRun<_> =
        table.columns[id].iter().map(|cell| cell.as_ref().filter(|(_, it)| it.has_ended_well())).collect();
    let expectation = |is_there: &dyn Fn(RunIndex) -> Option<bool>| {
        table.expectation(id, baseline, policy, |run| Some(&ended[run]?.0), is_there)
    };
    let newest_run = *expectation(&|_| None)?.1.current().last()?;
    let newest = &ended[newest_run]?.1;
    // Each kind of log or object times it in its own way. The one that most runs have keeps most of its history.
    let runs_with = |times: &Times| ended.iter().flatten().filter(|(_, it)| it.parts_like(times).is_some()).count();
    let newest_times = newest.parts.iter().map(|parts| &parts.times).min_by_key(|it| Reverse(runs_with(it)))?;
    let all = &timeline(newest_run).activities;
    let owners: Vec<&ActivityId> = trees[newest_run].owners(all, newest.place).map(|place| &all[place].id).collect();
    let is_there = |run: RunIndex| {
        let (timeline, activity) = (timeline(run), newest.activity);
        if timeline.untimed.contains(&*activity.id) {
            return Some(true);
        }
        // An upgrade pulls only the images that changed.
        let may_lack_it = timeline.leaves_alone(&owners) || (timeline.is_upgrade() && activity.kind().is_a_download);
        (timeline.seen_in.contains(&newest_times.seen_in) && !may_lack_it).then_some(false)
    };
    let (presence, mut periods) = expectation(&is_there)?;
    // A node gets ready when its network does, and autoscalers add and remove nodes.
    let presence = if newest.activity.id.is_a_node() { Presence::Occasional } else { presence };
    let runs: ByRun<Option<Parts>> = ended.iter().map(|cell| (*cell)?.1.parts_like(newest_times).cloned()).collect();
    periods.retain(|run| runs[run].is_some());

    // A script may lose a quick command without losing a step.
    let is_a_quick_command = newest.activity.kind() == ActivityKind::Command && newest.whole() < Some(STALL);
    let presence = if is_a_quick_command && presence == Presence::Required { Presence::Optional } else { presence };

    Some(KnownActivity {
        id: id.clone(),
        presence,
        newest: newest.activity,
        newest_times: newest_times.clone(),
        usual_start: Elapsed::median(
            periods.current().iter().filter_map(|run| Some(runs[*run].as_ref()?.times.start)),
        )?,
        whole: Distribution::of(
            &periods.samples(|run| Some(runs[run].as_ref()?.whole())),
            Elapsed::ZERO,
            Elapsed::ZERO,
        )?,
        parts: BTreeMap::new(),
        runs,
        is_in_tolerated: owners.iter().any(|owner| policy.activity_tolerance(owner).is_some()),
        owners,
        periods,
    })
}
