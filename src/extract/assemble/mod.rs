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
mod recording;
mod symptoms;
mod unfinished;
mod window;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

pub use clocks::{Clocks, Moment};
use clocks::{Reading, RunClock};
use component::Present;
pub use pods::pass_over_workloads;
use window::Given;

use super::stream::{Hit, Stream, When};
use crate::graph::{Graph, Located, Objects};
use crate::health::{Deploy, assess};
use crate::id::Scope;
use crate::object::Recording;
use crate::scenario::{ComponentIndex, Role, Rule, Scenario};
use crate::text::Text;
use crate::time::{Elapsed, Instant};
use crate::timeline::{Source, Timeline};
use crate::tuning::LONG_WAIT;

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

/// What was found in a run's files.
pub struct Found<'a> {
    pub logs: &'a [Log<'a>],
    /// All of them, each with its path.
    pub streams: &'a [(&'a Text, &'a Stream)],
    pub objects: &'a [Located<'a>],
    pub recording: Option<(&'a Text, &'a Recording)>,
    /// The time, if the recording is still going on.
    pub now: Option<Instant>,
}

/// A timeline with no name. One with no milestone and no activity may still say what failed.
pub fn assemble(found: Found, clocks: &Clocks, scope: &Scope, scenario: &Scenario) -> Result<Timeline> {
    let Found { logs, streams, objects, recording, now } = found;
    let recorded = recording.map(|(_, it)| it.started_at);
    // What kubectl printed as text has only ages, so it counts only where the run has nothing better.
    let (undated, dated): (Vec<Located>, Vec<Located>) = objects.iter().partition(|it| it.object.created.is_undated());
    let clock = RunClock::new(logs, clocks, dated.iter().map(|it| it.object.created).max());
    let readings = clock.readings(logs);
    let leading = logs.iter().position(|log| !log.shows.is_empty()).unwrap_or(0);
    let given =
        |moment: Option<Moment>| Some(clock.moment(moment?, readings.get(leading).copied().unwrap_or_default()));
    let (since, until, started_at) = (given(clocks.since), given(clocks.until), given(clocks.started_at));
    let in_logs = activities::in_logs(logs, &clock, &readings, scenario);
    let console = console_start(logs, &clock, &readings, &in_logs);
    let mut objects = Objects::of(&dated, recording.map(|(_, it)| it));
    // Objects that were saved before the deploy began say nothing of it.
    if recorded.is_none() && since.or(started_at).or(console).is_some_and(|start| objects.last_seen + LONG_WAIT < start)
    {
        objects = Objects::default();
    }
    objects.last_seen =
        objects.last_seen.max(recording.and_then(|(_, it)| it.ended_at).or(now).or(recorded).unwrap_or_default());
    let (oldest, last_seen) = (objects.all.iter().map(|it| it.object.created).min(), objects.last_seen);
    if dated.is_empty() && !undated.is_empty() {
        objects = Objects::of(&undated, None);
    }
    let graph = Graph::of(&objects);
    let sightings = activities::Sightings::of(in_logs, &graph, scope);
    let has_a_component = logs.iter().any(|log| !log.shows.is_empty());
    let window = window::find(
        &Given { since, until, started_at, recorded, console, has_a_component },
        sightings.changes(),
        oldest,
    );

    let events = on_one_clock(logs, &clock, &readings, &window.range(), scenario);
    let indices = (0..scenario.components.len()).map(ComponentIndex);
    let mut components: Vec<Present> = indices.filter_map(|index| Present::find(&events, index, scenario)).collect();
    // On a cluster that is older than the deploy, a log without its start is no boot. It may still explain a slow deploy.
    let is_older = oldest.is_some_and(|oldest| oldest < window.since) || recorded.is_some();
    let running: Vec<Present> = components.extract_if(.., |it| is_older && it.was_only_running()).collect();
    let step = clock_steps::find(&events, &components);
    deploys::check_there_is_one(&components, step.is_some())?;
    let unowned = events.iter().flat_map(|log| &log.events).filter(|event| event.rule.component.is_none());
    let owned = components.iter().flat_map(Present::events);
    let all: Vec<(&Event, Option<&Text>)> = owned.chain(unowned.map(|event| (event, None))).collect();

    let applied = streams.iter().flat_map(|(_, stream)| &stream.applied).collect();
    let last_logged = events.iter().map(|log| log.last).max().unwrap_or(Instant::MIN);
    let now = if recorded.is_some() { last_seen } else { last_seen.max(last_logged).min(window.until) };
    let assessed = assess(&graph, &Deploy { window: &window, scope, applied, recording }, now);
    let activities::Settled { activities, seen_in, mut untimed } = sightings.settle(&window, &assessed)?;
    let (milestones, older) = milestones::find(&components, &all, &objects.all, &window, scope)?;
    untimed.extend(milestones::with_totals(older, scenario));
    let (undated_starts, starts): (Vec<Instant>, Vec<Instant>) =
        activities.iter().map(|it| it.start).partition(|it| it.is_undated());
    let undated_zero = Zero(undated_starts.first().copied().unwrap_or(Instant::UNDATED));
    let first = milestones.first().map(|it| it.at).or(starts.first().copied());
    let first = first.or(components.first().map(|it| it.first().begin())).or(since).unwrap_or_default();
    let last = milestones.iter().map(|it| it.at).chain(starts).max();
    ensure!(
        started_at <= last || last.is_none(),
        "--started-at is later than every milestone; check it, and give --timezone if the logs are not in UTC"
    );
    let flagged = last.and(started_at).map(|at| (at, "--started-at"));
    let started_at = flagged.or(recording.filter(|_| since.is_none()).map(|(path, it)| (it.started_at, &**path)));
    let zero = Zero(started_at.map_or(first, |(at, _)| if last.is_some() { at.min(first) } else { at }));
    let milestones = milestones::with_offsets(milestones, started_at, zero, scenario);
    let mut activities: Vec<_> = activities.into_iter().map(|it| it.into_activity(zero, undated_zero)).collect();
    activities.sort_by_key(|it| it.start);
    let end = zero.offset(last_logged.max(last_seen).max(first).min(window.until));
    let failed_programs = programs::failed(logs, &events, &components, &mut activities, scenario);
    let ending = fate::Ending::of(&components);
    let with_running = all.iter().copied().chain(running.iter().flat_map(Present::events));
    let buckets = with_running.map(|(event, _)| event).filter(|event| matches!(event.rule.role, Role::Symptom { .. }));
    let mut summaries: BTreeMap<_, _> = components.iter().map(|it| it.summary(&objects.all, ending, zero)).collect();
    if let Some(step) = step
        && let Some(summary) = summaries.get_mut(step.component)
    {
        summary.clock_step = Some(step.with_what_it_spoils(&milestones, &activities, zero));
    }
    let mut timeline = Timeline {
        started_at: ((clock.has_year || recorded.is_some()) && zero.0 != Instant::default()).then_some(zero.0),
        symptoms: symptoms::by_gap(buckets.collect(), &milestones, zero, scenario),
        components: summaries,
        failed_programs,
        activities,
        seen_in,
        milestones,
        window: window.source,
        scope: scope.clone(),
        untimed,
        bystanders: assessed.bystanders,
        assessment: assessed.assessment,
        outlook: assessed.outlook,
        ..Timeline::default()
    };
    timeline.assessment.troubles = unfinished::troubles(assessed.concerns, (zero, undated_zero), streams);
    let has_waited = recording.is_some_and(|(_, it)| it.has_waited);
    unfinished::explain(&mut timeline, (end, undated_zero.offset(Instant::UNDATED)), has_waited, streams);
    if let Some((path, it)) = recording {
        recording::add_its_end(&mut timeline, path, it, streams);
    }
    Ok(timeline)
}

/// The first stamp of the logs in which an installer or a CI service tells of its steps.
fn console_start(
    logs: &[Log],
    clock: &RunClock,
    readings: &[Reading],
    in_logs: &[activities::Sighting],
) -> Option<Instant> {
    let is_of_a_console = |it: &&activities::Sighting| !it.rest.kind().is_in_cluster || &*it.rest.seen_in == "helm";
    let steps = || in_logs.iter().filter(is_of_a_console).filter(|it| !it.start.is_undated());
    let paths: BTreeSet<&Text> = steps().filter_map(|it| Some(&it.rest.source.as_ref()?.path)).collect();
    let consoles = logs.iter().zip(readings).filter(|(log, _)| paths.contains(log.path));
    let firsts = consoles.filter_map(|(log, reading)| Some(clock.instant(log, *reading, log.stream.edges?.0).0));
    firsts.chain(steps().map(|it| it.start)).min()
}

/// The events inside the window.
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
