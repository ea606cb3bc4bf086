//! A baseline read under a policy: which milestones it expects, in what order, and which runs speak for each.

use std::collections::{BTreeMap, HashMap};

use super::names;
use crate::baseline::{Baseline, Member};
use crate::id::MilestoneId;
use crate::scenario::{DEPLOY_STARTED, Family, Policy, Scenario};
use crate::text::Text;
use crate::time::Elapsed;
use crate::timeline::{Component, Milestone, Timeline};

/// Closer than this, two milestones are one burst and in no fixed order.
pub const CLEAR_GAP: Elapsed = Elapsed::millis(200);
/// A milestone that a plain update brought in is required once this many of the newest runs have it.
pub const TRIAL_RUNS: usize = 5;
/// The control plane's timers tick in seconds.
const CONTROL_PLANE_FLOOR: Elapsed = Elapsed::seconds(1);

/// A run's offset for each of the history's entries.
pub type Times = Vec<Option<Elapsed>>;

pub struct History<'a> {
    pub scenario: &'a Scenario,
    pub baseline: &'a Baseline,
    /// In their usual order.
    pub entries: Vec<Entry<'a>>,
    pub runs: Vec<Past<'a>>,
    pub floor: Elapsed,
    pub index: HashMap<MilestoneId, usize>,
    /// The revision of each rule that the entries were found with.
    pub revisions: BTreeMap<&'a Text, &'a Text>,
}

pub struct Entry<'a> {
    pub id: MilestoneId,
    pub family: Option<&'a Family>,
    pub component: Option<&'a Text>,
    pub usual: Elapsed,
    pub expectation: Expectation,
    pub control_plane: bool,
    pub random_wait: Option<Elapsed>,
    pub whole_seconds: bool,
    /// In some run it is out of the usual order.
    pub has_moved: bool,
    /// The accepted runs that gave it a new time. Each begins an era.
    pub eras: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Expectation {
    Required,
    /// By policy: timed when present.
    Optional,
    /// Some runs have it. It is neither required nor timed.
    Occasional,
}

pub struct Past<'a> {
    pub member: &'a Member,
    pub at: Times,
}

impl Past<'_> {
    pub fn is_plain(&self) -> bool {
        self.member.accepted.is_none()
    }
}

impl Entry<'_> {
    pub fn is_timed(&self) -> bool {
        self.expectation != Expectation::Occasional
    }

    /// A step of the deploy proper, which the machine's pace moves.
    pub fn is_deploy(&self) -> bool {
        !self.control_plane && self.random_wait.is_none()
    }

    pub fn era_of(&self, run: usize) -> usize {
        self.eras.partition_point(|&start| start <= run)
    }

    pub fn is_current(&self, run: usize) -> bool {
        self.eras.last().is_none_or(|&start| run >= start)
    }
}

pub fn family<'a>(scenario: &'a Scenario, name: &MilestoneId) -> Option<&'a Family> {
    scenario.family(name).or_else(|| scenario.family(scenario.policy.merged_from(name)?))
}

/// Whether a list that an earlier update wrote names this milestone, perhaps with another generated suffix.
fn lists(ids: &[MilestoneId], name: &MilestoneId) -> bool {
    ids.contains(name) || (name.contains('*') && ids.iter().any(|id| names::kind(id) == names::kind(name)))
}

impl<'a> History<'a> {
    pub fn new(baseline: &'a Baseline, scenario: &'a Scenario) -> Self {
        let mut named: Vec<_> = baseline.runs.iter().map(|run| names::named(&run.timeline, scenario)).collect();
        names::generalise(&mut named);
        let (entries, index, revisions) = Default::default();
        let runs = baseline.runs.iter().map(|member| Past { member, at: Vec::new() }).collect();
        let mut history = Self { scenario, baseline, entries, runs, floor: Elapsed::ZERO, index, revisions };
        let mut sightings: BTreeMap<&MilestoneId, Vec<Option<&Milestone>>> = BTreeMap::new();
        for (run, milestones) in named.iter().enumerate() {
            for (name, milestone) in milestones {
                sightings.entry(name).or_insert_with(|| vec![None; named.len()])[run] = Some(*milestone);
            }
        }
        for (name, seen) in &sightings {
            history.note_revision(name, seen);
        }
        for (name, seen) in sightings {
            history.add(name, seen);
        }
        history.put_in_order();
        history.floor = history.policy().floor.unwrap_or_else(|| history.usual_floor());
        for index in 0..history.entries.len() {
            history.entries[index].expectation = history.expectation(index);
        }
        history
    }

    pub fn policy(&self) -> &'a Policy {
        &self.scenario.policy
    }

    /// 1% of the span. Accepted runs are left out, so that accepting one step loosens no other.
    fn usual_floor(&self) -> Elapsed {
        let plain = || self.runs.iter().filter(|past| past.is_plain());
        let ends = self.span_ends(|index| plain().any(|past| past.at[index].is_some()));
        let span =
            ends.and_then(|(from, to)| Elapsed::median(plain().filter_map(|past| Some(past.at[to]? - past.at[from]?))));
        span.unwrap_or_default().times(0.01).clamp(Elapsed::millis(400), Elapsed::seconds(10))
    }

    /// A rule's revision is the one of the newest run that speaks for a milestone of it.
    fn note_revision(&mut self, name: &MilestoneId, seen: &[Option<&Milestone>]) {
        let Some(family) = family(self.scenario, name) else { return };
        let speaks =
            |run: &Member| run.accepted.as_ref().is_none_or(|it| lists(&it.retimed, name) || lists(&it.added, name));
        let revision = |run: &'a Member| run.timeline.rules.get(&family.name);
        let runs = || self.baseline.runs.iter();
        let Some(newest) = runs().zip(seen).rposition(|(run, seen)| seen.is_some() && speaks(run)) else { return };
        let known =
            self.revisions.get(&family.name).and_then(|known| runs().rposition(|run| revision(run) == Some(*known)));
        if known.is_none_or(|known| known < newest) {
            self.revisions.extend(revision(&self.baseline.runs[newest]).map(|revision| (&family.name, revision)));
        }
    }

    fn add(&mut self, name: &MilestoneId, mut seen: Vec<Option<&Milestone>>) {
        let family = family(self.scenario, name);
        let component = family.and_then(|family| family.component).map(|index| &self.scenario.component(index).name);
        let mut entry = Entry {
            id: name.clone(),
            family,
            component,
            usual: Elapsed::ZERO,
            expectation: Expectation::Required,
            control_plane: self.policy().is_control_plane(name),
            random_wait: None,
            whole_seconds: false,
            has_moved: false,
            eras: Vec::new(),
        };
        for (run, member) in self.baseline.runs.iter().enumerate() {
            if !self.is_comparable(&member.timeline, &entry) {
                seen[run] = None;
            }
            let Some(accepted) = &member.accepted else { continue };
            if seen[run].is_some() && (lists(&accepted.retimed, name) || lists(&accepted.added, name)) {
                entry.eras.push(run);
            } else if seen[run].is_none() && lists(&accepted.removed, name) {
                seen[..run].fill(None);
                entry.eras.clear();
            }
        }
        let speaking = self
            .runs
            .iter()
            .zip(&seen)
            .enumerate()
            .filter(|(run, (past, _))| past.is_plain() || entry.eras.contains(run));
        let current: Vec<_> = speaking
            .filter_map(|(run, (past, seen))| Some((past, (*seen)?)).filter(|_| entry.is_current(run)))
            .collect();
        if !current.is_empty() {
            entry.whole_seconds = current.iter().any(|(_, milestone)| milestone.whole_seconds);
            entry.random_wait =
                current.iter().filter_map(|(past, _)| self.random_wait(&entry, &past.member.timeline)).min();
            self.runs
                .iter_mut()
                .zip(seen)
                .for_each(|(past, seen)| past.at.push(seen.map(|milestone| milestone.offset)));
            self.entries.push(entry);
        }
    }

    /// The baseline's own settings size a random wait, so a raised timeout cannot widen its limit.
    fn random_wait(&self, entry: &Entry, timeline: &Timeline) -> Option<Elapsed> {
        let wait = self.policy().random_wait(&entry.id)?;
        let component = entry.component.and_then(|name| timeline.components.get(name));
        let setting = || component?.settings.get(wait.setting.as_deref()?)?.parse().ok();
        let several = component.is_some_and(|component| component.nodes > 1);
        Some(setting().unwrap_or(wait.up_to).times(if several { wait.with_several_nodes.into() } else { 1.0 }))
    }

    fn is_comparable(&self, timeline: &Timeline, entry: &Entry) -> bool {
        !self.has_other_rule(timeline, entry)
            && !entry.component.is_some_and(|name| self.has_other_data(timeline, name))
    }

    /// A timeline that lists no rules at all was not made by `extract`, and is taken at its word.
    pub fn has_other_rule(&self, timeline: &Timeline, entry: &Entry) -> bool {
        let known = entry.family.and_then(|family| self.revisions.get_key_value(&family.name));
        known.is_some_and(|(name, revision)| !timeline.rules.is_empty() && timeline.rules.get(*name) != Some(*revision))
    }

    /// Whether the component began on old data where the baseline's began fresh, or the other way round.
    pub fn has_other_data(&self, timeline: &Timeline, component: &str) -> bool {
        let fresh = |timeline: &Timeline| timeline.components.get(component)?.fresh;
        fresh(timeline).is_some_and(|own| {
            self.baseline.plain_runs().filter_map(|run| fresh(&run.timeline)).max().is_some_and(|usual| usual != own)
        })
    }

    /// How many nodes' logs of the component a run has, and how many every baseline run has, if that is more.
    pub fn lacks_nodes(&self, timeline: &Timeline, component: &str) -> Option<(usize, usize)> {
        let nodes = |timeline: &Timeline| Some(timeline.components.get(component)?.nodes);
        let usual = self.baseline.runs.iter().filter_map(|run| nodes(&run.timeline)).min()?;
        nodes(timeline).filter(|nodes| *nodes < usual).zip(Some(usual))
    }

    /// The runs that speak for an entry, oldest first.
    pub fn speakers(&self, index: usize) -> impl DoubleEndedIterator<Item = (usize, &Past<'a>)> + Clone {
        self.runs
            .iter()
            .enumerate()
            .filter(move |(run, past)| past.is_plain() || self.entries[index].eras.contains(run))
    }

    fn expectation(&self, index: usize) -> Expectation {
        let entry = &self.entries[index];
        let current = || self.speakers(index).filter(|(run, _)| entry.is_current(*run)).map(|(_, past)| past);
        let is_on_trial = entry.eras.is_empty() && current().any(|past| lists(&past.member.brought, &entry.id));
        let is_usual = match is_on_trial {
            true => current().rev().take_while(|past| past.at[index].is_some()).count() >= TRIAL_RUNS,
            false => current().all(|past| past.at[index].is_some() || !self.could_have_shown(past, index)),
        };
        let has_rule = entry.family.is_some() || &*entry.id == DEPLOY_STARTED;
        let has_deadline = self.policy().deadlines.iter().any(|(glob, _)| glob.as_str() == &*entry.id);
        match () {
            () if self.policy().is_optional(&entry.id) => Expectation::Optional,
            () if self.policy().is_required(&entry.id) || has_deadline || (is_usual && has_rule) => {
                Expectation::Required
            }
            () => Expectation::Occasional,
        }
    }

    /// A run says nothing against a milestone if its log was absent, cut off, or had stopped by then.
    fn could_have_shown(&self, past: &Past, index: usize) -> bool {
        let (entry, timeline) = (&self.entries[index], &past.member.timeline);
        let log: Option<&Component> = entry.component.and_then(|name| timeline.components.get(name));
        let version = log.and_then(|log| log.version.as_ref()?.parse().ok());
        let is_logged = entry.family.zip(version).is_none_or(|(family, version)| family.is_logged_by(version));
        let has_log = entry.component.is_none() || log.is_some_and(|log| !log.cut_off);
        if !has_log || !is_logged || !self.is_comparable(timeline, entry) {
            return false;
        }
        let is_kin =
            |other: &Entry| other.random_wait.is_none() && entry.component.is_none_or(|it| other.component == Some(it));
        let reached = self
            .entries
            .iter()
            .zip(&past.at)
            .rev()
            .find_map(|(other, at)| Some((other, (*at)?)).filter(|_| is_kin(other)));
        reached.is_some_and(|(last, at)| {
            let wait = entry.usual - last.usual;
            wait < CLEAR_GAP || log.is_some_and(|log| log.last >= at + wait)
        })
    }

    pub fn floor_of(&self, index: usize) -> Elapsed {
        if self.entries[index].control_plane { self.floor.max(CONTROL_PLANE_FLOOR) } else { self.floor }
    }

    /// Whether every run that gives `index` its usual time has `other` too.
    pub fn always_with(&self, index: usize, other: usize) -> bool {
        let mut current = self.speakers(index).filter(|(run, _)| self.entries[index].is_current(*run));
        current.all(|(_, past)| past.at[index].is_none() || past.at[other].is_some())
    }

    /// From the end of the control plane's start to the last milestone, among those that are `present`.
    pub fn span_ends(&self, present: impl Fn(usize) -> bool) -> Option<(usize, usize)> {
        let is_firm = |&index: &usize| {
            present(index) && self.entries[index].is_timed() && self.entries[index].random_wait.is_none()
        };
        let to = (0..self.entries.len()).filter(is_firm).rfind(|&index| self.entries[index].is_deploy())?;
        let before = || (0..to).filter(is_firm).filter(|&index| self.always_with(to, index));
        let from = before().rfind(|&index| self.entries[index].control_plane).or_else(|| before().next())?;
        Some((from, to))
    }
}
