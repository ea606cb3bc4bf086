//! What a baseline's runs show of each activity: whether it is expected, and how long each of its parts may take.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashMapExt, HashSet};

use super::budget::Budget;
use super::identity::Identities;
use super::index::{ActivityIndex, ByActivity, ByRun, RunIndex};
use super::inventory::{Inventory, is_on_a_running_cluster, lists_objects_of, was_removed};
use super::limit::{Distribution, Expected, Strictness};
use super::parts::{NamedActivity, Part, Parts, named_activities};
use super::periods::{Mentions, Periods};
use super::presence::{Presence, is_usually_broken};
use super::table::{Column, Table};
use crate::baseline::Baseline;
use crate::id::{ActivityId, ActivityKind, Id};
use crate::scenario::{Policy, Tolerance};
use crate::stats::Quantiles;
use crate::text::Text;
use crate::time::{Elapsed, extent};
use crate::timeline::{Activity, Cause, Timeline, Tree};
use crate::tuning::{
    ACTIVITY_FLOOR, ACTIVITY_NOISE, FEWEST_RUNS, FLOOR_RANGE, FLOOR_SHARE, LEAST_SLOWDOWN, LEAST_WEIGHT, STALL,
};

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
    /// The share of healthy runs that the sum of many parts may fail.
    false_alarms_of_a_sum: f64,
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
    pub newest_times: Parts<'a>,
    /// Its workload and its release in that run.
    pub owners: Vec<&'a ActivityId>,
    pub usual_start: Elapsed,
    /// Of all its time.
    pub whole: Distribution,
    /// Those that are judged.
    pub parts: BTreeMap<Part, Expected>,
    /// Its time in each run that has one from that kind of log or object.
    pub runs: ByRun<Option<Parts<'a>>>,
    /// It stays in the cluster from one deploy to the next.
    pub is_lasting: bool,
    /// The baseline has upgrades, and none of them has it.
    is_only_of_installs: bool,
    /// For a hook, the release that ran it.
    hook_of: Option<&'a Activity>,
    /// A tolerance for its release or its workload speaks for it.
    is_in_tolerated: bool,
    /// Of those that speak for every part, the share that has a time for it.
    share_of_runs: f64,
    /// The runs that it is timed by.
    periods: Periods,
}

impl KnownActivity<'_> {
    pub fn is_timed(&self) -> bool {
        self.presence != Presence::Occasional
    }

    /// Whether that run had cause to do it, or else to show that it is still there.
    pub fn is_due_in(&self, run: &Timeline) -> bool {
        let id = &self.newest.id;
        !run.leaves_alone(&[id])
            && has_cause_for(run, &self.owners, self.hook_of)
            && run.scope.has(id, self.owners.iter().copied())
            && !(self.is_only_of_installs && is_on_a_running_cluster(run))
    }

    /// The median of its times in the runs that are picked, or else its usual time.
    pub fn usual_among(&self, is_picked: impl Fn(RunIndex) -> bool) -> Elapsed {
        let runs = self.periods.current().iter().filter(|run| is_picked(**run));
        Elapsed::median(runs.filter_map(|run| Some(self.runs[*run].as_ref()?.whole()))).unwrap_or(self.whole.usual)
    }

    /// An upgrade times only what it changes, and only that can raise a false alarm.
    fn chance_of_being_timed(&self, deploys_vary: bool) -> f64 {
        if deploys_vary { self.share_of_runs } else { 1.0 }
    }

    pub fn usual_end(&self) -> Elapsed {
        self.usual_start + self.whole.usual
    }

    pub fn seen_in(&self) -> &Text {
        self.newest_times.seen_in
    }
}

impl<'a> Activities<'a> {
    pub fn new(baseline: &'a Baseline, policy: &Policy, budget: Budget) -> Self {
        let trees: ByRun<Tree> = baseline.runs.iter().map(|run| Tree::of(&run.timeline.activities)).collect();
        let named = baseline.runs.iter().zip(&trees).map(|(run, tree)| named_activities(&run.timeline, tree, policy));
        let table =
            Table::of(named.map(|run| run.into_iter().map(|it| (it.name.clone(), it)).collect()).collect(), baseline);
        let mut known: ByActivity<_> =
            table.columns.keys().filter_map(|id| known(id, &table, baseline, &trees, policy)).collect();
        known.sort_by_key(|it| (it.usual_start, it.newest.kind()));
        let broken = table.columns.iter().filter(|(_, column)| usually_fails(column, baseline));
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
            false_alarms_of_a_sum: budget.span,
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
        activities.set_limits(policy, budget.parts);
        activities
    }

    pub fn timed(&self) -> impl Iterator<Item = &KnownActivity<'a>> {
        self.known.iter().filter(|known| known.is_timed())
    }

    /// From the first start to the last end of those that are timed.
    pub fn extent_in(&self, run: RunIndex) -> Option<(Elapsed, Elapsed)> {
        extent(self.timed().filter_map(|known| known.runs[run].as_ref()).map(|parts| parts.interval(Part::Whole)))
    }

    /// What the baseline's runs show of those parts together. A run with only some of them stands for all.
    /// None with too few runs to tell how far the parts vary together.
    pub fn sum_of(&self, parts: &[(ActivityIndex, Part)]) -> Option<Expected> {
        let (mut usual, mut lost_by_run) = (Elapsed::ZERO, BTreeMap::<RunIndex, Vec<Elapsed>>::new());
        for (index, part) in parts {
            let (known, its_usual) = (&self.known[*index], self.known[*index].parts.get(part)?.usual());
            usual = usual + its_usual;
            for run in known.periods.current() {
                if let Some(time) = known.runs[*run].as_ref().and_then(|it| it.length(*part)) {
                    lost_by_run.entry(*run).or_default().push(time - its_usual);
                }
            }
        }
        if lost_by_run.len() < FEWEST_RUNS {
            return None;
        }
        let means = lost_by_run.values().filter_map(|lost| Elapsed::mean(lost));
        let sums = means.map(|lost| (usual + lost.times(parts.len() as f64)).max(Elapsed::ZERO)).collect();
        let times = Distribution::of(&[sums], self.floor, Elapsed::ZERO)?;
        let strictness = Strictness {
            false_alarms: self.false_alarms_of_a_sum,
            assumed_noise: self.noise?,
            least_slowdown: times.usual.times(LEAST_SLOWDOWN),
            stall: self.stall,
            tolerance: None,
        };
        Some(Expected::new(times, strictness))
    }

    fn set_limits(&mut self, policy: &Policy, false_alarms: f64) {
        let (floor, stall) = (self.floor, self.stall);
        let mut all: Vec<(ActivityIndex, Part, Distribution, Elapsed, Option<Tolerance>)> = Vec::new();
        for (index, it) in self.known.iter_enumerated().filter(|(_, it)| it.is_timed()) {
            let tolerance = policy.activity_tolerance(&it.newest.id).or(policy.activity_tolerance(&it.id));
            let Some(newest) = it.periods.current().last().and_then(|run| it.runs[*run].as_ref()) else { continue };
            for (part, _) in newest.lengths() {
                let is_judged =
                    if tolerance.is_some() { part == Part::Whole } else { part != Part::Whole && !it.is_in_tolerated };
                if !is_judged {
                    continue;
                }
                let samples = it.periods.samples(|run| it.runs[run].as_ref()?.length(part));
                if let Some(times) = Distribution::of(&samples, floor, Elapsed::ZERO) {
                    all.push((index, part, times, weight(&samples, floor), tolerance));
                }
            }
        }
        let assumed_noise = Distribution::common_noise(all.iter().map(|(_, _, times, ..)| times), ACTIVITY_NOISE);
        self.noise = (!all.is_empty()).then_some(assumed_noise);
        let mut weight_of_a_run = Elapsed::ZERO;
        for (index, _, _, weight, _) in &all {
            weight_of_a_run = weight_of_a_run + weight.times(self.known[*index].chance_of_being_timed(self.varies));
        }
        let mut quantiles = Quantiles::default();
        for (index, part, times, weight, tolerance) in all {
            let probe = if part == Part::Cause(Cause::Start) { self.known[index].newest.probe_period } else { None };
            let least_slowdown = times.usual.times(LEAST_SLOWDOWN).max(probe.unwrap_or_default());
            let its_false_alarms = false_alarms * weight.over(weight_of_a_run);
            let strictness =
                Strictness { false_alarms: its_false_alarms, assumed_noise, least_slowdown, stall, tolerance };
            self.known[index].parts.insert(part, Expected::one_of_many(times, strictness, &mut quantiles));
        }
    }
}

/// The parts that one run has share the false alarms by this, which is their usual time. A thousand short tasks hardly
/// ever lose as much as the floor, so they need little. It goes by the oldest runs, so that to accept a slower release
/// takes nothing from the others.
fn weight(periods: &[Vec<Elapsed>], floor: Elapsed) -> Elapsed {
    let usual = periods.iter().find_map(|times| Elapsed::median(times.iter().copied())).unwrap_or_default();
    usual.max(floor.times(LEAST_WEIGHT)).max(Elapsed::millis(1))
}

/// Whether a run had cause to do what belongs to those `owners`. Helm has other hooks for an install, for an upgrade
/// and for a rollback.
fn has_cause_for(run: &Timeline, owners: &[&ActivityId], hook_of: Option<&Activity>) -> bool {
    let does_otherwise = |then: &Activity| {
        let now = run.activities.iter().find(|it| it.id == then.id);
        now.is_some_and(|now| (now.is_upgrade, now.is_rollback) != (then.is_upgrade, then.is_rollback))
    };
    !run.leaves_alone(owners) && !hook_of.is_some_and(does_otherwise)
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
    if ids.is_empty() {
        return BTreeMap::new();
    }
    let inventories: ByRun<Inventory> = baseline.runs.iter().map(|run| Inventory::of(&run.timeline)).collect();
    let mentions = Mentions::of(baseline, Some);
    let presence = |id: &Id| {
        let has_it = |run: RunIndex| inventories[run].has(id);
        let periods = Periods::of(baseline, &mentions.of_thing(id), |run| has_it(run) == Some(true));
        let seen: Vec<bool> = periods.current().iter().filter_map(|run| has_it(*run)).collect();
        let name = policy.name(id)?;
        let presence = Presence::of(&name, &seen, policy);
        Some(if was_removed(baseline, has_it) { presence.once_removed(&name, policy) } else { presence })
    };
    ids.into_iter().filter_map(|id| Some((id, presence(id)?))).collect()
}

fn usually_fails(column: &Column<NamedActivity>, baseline: &Baseline) -> bool {
    let is_broken = |it: &NamedActivity| !it.has_ended_well() && !it.activity.just_started && !it.activity.is_idle;
    let has_it = column.iter().map(|cell| cell.as_ref().is_some_and(|(_, it)| is_broken(it)));
    let is_its_name = |listed: &Id| column.iter().flatten().any(|(name, _)| listed.is_alike(name));
    is_usually_broken(baseline, has_it, |accepted| accepted.removed.iter().any(is_its_name))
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
    let column = &table.columns[id];
    let ended: ByRun<_> = column.iter().map(|cell| cell.as_ref().filter(|(_, it)| it.has_ended_well())).collect();
    let expectation = |is_there: &dyn Fn(RunIndex) -> Option<bool>| {
        table.expectation(id, baseline, policy, |run| Some(&ended[run]?.0), is_there)
    };
    let newest_run = *expectation(&|_| None)?.1.current().last()?;
    let newest = &ended[newest_run]?.1;
    // Each kind of log or object times it in its own way. The one that most runs have keeps most of its history.
    let runs_with = |times: &Parts| ended.iter().flatten().filter(|(_, it)| it.parts_like(times).is_some()).count();
    let newest_times = newest.parts.iter().min_by_key(|it| Reverse(runs_with(it)))?;
    let all = &timeline(newest_run).activities;
    let owners: Vec<&ActivityId> = trees[newest_run].owners(all, newest.place).map(|place| &all[place].id).collect();
    let release = trees[newest_run].owners(all, newest.place).last().map(|place| &all[place]);
    let hook_of = release.filter(|_| newest.activity.is_hook);
    let is_there = |run: RunIndex| {
        let (timeline, activity) = (timeline(run), newest.activity);
        if timeline.untimed.contains(&*activity.id) {
            return Some(true);
        }
        // An upgrade pulls only the images that changed.
        let may_lack_it =
            !has_cause_for(timeline, &owners, hook_of) || (timeline.is_upgrade() && activity.kind().is_a_download);
        let has_source =
            timeline.seen_in.contains(newest_times.seen_in) || lists_objects_of(timeline, newest_times.seen_in);
        (has_source && !may_lack_it).then_some(false)
    };
    let (presence, mut periods) = expectation(&is_there)?;
    let is_lasting =
        newest.activity.is_upgrade || ended.keys().any(|run| timeline(run).leaves_alone(&[&newest.activity.id]));
    let has_it = |run: RunIndex| if column[run].is_some() { Some(true) } else { is_there(run) };
    let presence = if is_lasting && was_removed(baseline, has_it) {
        presence.once_removed(&newest.name, policy)
    } else {
        presence
    };
    let mut upgrades = ended.keys().filter(|run| is_on_a_running_cluster(timeline(*run))).peekable();
    let may_be_left_out = !is_lasting && !policy.demands(&newest.name);
    let is_only_of_installs = may_be_left_out && upgrades.peek().is_some() && upgrades.all(|run| ended[run].is_none());
    // A node gets ready when its network does, and autoscalers add and remove nodes.
    let presence = if newest.activity.id.is_a_node() { Presence::Occasional } else { presence };
    let runs: ByRun<Option<Parts>> = ended.iter().map(|cell| (*cell)?.1.parts_like(newest_times).copied()).collect();
    periods.retain(|run| runs[run].is_some());

    // A script may lose a quick command without losing a step.
    let is_a_quick_command = newest.activity.kind() == ActivityKind::Command && newest.whole() < Some(STALL);
    let presence = if is_a_quick_command && presence == Presence::Required { Presence::Optional } else { presence };

    let plain = || baseline.runs.iter().zip(&runs).filter(|(run, _)| run.accepted.is_none());
    let share_of_runs =
        plain().filter(|(_, parts)| parts.is_some()).count().max(1) as f64 / plain().count().max(1) as f64;

    Some(KnownActivity {
        is_lasting,
        is_only_of_installs,
        hook_of,
        share_of_runs,
        id: id.clone(),
        presence,
        newest: newest.activity,
        newest_times: *newest_times,
        usual_start: Elapsed::median(periods.current().iter().filter_map(|run| Some(runs[*run].as_ref()?.start)))?,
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
