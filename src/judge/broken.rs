//! The first question, for activities: is any of them broken? It needs no baseline, which can only excuse.

use super::activities::RunActivities;
use super::{Allowance, BrokenActivity, Fault, Finding, MissingData};
use crate::health::{Standing, failure_of, standings};
use crate::learn::{Model, Part, Presence, Subject};
use crate::scenario::Waiver;

/// One finding for all that is broken, one for what a waiver lets pass, and one for what may yet end well.
pub fn findings(model: &Model, run: &RunActivities) -> Vec<Finding> {
    let (timeline, all) = (run.timeline, &run.timeline.activities);
    let is_excused = |place: usize| run.by_place[place].is_none_or(|it| it.is_usually_broken);
    let holds = |place: usize| waiver(model, run, place).is_some_and(|it| it.holds_at(timeline.started_at));
    let only_waits_for_the_excused = |place: usize| {
        let mut unfinished =
            run.tree.children(place).iter().filter(|child| all[**child].interval().is_none()).peekable();
        unfinished.peek().is_some() && unfinished.all(|child| is_excused(*child) || holds(*child))
    };
    // The baseline's runs had all ended it by the time that they were saved.
    let is_overdue = |place: usize| {
        let known = run.index_at(place).map(|index| &model.activities.known[index]);
        let is_expected =
            known.is_some_and(|it| it.presence == Presence::Required && timeline.has_source(it.seen_in()));
        (is_expected || model.activities.never_timed.get(&*all[place].id) == Some(&Presence::Required))
            && timeline.is_read_in_full()
            && !only_waits_for_the_excused(place)
    };
    let (mut broken, mut waived, mut working) = (Vec::new(), Vec::new(), Vec::new());
    for (place, standing) in standings(timeline, &run.tree).into_iter().enumerate() {
        let is_broken = match standing {
            _ if is_excused(place) => continue,
            Standing::Done | Standing::Starting | Standing::FailedInConsole => continue,
            Standing::Broken => true,
            Standing::Working | Standing::Open => !all[place].kind().is_a_download && is_overdue(place),
        };
        match (is_broken, holds(place)) {
            (true, false) => broken.push(place),
            (true, true) => waived.push(place),
            (false, false) if standing == Standing::Working => working.push(all[place].id.to_id()),
            (false, _) => {}
        }
    }
    let mut findings = Vec::from_iter(finding(model, run, &broken, |place| is_excused(place) || holds(place)));
    if findings.is_empty() && !working.is_empty() {
        // The innermost has the latest start, and says most.
        working.reverse();
        findings.push(MissingData::Unfinished.finding(working));
    }
    findings.extend(finding(model, run, &waived, is_excused));
    findings
}

/// For itself, its workload or its release.
fn waiver<'a>(model: &Model<'a>, run: &RunActivities, place: usize) -> Option<&'a Waiver> {
    let all = &run.timeline.activities;
    model.past.policy().waiver([place].into_iter().chain(run.tree.owners(all, place)).map(|it| all[it].id.as_str()))
}

/// The one to blame may lie inside those that are `broken`, such as an image that is not in its registry.
fn finding(
    model: &Model,
    run: &RunActivities,
    broken: &[usize],
    is_excused: impl Fn(usize) -> bool,
) -> Option<Finding> {
    let all = &run.timeline.activities;
    let (place, failure) = failure_of(run.timeline, &run.tree, broken, is_excused)?;
    let (blamed, path) = (&all[place], run.path(place));
    let others = broken.iter().copied().filter(|other| *other != place);
    let places: Vec<usize> = [place].into_iter().chain(others).collect();
    let cause = blamed.unfinished.as_ref().and_then(|it| it.cause);
    let ids = places.iter().map(|place| all[*place].id.to_id()).collect();
    Some(Finding {
        source: blamed.source.clone(),
        subjects: places.iter().filter_map(|place| Some(Subject::Part(run.index_at(*place)?, Part::Whole))).collect(),
        failures: vec![failure],
        allowance: waiver(model, run, place).map(|waiver| Allowance::of_waiver(waiver, run.timeline)),
        ..Finding::new(Fault::Broken(BrokenActivity { path, cause, start: blamed.start }), None, ids)
    })
}
