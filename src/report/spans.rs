//! What the exports share: a run as nested spans of time.

use crate::text::some_of;
use crate::time::{Elapsed, Instant};
use crate::timeline::{Activity, Timeline, Tree};
use crate::tuning::BURST;

pub struct Span<'a> {
    pub name: String,
    pub start: Instant,
    /// For one that never ended, the end of the run.
    pub end: Instant,
    /// Its place among the spans, which is before this one's.
    pub parent: Option<usize>,
    pub activity: Option<&'a Activity>,
}

/// A run whose logs do not tell the year is put in 1970.
pub fn moment(timeline: &Timeline, offset: Elapsed) -> Instant {
    timeline.started_at.unwrap_or(Instant::default() - timeline.extent().0) + offset
}

/// The whole deploy, and inside it each activity or, if there are none, each step.
pub fn spans(timeline: &Timeline) -> Vec<Span<'_>> {
    let ((begin, end), zero) = (timeline.extent(), moment(timeline, Elapsed::ZERO));
    let span =
        |name: String, from, to, parent, activity| Span { name, start: zero + from, end: zero + to, parent, activity };
    let mut spans = vec![span("deploy".to_owned(), begin, end, None, None)];
    let (all, tree) = (&timeline.activities, Tree::of(&timeline.activities));
    let mut span_of = vec![0; all.len()];
    for place in tree.walk(&tree.roots) {
        let (activity, parent) = (&all[place], tree.ancestors(place).next().map_or(0, |parent| span_of[parent]));
        span_of[place] = spans.len();
        spans.push(span(
            activity.id.to_string(),
            activity.start,
            activity.end.unwrap_or(end),
            Some(parent),
            Some(activity),
        ));
    }
    if all.is_empty() {
        let bursts: Vec<_> = timeline.milestones.chunk_by(|a, b| b.offset - a.offset < BURST).collect();
        for pair in bursts.windows(2) {
            let ids: Vec<_> = pair[1].iter().map(|it| &it.id).collect();
            let name = format!("{} → {}", pair[0][0].id, some_of(&ids, 1));
            spans.push(span(name, pair[0][0].offset, pair[1][0].offset, Some(0), None));
        }
    }
    spans
}
