//! Hits in, a timeline out. Pure: it settles components, clocks, copies, nodes and restarts.

mod activities;
mod clock_steps;
mod clocks;
mod component;
mod deploys;
mod fate;
mod milestones;
mod nodes;
mod pods;
mod processes;
mod programs;
pub mod quotes;
mod symptoms;
mod unfinished;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

pub use clocks::{Clocks, Moment};
use clocks::{Reading, RunClock};
use component::Present;
pub use pods::pass_over_workloads;

use super::stream::{Hit, Stream, When};
use crate::object::Object;
use crate::scenario::{ComponentIndex, Role, Rule, Scenario};
use crate::text::Text;
use crate::time::{Elapsed, Instant};
use crate::timeline::{Source, Timeline};

/// An object, and the file that it is in.
#[derive(Clone, Copy)]
pub struct Located<'a> {
    pub path: &'a Text,
    pub object: &'a Object,
}

impl Located<'_> {
    fn source(&self) -> Source {
        Source { path: self.path.clone(), line: self.object.line, node: None }
    }
}

/// A stream that has a hit or a mark, and its place in the run.
pub struct Log<'a> {
    pub path: &'a Text,
    pub stream: &'a Stream,
    pub node: Option<Text>,
    /// The components that it has evidence of.
    pub shows: BTreeSet<ComponentIndex>,
}

/// A hit on the run's clock.
pub struct Event<'a> {
    at: Instant,
    whole_seconds: bool,
    hit: &'a Hit,
    rule: &'a Rule,
    log: &'a Log<'a>,
}

/// A stream's events, joined with those of its rotated files.
struct Events<'a> {
    events: Vec<Event<'a>>,
    shows: BTreeSet<ComponentIndex>,
    last: Instant,
}

/// The time of the run's first milestone, or else of its first activity.
#[derive(Clone, Copy)]
struct Zero(Instant);

impl Zero {
    fn offset(self, at: Instant) -> Elapsed {
        at - self.0
    }
}

impl<'a> Log<'a> {
    pub fn new(path: &'a Text, stream: &'a Stream, scenario: &Scenario) -> Self {
        let rules = stream.hits.iter().map(|hit| &scenario.rules[hit.rule]);
        let shows = rules.filter(|rule| !rule.shared).filter_map(|rule| rule.component).collect();
        let log = Self { path, stream, node: None, shows };
        Self { node: nodes::node(&log, scenario), ..log }
    }

    fn source(&self, line: u64) -> Source {
        Source { path: self.path.clone(), line: self.stream.line_in_file(line), node: self.node.clone() }
    }

    fn whens(&self) -> impl Iterator<Item = When> {
        let first_mark = self.stream.marks.all.iter().find_map(|mark| mark.place.when);
        self.stream.hits.iter().map(|hit| hit.when).chain(first_mark).chain(self.stream.edges.map(|(_, last)| last))
    }

    /// What it shares with the files that it was rotated into.
    fn live_stream(&self) -> (&'a str, &'a Text, &'a Text, &'a Text) {
        (nodes::before_rotation(self.path), &self.stream.section, &self.stream.label, &self.stream.node)
    }

    /// Greater for a sibling that is likelier to share this one's zone.
    fn closeness(&self, other: &Self) -> impl Ord + use<> {
        let shared = self.path.split('/').zip(other.path.split('/')).take_while(|(a, b)| a == b).count();
        (self.node.is_some() && self.node == other.node, shared, self.stream.from_journal == other.stream.from_journal)
    }
}

impl Event<'_> {
    /// Whether it is among a process's first lines.
    fn begins(&self) -> bool {
        matches!(self.rule.role, Role::Opening | Role::Start)
    }

    /// Whether it was logged before the other, if their lines tell that.
    fn is_above(&self, other: &Self) -> Option<bool> {
        let are_as_written = !self.log.stream.was_sorted() && !other.log.stream.was_sorted();
        let are_comparable = std::ptr::eq(self.log, other.log) || (self.log.path == other.log.path && are_as_written);
        are_comparable.then_some(self.hit.line < other.hit.line)
    }

    fn source(&self, node: Option<&Text>) -> Source {
        Source { node: node.or(self.log.node.as_ref()).cloned(), ..self.log.source(self.hit.line) }
    }
}

/// The first and last time of each log, in UTC.
pub fn time_ranges(logs: &[Log], clocks: &Clocks) -> Vec<Option<(Instant, Instant)>> {
    let clock = RunClock::new(logs, clocks, None);
    let range = |(log, reading): (&Log, _)| {
        let (first, last) = log.stream.edges?;
        Some((clock.instant(log, reading, first).0, clock.instant(log, reading, last).0))
    };
    logs.iter().zip(clock.readings(logs)).map(range).collect()
}

/// A timeline with no name. One with no milestone and no activity may still say what failed.
/// `streams` are all of the run's, each with its path.
pub fn assemble(
    logs: &[Log],
    streams: &[(&Text, &Stream)],
    objects: &[Located],
    clocks: &Clocks,
    scenario: &Scenario,
) -> Result<Timeline> {
    let clock = RunClock::new(logs, clocks, objects.iter().map(|it| it.object.created).max());
    let readings = clock.readings(logs);
    let leading = logs.iter().position(|log| !log.shows.is_empty()).unwrap_or(0);
    let given =
        |moment: Option<Moment>| Some(clock.moment(moment?, readings.get(leading).copied().unwrap_or_default()));
    let window = given(clocks.since).unwrap_or(Instant::MIN)..=given(clocks.until).unwrap_or(Instant::MAX);
    let started_at = given(clocks.started_at);

    let events = on_one_clock(logs, &clock, &readings, &window, scenario);
    let indices = (0..scenario.components.len()).map(ComponentIndex);
    let components: Vec<Present> = indices.filter_map(|index| Present::find(&events, index, scenario)).collect();
    let step = clock_steps::find(&events, &components);
    deploys::check_there_is_one(&components, step.is_some())?;
    let unowned = events.iter().flat_map(|log| &log.events).filter(|event| event.rule.component.is_none());
    let owned = components.iter().flat_map(Present::events);
    let all: Vec<(&Event, Option<&Text>)> = owned.chain(unowned.map(|event| (event, None))).collect();

    let milestones = milestones::find(&components, &all, objects, &window)?;
    let in_logs = activities::in_logs(logs, &clock, &readings, scenario);
    let (activities, seen_in) = activities::settle(in_logs, objects, &window)?;
    let first = milestones.first().map(|it| it.at).or(activities.first().map(|it| it.start));
    let first = first.or(components.first().map(|it| it.first().begin())).unwrap_or_default();
    let last = milestones.iter().map(|it| it.at).chain(activities.iter().map(|it| it.start)).max();
    ensure!(
        started_at <= last || last.is_none(),
        "--started-at is later than every milestone; check it, and give --timezone if the logs are not in UTC"
    );
    let zero = Zero(started_at.map_or(first, |at| at.min(first)));
    let milestones = milestones::with_offsets(milestones, last.and(started_at), zero, scenario);
    let mut activities: Vec<_> = activities.into_iter().map(|it| it.into_activity(zero)).collect();
    let ends = events.iter().map(|log| log.last).chain(objects.iter().map(|it| it.object.last_seen()));
    let end = zero.offset(ends.max().unwrap_or(first).min(*window.end()));
    let failed_programs = programs::failed(logs, &events, &components, &mut activities, scenario);
    unfinished::explain(&mut activities, end, objects, streams);
    let ending = fate::Ending::of(&components);
    let buckets = all.iter().map(|(event, _)| *event).filter(|event| matches!(event.rule.role, Role::Symptom { .. }));
    let mut summaries: BTreeMap<_, _> = components.iter().map(|it| it.summary(objects, ending, zero)).collect();
    if let Some(step) = step
        && let Some(summary) = summaries.get_mut(step.component)
    {
        summary.clock_step = Some(step.with_what_it_spoils(&milestones, &activities, zero));
    }
    Ok(Timeline {
        started_at: clock.has_year.then_some(zero.0),
        symptoms: symptoms::by_gap(buckets.collect(), &milestones, zero, scenario),
        components: summaries,
        failed_programs,
        activities,
        seen_in,
        milestones,
        ..Timeline::default()
    })
}

/// The events inside the user's window.
fn on_one_clock<'a>(
    logs: &'a [Log],
    clock: &RunClock,
    readings: &[Reading],
    window: &RangeInclusive<Instant>,
    scenario: &'a Scenario,
) -> Vec<Events<'a>> {
    let mut parts: BTreeMap<_, Vec<Events>> = BTreeMap::new();
    for (log, &reading) in logs.iter().zip(readings) {
        let mut events: Vec<Event> = Vec::with_capacity(log.stream.hits.len());
        for hit in &log.stream.hits {
            let (mut at, whole_seconds) = clock.instant(log, reading, hit.when);
            // A stamp cut to the second is no earlier than the line above it.
            if let Some(above) =
                events.last().filter(|above| whole_seconds && (at..at + Elapsed::seconds(1)).contains(&above.at))
            {
                at = above.at;
            }
            events.push(Event { at, whole_seconds, hit, rule: &scenario.rules[hit.rule], log });
        }
        events.retain(|event| window.contains(&event.at));
        let last = log.stream.edges.map_or(Instant::MIN, |(_, last)| clock.instant(log, reading, last).0);
        let part = Events { events, shows: log.shows.clone(), last: last.min(*window.end()) };
        parts.entry(log.live_stream()).or_default().push(part);
    }
    let join = |mut parts: Vec<Events<'a>>| {
        parts.sort_by_key(|part| part.last);
        parts.into_iter().reduce(|mut whole, part| {
            whole.events.extend(part.events);
            whole.shows.extend(part.shows);
            Events { last: part.last, ..whole }
        })
    };
    parts.into_values().filter_map(join).collect()
}
