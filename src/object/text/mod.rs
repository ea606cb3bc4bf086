//! Turns what `kubectl get events` and `kubectl describe` print into objects.
//!
//! That text has ages and no dates, so its times count back from `Instant::UNDATED`.

mod age;
mod described;
mod inferred;

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Value, json};

use self::age::ago;
use self::described::Described;
use super::{Item, Place, Splitter};

/// A row of `get events`, with or without a namespace, or of `kubectl events`. Any further columns stay in the message.
static TABLE_ROW: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?:(?<namespace>[a-z][\w-]*) +)?AGE +(?<type>Normal|Warning) +(?<reason>\w+) +(?<kind>\w+)/(?<name>\S+) +(?<message>.*)",
    )
});
static DESCRIBED_ROW: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^ +(?<type>Normal|Warning) +(?<reason>\w+) +AGE +\S+(?:, \S+)? +(?<message>.*)"));

fn pattern(text: &str) -> Regex {
    let age = r"(?<age>\d\w*|<\w+>)(?: \(x(?<count>\d+) over (?<first>\S+)\))?";
    Regex::new(&text.replace("AGE", age)).expect("the pattern is valid")
}

pub fn opens(head: &str) -> bool {
    let mut lines = head.lines();
    let first: Vec<&str> = lines.next().unwrap_or_default().split_whitespace().take(4).collect();
    match first[..] {
        ["LAST", "SEEN", "TYPE", ..] | ["NAMESPACE", "LAST", "SEEN", "TYPE", ..] => true,
        ["Name:", _] => lines.next().is_some_and(|line| line.starts_with("Namespace:")),
        _ => false,
    }
}

#[derive(Default)]
pub struct Printed {
    bytes: usize,
    described: Described,
    /// Each with its line.
    events: Vec<(u64, Value)>,
}

impl Splitter for Printed {
    fn feed(&mut self, piece: &[u8], place: Place, _: &mut Vec<Item>) -> bool {
        let line = String::from_utf8_lossy(piece);
        let line = line.trim_end();
        if let Some(row) = TABLE_ROW.captures(line).or_else(|| DESCRIBED_ROW.captures(line)) {
            let part = |name| row.name(name).map(|it| it.as_str());
            let about = match (part("kind"), self.described.objects.last()) {
                (Some(kind), _) => json!({"kind": kind, "namespace": part("namespace"), "name": part("name")}),
                (None, Some((_, it))) => {
                    json!({"kind": it["kind"], "namespace": it["metadata"]["namespace"], "name": it["metadata"]["name"]})
                }
                (None, None) => return false,
            };
            let (last, first) = (ago(&row["age"]), ago(part("first").unwrap_or(&row["age"])));
            let event = json!({
                "kind": "Event", "involvedObject": about, "type": part("type"), "reason": part("reason"), "message": part("message"),
                "count": part("count"), "firstTimestamp": first, "lastTimestamp": last,
            });
            self.events.push((place.line, event));
        } else if place.starts_line {
            self.described.take(line, place.line);
        }
        self.bytes += piece.len();
        false
    }

    fn finish(&mut self, items: &mut Vec<Item>) {
        let Self { described, mut events, .. } = std::mem::take(self);
        // A table of one namespace names it only in what the scheduler says.
        let assigned = |(_, it): &(u64, Value)| {
            Some(it["message"].as_str()?.strip_prefix("Successfully assigned ")?.split_once('/')?.0.to_owned())
        };
        let namespace = events.iter().find_map(assigned).unwrap_or("default".to_owned());
        for (_, event) in events.iter_mut().filter(|(_, it)| it["involvedObject"]["namespace"].is_null()) {
            event["involvedObject"]["namespace"] = namespace.clone().into();
        }
        let objects = inferred::with_events(described.finish(), &events);
        let item =
            |(line, object): &(u64, Value)| Item { text: object.to_string().into(), line: *line, ..Item::default() };
        items.extend(objects.iter().chain(&events).map(item));
    }

    fn held_bytes(&self) -> usize {
        self.bytes
    }
}
