//! A log that a task of Ansible's printed: `changed: [host] => {"stdout": "…"}`, or the same with a value on each line.

use memchr::memmem;

use crate::log::cursor::Cursor;
use crate::log::export::{Fields, Object};
use crate::log::layer::Layer;
use crate::log::prefix::holds_a_log;

pub fn peel(line: &[u8]) -> Option<Layer<'_>> {
    let layer = if line.starts_with(b"  ") { indented(line) } else { result(line) }?;
    Some(Layer { is_printed_later: true, ..layer })
}

fn result(line: &[u8]) -> Option<Layer<'_>> {
    let mut text = Cursor(line);
    let state = ["ok: [", "changed: [", "fatal: [", "failed: ["].into_iter().find(|it| text.skip(it).is_some())?;
    let host = String::from_utf8_lossy(text.name()?);
    let json = &text.0[memmem::rfind(text.0, b" => {\"")? + " => ".len()..];
    let own: Object = serde_json::from_str(&String::from_utf8_lossy(json)).ok()?;
    let output = Fields { own: &own, around: None }.output(&host)?;
    Some(Layer { is_a_record_too: state.starts_with('f'), ..output.into() })
}

fn indented(line: &[u8]) -> Option<Layer<'_>> {
    let mut text = Cursor(line.trim_ascii());
    let mut value = text.quoted()?;
    if text.skip(": ").is_some() {
        value = text.quoted()?;
    }
    let first_line = String::from_utf8_lossy(&value).lines().next().is_some_and(holds_a_log);
    (first_line && matches!(text.0, b"" | b",")).then(|| Layer { text: value, rewritten: true, ..Layer::default() })
}
