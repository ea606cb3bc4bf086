//! Missing data: the milestones that a run's logs cannot speak for, with the cause and the remedy.

use std::collections::BTreeMap;

use super::history::{Entry, Expectation, History};
use super::subject::Subject;
use super::{Finding, Kind, Scope};
use crate::id::MilestoneId;
use crate::scenario::{self, ComponentIndex, DEPLOY_STARTED, Family, Version};
use crate::text::{count, some_of};
use crate::timeline::{Component, Timeline};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Doubt {
    scope: Scope,
    cause: String,
    remedy: String,
}

fn doubt(scope: Scope, cause: String, remedy: &str) -> Option<Doubt> {
    Some(Doubt { scope, cause, remedy: remedy.to_owned() })
}

/// The doubt about each entry, if there is one.
pub fn doubts(history: &History, subject: &Subject) -> Vec<Option<Doubt>> {
    let entries = &history.entries;
    let timeline = subject.timeline;
    let is_seen = |index: usize| subject.at[index].is_some();
    let other_data = timeline.components.keys().find(|name| history.has_other_data(timeline, name));
    // After a restart, any line may come a second time.
    let may_repeat = |index: usize| {
        let restart = entries[index].component.and_then(|name| timeline.components.get(name)?.restarts.first());
        entries[index].family.is_none_or(|family| family.repeats)
            || restart.is_some_and(|it| subject.at[index] >= Some(it.offset))
    };
    // The first milestone of each log that cannot be a repeat, and the last: between them the log is whole.
    let mut whole: BTreeMap<_, (Option<usize>, usize)> = BTreeMap::new();
    for (index, entry) in entries.iter().enumerate().filter(|(index, _)| is_seen(*index)) {
        let (first, last) = whole.entry(entry.component).or_default();
        (*first, *last) = (first.or((!may_repeat(index)).then_some(index)), index);
    }
    let about = |(index, entry): (usize, &Entry)| {
        let log = entry.component.and_then(|name| timeline.components.get(name));
        let ends = whole.get(&entry.component);
        if history.has_other_rule(timeline, entry) {
            let cause = format!("the rule for {} is not the one that the baseline was made with", entry.family?.name);
            return doubt(
                Scope::Rule,
                cause,
                "extract the run again if it is an old timeline, or accept a healthy run with `bootgate update --accept`",
            );
        }
        let has_same_data = |name: &&crate::text::Text| {
            log.is_some_and(|log| log.fresh.is_some()) && !history.has_other_data(timeline, name)
        };
        if let Some(name) = other_data.filter(|_| entry.component.filter(has_same_data).is_none()) {
            // To every node but the first, the data is old.
            return fewer_nodes(history, timeline, name).or_else(|| on_other_data(name, timeline));
        }
        let is_after_cut =
            ends.and_then(|(first, _)| *first).is_some_and(|first| first == index || history.is_before(first, index));
        let lacks_the_start =
            |name| entries.iter().zip(&subject.at).any(|(it, at)| it.component == Some(name) && at.is_none());
        let may_be_lost = !is_seen(index) || may_repeat(index);
        if let Some(name) = entry
            .component
            .filter(|name| log.is_some_and(|log| log.cut_off) && may_be_lost && !is_after_cut && lacks_the_start(*name))
        {
            return cut_off(name);
        }
        if is_seen(index) {
            return None;
        }
        let is_followed = ends.is_some_and(|(_, last)| *last > index);
        let later_arrived = || (index..entries.len()).any(is_seen);
        let family_is_silent =
            || entries.iter().zip(&subject.at).all(|(it, at)| at.is_none() || !is_same(it.family, entry.family));
        let first_of_family = || entries.iter().position(|it| is_same(it.family, entry.family)).unwrap_or(index);
        (unreadable(timeline).filter(|_| !is_followed))
            .or_else(|| unlogged(history, timeline, &entry.id, entry.family, ends.is_some()))
            .or_else(|| fewer_nodes(history, timeline, entry.component?))
            .or_else(|| {
                newer(history, timeline, entry.family?)
                    .filter(|_| later_arrived() || (family_is_silent() && (first_of_family()..index).any(is_seen)))
            })
    };
    entries.iter().enumerate().map(about).collect()
}

fn is_same(a: Option<&Family>, b: Option<&Family>) -> bool {
    a.zip(b).is_some_and(|(a, b)| a.name == b.name)
}

fn version(log: &Component) -> Option<Version> {
    log.version.as_ref()?.parse().ok()
}

fn on_other_data(name: &str, timeline: &Timeline) -> Option<Doubt> {
    match timeline.components.get(name)?.fresh? {
        false => doubt(
            Scope::Log,
            format!("{name} was restarted on old data, and the baseline is of fresh bootstraps"),
            "collect the first boot's logs too (`kubectl logs --previous`), or deploy on an empty data folder",
        ),
        true => doubt(
            Scope::Log,
            format!("{name} began with no data, and the baseline is of restarts on old data"),
            "keep a baseline for each kind of start",
        ),
    }
}

fn cut_off(name: &str) -> Option<Doubt> {
    let remedy = "collect it whole: `kubectl logs --tail=-1`, and the rotated files from the node";
    doubt(Scope::Log, format!("{name}'s log is cut off at the start"), remedy)
}

/// Only the apiserver that allocates a Service logs it.
fn fewer_nodes(history: &History, timeline: &Timeline, name: &str) -> Option<Doubt> {
    let (nodes, usual) = history.lacks_nodes(timeline, name)?;
    let cause = format!("{name}'s log is there for {nodes} of its usual {usual} nodes");
    doubt(Scope::Log, cause, "add the other nodes' logs to the run")
}

/// For `diff`, where the runs before are not known to be whole: a vital log that only the runs after have.
pub fn absent_before(history: &History, subject: &Subject) -> Vec<Finding> {
    let finding = |(index, component): (usize, &scenario::Component)| {
        let name = &component.name;
        let is_absent = history.runs.iter().all(|past| !past.member.timeline.components.contains_key(name));
        let is_its = |id: &MilestoneId| {
            history.scenario.family(id).is_some_and(|family| family.component == Some(ComponentIndex(index)))
        };
        let milestones: Vec<_> = subject.new.iter().map(|new| new.id.clone()).filter(is_its).collect();
        let doubt = doubt(Scope::Log, format!("{name}'s log is absent before"), "add it to the runs before")?;
        (component.must_stay_up && is_absent && !milestones.is_empty()).then(|| doubt.finding(milestones))
    };
    history.scenario.components.iter().enumerate().filter_map(finding).collect()
}

fn unreadable(timeline: &Timeline) -> Option<Doubt> {
    let files: Vec<String> = timeline.unread.iter().map(|file| format!("{} ({})", file.path, file.cause)).collect();
    let cause = format!(
        "{} could not be read in full, and the rest may hold a restart: {}",
        count(files.len(), "file"),
        some_of(&files, 3)
    );
    doubt(Scope::Log, cause, "collect or download the logs again, or take the file out of the run")
        .filter(|_| !files.is_empty())
}

/// Why the run could not have logged a milestone, if it could not. `has_others` is for timelines that list no components.
pub fn unlogged(
    history: &History,
    timeline: &Timeline,
    id: &str,
    family: Option<&Family>,
    has_others: bool,
) -> Option<Doubt> {
    if id == DEPLOY_STARTED && family.is_none() {
        return doubt(
            Scope::Log,
            "the run has no start time, and the baseline's runs do".into(),
            "give it with --started-at",
        );
    }
    if !timeline.rules.is_empty() && !timeline.rules.contains_key(&family?.name) {
        let cause = format!("the timeline was saved without the rule for {}", family?.name);
        return doubt(Scope::Rule, cause, "extract the run again, with `--scenario` or `--baseline`");
    }
    let name = &history.scenario.component(family?.component?).name;
    match timeline.components.get(name) {
        None if has_others => None,
        None => doubt(
            Scope::Log,
            format!("{name}'s log is absent"),
            "add it to the run; `bootgate extract --explain` shows what each file was read as",
        ),
        Some(log) if family?.is_logged_by(version(log)?) => None,
        Some(log) => doubt(
            Scope::Rule,
            format!("{name} {} does not log the line for {}", log.version.as_ref()?, family?.name),
            "keep a baseline for each version, or list it under `ignore` in a scenario",
        ),
    }
}

fn newer(history: &History, timeline: &Timeline, family: &Family) -> Option<Doubt> {
    let newest = history.scenario.component(family.component?).newest?;
    // Components with the same newest version are released together, and not each of them logs its own.
    let mut released = history.scenario.components.iter().filter(|component| component.newest == Some(newest));
    let (name, found) = released.find_map(|component| {
        let log = timeline.components.get(&component.name).filter(|log| version(log) > Some(newest))?;
        Some((&component.name, log.version.as_ref()?))
    })?;
    let cause = format!("{name} {found} is newer than the rules ({newest}), and a line may have new words");
    doubt(Scope::Rule, cause, "upgrade bootgate, or add the new wording in a scenario")
}

impl Doubt {
    pub fn finding(self, milestones: Vec<MilestoneId>) -> Finding {
        let details = vec![format!("not judged: {}", some_of(&milestones, 3)), self.remedy];
        Finding { details, ..Finding::new(Kind::Inconclusive, self.scope, None, milestones, self.cause) }
    }
}

/// One finding for each cause.
pub fn findings(history: &History, subject: &Subject, doubts: &[Option<Doubt>]) -> Vec<Finding> {
    let mut groups: Vec<(Doubt, Vec<MilestoneId>)> = Vec::new();
    for (index, (entry, doubt)) in history.entries.iter().zip(doubts).enumerate() {
        let Some(doubt) = doubt.as_ref().filter(|_| entry.expectation == Expectation::Required) else { continue };
        match groups.iter_mut().find(|(known, _)| known == doubt) {
            Some((_, milestones)) => milestones.push(subject.name(history, index)),
            None => groups.push((doubt.clone(), vec![subject.name(history, index)])),
        }
    }
    let last = || {
        Vec::from_iter(
            subject
                .timeline
                .milestones
                .iter()
                .rfind(|it| !history.scenario.is_total(&it.id))
                .or(subject.timeline.milestones.last())
                .map(|it| it.id.clone()),
        )
    };
    if let Some(doubt) = unreadable(subject.timeline).filter(|doubt| groups.iter().all(|(known, _)| known != doubt)) {
        let mut finding = doubt.finding(last());
        finding.details.remove(0);
        return groups.into_iter().map(|(doubt, milestones)| doubt.finding(milestones)).chain([finding]).collect();
    }
    if history.entries.iter().all(|entry| entry.expectation != Expectation::Required)
        && subject.at.iter().all(Option::is_none)
    {
        let cause = "the run has no milestone that the baseline judges".to_owned();
        groups.extend(doubt(Scope::Log, cause, "check the scenario's `ignore` and `optional`").zip(Some(last())));
    }
    groups.into_iter().map(|(doubt, milestones)| doubt.finding(milestones)).collect()
}
