//! Hits in, a timeline out. Pure: it settles components, clocks, copies, nodes and restarts.

mod clocks;
mod component;
mod deploys;
mod nodes;
mod pods;
mod processes;
mod symptoms;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};

pub use clocks::{Clocks, Moment, civil};
use clocks::{Instant, RunClock};
use component::Present;
pub use pods::pass_over_workloads;

use super::scan::{Hit, Stream, When};
use super::{Milestone, Source, Timeline};
use crate::id::MilestoneId;
use crate::limits::MILESTONES;
use crate::log::SECOND;
use crate::scenario::{ComponentIndex, DEPLOY_STARTED, Role, Rule, Scenario};
use crate::text::Text;
use crate::time::Elapsed;

/// A stream that has a hit, and its place in the run.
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

/// The time of the run's first milestone.
#[derive(Clone, Copy)]
struct Zero(Instant);

impl Zero {
    fn offset(self, at: Instant) -> Elapsed {
        Elapsed::from_micros(at - self.0)
    }
}

impl<'a> Log<'a> {
    pub fn new(path: &'a Text, stream: &'a Stream, scenario: &Scenario) -> Self {
        let rules = stream.hits.iter().map(|hit| &scenario.rules[hit.rule]);
        let shows = rules.filter(|rule| !rule.shared).filter_map(|rule| rule.component).collect();
        let log = Self { path, stream, node: None, shows };
        Self { node: nodes::node(&log, scenario), ..log }
    }

    fn whens(&self) -> impl Iterator<Item = When> {
        self.stream.hits.iter().map(|hit| hit.when).chain(self.stream.edges.map(|(_, last)| last))
    }

    /// Greater for a sibling that is likelier to share this one's zone.
    fn closeness(&self, other: &Self) -> impl Ord + use<> {
        let shared = self.path.split('/').zip(other.path.split('/')).take_while(|(a, b)| a == b).count();
        (self.node.is_some() && self.node == other.node, shared, self.stream.from_journal == other.stream.from_journal)
    }
}

impl Event<'_> {
    fn source(&self, node: Option<&Text>) -> Source {
        Source { path: self.log.path.clone(), line: self.hit.line, node: node.or(self.log.node.as_ref()).cloned() }
    }
}

/// The first and last time of each log, in UTC.
pub fn time_ranges(logs: &[Log], clocks: &Clocks) -> Vec<Option<(Instant, Instant)>> {
    let clock = RunClock::new(logs, clocks);
    let range = |(log, reading): (&Log, _)| {
        let (first, last) = log.stream.edges?;
        Some((clock.instant(log, reading, first).0, clock.instant(log, reading, last).0))
    };
    logs.iter().zip(clock.readings(logs)).map(range).collect()
}

/// A timeline with no name, and with no milestone if the logs have none.
pub fn assemble(logs: &[Log], clocks: &Clocks, scenario: &Scenario) -> Result<Timeline> {
    let (events, started_at) = on_one_clock(logs, clocks, scenario);
    let indices = (0..scenario.components.len()).map(ComponentIndex);
    let components: Vec<Present> = indices.filter_map(|index| Present::find(&events, index, scenario)).collect();
    deploys::check_there_is_one(&components)?;

    let unowned = events.iter().flat_map(|log| &log.events).filter(|event| event.rule.component.is_none());
    let owned = components.iter().flat_map(Present::events);
    let all: Vec<(&Event, Option<&Text>)> = owned.chain(unowned.map(|event| (event, None))).collect();

    let starts = components.iter().filter_map(|component| component.started());
    let sightings = all.iter().filter(|(event, _)| event.rule.role == Role::Milestone);
    let sightings =
        sightings.filter_map(|&(event, node)| Some((MilestoneId::new(event.hit.value.as_ref()?), event, node)));
    let mut sightings: Vec<_> = starts.chain(sightings).collect();
    sightings.sort_by_key(|(_, event, _)| event.at);
    let mut known = BTreeSet::new();
    sightings.retain(|(id, ..)| known.insert(id.clone()));
    ensure!(
        sightings.len() <= MILESTONES,
        "more milestones than the limit of {MILESTONES}; narrow the scenario's rules, or end the run with --until"
    );
    let Some(((_, first, _), (_, last, _))) = sightings.first().zip(sightings.last()) else {
        return Ok(Timeline::default());
    };
    ensure!(
        started_at.is_none_or(|at| at <= last.at),
        "--started-at is later than every milestone; check it, and give --timezone if the logs are not in UTC"
    );

    let zero = Zero(started_at.map_or(first.at, |at| at.min(first.at)));
    let deploy = started_at.map(|at| Milestone {
        id: MilestoneId::new(DEPLOY_STARTED),
        offset: zero.offset(at),
        whole_seconds: at % SECOND == 0,
        source: Some(Source { path: Text::new("--started-at"), line: 0, node: None }),
    });
    let found = sightings.into_iter().filter(|(id, ..)| started_at.is_none() || &**id != DEPLOY_STARTED);
    let found = found.map(|(id, event, node)| Milestone {
        id,
        offset: zero.offset(event.at),
        whole_seconds: event.whole_seconds,
        source: Some(event.source(node)),
    });
    let milestones = with_totals(deploy.into_iter().chain(found).collect(), scenario);
    let buckets = all.iter().map(|(event, _)| *event).filter(|event| matches!(event.rule.role, Role::Symptom { .. }));
    Ok(Timeline {
        symptoms: symptoms::by_gap(buckets.collect(), &milestones, zero, scenario),
        components: components.iter().map(|component| component.summary(zero)).collect(),
        milestones,
        ..Timeline::default()
    })
}

fn with_totals(mut milestones: Vec<Milestone>, scenario: &Scenario) -> Vec<Milestone> {
    let totals = scenario.totals.iter().filter_map(|(id, glob)| {
        let last = milestones.iter().rfind(|milestone| glob.matches(&milestone.id))?;
        Some(Milestone { id: id.clone(), ..last.clone() })
    });
    milestones.extend(totals.collect::<Vec<_>>());
    milestones.sort_by_key(|milestone| milestone.offset);
    milestones
}

/// The events inside the user's window, and the time that the user says the deploy began.
fn on_one_clock<'a>(logs: &'a [Log], clocks: &Clocks, scenario: &'a Scenario) -> (Vec<Events<'a>>, Option<Instant>) {
    let clock = RunClock::new(logs, clocks);
    let readings = clock.readings(logs);
    let leading = logs.iter().position(|log| !log.shows.is_empty()).unwrap_or(0);
    let given = |moment: Option<Moment>| Some(clock.moment(moment?, *readings.get(leading)?));
    let window = given(clocks.since).unwrap_or(Instant::MIN)..=given(clocks.until).unwrap_or(Instant::MAX);

    let mut parts: BTreeMap<_, Vec<Events>> = BTreeMap::new();
    for (log, &reading) in logs.iter().zip(&readings) {
        let mut events: Vec<Event> = Vec::with_capacity(log.stream.hits.len());
        for hit in &log.stream.hits {
            let (mut at, whole_seconds) = clock.instant(log, reading, hit.when);
            // A stamp cut to the second is no earlier than the line above it.
            if let Some(above) = events.last().filter(|above| whole_seconds && (0..SECOND).contains(&(above.at - at))) {
                at = above.at;
            }
            events.push(Event { at, whole_seconds, hit, rule: &scenario.rules[hit.rule], log });
        }
        events.retain(|event| window.contains(&event.at));
        let last = log.stream.edges.map_or(Instant::MIN, |(_, last)| clock.instant(log, reading, last).0);
        let live = nodes::before_rotation(log.path);
        let part = Events { events, shows: log.shows.clone(), last: last.min(*window.end()) };
        parts.entry((live, &log.stream.section, &log.stream.label, &log.stream.node)).or_default().push(part);
    }
    let join = |mut parts: Vec<Events<'a>>| {
        parts.sort_by_key(|part| part.last);
        parts.into_iter().reduce(|mut whole, part| {
            whole.events.extend(part.events);
            whole.shows.extend(part.shows);
            Events { last: part.last, ..whole }
        })
    };
    (parts.into_values().filter_map(join).collect(), given(clocks.started_at))
}
