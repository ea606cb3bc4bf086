//! Why activities never ended: what their objects, their Events and their pods' logs say.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::pods::Pod;
use super::{Located, quotes};
use crate::extract::stream::Stream;
use crate::id::ActivityKind;
use crate::object::{Body, Event};
use crate::text::{Text, root_cause};
use crate::time::Elapsed;
use crate::timeline::{Activity, Cause, Quote, QuoteKind, Unfinished};

/// Only this many get their logs' lines, so that a cluster in which nothing starts takes no longer to read.
const MOST_QUOTED: usize = 200;
const MOST_EVENTS: usize = 2;

/// What the objects say of one activity.
#[derive(Default)]
struct Said<'a> {
    own: Option<Located<'a>>,
    /// The first of its pods that is not ready, or better one that is failing.
    pod: Option<Located<'a>>,
    warnings: Vec<(Located<'a>, &'a Event)>,
}

/// `end` is the offset of the run's last record or object.
pub fn explain(activities: &mut [Activity], end: Elapsed, objects: &[Located], streams: &[(&Text, &Stream)]) {
    if activities.iter().all(|it| it.interval().is_some()) {
        return;
    }
    let said = by_activity(objects);
    let node = objects.iter().find(|it| matches!(it.object.body, Body::Node)).and_then(|node| {
        let text = format!("node {} is not ready: {}", node.object.name, node.object.trouble.as_ref()?.words.first()?);
        Some(Quote::once(QuoteKind::Status, text.into(), node.source()))
    });
    for (place, activity) in activities.iter_mut().filter(|it| it.interval().is_none()).enumerate() {
        let mut unfinished = said.get(activity.id.as_str()).map(Said::unfinished).unwrap_or_default();
        unfinished.waited = (end - activity.start).max(Elapsed::ZERO);
        let streams = if place < MOST_QUOTED { streams } else { &[] };
        if activity.kind() == ActivityKind::Image {
            unfinished.cause = Some(Cause::Pull);
            unfinished.evidence = errors_that_name(activity.id.trim_start_matches("image:"), streams);
        } else if unfinished.cause == Some(Cause::Scheduling) {
            unfinished.evidence.extend(node.clone());
        } else if let Some(pod) = said.get(activity.id.as_str()).and_then(|it| it.pod) {
            unfinished.evidence.extend(end_of_log(pod, streams));
        }
        activity.unfinished = Some(unfinished.into());
    }
}

fn by_activity<'a>(objects: &[Located<'a>]) -> HashMap<String, Said<'a>> {
    let mut said: HashMap<String, Said> = HashMap::new();
    let mut workloads = HashMap::new();
    for &located in objects {
        let (object, namespace) = (located.object, &located.object.namespace);
        match &object.body {
            Body::Workload(_) => {
                said.entry(format!("workload:{namespace}/{}", object.name)).or_default().own = Some(located);
            }
            Body::Release(_) => {
                said.entry(format!("release:{namespace}/{}", object.name)).or_default().own = Some(located);
            }
            Body::Pod(pod) if pod.end.is_none() => {
                workloads.insert((namespace, &object.name), &pod.workload);
                let chosen = &mut said.entry(format!("workload:{namespace}/{}", pod.workload)).or_default().pod;
                if chosen.is_none_or(|chosen| !is_failing(&chosen) && is_failing(&located)) {
                    *chosen = Some(located);
                }
            }
            _ => {}
        }
    }
    for &located in objects {
        let (object, namespace) = (located.object, &located.object.namespace);
        if let Body::Event(event) = &object.body
            && event.is_warning
            && let Some(workload) = event.workload.as_ref().or(workloads.get(&(namespace, &object.name)).copied())
        {
            said.entry(format!("workload:{namespace}/{workload}")).or_default().warnings.push((located, event));
        }
    }
    said
}

fn is_failing(located: &Located) -> bool {
    located.object.trouble.as_ref().is_some_and(|trouble| trouble.is_an_error)
}

impl Said<'_> {
    fn unfinished(&self) -> Unfinished {
        let mut unfinished = Unfinished::default();
        for located in self.pod.iter().chain(&self.own) {
            let Some(trouble) = &located.object.trouble else { continue };
            unfinished.is_failing |= trouble.is_an_error;
            unfinished.evidence.extend(
                trouble.words.iter().map(|words| Quote::once(QuoteKind::Status, words.clone(), located.source())),
            );
        }
        if let Some(Body::Pod(pod)) = self.pod.map(|it| &it.object.body) {
            let waits_for_a_pull = |quote: &Quote| quote.text.contains("ImagePull") || quote.text.contains("ImageName");
            let has_started = |is_init| pod.containers.iter().any(|it| it.is_init == is_init && it.started.is_some());
            unfinished.cause = Some(match () {
                () if pod.scheduled.is_none() => Cause::Scheduling,
                () if unfinished.evidence.iter().any(waits_for_a_pull) => Cause::Pull,
                () if pod.is_gone || pod.containers.iter().any(|it| it.restarts > 0) => Cause::Restart,
                () if has_started(false) || unfinished.is_failing => Cause::Start,
                () if has_started(true) => Cause::Init,
                () => Cause::Volume,
            });
        }
        let mut warnings = self.warnings.clone();
        // A reason such as `BackOff` repeats most and says least, so it comes last.
        warnings.sort_by_key(|(_, event)| Reverse((&*event.reason != "BackOff", event.last, event.count)));
        let mut causes: HashSet<String> = unfinished.evidence.iter().map(|it| root_cause(&it.text)).collect();
        let is_news = |(_, event): &&(Located, &Event)| {
            let is_said =
                unfinished.is_failing && (&*event.reason == "BackOff" || event.message.starts_with("Error: "));
            !is_said && causes.insert(root_cause(&event.message))
        };
        let quote = |(located, event): &(Located, &Event)| Quote {
            count: event.count,
            ..Quote::once(
                QuoteKind::Event,
                Text::quote(&format!("{}: {}", event.reason, event.message)),
                located.source(),
            )
        };
        let events: Vec<Quote> = warnings.iter().filter(is_news).take(MOST_EVENTS).map(quote).collect();
        unfinished.evidence.extend(events);
        unfinished
    }
}

fn errors_that_name(image: &str, streams: &[(&Text, &Stream)]) -> Vec<Quote> {
    let names = [format!("{image}:"), format!("{image}@"), format!("{image}\"")];
    let mut errors: Vec<_> = streams.iter().flat_map(|(path, it)| quotes::of_log(path, it, |_| true)).collect();
    errors.retain(|it| names.iter().any(|name| it.last.text.contains(name)));
    quotes::most_repeated(errors).into_iter().take(1).collect()
}

/// Of the newest log of a container that is not ready, with its most repeated error.
fn end_of_log(pod: Located, streams: &[(&Text, &Stream)]) -> Vec<Quote> {
    let (object, container) = (pod.object, pod.object.trouble.as_ref().and_then(|it| it.container.as_deref()));
    let is_its = |(path, stream): &&(&Text, &Stream)| {
        let is_named = match Pod::of_stream(path, stream) {
            Some(it) => it.name == &*object.name && it.namespace.is_none_or(|it| it == &*object.namespace),
            None => path.split(['/', '.']).any(|part| part == &*object.name),
        };
        is_named && !stream.errors.last_lines.is_empty()
    };
    let rank = |(path, stream): &&(&Text, &Stream)| {
        let places = [path, &stream.section, &stream.label];
        let is_the_container =
            places.iter().flat_map(|it| it.rsplit(['/', '.']).take(3)).any(|it| Some(it) == container);
        // A container that is starting again has not logged its error yet.
        (is_the_container, !stream.errors.all.is_empty(), path.contains("previous"), super::pods::restart_count(path))
    };
    let Some((path, stream)) = streams.iter().filter(is_its).max_by_key(rank) else { return Vec::new() };
    let mut evidence = quotes::most_repeated(quotes::of_log(path, stream, |_| true));
    evidence.truncate(1);
    quotes::add_last_line(&mut evidence, path, stream, |_| true);
    evidence
}
