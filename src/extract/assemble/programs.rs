//! Installers that failed, and components that died before they logged who they are.

use super::pods::Pod;
use super::processes::DYING;
use super::{Events, Log, Present, quotes};
use crate::extract::marks::Mark;
use crate::extract::stream::Complaint;
use crate::id::ActivityKind;
use crate::scenario::{Edge, Role, Scenario};
use crate::text::Text;
use crate::timeline::{Activity, FailedProgram, Quote, QuoteKind};

/// An installer prints the errors that it failed on within this many lines of saying so.
const NEARBY_LINES: u64 = 30;
/// No other installer's lines are in a unit of Terragrunt's.
const RUN_IN_UNITS: &str = "Terraform";

/// One for each program and each thing that it failed in, which is marked as failed.
/// Of those in one log, the first to fail comes first.
pub(super) fn failed(
    logs: &[Log],
    events: &[Events],
    present: &[Present],
    activities: &mut [Activity],
    scenario: &Scenario,
) -> Vec<FailedProgram> {
    let mut failed = died_unnamed(events, present, scenario);
    for log in logs {
        for complaint in log.stream.complaints.iter().filter(|it| !repeats_a_unit(log, it, logs)) {
            let name = &complaint.program;
            let unit = log.stream.unit().map(|unit| format!("infra:{unit}/"));
            let is_its = |it: &Activity| {
                it.seen_in.eq_ignore_ascii_case(name) && unit.as_ref().is_none_or(|unit| it.id.starts_with(unit))
            };
            let named = activities.iter().position(|it| is_its(it) && is_about(log, complaint, it));
            // A retry has brought it to its end.
            if named.is_some_and(|place| activities[place].end.is_some() && complaint.is_taken_back) {
                continue;
            }
            // Terraform works on several resources at once, and an error of a destroy often names none of them.
            let is_undone = |it: &Activity| it.kind() == ActivityKind::Infra && it.end.is_none();
            let own = named
                .or_else(|| running_at(log, complaint, activities, scenario, |it| is_its(it) && is_undone(it)))
                .or_else(|| running_at(log, complaint, activities, scenario, is_its));
            let is_a_component = scenario.components.iter().any(|it| it.name == *name);
            let stands = if is_a_component {
                is_named(log, name, scenario) && present.iter().all(|it| it.name() != name)
            } else {
                // Another release's or module's success takes nothing back.
                let is_of_a_release = own.is_some_and(|own| activities[own].kind() == ActivityKind::Release);
                let is_its_word = !complaint.is_shared
                    || own.is_some()
                    || has_begun(log, complaint, scenario)
                    || (unit.is_some() && &**name == RUN_IN_UNITS);
                is_of_a_release
                    || named.is_some_and(|place| activities[place].end.is_none())
                    || own.is_some_and(|own| is_undone(&activities[own]))
                    || (!complaint.is_taken_back && is_its_word)
            };
            if stands {
                // What follows a refused flag is the usage.
                let mut evidence = evidence(log, complaint);
                evidence.truncate(if is_a_component { 1 } else { usize::MAX });
                let is_around = |it: &Activity| unit.is_none() || it.kind() != ActivityKind::Infra;
                let during = own.or_else(|| running_at(log, complaint, activities, scenario, is_around));
                if let Some(own) = own {
                    activities[own].failed = true;
                }
                let during = during.map(|place| activities[place].id.clone());
                failed.push(FailedProgram { name: name.clone(), during, evidence });
            }
        }
    }
    let mut names = std::collections::HashSet::new();
    failed.retain(|program| names.insert((program.name.clone(), program.during.clone())));
    failed
}

/// Terragrunt prints a unit's error again without its prefix, where no retry would take it back.
fn repeats_a_unit(log: &Log, complaint: &Complaint, logs: &[Log]) -> bool {
    let units = logs.iter().filter(|it| it.path == log.path && it.stream.unit().is_some());
    let is_the_same = |it: &Complaint| it.program == complaint.program && it.quote == complaint.quote;
    log.stream.unit().is_none() && units.flat_map(|it| &it.stream.complaints).any(is_the_same)
}

/// Whether the complaint names the activity: by all that follows its kind, or by a release's name.
fn is_about(log: &Log, complaint: &Complaint, activity: &Activity) -> bool {
    let name = activity.id.place().map(|(_, name)| name).or(activity.id.split_once(':').map(|(_, name)| name));
    name.is_some() && name == complaint.about.as_ref().map(|it| log.stream.in_unit(it)).as_deref()
}

/// Whether the installer's last word above the complaint was that it began something. Helm names it in full only at its end.
fn has_begun(log: &Log, complaint: &Complaint, scenario: &Scenario) -> bool {
    let is_its = |mark: &&Mark| scenario.activities[mark.rule.0].source.eq_ignore_ascii_case(&complaint.program);
    let last = log.stream.marks.all.iter().filter(is_its).rfind(|mark| mark.place.line < complaint.line);
    last.is_some_and(|mark| mark.edge == Edge::Begin)
}

/// The last of the wanted activities that began above the complaint in its log, if it was still running there.
fn running_at(
    log: &Log,
    complaint: &Complaint,
    activities: &[Activity],
    scenario: &Scenario,
    is_wanted: impl Fn(&Activity) -> bool,
) -> Option<usize> {
    let line = |it: &Activity| Some(it.source.as_ref().filter(|source| source.path == *log.path)?.line);
    let complained_at = log.source(complaint.line).line;
    let above = (0..activities.len()).filter(|place| {
        is_wanted(&activities[*place]) && line(&activities[*place]).is_some_and(|line| line <= complained_at)
    });
    let last = above.max_by_key(|place| line(&activities[*place]))?;
    // One that ends only when the next begins has an end whatever became of it.
    let is_in_turn = scenario.activities.iter().any(|rule| rule.in_turn && rule.source == activities[last].seen_in);
    (activities[last].end.is_none() || (is_in_turn && activities[last].kind().nests)).then_some(last)
}

/// Its own words, and then the errors near them or else the line before.
fn evidence(log: &Log, complaint: &Complaint) -> Vec<Quote> {
    let mut errors = quotes::of_log(log.path, log.stream, |line| line.abs_diff(complaint.line) <= NEARBY_LINES);
    let whole = errors.iter().find(|it| it.line() == complaint.line);
    let whole = whole.map(|it| Text::quote(it.last.text.trim_start_matches("Error: ")));
    let text = whole.filter(|whole| whole.starts_with(&*complaint.quote)).unwrap_or(complaint.quote.clone());
    let source = log.source(complaint.line);
    let mut evidence = vec![Quote::once(QuoteKind::Fatal, text, source)];
    errors.retain(|it| !it.last.is_routine && log.stream.complaints.iter().all(|other| other.line != it.line()));
    evidence.extend(quotes::most_repeated(errors));
    // It names no cause of its own.
    if evidence.len() == 1 && !complaint.quote.contains(": ") {
        quotes::add_last_line(&mut evidence, log.path, log.stream, |line| line + 1 == complaint.line);
    }
    evidence
}

/// Logs that end in a fatal line and show no component, so that only their place says whose they are.
fn died_unnamed(logs: &[Events], present: &[Present], scenario: &Scenario) -> Vec<FailedProgram> {
    let mut found = Vec::new();
    for log in logs.iter().filter(|log| log.shows.is_empty()) {
        for event in log.events.iter().filter(|it| it.rule.role == Role::Fatal && log.last - it.at <= DYING) {
            let Some((component, quote)) = event.rule.component.zip(event.hit.value.clone()) else { continue };
            let name = &scenario.component(component).name;
            let ran_later = present.iter().any(|it| it.name() == name && it.ran_after(event));
            if is_named(event.log, name, scenario) && !ran_later {
                let evidence = vec![Quote::once(QuoteKind::Fatal, quote, event.source(None))];
                found.push((event.at, FailedProgram { name: name.clone(), during: None, evidence }));
            }
        }
    }
    found.sort_by_key(|(at, _)| std::cmp::Reverse(*at));
    found.into_iter().map(|(_, program)| program).collect()
}

/// Whether its unit, its section, its file or its static pod's container has that name.
fn is_named(log: &Log, name: &Text, scenario: &Scenario) -> bool {
    let pod = Pod::of(log);
    if pod.as_ref().is_some_and(|pod| pod.node(scenario).is_none()) {
        return false;
    }
    let place = [&log.stream.label, &log.stream.section].into_iter().find(|it| !it.is_empty()).unwrap_or(log.path);
    let parts = place.rsplit('/').take(if pod.is_some() { 2 } else { 1 });
    parts.filter_map(|part| part.split(['.', ' ']).next()).any(|stem| stem == &**name)
}
