//! Turns late milestones into findings, one for each cause, with the symptoms that explain it.

use std::collections::BTreeMap;

use super::history::{CLEAR_GAP, Times};
use super::timing::{Measured, State, Timing};
use super::{Figures, Finding, Kind, Scope, Suspect, arrow};
use crate::text::{Text, count, some_of};
use crate::time::Elapsed;
use crate::timeline::{Symptom, Timeline};

/// A finding is read at a glance, so it lists this many kinds of symptom.
const MOST_SUSPECTS: usize = 3;

pub fn slow_steps(timing: &Timing) -> Vec<Finding> {
    let mut late: Vec<&Measured> =
        timing.steps.iter().flatten().filter(|it| matches!(it.state, State::Late | State::Added(_))).collect();
    // Milestones that were overdue at the same time share a cause.
    let due = |it: &Measured| it.begin + it.step.usual;
    late.sort_by_key(|it| due(it));
    let mut groups: Vec<(Elapsed, Vec<&Measured>)> = Vec::new();
    for measured in late {
        match groups.last_mut().filter(|(end, _)| due(measured) < *end) {
            Some((end, group)) => {
                *end = measured.end.max(*end);
                group.push(measured);
            }
            None => groups.push((measured.end, vec![measured])),
        }
    }
    groups.into_iter().filter_map(|(_, group)| finding(timing, group)).collect()
}

fn finding(timing: &Timing, mut group: Vec<&Measured>) -> Option<Finding> {
    let (history, subject) = (timing.model.history, timing.subject);
    // The first to arrive of those that lost much: the others waited for it.
    let most = group.iter().map(|it| it.lost()).max()?;
    group.sort_by_key(|it| (it.lost() < most.times(0.5), it.end));
    let blamed = group[0];
    let names: Vec<_> = group.iter().map(|it| subject.name(history, it.step.index)).collect();
    let after = subject.name(history, blamed.after);
    let figures = Figures { own: blamed.own(), usual: blamed.step.usual, limit: blamed.limit, lost: blamed.lost() };
    let heirs = match heirs(timing, blamed, &group) {
        0 => String::new(),
        1 => format!("; 1 later milestone inherits {}", figures.lost.signed()),
        heirs => format!("; {heirs} later milestones inherit {}", figures.lost.signed()),
    };
    let mut finding = match blamed.state {
        State::Added(new) => {
            let milestones: Vec<_> = new.iter().map(|it| it.id.clone()).collect();
            let message = format!("{} is new, and costs {}", some_of(&milestones, 1), figures.lost);
            let details = vec![format!("{} took {figures}{heirs}", arrow(&after, &names))];
            let finding = Finding::new(Kind::Added, Scope::Step, Some(after), milestones, message);
            Finding { details, source: new[0].milestone.source.clone(), ..finding }
        }
        _ => {
            let source = subject.milestone(blamed.step.index).and_then(|milestone| milestone.source.clone());
            let finding =
                Finding::new(Kind::Slower, Scope::Step, Some(after.clone()), names.clone(), arrow(&after, &names));
            Finding { details: vec![format!("{figures}{heirs}")], source, ..finding }
        }
    };
    finding.details.extend(zone_hint(figures.lost));
    finding.figures = Some(figures);
    finding.steps = group.iter().map(|it| it.step.index).collect();
    finding.interval = Some((blamed.begin, blamed.end));
    explain(&mut finding, timing, &|at| Some((blamed.step.start.find(at)?.1, at[blamed.step.index]?)));
    Some(finding)
}

/// The step that a process restarted in is slow because of that, which makes them one finding.
pub fn fold_into_restarts(slow: &mut Vec<Finding>, findings: &mut [Finding], timeline: &Timeline) {
    for restarted in findings.iter_mut().filter(|finding| finding.kind == Kind::Restarted) {
        let Some(log) = restarted.component.as_ref().and_then(|name| timeline.components.get(name)) else { continue };
        let holds_one = |finding: &mut Finding| {
            finding
                .interval
                .is_some_and(|(begin, end)| log.restarts.iter().any(|it| (begin..=end).contains(&it.offset)))
        };
        for step in slow.extract_if(.., holds_one) {
            restarted.details.extend(step.figures.map(|figures| format!("so {} took {figures}", step.message)));
            restarted.steps.extend(step.steps);
        }
    }
}

/// How many later milestones lag by at least half of what the step lost.
fn heirs(timing: &Timing, blamed: &Measured, group: &[&Measured]) -> usize {
    let entries = &timing.model.history.entries;
    let lag = |it: &Measured| (it.end - blamed.begin) - (entries[it.step.index].usual - entries[blamed.after].usual);
    let last = group.iter().map(|it| it.end).max().unwrap_or(blamed.end);
    let is_later =
        |it: &&Measured| it.end > last && entries[it.step.index].usual >= entries[blamed.step.index].usual + CLEAR_GAP;
    timing.steps.iter().flatten().filter(is_later).filter(|it| lag(it) >= blamed.lost().times(0.5)).count()
}

fn zone_hint(lost: Elapsed) -> Option<String> {
    let half_hours = lost.over(Elapsed::seconds(1800));
    let quarters = half_hours * 2.0;
    (half_hours > 0.9 && (quarters - quarters.round()).abs() < 0.02).then(|| {
        "that is as long as a difference of time zones: if a log's clock is not on UTC, give --timezone".to_owned()
    })
}

/// Attaches the symptoms between two `ends` that are more than the baseline's runs have there.
pub fn explain(finding: &mut Finding, timing: &Timing, ends: &dyn Fn(&Times) -> Option<(Elapsed, Elapsed)>) {
    let within = |symptoms: &[Symptom], at: &Times| {
        let (begin, end) = ends(at)?;
        let mut sums: BTreeMap<(Text, Option<Text>), Symptom> = BTreeMap::new();
        for symptom in symptoms.iter().filter(|symptom| begin < symptom.offset && symptom.offset <= end) {
            let sum = sums
                .entry((symptom.name.clone(), symptom.component.clone()))
                .or_insert(Symptom { count: 0, ..symptom.clone() });
            sum.count = sum.count.saturating_add(symptom.count);
            if symptom.worst > sum.worst {
                (sum.worst, sum.source) = (symptom.worst, symptom.source.clone());
            }
        }
        Some(sums)
    };
    let subject = timing.subject;
    let runs = timing.model.history.runs.iter();
    let past: Vec<_> = runs.filter_map(|past| within(&past.member.timeline.symptoms, &past.at)).collect();
    let own = within(&subject.timeline.symptoms, subject.group.first().unwrap_or(&subject.at)).unwrap_or_default();
    let suspects = own.into_iter().map(|(kind, symptom)| {
        let mut counts: Vec<u32> = past.iter().map(|sums| sums.get(&kind).map_or(0, |sum| sum.count)).collect();
        counts.sort_unstable();
        Suspect { symptom, usual_count: counts.get(counts.len() / 2).copied().unwrap_or(0) }
    });
    finding.symptoms = suspects.filter(|it| it.symptom.count > it.usual_count).collect();
    finding.symptoms.sort_by_key(|it| std::cmp::Reverse((it.symptom.worst, it.symptom.count - it.usual_count)));
    finding.details.extend(finding.symptoms.iter().take(MOST_SUSPECTS).map(|Suspect { symptom, usual_count }| {
        let who = symptom.component.as_deref().unwrap_or("the run");
        let worst = symptom.worst.map(|worst| format!(", the worst {worst}")).unwrap_or_default();
        let source = symptom.source.as_ref().map(|source| format!(" ({source})")).unwrap_or_default();
        format!(
            "meanwhile {who} logged {} (usually {usual_count}){worst}{source}",
            count(symptom.count as usize, &symptom.name)
        )
    }));
}
