//! What objects and their Events say of why something is unfinished, or was slow.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::rollout::{Family, LocatedPod};
use crate::extract::assemble::objects::{Located, LocatedEvent, Objects};
use crate::object::{Event, Pod};
use crate::text::{Text, root_cause};
use crate::time::Instant;
use crate::timeline::{Cause, Quote, QuoteKind, Reason, Unfinished};

const MOST_EVENTS: usize = 2;
const MOST_REASONS: usize = 4;

/// The container whose log may say why a workload is not ready.
#[derive(Clone)]
pub struct StuckPod {
    pub namespace: Text,
    pub name: Text,
    pub container: Option<Text>,
}

impl StuckPod {
    pub fn of((located, pod): LocatedPod) -> Self {
        Self {
            namespace: located.object.namespace.clone(),
            name: located.object.name.clone(),
            container: pod.holdup.clone(),
        }
    }
}

pub fn of_status(located: &Located) -> Unfinished {
    let state = &located.object.state;
    let words = state.trouble().into_iter().flat_map(|trouble| &trouble.words);
    let evidence = words.map(|words| Quote::once(QuoteKind::Status, words.clone(), located.source())).collect();
    Unfinished { is_failing: state.is_an_error(), evidence, ..Unfinished::default() }
}

pub fn of_events(events: &[LocatedEvent]) -> Unfinished {
    with_events(Unfinished::default(), events.iter())
}

/// `pod` is the one that says most.
pub fn of_workload<'a>(
    family: &Family<'a>,
    pod: Option<LocatedPod<'a>>,
    start: Instant,
    objects: &Objects<'a>,
) -> Unfinished {
    let mut unfinished = pod.map(|(pod, _)| of_status(&pod)).unwrap_or_default();
    unfinished.cause = pod.map(|(_, pod)| reached(pod, &unfinished));
    if let Some((own, workload)) = family.object {
        // A Job says itself when it has run out of tries, and any other workload replaces a pod that is gone.
        unfinished.is_failing &= !workload.is_job && pod.is_some_and(|(_, pod)| !pod.is_gone);
        let own = of_status(&own);
        unfinished.is_failing |= own.is_failing;
        unfinished.evidence.extend(own.evidence);
    }
    let of_pod = pod.map(|(pod, _)| objects.events_of_pod(pod.object)).unwrap_or_default();
    with_events(unfinished, of_pod.iter().chain(family.events.iter().filter(|(it, _)| it.object.last_seen >= start)))
}

/// How far a pod that is not ready has got.
fn reached(pod: &Pod, said: &Unfinished) -> Cause {
    let waits_for_a_pull = |quote: &Quote| quote.text.contains("ImagePull") || quote.text.contains("ImageName");
    let has_started = |is_init| pod.containers.iter().any(|it| it.is_init == is_init && it.started.is_some());
    if pod.scheduled.is_none() {
        Cause::Scheduling
    } else if said.evidence.iter().any(waits_for_a_pull) {
        Cause::Pull
    } else if pod.is_gone || pod.containers.iter().any(|it| it.restarts > 0) {
        Cause::Restart
    } else if has_started(false) || said.is_failing {
        Cause::Start
    } else if has_started(true) {
        Cause::Init
    } else {
        Cause::Volume
    }
}

/// Adds the latest Events that say something new.
pub fn with_events<'a>(mut unfinished: Unfinished, events: impl Iterator<Item = &'a LocatedEvent<'a>>) -> Unfinished {
    let mut events: Vec<_> = events.filter(|(_, event)| event.explains).collect();
    // A reason such as `BackOff` repeats most and says least, so it comes last.
    events.sort_by_key(|(it, event)| Reverse((&*event.reason != "BackOff", it.object.last_seen, event.count)));
    let mut causes: HashSet<String> = unfinished.evidence.iter().map(|it| root_cause(&it.text)).collect();
    let is_news = |(_, event): &&LocatedEvent| {
        let repeats_the_status = &*event.reason == "BackOff" || event.message.starts_with("Error: ");
        !(unfinished.is_failing && repeats_the_status) && causes.insert(root_cause(&event.message))
    };
    let news: Vec<Quote> = events.into_iter().filter(is_news).take(MOST_EVENTS).map(quote).collect();
    unfinished.evidence.extend(news);
    unfinished
}

fn quote((located, event): &LocatedEvent) -> Quote {
    let text = Text::quote(&format!("{}: {}", event.reason, event.message));
    Quote { count: event.count, ..Quote::once(QuoteKind::Event, text, located.source()) }
}

/// The first Event of each kind that tells of a wait in that time.
pub fn reasons<'a>(events: impl Iterator<Item = &'a LocatedEvent<'a>>, during: RangeInclusive<Instant>) -> Vec<Reason> {
    // Nearly every pod fails such a probe before it is ready.
    let is_routine =
        |event: &Event| ["Readiness probe", "Startup probe"].iter().any(|it| event.message.starts_with(it));
    let mut kinds = HashSet::new();
    let telling = events.filter(|(it, event)| {
        let is_during = it.object.created <= *during.end() && it.object.last_seen >= *during.start();
        event.explains && is_during && !is_routine(event) && kinds.insert(&event.reason)
    });
    telling.take(MOST_REASONS).map(|it| Reason { cause: cause(it.1), quote: quote(it) }).collect()
}

/// The part of a pod's time that an Event explains. None if it is not about a pod.
fn cause(event: &Event) -> Option<Cause> {
    match &*event.reason {
        "FailedScheduling" | "TriggeredScaleUp" | "NotTriggerScaleUp" | "FailedCreate" => Some(Cause::Scheduling),
        _ if &*event.about != "pod" => None,
        _ if event.message.contains("image") || event.message.contains("Image") => Some(Cause::Pull),
        "BackOff" | "Unhealthy" | "Failed" => Some(Cause::Restart),
        _ => Some(Cause::Volume),
    }
}
