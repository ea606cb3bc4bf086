//! What objects and their Events say of why something is not ready, or was slow.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::RangeInclusive;

use crate::graph::{Located, LocatedEvent};
use crate::object::{Cause, Event};
use crate::text::{Text, root_cause};
use crate::time::Instant;
use crate::timeline::{Quote, QuoteKind, Reason};

const MOST_EVENTS: usize = 2;
const MOST_REASONS: usize = 4;

pub fn of_status(located: &Located) -> Vec<Quote> {
    let words = located.object.status.reason().into_iter().flat_map(|reason| &reason.words);
    words.map(|words| Quote::once(QuoteKind::Status, words.clone(), located.source())).collect()
}

/// Adds the latest Events that say something new. `has_an_error` is whether the status already gives one.
pub fn add_events<'a>(
    evidence: &mut Vec<Quote>,
    has_an_error: bool,
    events: impl Iterator<Item = &'a LocatedEvent<'a>>,
) {
    let mut events: Vec<_> = events.filter(|(_, event)| event.explains).collect();
    // A reason such as `BackOff` repeats most and says least, so it comes last.
    events.sort_by_key(|(it, event)| Reverse((&*event.reason != "BackOff", it.object.last_seen, event.count)));
    let mut causes: HashSet<String> = evidence.iter().map(|it| root_cause(&it.text)).collect();
    let is_news = |(_, event): &&LocatedEvent| {
        let is_in_the_status = |error: &str| !error.contains(' ') || evidence.iter().any(|it| it.text.contains(error));
        let repeats_the_status =
            &*event.reason == "BackOff" || event.message.strip_prefix("Error: ").is_some_and(is_in_the_status);
        !(has_an_error && repeats_the_status) && causes.insert(root_cause(&event.message))
    };
    let news: Vec<Quote> = events.into_iter().filter(is_news).take(MOST_EVENTS).map(quote).collect();
    evidence.extend(news);
}

pub fn quote((located, event): &LocatedEvent) -> Quote {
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
    let reason =
        |it: &LocatedEvent| Reason { cause: Cause::of_complaint(&it.1.reason, &it.1.message), quote: quote(it) };
    telling.take(MOST_REASONS).map(reason).collect()
}
