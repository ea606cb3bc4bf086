//! Releases, other activities and milestones that came or went.

use std::collections::BTreeMap;

use super::change::{Change, Kind, Subject};
use super::search::Search;
use super::series::{Point, Series};
use crate::id::{ActivityKind, Id};
use crate::learn::{Part, is_most};
use crate::text::Text;
use crate::time::Elapsed;
use crate::tuning::{RUNS_OF_A_CHANGE, TRIAL_RUNS};

/// One for each that came or went. A release counts however short it is, and an image never: it may be in a cache.
pub fn changes(search: &Search) -> Vec<Change> {
    let mut changes = Vec::new();
    for (id, seen) in search.activities.iter().filter(|(id, _)| !id.kind().is_a_download) {
        let points: Vec<Point> =
            seen.iter().map(|(run, it)| Point { run: *run, begin: it.start, own: it.took }).collect();
        let subject = Subject::Activity { id: (*id).clone(), part: Part::Whole, within: Vec::new() };
        let mut found = came_or_went(search, subject, points, seen.last().map(|(_, it)| &it.seen_in));
        found.retain(|it| id.kind() == ActivityKind::Release || it.lost().abs() >= search.floor);
        changes.extend(found);
    }
    let mut milestones: BTreeMap<&Id, Vec<Point>> = BTreeMap::new();
    for (number, run) in search.runs.iter().enumerate() {
        for (id, offset) in &run.milestones {
            milestones.entry(id).or_default().push(Point { run: number, begin: *offset, own: Elapsed::ZERO });
        }
    }
    for (id, points) in milestones {
        let component = search.scenario.family(id).and_then(|family| family.component);
        let log = component.map(|index| &search.scenario.component(index).name);
        // Where objects stand in for that log, no run has it.
        let log = log.filter(|log| search.runs[points[0].run].sources.contains(*log));
        changes.extend(came_or_went(search, Subject::Step { after: None, ends: vec![id.clone()] }, points, log));
    }
    changes
}

/// For a while it is in enough runs for a baseline to require it, and in none of several before or after. Only runs with its `source` could show it.
fn came_or_went(search: &Search, subject: Subject, points: Vec<Point>, source: Option<&Text>) -> Vec<Change> {
    let (Some(first), Some(last)) = (points.first(), points.last()) else { return Vec::new() };
    if points.len() < TRIAL_RUNS || points.len() == search.runs.len() {
        return Vec::new();
    }
    let could_show = |run: &usize| source.is_none_or(|source| search.runs[*run].sources.contains(source));
    let lacking = (first.run..=last.run).filter(could_show).count().saturating_sub(points.len());
    if !is_most(points.len(), points.len() + lacking) {
        return Vec::new();
    }
    // One that a run lacks now and then must be absent for longer.
    let enough = RUNS_OF_A_CHANGE + lacking.min(2 * RUNS_OF_A_CHANGE);
    let usual = |points: &[Point]| Elapsed::median(points.iter().map(|point| point.own)).unwrap_or_default();
    let few = points.len().min(3 * RUNS_OF_A_CHANGE);
    let mut found = Vec::new();
    if (0..first.run).filter(could_show).nth(enough - 1).is_some() {
        found.push((Kind::Came, first.run, Elapsed::ZERO, usual(&points[..few])));
    }
    let without: Vec<usize> = (last.run + 1..search.runs.len()).filter(could_show).take(enough).collect();
    if without.len() == enough {
        found.push((Kind::Went, without[0], usual(&points[points.len() - few..]), Elapsed::ZERO));
    }
    let change = |(kind, run, before, after)| {
        let (with, changed, series) = (Vec::new(), Vec::new(), Series::unfitted(points.clone()));
        Change { kind, subject: subject.clone(), runs: run..run + 1, before, after, with, changed, series }
    };
    found.into_iter().map(change).collect()
}
