//! Adds what the logs say to what the objects say of the activities that never ended.

use std::collections::HashMap;

use super::activities::StuckPod;
use super::pods::Pod;
use super::quotes;
use crate::extract::stream::Stream;
use crate::id::ActivityId;
use crate::text::Text;
use crate::time::Elapsed;
use crate::timeline::{Activity, Cause, Quote};

/// Only this many get their logs' lines, so that a cluster in which nothing starts takes no longer to read.
const MOST_QUOTED: usize = 200;

/// `end` is the offset of the run's last record or object, and `undated_end` that of kubectl's text.
pub fn explain(
    activities: &mut [Activity],
    (end, undated_end): (Elapsed, Elapsed),
    pods: &HashMap<ActivityId, StuckPod>,
    streams: &[(&Text, &Stream)],
) {
    for (place, activity) in activities.iter_mut().filter(|it| it.interval().is_none()).enumerate() {
        let streams = if place < MOST_QUOTED { streams } else { &[] };
        let unfinished = activity.unfinished.get_or_insert_default();
        let end = if activity.has_no_stamps { undated_end } else { end };
        unfinished.waited = (end - activity.start).max(Elapsed::ZERO);
        if activity.id.kind().is_a_download {
            unfinished.cause = Some(Cause::Pull);
            unfinished.evidence = errors_that_name(activity.id.trim_start_matches("image:"), streams);
        } else if let Some(pod) = pods.get(&activity.id) {
            unfinished.evidence.extend(end_of_log(pod, streams));
        }
    }
}

fn errors_that_name(image: &str, streams: &[(&Text, &Stream)]) -> Vec<Quote> {
    let names = [format!("{image}:"), format!("{image}@"), format!("{image}\"")];
    let mut errors: Vec<_> = streams.iter().flat_map(|(path, it)| quotes::of_log(path, it, |_| true)).collect();
    errors.retain(|it| names.iter().any(|name| it.last.text.contains(name)));
    quotes::most_repeated(errors).into_iter().take(1).collect()
}

/// Of the newest log of a container that is not ready, with its most repeated error.
fn end_of_log(pod: &StuckPod, streams: &[(&Text, &Stream)]) -> Vec<Quote> {
    let container = pod.container.as_deref();
    let is_its = |(path, stream): &&(&Text, &Stream)| {
        let is_named = match Pod::of_stream(path, stream) {
            Some(it) => it.name == &*pod.name && it.namespace.is_none_or(|it| it == &*pod.namespace),
            None => path.split(['/', '.']).any(|part| part == &*pod.name),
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
