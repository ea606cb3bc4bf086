//! Adds what the logs say to what the objects say of all that is not well.

use super::pods::Pod;
use super::{Zero, quotes};
use crate::extract::stream::Stream;
use crate::health::{Concern, StuckPod};
use crate::text::Text;
use crate::time::Elapsed;
use crate::timeline::{Cause, Quote, Standing, Timeline, Trouble};

/// Only this many get their logs' lines, so that a cluster in which nothing starts takes no longer to read.
const MOST_QUOTED: usize = 200;

/// The zero for what has stamps, and that for what has none.
pub fn troubles(concerns: Vec<Concern>, (zero, undated): (Zero, Zero), streams: &[(&Text, &Stream)]) -> Vec<Trouble> {
    let mut troubles = Vec::new();
    for (place, Concern { mut trouble, since, pod, .. }) in concerns.into_iter().enumerate() {
        trouble.start = if since.is_undated() { undated } else { zero }.offset(since);
        if let Some(pod) = pod.filter(|_| place < MOST_QUOTED) {
            let at = if pod.has_last_words { 0 } else { trouble.evidence.len() };
            trouble.evidence.splice(at..at, end_of_log(&pod, streams));
        }
        troubles.push(trouble);
    }
    troubles
}

/// Says of each activity that did not end well how it stood at the run's end. `end` is the offset of the run's last
/// record or object, and `undated_end` that of kubectl's text.
pub fn explain(
    timeline: &mut Timeline,
    (end, undated_end): (Elapsed, Elapsed),
    has_waited: bool,
    streams: &[(&Text, &Stream)],
) {
    for (place, activity) in timeline.activities.iter_mut().filter(|it| it.interval().is_none()).enumerate() {
        let unfinished = activity.unfinished.get_or_insert_default();
        let end = if activity.has_no_stamps { undated_end } else { end };
        unfinished.waited = (end - activity.start).max(Elapsed::ZERO);
        if let Some(trouble) = timeline.assessment.trouble(&activity.id) {
            (unfinished.cause, unfinished.evidence) = (trouble.cause, trouble.evidence.clone());
            unfinished.is_overdue = has_waited && !activity.failed && trouble.standing == Standing::Broken;
            unfinished.is_failing = trouble.is_failing;
        } else if activity.id.kind().is_a_download {
            let streams = if place < MOST_QUOTED { streams } else { &[] };
            unfinished.cause = Some(Cause::Pull);
            unfinished.evidence = errors_that_name(activity.id.trim_start_matches("image:"), streams);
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
