//! Takes the line, its time and its origin out of a record's fields.

use serde_json::{Map, Value};

use super::names;
use crate::limits::Refusal;
use crate::log::cursor::Cursor;
use crate::log::layer::Layer;
use crate::log::prefix::holds_a_log;
use crate::log::stamp::Stamp;
use crate::time::Instant;

pub type Object = Map<String, Value>;

/// A record's fields, and those that stood above it in its document.
#[derive(Clone, Copy)]
pub struct Fields<'a> {
    pub own: &'a Object,
    pub around: Option<&'a Fields<'a>>,
}

/// What one record holds.
#[derive(Default)]
pub struct Entry {
    /// One line or several.
    pub text: String,
    pub stamp: Option<Stamp>,
    /// `NAMESPACE/POD/CONTAINER`, a unit or a stream.
    pub label: String,
    pub node: String,
    pub is_a_unit: bool,
    /// Its order is a query's, and says nothing of the order in which things happened.
    pub is_from_a_store: bool,
}

impl From<Entry> for Layer<'_> {
    fn from(entry: Entry) -> Self {
        let [text, label, node] = [entry.text, entry.label, entry.node].map(|text| text.into_bytes().into());
        let Entry { stamp, is_a_unit: from_journal, is_from_a_store, .. } = entry;
        Self { text, label, node, stamp, from_journal, is_from_a_store, rewritten: true, ..Self::default() }
    }
}

/// Gets each entry, and the line on which its record begins.
pub type Each<'a> = dyn FnMut(Entry, u64) -> Result<(), Refusal> + 'a;

fn find<'a>(object: &'a Object, name: &str) -> Option<&'a Value> {
    object.get(name).or_else(|| {
        let (outer, inner) = name.split_once('.')?;
        match object.get(outer)? {
            // OpenTelemetry lists its attributes as pairs.
            Value::Array(pairs) => pairs.iter().find(|pair| pair["key"] == inner)?.get("value")?.get("stringValue"),
            value => find(value.as_object()?, inner),
        }
    })
}

/// Elastic puts each value of a search's `fields` in an array.
fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) if !text.is_empty() => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        Value::Bool(holds) => Some(holds.to_string()),
        Value::Array(values) => text(values.first()?),
        _ => None,
    }
}

impl Fields<'_> {
    pub(super) fn text(&self, names: &[&str]) -> Option<String> {
        names.iter().find_map(|name| text(find(self.own, name)?)).or_else(|| self.around?.text(names))
    }

    /// A spreadsheet may have rounded a number to `1.74E+12`, or cut a date to its minute. Those are no stamps.
    fn stamp(&self) -> Option<Stamp> {
        names::TIME.iter().find_map(|name| {
            let time = self.text(&[name])?;
            let is_a_number = time.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
            if is_a_number { Stamp::epoch(time.as_bytes()) } else { Stamp::iso(&mut Cursor(time.as_bytes())) }
        })
    }

    /// None if it holds no line.
    pub fn entry(&self) -> Option<Entry> {
        if let Some(Value::Object(own)) = self.own.get("_source").or(self.own.get("fields"))
            && let Some(entry) = (Fields { own, around: None }).entry()
        {
            return Some(entry);
        }
        let (stamp, unit) = (self.stamp(), self.text(names::UNIT));
        let text = names::LINE.iter().find_map(|name| self.line(name, stamp))?;
        let pod = self.text(names::POD).map(|pod| match self.text(names::NAMESPACE) {
            Some(namespace) => format!("{namespace}/{pod}/{}", self.text(names::CONTAINER).unwrap_or_default()),
            None => pod,
        });
        Some(Entry {
            text,
            stamp,
            is_a_unit: pod.is_none() && unit.is_some(),
            label: pod.or(unit).or_else(|| self.text(names::STREAM)).unwrap_or_default(),
            node: self.text(names::NODE).unwrap_or_default(),
            is_from_a_store: true,
        })
    }

    /// The line as its program wrote it. A shipper may have parsed it, and that is undone.
    fn line(&self, name: &str, stamp: Option<Stamp>) -> Option<String> {
        let value = find(self.own, name)?;
        if let Value::Object(fields) = value {
            return as_json_line(fields, stamp);
        }
        let line = text(value)?;
        if holds_a_log(&line) {
            Some(line)
        } else if let Some(outer) = name.strip_suffix("msg") {
            let fields = outer.strip_suffix('.').and_then(|outer| self.own.get(outer)?.as_object());
            as_json_line(fields.unwrap_or(self.own), stamp).or(Some(line))
        } else {
            Some(self.klog_header(stamp).unwrap_or_default() + &line)
        }
    }

    fn klog_header(&self, stamp: Option<Stamp>) -> Option<String> {
        let (caller, stamp) = (self.text(names::CALLER)?, stamp?);
        let level = match self.text(names::SEVERITY).as_deref() {
            Some("WARNING") => 'W',
            Some("ERROR") => 'E',
            Some("CRITICAL" | "ALERT" | "EMERGENCY") => 'F',
            _ => 'I',
        };
        let form = if stamp.whole_seconds { "%m%d %H:%M:%S" } else { "%m%d %H:%M:%S%.6f" };
        Some(format!("{level}{} 1 {caller}:0] ", Instant::from_micros(stamp.reading).strftime(form)))
    }

    /// The logs that a task printed, if this is its result.
    pub fn output(&self, host: &str) -> Option<Entry> {
        let mut text = String::new();
        for output in names::OUTPUT.iter().filter_map(|name| self.own.get(*name)?.as_str()) {
            // The rest is some command's output, and has no time.
            for line in output.lines().skip_while(|line| !holds_a_log(line)) {
                text += line;
                text += "\n";
            }
        }
        (!text.is_empty()).then(|| Entry { text, label: host.to_owned(), ..Entry::default() })
    }
}

/// The fields of a line that was JSON, without what the shipper added.
fn as_json_line(fields: &Object, stamp: Option<Stamp>) -> Option<String> {
    let mut line = fields.clone();
    line.get("msg")?;
    if let Some(level) = line.remove("talos-level") {
        line.insert("level".into(), level);
    }
    let added = [names::TIME, names::UNIT, &["kubernetes", "_HOSTNAME"]].concat();
    line.retain(|name, _| !added.contains(&name.as_str()));
    if !line.contains_key("ts") {
        line.insert("ts".into(), stamp?.in_utc().into());
    }
    Some(Value::Object(line).to_string())
}
