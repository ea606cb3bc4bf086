//! The troubles that only a run's activities show: those of its logs, and all those of a timeline of format 3 or older,
//! which has no assessment.

use std::collections::{HashMap, HashSet};

use super::workload::how_stuck;
use crate::id::{ActivityId, ActivityKind};
use crate::text::Text;
use crate::timeline::{Activity, Standing, Timeline, Tree, Trouble};
use crate::tuning::LONG_WAIT;

/// Those of the assessment and those of the activities, each with the tasks and stages that it lies in.
pub fn troubles(timeline: &Timeline, tree: &Tree) -> Vec<Trouble> {
    let (all, assessment) = (&timeline.activities, &timeline.assessment);
    let around = |place: usize| {
        let mut ids: Vec<ActivityId> = tree.ancestors(place).map(|it| all[it].id.clone()).collect();
        ids.reverse();
        ids
    };
    let mut troubles = assessment.troubles.clone();
    if !troubles.is_empty() {
        let places: HashMap<&ActivityId, usize> = all.iter().enumerate().map(|(place, it)| (&it.id, place)).collect();
        for trouble in &mut troubles {
            let outermost = places.get(trouble.within.first().unwrap_or(&trouble.id));
            let outer = outermost.map(|place| around(*place)).unwrap_or_default();
            trouble.within.splice(
                ..0,
                outer.into_iter().filter(|id| !id.kind().is_in_cluster || id.kind() == ActivityKind::Release),
            );
        }
    }
    let told: HashSet<&ActivityId> = timeline.failed_programs.iter().filter_map(|it| it.during.as_ref()).collect();
    let last_start = all.iter().filter(|it| !it.kind().is_a_download).map(|it| it.start).max();
    for (place, it) in all.iter().enumerate().filter(|(_, it)| it.interval().is_none()) {
        // The failure of its installer speaks for a task or a stage.
        if assessment.trouble(&it.id).is_some() || (it.failed && !it.kind().is_in_cluster && told.contains(&it.id)) {
            continue;
        }
        let said = it.unfinished.as_deref().cloned().unwrap_or_default();
        let what = match it.kind() {
            _ if it.failed => "failed",
            ActivityKind::Image => "was never pulled",
            ActivityKind::Workload | ActivityKind::Resource => how_stuck(said.cause),
            _ => "never ended",
        };
        troubles.push(Trouble {
            id: it.id.clone(),
            standing: standing(timeline, it, !tree.children(place).is_empty(), Some(it.start) < last_start),
            what: Text::new(what),
            is_failing: it.failed || said.is_failing,
            cause: said.cause,
            start: it.start,
            within: around(place),
            evidence: said.evidence,
            source: it.source.clone(),
            ..Trouble::default()
        });
    }
    // An installer that gave up has waited for what is still on its way.
    for trouble in troubles.iter_mut().filter(|_| !timeline.failed_programs.is_empty()) {
        if trouble.standing == Standing::Working && trouble.id.kind() >= ActivityKind::Workload {
            trouble.standing = Standing::Broken;
        }
    }
    troubles
}

fn standing(timeline: &Timeline, it: &Activity, has_children: bool, is_followed: bool) -> Standing {
    let has_waited = it.unfinished.as_ref().is_some_and(|it| it.waited >= LONG_WAIT);
    let is_overdue = it.unfinished.as_ref().is_some_and(|it| it.is_overdue);
    let broken_or = |is_broken: bool, other| if is_broken { Standing::Broken } else { other };
    match it.kind() {
        _ if it.is_idle => Standing::Open,
        // It is known only by its workloads, which speak for themselves.
        ActivityKind::Release if &*it.seen_in == "workloads" && has_children => Standing::Open,
        _ if it.failed || it.is_failing() || is_overdue => Standing::Broken,
        _ if it.just_started => Standing::Starting,
        // Terraform tells of the end of each resource, unless it was killed.
        ActivityKind::Infra => Standing::Working,
        kind if !kind.is_in_cluster => Standing::Open,
        // Where the run has pods, they say whether anything still needs the image.
        ActivityKind::Image => {
            let is_needed = !timeline.has_source("pods") && (has_waited || !timeline.failed_programs.is_empty());
            broken_or(is_needed, Standing::Open)
        }
        // A script may hide what Helm prints at the end, and then goes on to something else.
        ActivityKind::Release if it.is_from_a_log() && is_followed => Standing::Open,
        ActivityKind::Release if it.is_from_a_log() => Standing::Working,
        _ if it.id.is_a_node() => broken_or(has_waited, Standing::Open),
        _ => broken_or(has_waited, Standing::Working),
    }
}
