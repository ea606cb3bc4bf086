//! News that decides nothing.

use std::collections::BTreeSet;

use super::history::{Expectation, History, TRIAL_RUNS};
use super::subject::Subject;
use super::timing::{Measured, Timing};
use super::{Finding, Note, NoteKind, arrow};
use crate::id::MilestoneId;
use crate::text::{Text, count, did_you_mean, some_of};
use crate::time::Elapsed;

/// From here on the limits tighten only slowly.
pub const ENOUGH_RUNS: usize = 10;

fn note(kind: NoteKind, milestones: Vec<MilestoneId>, say: impl FnOnce(String) -> String) -> Option<Note> {
    (!milestones.is_empty()).then(|| Note { kind, message: say(some_of(&milestones, 2)), milestones })
}

pub fn of_milestones(timing: &Timing, findings: &[Finding]) -> Vec<Note> {
    let (history, subject) = (timing.model.history, timing.subject);
    let blamed: BTreeSet<&MilestoneId> = findings.iter().flat_map(|finding| &finding.milestones).collect();
    let new = |known: bool| {
        subject
            .new
            .iter()
            .filter(|it| it.is_known == known && !blamed.contains(&it.id))
            .map(|it| it.id.clone())
            .collect()
    };
    let entries = || history.entries.iter().zip(&subject.found);
    let absent = entries().filter(|(entry, found)| found.is_none() && entry.expectation != Expectation::Required);
    let renamed = entries()
        .filter_map(|(entry, found)| found.as_ref().map(|(name, _)| name.clone()).filter(|name| *name != entry.id));
    let swaps: Vec<_> = timing.swaps().into_iter().map(|pair| pair.map(|index| subject.name(history, index))).collect();
    let mut notes = Vec::from_iter([
        note(NoteKind::New, new(false), |list| format!("new: {list}")),
        note(NoteKind::Occasional, new(true), |list| {
            format!("not judged until the newest {TRIAL_RUNS} runs or all of them have it: {list}")
        }),
        note(NoteKind::Absent, absent.map(|(entry, _)| entry.id.clone()).collect(), |list| {
            format!("absent, but not required: {list}")
        }),
        note(NoteKind::Renamed, renamed.collect(), |list| {
            format!("a generated name, taken as the same milestone: {list}")
        }),
        swaps.first().and_then(|[first, other]| {
            let more = if swaps.len() > 1 { format!(", and {} more moved", swaps.len() - 1) } else { String::new() };
            note(NoteKind::Reordered, swaps.iter().map(|[moved, _]| moved.clone()).collect(), |_| {
                format!("in another order: {first} came after {other}{more}")
            })
        }),
    ]);
    notes.extend(much_faster(timing).map(|(measured, milestones)| {
        let step = arrow(&subject.name(history, measured.after), &milestones);
        note(NoteKind::Faster, milestones, |_| {
            format!("faster: {step} took {}, usually {}", measured.own(), measured.step.usual)
        })
    }));
    notes.into_iter().flatten().collect()
}

/// As far below the usual time as the limit is above it, and not because something before it is gone.
fn much_faster<'a>(timing: &'a Timing) -> impl Iterator<Item = (&'a Measured<'a>, Vec<MilestoneId>)> {
    let history = timing.model.history;
    timing.model.bursts.iter().filter_map(move |burst| {
        let measured = timing.steps[burst[0]].as_ref()?;
        let (scale, own, usual) = (measured.step.scale, measured.own(), measured.step.usual);
        let is_faster = scale.of(usual) - scale.of(own) > scale.of(measured.limit) - scale.of(usual)
            && (own.times(1.5) < usual || !timing.subject.group.is_empty());
        let is_plain = history.entries[burst[0]].random_wait.is_none() && timing.model.has_stable_order;
        let is_whole = timing.model.steps[burst[0]].as_ref().is_some_and(|step| step.usual == usual)
            && (measured.after..burst[0])
                .all(|index| timing.model.present[index] || !history.entries[index].is_timed());
        (is_faster && is_plain && is_whole)
            .then(|| (measured, burst.iter().map(|&index| timing.subject.name(history, index)).collect()))
    })
}

/// Versions, nodes and settings that differ from the newest run's.
pub fn of_components(history: &History, subject: &Subject) -> Vec<Note> {
    let is_same = |a: &Text, b: &Text| a == b || a.parse::<Elapsed>().is_ok_and(|a| b.parse() == Ok(a));
    let mut notes = Vec::new();
    for (name, log) in &subject.timeline.components {
        let Some(usual) = history.baseline.runs.iter().rev().find_map(|run| run.timeline.components.get(name)) else {
            continue;
        };
        if let Some((now, was)) = log.version.as_ref().zip(usual.version.as_ref()).filter(|(now, was)| now != was) {
            notes.push(Note::new(NoteKind::Version, format!("{name} is version {now}, and was {was}")));
        }
        if let Some((now, was)) = history.lacks_nodes(subject.timeline, name) {
            notes.push(Note::new(NoteKind::Nodes, format!("{name} has logs of {}, and had {was}", count(now, "node"))));
        }
        for (setting, now) in &log.settings {
            if let Some(was) = usual.settings.get(setting).filter(|was| !is_same(now, was)) {
                notes.push(Note::new(NoteKind::Setting, format!("{name}'s {setting} is {now}, and was {was}")));
            }
        }
    }
    notes
}

/// Globs and rules that match nothing, which are likely to be mistyped, and rules that came or went.
pub fn of_scenario(history: &History, subject: &Subject) -> Vec<Note> {
    let scenario = history.scenario;
    let timelines = || history.baseline.runs.iter().map(|run| &run.timeline).chain([subject.timeline]);
    let ids = || {
        timelines()
            .rev()
            .flat_map(|timeline| &timeline.milestones)
            .map(|it| &*it.id)
            .chain(history.entries.iter().map(|it| &*it.id))
    };
    let unruled = scenario.policy.required.iter().filter(|glob| scenario.family(glob.as_str()).is_none());
    let globs =
        scenario.policy.written.iter().map(|(key, glob)| (*key, glob)).chain(unruled.map(|glob| ("required", glob)));
    let idle = globs.filter(|(_, glob)| !ids().any(|id| glob.matches(id))).map(|(key, glob)| {
        let hint = did_you_mean(glob.as_str(), subject.timeline.milestones.iter().map(|it| &*it.id));
        format!("`{}` under `{key}` matches no milestone{hint}", glob.as_str())
    });
    let own_rules = scenario.families.iter().filter(|family| !family.built_in);
    let silent = own_rules
        .filter(|family| !ids().any(|id| family.glob.matches(id)))
        .map(|family| format!("the rule for {} matches nothing", family.name));
    let mut notes: Vec<Note> = idle.chain(silent).map(|message| Note::new(NoteKind::Unmatched, message)).collect();

    let is_new = |rule: &&Text| {
        history
            .baseline
            .runs
            .iter()
            .all(|run| !run.timeline.rules.is_empty() && !run.timeline.rules.contains_key(*rule))
    };
    let new: Vec<&Text> = subject.timeline.rules.keys().filter(is_new).collect();
    notes.extend(
        (!new.is_empty()).then(|| {
            Note::new(NoteKind::Rule, format!("the baseline was made before the rule for {}", some_of(&new, 3)))
        }),
    );
    let orphans =
        history.entries.iter().filter(|entry| entry.family.is_none() && !entry.is_timed() && !entry.control_plane);
    notes.extend(note(NoteKind::Rule, orphans.map(|entry| entry.id.clone()).collect(), |list| {
        format!("the scenario has no rule for {list}")
    }));
    notes
}

pub fn small_baseline(history: &History) -> Option<Note> {
    let runs = history.baseline.plain_runs().count();
    let wanted = ENOUGH_RUNS.checked_sub(runs).filter(|wanted| *wanted > 0)?;
    let message =
        format!("a baseline of {} has wide limits: add {wanted} more with `bootgate update`", count(runs, "run"));
    Some(Note::new(NoteKind::SmallBaseline, message))
}

pub fn no_stable_order() -> Note {
    Note::new(
        NoteKind::NoStableOrder,
        "the deploy has no stable order, so only the control plane and the span are judged".into(),
    )
}
