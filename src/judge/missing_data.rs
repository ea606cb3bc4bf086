//! The milestones that a run's logs cannot speak for, and why. They are inconclusive: neither timed nor missing.

use std::collections::{BTreeMap, HashSet};

use super::fault::{Fault, MissingData};
use super::finding::{Finding, Scope};
use super::matched::Matched;
use crate::id::Id;
use crate::learn::{ByMilestone, Known, MilestoneIndex, Model, Past, Presence};
use crate::scenario::{DEPLOY_STARTED, Family};
use crate::text::Text;
use crate::timeline::{ClockStep, Timeline, Unread};

/// What the run shows of one component's log.
#[derive(Default)]
struct Seen {
    /// The first milestone that cannot be a repeat. From there on the log is whole.
    whole_from: Option<MilestoneIndex>,
    last: Option<MilestoneIndex>,
    lacks_some: bool,
}

struct Inquiry<'a> {
    past: &'a Past<'a>,
    run: &'a Matched<'a>,
    logs: BTreeMap<Option<&'a Text>, Seen>,
    /// The rules that matched in this run.
    matched_rules: HashSet<&'a Text>,
    last_seen: Option<MilestoneIndex>,
}

pub fn causes(past: &Past, run: &Matched) -> ByMilestone<Option<MissingData>> {
    let matched_rules = run.timeline.milestones.iter().filter_map(|it| Some(&past.scenario.family(&it.id)?.name));
    let last_seen = past.milestones.keys().rfind(|index| run.offsets.has(*index));
    let mut inquiry = Inquiry { past, run, logs: BTreeMap::new(), matched_rules: matched_rules.collect(), last_seen };
    for (index, known) in past.milestones.iter_enumerated() {
        let may_repeat = inquiry.may_repeat(index);
        let seen = inquiry.logs.entry(known.component).or_default();
        if run.offsets.has(index) {
            seen.last = Some(index);
            seen.whole_from = seen.whole_from.or((!may_repeat).then_some(index));
        } else {
            seen.lacks_some = true;
        }
    }
    past.milestones.keys().map(|index| inquiry.cause(index)).collect()
}

impl Inquiry<'_> {
    fn cause(&self, index: MilestoneIndex) -> Option<MissingData> {
        let (known, timeline) = (&self.past.milestones[index], self.run.timeline);
        let untrusted = (self.other_rule(known).or_else(|| self.other_data(known)))
            .or_else(|| self.cut_off(index))
            .or_else(|| self.clock_stepped(index));
        if !self.run.offsets.has(index) && !known.is_due_in(timeline) {
            return None;
        }
        if untrusted.is_some() || self.run.offsets.has(index) {
            return untrusted;
        }
        let last_in_log = self.logs[&known.component].last;
        let was_due = last_in_log.is_some_and(|last| self.past.is_always_before(index, last));
        if !timeline.is_read_in_full() && !was_due {
            return Some(MissingData::Unread { files: timeline.unread_files().cloned().collect(), hides: true });
        }
        // Objects stand in for a log, but only for the kinds of milestone that they gave.
        let is_in_objects = known.family.is_some_and(|family| self.matched_rules.contains(&family.name));
        let has_others =
            is_in_objects || (last_in_log.is_some() && timeline.started_at.is_none() && timeline.components.is_empty());
        not_logged(self.past, timeline, &known.id, known.family, has_others)
            .or_else(|| self.fewer_nodes(known.component?))
            .or_else(|| self.newer_version(index))
    }

    /// After a restart, any line may come a second time.
    fn may_repeat(&self, index: MilestoneIndex) -> bool {
        let known = &self.past.milestones[index];
        let restart = known.component.and_then(|name| self.run.timeline.components.get(name)?.restarts.first());
        known.family.is_none_or(|family| family.repeats)
            || restart.is_some_and(|restart| self.run.offsets.get(index) >= Some(restart.offset))
    }

    fn other_rule(&self, known: &Known) -> Option<MissingData> {
        let family = known.family.filter(|family| self.past.conditions.has_other_rule(self.run.timeline, family))?;
        Some(MissingData::OtherRule { rule: family.name.clone() })
    }

    /// One component on other data spoils all but those that show their own data to be as usual.
    fn other_data(&self, known: &Known) -> Option<MissingData> {
        let (conditions, timeline) = (&self.past.conditions, self.run.timeline);
        let (name, log) = timeline.components.iter().find(|(name, _)| conditions.has_other_data(timeline, name))?;
        let is_as_usual = |own: &Text| {
            timeline.components.get(own).is_some_and(|it| it.fresh.is_some())
                && !conditions.has_other_data(timeline, own)
        };
        if known.component.is_some_and(is_as_usual) {
            return None;
        }
        // To every node but the first, the data is old.
        self.fewer_nodes(name).or(Some(MissingData::OtherData { component: name.clone(), is_fresh: log.fresh? }))
    }

    fn cut_off(&self, index: MilestoneIndex) -> Option<MissingData> {
        let name = self.past.milestones[index].component?;
        let (log, seen) = (self.run.timeline.components.get(name)?, &self.logs[&Some(name)]);
        let is_after_cut = |first| first == index || self.past.is_always_before(first, index);
        let may_be_lost = !self.run.offsets.has(index) || self.may_repeat(index);
        (log.cut_off && seen.lacks_some && may_be_lost && !seen.whole_from.is_some_and(is_after_cut))
            .then(|| MissingData::CutOff { component: name.clone() })
    }

    fn clock_stepped(&self, index: MilestoneIndex) -> Option<MissingData> {
        let (found, (_, step)) = (self.run.found[index].as_ref()?, self.run.timeline.clock_step()?);
        if step.spoils.contains(&found.milestone.id) { clock_stepped(self.run.timeline) } else { None }
    }

    /// Only the apiserver that allocates a Service logs it.
    fn fewer_nodes(&self, component: &Text) -> Option<MissingData> {
        let (nodes, usual) = self.past.lacks_nodes(self.run.timeline, component)?;
        Some(MissingData::FewerNodes { component: component.clone(), nodes, usual })
    }

    /// A line may have new words only if its rule matched nothing, and the deploy got as far as to need it.
    fn newer_version(&self, index: MilestoneIndex) -> Option<MissingData> {
        let (past, family) = (self.past, self.past.milestones[index].family?);
        let newest = past.scenario.component(family.component?).newest?;
        // Components with the same newest version are released together, and not each of them logs its own.
        let mut released = past.scenario.components.iter().filter(|component| component.newest == Some(newest));
        let (component, version) = released.find_map(|component| {
            let log = self.run.timeline.components.get(&component.name)?;
            (log.parsed_version() > Some(newest)).then_some((component.name.clone(), log.version.clone()?))
        })?;
        let first_of_rule = past.milestones.position(|it| it.family.is_some_and(|it| it.name == family.name));
        (!self.matched_rules.contains(&family.name) && self.last_seen > first_of_rule)
            .then_some(MissingData::NewerVersion { component, version, newest })
    }
}

fn clock_stepped(timeline: &Timeline) -> Option<MissingData> {
    let (component, step) = timeline.clock_step()?;
    let step = ClockStep { back: step.back, source: step.source.clone(), spoils: Default::default() };
    Some(MissingData::ClockStepped { component: component.clone(), step })
}

/// No time across a step of the clock is judged, and a run with one does not pass.
pub fn allow_for_a_clock_step(timeline: &Timeline, findings: &mut Vec<Finding>) {
    let Some(((_, step), cause)) = timeline.clock_step().zip(clock_stepped(timeline)) else { return };
    let is_spoiled = |it: &Finding| it.scope() == Scope::Span || it.ids.iter().any(|id| step.spoils.contains(id));
    findings.retain(|it| !it.is_about_time() || !is_spoiled(it));
    let is_said = findings.iter().any(|it| matches!(it.fault, Fault::MissingData(MissingData::ClockStepped { .. })));
    if !is_said && !step.spoils.is_empty() {
        findings.push(cause.finding(step.spoils.iter().cloned().collect()));
    }
}

/// Why the run could not have logged a milestone. `has_others` says that its log or objects gave other milestones.
pub fn not_logged(
    past: &Past,
    timeline: &Timeline,
    id: &str,
    family: Option<&Family>,
    has_others: bool,
) -> Option<MissingData> {
    let Some(family) = family else { return (id == DEPLOY_STARTED).then_some(MissingData::NoStartTime) };
    let rule = family.name.clone();
    if !timeline.rules.is_empty() && !timeline.rules.contains_key(&rule) {
        return Some(MissingData::SavedWithoutRule { rule });
    }
    let component = past.scenario.component(family.component?).name.clone();
    let has_it_from_objects = |run: &Timeline| {
        !run.components.contains_key(&component) && run.milestone(id).is_some_and(|it| it.whole_seconds)
    };
    match timeline.components.get(&component) {
        None if has_others => None,
        None if past.baseline.runs.iter().any(|run| has_it_from_objects(&run.timeline)) => {
            Some(MissingData::AbsentSource { source: rule })
        }
        None => Some(MissingData::AbsentLog { component }),
        Some(log) if has_others || family.is_logged_by(log.parsed_version()?) => None,
        Some(log) => Some(MissingData::NotLogged { component, version: log.version.clone()?, rule }),
    }
}

/// One finding for each cause.
pub fn findings(model: &Model, run: &Matched, causes: &ByMilestone<Option<MissingData>>) -> Vec<Finding> {
    let past = &model.past;
    let is_required = |known: &Known| known.presence == Presence::Required;
    let mut groups: Vec<(MissingData, Vec<Id>)> = Vec::new();
    for (index, cause) in causes.iter_enumerated().filter(|(index, _)| is_required(&past.milestones[*index])) {
        let Some(cause) = cause else { continue };
        match groups.iter_mut().find(|(known, _)| known == cause) {
            Some((_, milestones)) => milestones.push(run.name(index)),
            None => groups.push((cause.clone(), vec![run.name(index)])),
        }
    }
    let all = &run.timeline.milestones;
    let last = all.iter().rfind(|it| !past.scenario.is_total(&it.id)).or(all.last()).map(|it| &it.id);
    if let Some(last) = last.or(run.timeline.activities.last().map(|it| &*it.id)) {
        let files: Vec<Unread> = run.timeline.unread_files().cloned().collect();
        if !files.is_empty() && !groups.iter().any(|(cause, _)| matches!(cause, MissingData::Unread { .. })) {
            groups.push((MissingData::Unread { files, hides: false }, vec![last.clone()]));
        } else if model.has_a_baseline()
            && model.activities.timed().next().is_none()
            && !past.milestones.iter().any(is_required)
            && run.offsets.in_order().next().is_none()
        {
            groups.push((MissingData::NothingJudged, vec![last.clone()]));
        }
    }
    groups.into_iter().map(|(cause, milestones)| cause.finding(milestones)).collect()
}

/// For `diff`, where the runs before are not known to be whole: a vital log that only the runs after have.
pub fn absent_before(past: &Past, run: &Matched) -> Vec<Finding> {
    let scenario = past.scenario;
    let mut findings = Vec::new();
    for name in scenario.components.iter().filter(|it| it.must_stay_up && !it.may_restart).map(|it| &it.name) {
        let component_of = |id: &Id| Some(&scenario.component(scenario.family(id)?.component?).name);
        let its: Vec<_> =
            run.extra.iter().map(|it| it.id.clone()).filter(|id| component_of(id) == Some(name)).collect();
        // Objects give some of the same milestones, with no log.
        let has_its_log = run.timeline.components.contains_key(name);
        if has_its_log
            && !its.is_empty()
            && past.baseline.runs.iter().all(|earlier| !earlier.timeline.components.contains_key(name))
        {
            findings.push(MissingData::AbsentBefore { component: name.clone() }.finding(its));
        }
    }
    findings
}
