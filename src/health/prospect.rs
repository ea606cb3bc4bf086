//! How long a trouble is worth waiting for.

use super::context::Context;
use crate::graph::{Family, LocatedEvent, LocatedPod};
use crate::object::{Cause, Event};
use crate::time::{Elapsed, Instant};
use crate::timeline::Quote;

/// What reports an error may recover, as when its Secret arrives, so it gets about this long after the last progress.
const PATIENCE: Elapsed = Elapsed::seconds(30);
/// The kubelet and the controllers pause between their tries. An error counts as lasting if a try fails this late,
const LATE_TRY: Elapsed = Elapsed::seconds(25);
/// or else after this long. A crash gets as long, since its database may be on its way.
const LONG_PATIENCE: Elapsed = Elapsed::seconds(45);
/// What only another change can mend gets just the time for the rest of the deploy to arrive.
const SHORT_PATIENCE: Elapsed = Elapsed::seconds(8);
/// An error with one of these lies in the pod's own spec or image, so nothing that arrives later mends it.
const CERTAIN: [&str; 7] = [
    "InvalidImageName",
    "ErrImageNeverPull",
    "runAsNonRoot",
    "executable file",
    "could not be started",
    "violates PodSecurity",
    "must specify limits",
];

/// Whether time may mend it. Each error has the moment at which it began.
#[derive(Clone, Copy, PartialEq)]
pub enum Prospect {
    /// It reports no error, and may only be slow.
    Slow,
    /// Nothing is waited for: it has given up, or what went wrong is over.
    Settled,
    Certain(Instant),
    Error(Instant),
    Retried {
        since: Instant,
        last_try: Instant,
    },
    /// `last_start` is that of its last life, and is None while it runs again.
    Crash {
        since: Instant,
        last_start: Option<Instant>,
    },
}

impl Prospect {
    pub fn hopeless_at(self, last_progress: Instant) -> Option<Instant> {
        let from = |since: Instant| since.max(last_progress);
        match self {
            Self::Slow | Self::Settled => None,
            Self::Certain(since) => Some(from(since) + SHORT_PATIENCE),
            Self::Error(since) => Some(from(since) + PATIENCE),
            Self::Retried { since, last_try } if last_try >= from(since) + LATE_TRY => Some(last_try),
            Self::Retried { since, .. } => Some(from(since) + LONG_PATIENCE),
            // A container that is backing off gets one more start after the last progress.
            Self::Crash { since, last_start } => {
                (last_start >= Some(last_progress)).then(|| from(since) + LONG_PATIENCE)
            }
        }
    }
}

/// `pod` is the one that says most, `quotes` and `events` are what it says, and `start` is when the workload changed.
pub fn of_workload<'a>(
    context: &Context,
    family: &Family,
    pod: Option<LocatedPod>,
    quotes: &[Quote],
    events: impl Iterator<Item = &'a LocatedEvent<'a>>,
    start: Instant,
) -> Prospect {
    let events: Vec<&LocatedEvent> = events.collect();
    let speaker = pod.map(|(it, _)| it).or(family.object.map(|(it, _)| it)).map(|it| it.object);
    let mut statuses = speaker.and_then(|it| it.past.as_ref()).into_iter().flat_map(|past| &past.statuses);
    let since = statuses.find(|(_, status)| status.is_broken()).map_or(start, |(seen, _)| start.max(*seen));
    let last =
        |is_it: fn(&Event) -> bool| events.iter().filter(|(_, it)| is_it(it)).map(|(it, _)| it.object.last_seen).max();
    let retried = |last_try: Option<Instant>| Prospect::Retried { since, last_try: last_try.unwrap_or(since) };
    if quotes.iter().any(|it| CERTAIN.iter().any(|words| it.text.contains(words))) {
        return Prospect::Certain(since);
    }
    let Some((located, pod)) = pod else {
        let refused = last(|it| &*it.reason == "FailedCreate");
        return match refused {
            Some(_) if refused > last(|it| &*it.reason == "SuccessfulCreate") => retried(refused),
            _ if speaker.is_some_and(|it| it.status.is_broken()) => retried(refused),
            _ => Prospect::Slow,
        };
    };
    let is_broken = located.object.status.is_broken();
    let is_making_room = context.is_adding_a_node
        || family.pods.iter().any(|(_, pod)| pod.is_gone)
        || last(|it| matches!(&*it.reason, "TriggeredScaleUp" | "Nominated")).is_some();
    let unmounted = last(|it| {
        &*it.reason == "FailedMount" && (it.message.contains("not found") || it.message.contains("non-existent"))
    });
    match (pod.stage, &pod.crash) {
        (Cause::Pull, _) => Prospect::Error(since),
        // A Job counts its own tries.
        (_, Some(_)) if family.object.is_some_and(|(_, it)| it.is_job) => Prospect::Slow,
        (_, Some(crash)) => {
            let is_down = pod.containers.iter().all(|it| it.started.is_none_or(|(_, last)| last <= crash.ended));
            Prospect::Crash { since, last_start: is_down.then_some(crash.started.unwrap_or(crash.ended)) }
        }
        (Cause::Scheduling, _) if !is_making_room && !quotes.is_empty() => {
            Prospect::Error(located.object.created.max(start))
        }
        (Cause::Volume, _) if unmounted.is_some() => {
            Prospect::Retried { since: located.object.created.max(start), last_try: unmounted.unwrap_or(start) }
        }
        _ if is_broken && !pod.is_gone => retried(last(|it| &*it.reason == "Failed")),
        _ => Prospect::Slow,
    }
}
