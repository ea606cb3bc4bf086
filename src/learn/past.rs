//! What a baseline's runs show of each milestone: whether it is expected, and when it came.

use std::collections::HashMap;

use super::conditions::Conditions;
use super::identity::Identities;
use super::index::{ByMilestone, ByRun, MilestoneIndex, RunIndex};
use super::inventory::is_on_a_running_cluster;
use super::names::named;
use super::offsets::Offsets;
use super::periods::Periods;
use super::presence::{self, Presence};
use super::table::Table;
use crate::baseline::{Baseline, Member};
use crate::id::Id;
use crate::scenario::{DEPLOY_STARTED, Family, Policy, Scenario};
use crate::text::Text;
use crate::time::Elapsed;
use crate::timeline::{Milestone, Timeline};
use crate::tuning::{BURST, CONTROL_PLANE_FLOOR, FLOOR_RANGE, FLOOR_SHARE};

pub struct Past<'a> {
    pub scenario: &'a Scenario,
    pub baseline: &'a Baseline,
    pub conditions: Conditions<'a>,
    pub milestones: ByMilestone<Known<'a>>,
    pub identities: Identities,
    pub index: HashMap<Id, MilestoneIndex>,
    pub runs: ByRun<Offsets>,
    pub usual: Offsets,
    /// The slowdown that is too small to matter.
    pub floor: Elapsed,
    /// What a stall of the machine may cost a step.
    pub stall: Elapsed,
    /// Most runs end with milestones that come and go.
    ends_with_tests: bool,
}

/// A milestone that some of the baseline's runs have.
pub struct Known<'a> {
    pub id: Id,
    pub family: Option<&'a Family>,
    pub component: Option<&'a Text>,
    pub presence: Presence,
    /// Only the runs that have it.
    pub periods: Periods,
    pub control_plane: bool,
    pub random_wait: Option<Elapsed>,
    pub whole_seconds: bool,
    /// It comes anew on a running cluster too, as a line of a console does. A boot or a Service comes once.
    recurs: bool,
}

impl Known<'_> {
    pub fn is_timed(&self) -> bool {
        self.presence != Presence::Occasional
    }

    /// Whether that run had cause to reach it.
    pub fn is_due_in(&self, run: &Timeline) -> bool {
        (self.recurs || !is_on_a_running_cluster(run))
            && !run.untimed.contains(&self.id)
            && run.scope.has_milestone(&self.id)
    }

    /// It is of the deploy proper: not of the control plane, and after no random wait.
    pub fn is_deploy(&self) -> bool {
        !self.control_plane && self.random_wait.is_none()
    }
}

/// A milestone and its offset in each run.
type Column<'a> = (Known<'a>, ByRun<Option<Elapsed>>);

impl<'a> Past<'a> {
    pub fn new(baseline: &'a Baseline, scenario: &'a Scenario, stall: Elapsed) -> Self {
        let conditions = Conditions::of(baseline, scenario);
        let cells =
            |run: &'a Member| named(&run.timeline, scenario).into_iter().map(|it| (it.name, it.milestone)).collect();
        let table = Table::of(baseline.runs.iter().map(cells).collect(), baseline);
        let columns = table.columns.keys().filter_map(|id| column(id, &table, baseline, scenario, &conditions));
        let (columns, usual) = in_usual_order(columns.collect(), baseline);
        let offsets_in = |run: usize| columns.iter().map(|(_, at)| at[RunIndex::from(run)]).collect();
        let runs = (0..baseline.runs.len()).map(offsets_in).collect();
        let milestones: ByMilestone<Known> = columns.into_iter().map(|(known, _)| known).collect();
        let index = milestones.iter_enumerated().map(|(index, known)| (known.id.clone(), index)).collect();
        let mut past = Self {
            scenario,
            baseline,
            conditions,
            milestones,
            identities: table.identities,
            index,
            runs,
            usual,
            floor: Elapsed::ZERO,
            stall,
            ends_with_tests: false,
        };
        past.leave_out_tests();
        let with_tests = past.runs.iter().filter(|run| past.ends_with_occasional(run)).count();
        past.ends_with_tests = 2 * with_tests > past.runs.len();
        past.floor = scenario.policy.floor.unwrap_or_else(|| past.usual_floor());
        past
    }

    pub fn policy(&self) -> &'a Policy {
        &self.scenario.policy
    }

    pub fn timeline(&self, run: RunIndex) -> &'a Timeline {
        &self.baseline.runs[usize::from(run)].timeline
    }

    pub fn id(&self, index: MilestoneIndex) -> Id {
        self.milestones[index].id.clone()
    }

    pub fn usual_offset(&self, index: MilestoneIndex) -> Elapsed {
        self.usual.get(index).unwrap_or_default()
    }

    pub fn floor_of(&self, index: MilestoneIndex) -> Elapsed {
        if self.milestones[index].control_plane { self.floor.max(CONTROL_PLANE_FLOOR) } else { self.floor }
    }

    /// Whether `first` comes in an earlier burst than `then` in each of these runs that has both.
    pub fn is_before(&self, first: MilestoneIndex, then: MilestoneIndex, runs: &Periods) -> bool {
        runs.runs().all(|run| self.runs[run].between(first, then).is_none_or(|gap| gap >= BURST))
    }

    /// Whether it does so in every run that counts for `then`.
    pub fn is_always_before(&self, first: MilestoneIndex, then: MilestoneIndex) -> bool {
        self.is_before(first, then, &self.milestones[then].periods)
    }

    /// The end of the control plane's start and the deploy's last milestone, among those that are `usable`.
    pub fn span_ends(&self, usable: impl Fn(MilestoneIndex) -> bool) -> Option<(MilestoneIndex, MilestoneIndex)> {
        let is_steady = |index: &MilestoneIndex| {
            let known = &self.milestones[*index];
            usable(*index) && known.is_timed() && known.random_wait.is_none()
        };
        let last = self.milestones.keys().filter(is_steady).rfind(|index| self.milestones[*index].is_deploy())?;
        let before: Vec<_> = self.milestones.keys().filter(is_steady).take_while(|index| *index < last).collect();
        let first = before.iter().rfind(|index| self.milestones[**index].control_plane).or(before.first())?;
        Some((*first, last))
    }

    /// The run's count of nodes and the least that the baseline's runs have, if the run has fewer.
    pub fn lacks_nodes(&self, timeline: &Timeline, component: &str) -> Option<(usize, usize)> {
        let nodes = |timeline: &Timeline| Some(timeline.components.get(component)?.nodes);
        let usual = self.baseline.runs.iter().filter_map(|run| nodes(&run.timeline)).min()?;
        nodes(timeline).filter(|nodes| *nodes < usual).zip(Some(usual))
    }

    /// Whether what came at this offset of a run follows its deploy, in a job whose runs end with tests.
    pub fn is_made_by_tests(&self, offset: Elapsed, run: &Offsets) -> bool {
        let last_timed = || run.in_order().rfind(|(index, _)| self.milestones[*index].is_timed());
        self.ends_with_tests && last_timed().is_some_and(|(_, last)| offset > last)
    }

    /// Accepted runs are left out, so that accepting one step loosens no other.
    fn usual_floor(&self) -> Elapsed {
        let plain = || self.runs.iter().zip(&self.baseline.runs).filter(|(_, run)| run.accepted.is_none());
        let ends = self.span_ends(|index| plain().any(|(offsets, _)| offsets.has(index)));
        let span = ends.and_then(|(from, to)| Elapsed::median(plain().filter_map(|(run, _)| run.between(from, to))));
        span.unwrap_or_default().times(FLOOR_SHARE).clamp(FLOOR_RANGE.0, FLOOR_RANGE.1)
    }

    fn ends_with_occasional(&self, run: &Offsets) -> bool {
        run.in_order().next_back().is_some_and(|(last, _)| !self.milestones[last].is_timed())
    }

    /// Tests make a different few things after each deploy, and one of those may be in most runs by chance.
    /// It is known by its company: things that come and go are often before it, and often after it.
    fn leave_out_tests(&mut self) {
        for index in self.milestones.keys().rev().collect::<Vec<_>>() {
            let known = &self.milestones[index];
            if known.presence != Presence::Required || !known.is_deploy() {
                continue;
            }
            let is_occasional = |other: MilestoneIndex| !self.milestones[other].is_timed();
            let runs = || known.periods.runs().map(|run| &self.runs[run]);
            let is_often =
                |holds: &dyn Fn(&Offsets) -> bool| 4 * runs().filter(|run| holds(run)).count() > runs().count();
            let is_followed = is_often(&|run| self.ends_with_occasional(run));
            let is_preceded = is_often(&|run| run.before(index).next().is_some_and(is_occasional));
            let has_occasional_twin = known.id.is_pattern()
                && self.milestones.iter().any(|other| !other.is_timed() && other.id.is_alike(&known.id));
            let is_among_tests = is_followed && (is_preceded || has_occasional_twin);
            if !is_among_tests || self.policy().demands(&known.id) {
                return;
            }
            self.milestones[index].presence = Presence::Occasional;
        }
    }
}

/// None if no run since it was last accepted or removed has it.
fn column<'a>(
    id: &Id,
    table: &Table<&Milestone>,
    baseline: &Baseline,
    scenario: &'a Scenario,
    conditions: &Conditions,
) -> Option<Column<'a>> {
    let family = scenario.family_of_name(id);
    let component = family.and_then(|family| family.component).map(|index| &scenario.component(index).name);
    let timeline = |run: RunIndex| &baseline.runs[usize::from(run)].timeline;
    let is_comparable = |run: RunIndex| {
        !family.is_some_and(|family| conditions.has_other_rule(timeline(run), family))
            && !component.is_some_and(|name| conditions.has_other_data(timeline(run), name))
    };
    let seen: ByRun<_> =
        table.columns[id].iter_enumerated().map(|(run, it)| it.as_ref().filter(|_| is_comparable(run))).collect();
    let is_there =
        |run: RunIndex| (is_comparable(run) && presence::could_show(timeline(run), family, component)).then_some(false);
    let (mut presence, periods) =
        table.expectation(id, baseline, &scenario.policy, |run| Some(&seen[run]?.0), is_there)?;
    // No run can have what the scenario no longer has a rule for.
    if family.is_none() && &**id != DEPLOY_STARTED && presence == Presence::Required && !scenario.policy.demands(id) {
        presence = Presence::Occasional;
    }
    let current = periods.current();
    let upgrades = seen.keys().filter(|run| Some(run) >= current.first() && is_on_a_running_cluster(timeline(*run)));
    let in_upgrades: Vec<bool> = upgrades.map(|run| seen[run].is_some()).collect();
    let known = Known {
        id: id.clone(),
        family,
        component,
        presence,
        control_plane: scenario.policy.is_control_plane(id),
        random_wait: current.iter().filter_map(|run| random_wait(id, component, timeline(*run), scenario)).min(),
        whole_seconds: current.iter().filter_map(|run| seen[*run]).any(|(_, it)| it.whole_seconds),
        recurs: in_upgrades.is_empty() || presence::is_usual(&in_upgrades) || scenario.policy.demands(id),
        periods,
    };
    Some((known, seen.iter().map(|cell| cell.map(|(_, it)| it.offset)).collect()))
}

/// The baseline's own settings size a random wait, so a raised timeout cannot widen its limit.
fn random_wait(id: &str, component: Option<&Text>, timeline: &Timeline, scenario: &Scenario) -> Option<Elapsed> {
    let wait = scenario.policy.random_wait(id)?;
    let component = component.and_then(|name| timeline.components.get(name));
    let setting = || component?.settings.get(wait.setting.as_deref()?)?.parse().ok();
    let several = component.is_some_and(|component| component.nodes > 1);
    Some(setting().unwrap_or(wait.up_to).times(if several { wait.with_several_nodes.into() } else { 1.0 }))
}

/// Sorts the columns by their usual offsets, and gives those too.
fn in_usual_order<'a>(columns: Vec<Column<'a>>, baseline: &Baseline) -> (Vec<Column<'a>>, Offsets) {
    let row = |run: usize| columns.iter().map(|(_, at)| at[RunIndex::from(run)]).collect::<Offsets>();
    let rows: Vec<Offsets> = (0..baseline.runs.len()).map(row).collect();
    let fullest = rows.iter().max_by_key(|row| row.in_order().count()).cloned().unwrap_or_default();
    let shifts: ByRun<Elapsed> = rows.iter().map(|row| row.shift_onto(&fullest)).collect();
    // Offsets from before an accepted change are out of date.
    let whole = Periods::of_whole(baseline);
    let with_usual = |column: Column<'a>| {
        let median =
            |runs: &[RunIndex]| Elapsed::median(runs.iter().filter_map(|run| Some(column.1[*run]? + shifts[*run])));
        (median(whole.current()).or_else(|| median(column.0.periods.current())), column)
    };
    let mut columns: Vec<_> = columns.into_iter().map(with_usual).collect();
    columns.sort_by_key(|(usual, _)| *usual);
    let usual = columns.iter().map(|(usual, _)| *usual).collect();
    (columns.into_iter().map(|(_, column)| column).collect(), usual)
}
