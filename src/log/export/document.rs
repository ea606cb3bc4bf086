//! Streams the records out of JSON documents, so that no list is ever in memory.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::io::{self, BufRead, Read};

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::entry::{Each, Fields, Object};
use super::names;
use crate::limits::{MIB, OBJECT_BYTES, Refusal};

/// Reads documents for as long as they come, and gives the line at which something else begins.
pub fn read<'a>(bytes: &mut dyn BufRead, each: &'a mut Each<'a>) -> io::Result<u64> {
    let progress = Progress { line: Cell::new(1), ..Progress::default() };
    let each = RefCell::new(each);
    let mut lack = None;
    while let Some(&first) = bytes.fill_buf()?.first() {
        let mut counted = Counted { bytes, progress: &progress };
        if first.is_ascii_whitespace() {
            counted.read_exact(&mut [0])?;
            continue;
        }
        if !matches!(first, b'{' | b'[') {
            break;
        }
        let walk = Walk { progress: &progress, each: &each, around: None, is_listed: true };
        let error = match walk.deserialize(&mut serde_json::Deserializer::from_reader(counted)) {
            Ok(rest) => {
                lack = what_it_lacks(&rest, progress.records.get());
                continue;
            }
            Err(error) => error,
        };
        if let Some(refusal) = progress.refusal.take() {
            return Err(refusal.into());
        } else if error.is_io() {
            return Err(error.into());
        } else if progress.any_entry.get() {
            return Err(io::Error::other(format!("its JSON is broken or cut short on line {}", progress.line.get())));
        }
        break;
    }
    match lack {
        Some(cause) if progress.any_entry.get() => Err(io::Error::other(cause)),
        _ => Ok(progress.line.get()),
    }
}

/// Why an answer says that it is partial. `rest` is a document without its records, of which the file has had this many so far.
fn what_it_lacks(rest: &Value, records: u64) -> Option<&'static str> {
    let fields = Fields { own: rest.as_object()?, around: None };
    // Logs Insights writes its count as `48211.0`.
    let total: Option<u64> = fields.text(names::TOTAL).and_then(|total| total.trim_end_matches(".0").parse().ok());
    let says = |(name, values): &(&str, &[&str])| fields.text(&[name]).is_some_and(|value| values.contains(&&*value));
    if fields.text(names::NEXT_PAGE).is_some() {
        Some("it is not the last page of its query; put all the pages in one file, in order")
    } else if total > Some(records) || names::LIMITED.iter().any(says) {
        Some(
            "its query matched more than it holds; raise the query's limit, or put all the pages in one file, in order",
        )
    } else if names::UNFINISHED.iter().any(says) {
        Some("its query had not run to its end; get the answer again once it has")
    } else {
        None
    }
}

#[derive(Default)]
struct Progress {
    line: Cell<u64>,
    /// Since the last record ended.
    held_bytes: Cell<usize>,
    any_entry: Cell<bool>,
    /// Those in lists, with a line or without.
    records: Cell<u64>,
    /// serde has no way to pass one up.
    refusal: Cell<Option<Refusal>>,
}

struct Counted<'a> {
    bytes: &'a mut dyn BufRead,
    progress: &'a Progress,
}

impl Read for Counted<'_> {
    /// serde asks for one byte at a time.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Progress { line, held_bytes, any_entry, .. } = self.progress;
        let (Some(&byte), Some(place)) = (self.bytes.fill_buf()?.first(), buffer.first_mut()) else { return Ok(0) };
        if held_bytes.replace(held_bytes.get() + 1) > OBJECT_BYTES {
            let (line, limit) = (line.get(), OBJECT_BYTES as u64 / MIB);
            let cause = format!("line {line} is in a record larger than the limit of {limit} MiB; leave the file out");
            return if any_entry.get() { Err(Refusal(cause).into()) } else { Ok(0) };
        }
        self.bytes.consume(1);
        line.set(line.get() + u64::from(byte == b'\n'));
        *place = byte;
        Ok(1)
    }
}

/// Reads one value. Records are handed on, and all else is given back.
#[derive(Clone, Copy)]
struct Walk<'a, 'b> {
    progress: &'a Progress,
    each: &'a RefCell<&'b mut Each<'b>>,
    around: Option<&'a Fields<'a>>,
    /// It is a whole document, or an item of a list of records.
    is_listed: bool,
}

impl<'a> Walk<'a, '_> {
    /// Azure's tables name their columns. Loki's rows are a time and a line.
    fn columns(self) -> Vec<&'a str> {
        match self.around.and_then(|table| table.own.get("columns")?.as_array()) {
            Some(columns) => columns.iter().map(|column| column["name"].as_str().unwrap_or_default()).collect(),
            None => vec!["timestamp", "line"],
        }
    }

    fn record<E: de::Error>(self, own: &Object, line: u64) -> Result<(), E> {
        let fields = Fields { own, around: self.around };
        let hosts = own.get("hosts").and_then(Value::as_object).into_iter().flatten();
        let outputs = hosts.filter_map(|(host, it)| Fields { own: it.as_object()?, around: None }.output(host));
        let entry = if own.contains_key("changed") { fields.output("") } else { fields.entry() };
        for entry in outputs.chain(entry) {
            self.progress.any_entry.set(true);
            if let Err(refusal) = self.each.borrow_mut()(entry, line) {
                self.progress.refusal.set(Some(refusal));
                return Err(E::custom("refused"));
            }
        }
        self.progress.records.update(|records| records + u64::from(self.around.is_some()));
        self.progress.held_bytes.set(0);
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Walk<'_, '_> {
    type Value = Value;
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Walk<'_, '_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    crate::json::visit_scalars!();

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let (line, mut own) = (self.progress.line.get(), Object::new());
        while let Some(key) = entries.next_key::<String>()? {
            let around = Fields { own: &own, around: self.around };
            let inside = Walk { around: Some(&around), is_listed: false, ..self };
            // Loki keeps its list in `data`.
            let leads_to_records = names::LISTS.contains(&key.as_str()) || key == "data";
            let value = if leads_to_records { entries.next_value_seed(inside)? } else { entries.next_value()? };
            own.insert(key, value);
        }
        if self.is_listed {
            self.record(&own, line)?;
        }
        Ok(own.into())
    }

    /// A record may be an array too: a row, or Logs Insights' `[{"field": …, "value": …}, …]`.
    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let (line, mut row) = (self.progress.line.get(), Object::new());
        let mut columns = self.columns().into_iter();
        while let Some(mut item) = items.next_element_seed(Walk { is_listed: true, ..self })? {
            if let Some(name) = item["field"].as_str().map(str::to_owned)
                && names::is_known(&name)
            {
                row.insert(name, item["value"].take());
            } else if let Some(column) = columns.next()
                && item.is_string()
            {
                row.insert(column.to_owned(), item);
            }
        }
        if self.is_listed {
            self.record(&row, line)?;
        }
        Ok(Value::Null)
    }
}
