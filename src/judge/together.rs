//! Small losses with one cause, such as a slow registry, add up before they are held against a limit.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::comparison::Comparison;
use super::fault::{Figures, Together};
use super::timing::Timing;
use crate::blame::{Delay, Service};
use crate::learn::{Part, Subject};
use crate::time::{Elapsed, covered, extent};
use crate::tuning::{FEWEST_RUNS, LEAST_SLOWDOWN};

/// Times of one sort that are each within their limit, and together are not.
pub struct Pool<'a> {
    pub service: Service,
    /// Those that lost time. Never empty, and the one that lost most is first.
    pub members: Vec<&'a Timing>,
    pub together: Together,
    pub delay: Delay,
}

/// What it shares with the others of its sort. None outside the cluster, where only the span adds losses up.
pub fn service(comparison: &Comparison, timing: &Timing) -> Option<Service> {
    let Subject::Part(index, part) = timing.subject else { return None };
    let id = &comparison.activities.found[index].as_ref()?.activity.id;
    match id.kind() {
        kind if !kind.is_in_cluster || part == Part::Whole => None,
        kind if kind.is_a_download => Some(Service::Images),
        _ if id.is_a_claim() => Some(Service::Volumes),
        kind => Some(Service::Alike(kind, part)),
    }
}

pub fn slow_pools<'a>(comparison: &Comparison, timings: &[&'a Timing]) -> Vec<Pool<'a>> {
    // A slow machine is one finding already.
    if comparison.span.as_ref().is_some_and(|span| span.slow_pace.is_some()) {
        return Vec::new();
    }
    let mut by_service: BTreeMap<Service, Vec<&Timing>> = BTreeMap::new();
    for &timing in timings {
        if let Some(service) = service(comparison, timing) {
            by_service.entry(service).or_default().push(timing);
        }
    }
    by_service.into_iter().filter_map(|(service, all)| slow_pool(comparison, service, &all)).collect()
}

fn slow_pool<'a>(comparison: &Comparison, service: Service, all: &[&'a Timing]) -> Option<Pool<'a>> {
    let activities = &comparison.model.activities;
    // One that is late is a finding by itself, and says nothing of the others.
    let mut members = all.to_vec();
    members.retain(|it| !it.is_over() && it.lost() > it.usual.times(LEAST_SLOWDOWN));
    members.sort_by_key(|it| Reverse(it.lost()));

    // What is lost side by side costs the deploy only once, as when the machine stalls.
    let (begin, end) = extent(members.iter().map(|it| (it.begin, it.end)))?;
    let lost = covered((begin, end), members.iter().map(|it| (it.end - it.lost(), it.end)));
    if members.len() < 2 || lost <= activities.floor.max(activities.stall) {
        return None;
    }
    let mut parts = Vec::new();
    let mut rounded = 0.0_f64;
    for timing in all {
        let Subject::Part(index, part) = timing.subject else { return None };
        parts.push((index, part));
        rounded += f64::from(comparison.activities.parts(index)?.whole_seconds);
    }
    let expected = activities.sum_of(&parts)?;
    // Whole seconds err in both directions, so their errors mostly cancel.
    let limit = expected.limit(Vec::new()).time + Elapsed::from_secs_f64(rounded.sqrt());
    if all.iter().map(|it| if it.is_over() { it.usual } else { it.own }).sum::<Elapsed>() <= limit {
        return None;
    }
    let figures = Figures::new(all.iter().map(|it| it.own).sum(), expected.usual(), limit);
    Some(Pool { service, members, together: Together { count: all.len(), figures }, delay: Delay { begin, end, lost } })
}

/// The registry, if most of several pulls are late. An image that changed may be slow by itself, but not all of them.
pub fn slow_registry(comparison: &Comparison, timings: &[&Timing]) -> Option<Service> {
    let pulls = || timings.iter().filter(|it| service(comparison, it) == Some(Service::Images));
    let late = pulls().filter(|it| it.is_late()).count();
    (late >= FEWEST_RUNS && 2 * late > pulls().count()).then_some(Service::Images)
}
