//! Runs as Chrome's trace events, which Perfetto opens: a process for each, with a thread for each lane.

use serde_json::{Value, json};

use super::spans::{Span, moment, spans};
use super::words::{self, run_title};
use crate::time::Elapsed;
use crate::timeline::Timeline;

pub fn render(timelines: &[&Timeline]) -> String {
    let events: Vec<Value> = (1..).zip(timelines).flat_map(|(pid, timeline)| events(pid, timeline)).collect();
    format!("{}\n", json!({"displayTimeUnit": "ms", "traceEvents": events}))
}

fn events(pid: usize, timeline: &Timeline) -> Vec<Value> {
    let mut title = run_title(&timeline.name, &timeline.labels, timeline.started_at);
    if let Some(shortfall) = timeline.shortfall() {
        title += &format!(", which {}", words::shortfall(shortfall));
    }
    let mut events = vec![json!({"ph": "M", "name": "process_name", "pid": pid, "args": {"name": title}})];
    let mut spans = spans(timeline);
    // Whole seconds let a span stick out of its parent, which would break the nesting.
    for place in 0..spans.len() {
        let Some((start, end)) = spans[place].parent.map(|it| (spans[it].start, spans[it].end)) else { continue };
        let (span, slack) = (&mut spans[place], Elapsed::seconds(1));
        if span.start >= start - slack && span.end <= end + slack {
            (span.start, span.end) = (span.start.clamp(start, end), span.end.clamp(start, end));
        }
    }
    let mut lanes = Lanes::default();
    let mut order: Vec<usize> = (0..spans.len()).collect();
    order.sort_by_key(|place| (spans[*place].start, std::cmp::Reverse(spans[*place].end), *place));
    for place in order {
        let span = &spans[place];
        let (start, end) = (span.start.as_micros(), span.end.as_micros());
        let args = span.activity.map_or(&timeline.labels, |activity| &activity.facts);
        let (kind, tid) = (span.activity.and_then(|it| it.id.split(':').next()), lanes.put(place, &spans) + 1);
        events.push(json!({
            "ph": "X", "name": span.name, "cat": kind.unwrap_or("deploy"), "pid": pid, "tid": tid,
            "ts": start, "dur": end - start, "args": args,
        }));
    }
    let zero = moment(timeline, Elapsed::ZERO);
    events.extend(timeline.milestones.iter().map(|it| {
        json!({"ph": "i", "s": "p", "name": it.id, "cat": "milestone", "pid": pid, "tid": 1, "ts": (zero + it.offset).as_micros()})
    }));
    events
}

/// For each lane, the spans that are open in it, the innermost last. Those of one lane must nest.
#[derive(Default)]
struct Lanes(Vec<Vec<usize>>);

impl Lanes {
    /// Right inside its parent if there is room, or else in a lane that is empty. Spans come in the order of their starts.
    fn put(&mut self, place: usize, spans: &[Span]) -> usize {
        let span = &spans[place];
        for lane in &mut self.0 {
            while lane.pop_if(|open| spans[*open].end <= span.start).is_some() {}
        }
        let has_its_parent =
            |lane: &Vec<usize>| lane.last().is_some_and(|it| Some(*it) == span.parent && span.end <= spans[*it].end);
        let free = self.0.iter().position(has_its_parent).or(self.0.iter().position(Vec::is_empty));
        let lane = free.unwrap_or(self.0.len());
        self.0.resize(self.0.len().max(lane + 1), Vec::new());
        self.0[lane].push(place);
        lane
    }
}
