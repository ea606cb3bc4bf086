//! What a baseline's runs show of each activity: whether it is expected, and how long each of its parts may take.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::identity::Identities;
use super::index::{ActivityIndex, ByActivity, ByRun, RunIndex};
use super::limit::{Distribution, Expected, Strictness};
use super::parts::{NamedActivity, Part, Parts, named_activities};
use super::periods::Periods;
use super::presence::{Presence, is_most};
use super::table::{Column, Table};
use crate::baseline::Baseline;
use crate::id::Id;
use crate::scenario::{Policy, Tolerance};
use crate::text::Text;
use crate::time::{Elapsed, extent};
use crate::timeline::{Activity, Cause, Times, Tree};
use crate::tuning::{ACTIVITY_FLOOR, ACTIVITY_NOISE, FLOOR_RANGE, FLOOR_SHARE, LEAST_SLOWDOWN, STALL};

pub struct Activities<'a> {
    pub known: ByActivity<KnownActivity<'a>>,
    pub identities: Identities,
    pub index: HashMap<Id, ActivityIndex>,
    /// Those that the baseline's runs leave broken, or that were accepted so.
    pub usually_broken: HashSet<Id>,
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
        let mut activities = Self {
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
        // A thousand short tasks hardly ever lose as much as the floor, so they need little of the budget.
        let weight = |times: &Distribution| times.usual.max(floor.times(0.05)).max(Elapsed::millis(1));
        let total: Elapsed = all.iter().map(|(_, _, times, _)| weight(times)).sum();
        for (index, part, times, tolerance) in all {
            let probe = if part == Part::Cause(Cause::Start) { self.known[index].newest.probe_period } else { None };
            let least_slowdown = times.usual.times(LEAST_SLOWDOWN).max(probe.unwrap_or_default());
            let false_alarms = false_alarms * weight(&times).over(total);
            let strictness = Strictness { false_alarms, assumed_noise, least_slowdown, stall, tolerance };
            self.known[index].parts.insert(part, Expected::new(times, strictness));
        }
    }
}

fn is_usually_broken(column: &Column<NamedActivity>, baseline: &Baseline) -> bool {
    let mut in_plain_runs = 0;
    for (cell, run) in column.iter().zip(&baseline.runs) {
        let Some((name, _)) = cell.as_ref().filter(|(_, it)| !it.has_ended_well() && !it.activity.just_started) else {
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
    baseline: &Baseline,
    trees: &ByRun<Tree>,
    policy: &Policy,
) -> Option<KnownActivity<'a>> {
    let timeline = |run: RunIndex| &baseline.runs[usize::from(run)].timeline;
    let ended: ByRun<_> =
        table.columns[id].iter().map(|cell| cell.as_ref().filter(|(_, it)| it.has_ended_well())).collect();
    let expectation = |could_show: &dyn Fn(RunIndex) -> bool| {
        table.expectation(id, baseline, policy, |run| Some(&ended[run]?.0), could_show)
    };
    let newest_run = *expectation(&|_| true)?.1.current().last()?;
    let newest = &ended[newest_run]?.1;
    // Each kind of log or object times it in its own way. The one that most runs have keeps most of its history.
    let runs_with = |source: &Text| ended.iter().flatten().filter(|(_, it)| it.parts_in(source).is_some()).count();
    let newest_times =
        newest.parts.iter().map(|parts| &parts.times).min_by_key(|it| Reverse(runs_with(&it.seen_in)))?;
    let source = &newest_times.seen_in;
    let (presence, mut periods) = expectation(&|run| timeline(run).seen_in.contains(source))?;
    let runs: ByRun<Option<Parts>> = ended.iter().map(|cell| (*cell)?.1.parts_in(source).cloned()).collect();
    periods.retain(|run| runs[run].is_some());
    let all = &timeline(newest_run).activities;
    let is_tolerated = |owner: usize| policy.activity_tolerance(&all[owner].id).is_some();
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
        is_in_tolerated: trees[newest_run].owners(all, newest.place).any(is_tolerated),
        periods,
    })
}
