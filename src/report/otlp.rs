//! Runs as OTLP JSON: a trace for each, which a collector takes at `/v1/traces`.

use serde_json::{Value, json};

use super::spans::{Span, moment, spans};
use super::words;
use crate::baseline::RunId;
use crate::digest::Digest;
use crate::time::{Elapsed, Instant};
use crate::timeline::Timeline;

const KIND_INTERNAL: u8 = 1;
const STATUS_ERROR: u8 = 2;

/// Numbers of 64 bits are strings there.
fn nanos(at: Instant) -> String {
    (i128::from(at.as_micros().max(0)) * 1000).to_string()
}

fn attribute(key: &str, value: &str) -> Value {
    json!({"key": key, "value": {"stringValue": value}})
}

/// Eight bytes in hex. The same run gets the same ids, so sending it twice makes one trace.
fn id(words: [&str; 2]) -> String {
    let mut digest = Digest::default();
    for word in words {
        digest.add(word);
    }
    format!("{:016x}", digest.all_bits().max(1))
}

pub fn render(timelines: &[&Timeline]) -> String {
    format!("{}\n", json!({"resourceSpans": timelines.iter().map(|it| trace(it)).collect::<Vec<_>>()}))
}

fn trace(timeline: &Timeline) -> Value {
    let zero = moment(timeline, Elapsed::ZERO);
    let run = format!("{} {} {}", timeline.name, RunId::of(timeline), zero.as_micros());
    let trace_id = id([&run, "trace"]) + &id(["trace", &run]);
    let span_id = |place: usize| id([&place.to_string(), &run]);
    let span = |(place, span): (usize, &Span)| {
        let mut value = json!({
            "traceId": trace_id, "spanId": span_id(place), "name": span.name, "kind": KIND_INTERNAL,
            "startTimeUnixNano": nanos(span.start), "endTimeUnixNano": nanos(span.end),
        });
        match span.parent {
            Some(parent) => value["parentSpanId"] = span_id(parent).into(),
            None => {
                let events = timeline
                    .milestones
                    .iter()
                    .map(|it| json!({"name": it.id, "timeUnixNano": nanos(zero + it.offset)}));
                value["events"] = events.collect();
                if let Some(shortfall) = timeline.shortfall() {
                    let message = format!("the run {}", words::shortfall(shortfall));
                    value["status"] = json!({"code": STATUS_ERROR, "message": message});
                }
            }
        }
        if let Some(activity) = span.activity {
            value["attributes"] = activity.facts.iter().map(|(name, fact)| attribute(name, fact)).collect();
            if activity.interval().is_none() {
                let message = if activity.failed { "it failed" } else { "it never ended" };
                value["status"] = json!({"code": STATUS_ERROR, "message": message});
            }
        }
        value
    };
    let mut about = std::collections::BTreeMap::from([("service.name", "bootgate"), ("bootgate.run", &*timeline.name)]);
    about.extend(timeline.labels.iter().map(|(key, value)| (&**key, &**value)));
    json!({
        "resource": {"attributes": about.into_iter().map(|(key, value)| attribute(key, value)).collect::<Vec<_>>()},
        "scopeSpans": [{
            "scope": {"name": "bootgate"},
            "spans": spans(timeline).iter().enumerate().map(span).collect::<Vec<_>>(),
        }],
    })
}
