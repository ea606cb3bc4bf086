//! Reads the fields that every kind has. A field that is absent or of another type reads as nothing.

use serde_json::Value;

use crate::text::Text;
use crate::time::Instant;

pub fn text(value: &Value) -> Option<Text> {
    value.as_str().map(Text::new)
}

/// Labels, annotations and some controllers write their numbers as text.
pub fn number(value: &Value) -> Option<u64> {
    value
        .as_u64()
        .or_else(|| value.as_str()?.parse().ok())
        .or_else(|| Some(value.as_f64().filter(|it| *it >= 0.0)? as u64))
}

pub fn time(value: &Value) -> Option<Instant> {
    // Go writes a time that is not set as the year 1.
    value.as_str()?.parse().ok().filter(|time| *time > Instant::default())
}

pub fn each(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The condition of that type, if it has that status.
pub fn condition<'a>(fields: &'a Value, name: &str, status: &str) -> Option<&'a Value> {
    each(&fields["status"]["conditions"]).iter().find(|it| it["type"] == name && it["status"] == status)
}

/// Since when the condition of that type has held.
pub fn since(fields: &Value, name: &str) -> Option<Instant> {
    time(&condition(fields, name, "True")?["lastTransitionTime"])
}

/// `Reason: message`.
pub fn reason(of: &Value) -> String {
    [of["reason"].as_str(), of["message"].as_str()].into_iter().flatten().collect::<Vec<_>>().join(": ")
}

/// Its spec has changed, and its controller has not yet acted on that.
pub fn is_unseen(fields: &Value) -> bool {
    let (wanted, seen) = (number(&fields["metadata"]["generation"]), number(&fields["status"]["observedGeneration"]));
    wanted.zip(seen).is_some_and(|(wanted, seen)| seen < wanted)
}

/// The last write to its status, or else to the rest. kubectl shows these only with `--show-managed-fields`.
pub fn last_write(fields: &Value, to_status: bool) -> Option<Instant> {
    let writes = each(&fields["metadata"]["managedFields"]).iter();
    writes.filter(|it| (it["subresource"] == "status") == to_status).filter_map(|it| time(&it["time"])).max()
}
