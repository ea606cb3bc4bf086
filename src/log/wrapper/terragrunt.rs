//! What Terragrunt puts around Terraform's lines. The label is the unit, in square brackets.

use memchr::memmem;

use crate::log::cursor::Cursor;
use crate::log::layer::Layer;
use crate::log::record::json_field;
use crate::log::stamp::Stamp;

/// Terraform's own lines have the first two, but for those of an `init` that Terragrunt runs unasked.
const LEVELS: [&str; 4] = ["STDOUT ", "STDERR ", "ERROR  ", "INFO   "];

pub fn peel(line: &[u8]) -> Option<Layer<'_>> {
    pretty(line).or_else(|| key_value(line)).or_else(|| json(line)).or_else(|| module_prefix(line))
}

/// The default since 0.67: `03:04:05.678 STDOUT [UNIT] tofu: text`. A unit that is run alone has no name.
fn pretty(line: &[u8]) -> Option<Layer<'_>> {
    let mut text = Cursor(line);
    let stamp = Stamp::time_of_day(&mut text)?;
    text.skip(" ")?;
    let level = LEVELS.into_iter().find(|level| text.skip(level).is_some())?;
    let label = bracketed(&mut text).unwrap_or_default();
    let mut ahead = text;
    match ahead.name().filter(|_| ahead.skip(": ").is_some()) {
        Some(program) if level.starts_with("STD") || matches!(program, b"tofu" | b"terraform") => text = ahead,
        // Many programs log a time and a level, so of Terragrunt's own lines only a unit's error is taken.
        _ if level.starts_with("ERROR") && !label.is_empty() && text.0.starts_with(b"Error: ") => {}
        _ => return None,
    }
    Some(Layer { text: text.0.into(), label: label.into(), stamp: Some(stamp), ..Layer::default() })
}

/// `time=… level=stdout prefix=UNIT tf-path=tofu msg=text`, with no quotes.
fn key_value(line: &[u8]) -> Option<Layer<'_>> {
    let mut text = Cursor(line);
    let time = text.skip("time=").and_then(|()| text.until(b' '))?;
    text.skip("level=").and_then(|()| text.until(b' '))?;
    let unit = text.skip("prefix=").and_then(|()| text.until(b' ')).unwrap_or_default();
    text.skip("tf-path=").and_then(|()| text.until(b' ')).and_then(|_| text.skip("msg="))?;
    Some(Layer { text: text.0.into(), label: label(unit).into(), stamp: stamp(time), ..Layer::default() })
}

/// One record may hold several lines.
fn json(line: &[u8]) -> Option<Layer<'_>> {
    if !line.starts_with(br#"{"time":""#) || memmem::find(line, br#""tf-path":"#).is_none() {
        return None;
    }
    Some(Layer {
        text: json_field(line, "msg")?,
        rewritten: true,
        label: label(&json_field(line, "working-dir").unwrap_or_default()).into(),
        stamp: json_field(line, "time").and_then(|time| stamp(&time)),
        ..Layer::default()
    })
}

/// Before 0.67, with `--terragrunt-include-module-prefix`: `[/FOLDER] text`.
fn module_prefix(line: &[u8]) -> Option<Layer<'_>> {
    let mut text = Cursor(line);
    let label = line.starts_with(b"[/").then(|| bracketed(&mut text))??;
    Some(Layer { text: text.0.into(), label: label.into(), ..Layer::default() })
}

fn bracketed<'a>(text: &mut Cursor<'a>) -> Option<&'a [u8]> {
    let end = text.0.starts_with(b"[").then(|| memmem::find(text.0, b"] "))??;
    let label = &text.0[..=end];
    text.0 = &text.0[end + "] ".len()..];
    Some(label)
}

fn label(unit: &[u8]) -> Vec<u8> {
    if matches!(unit, b"" | b".") { Vec::new() } else { [b"[", unit, b"]"].concat() }
}

/// It writes the name of its zone where the `T` belongs, as in `2026-01-02UTC03:04:05Z`.
fn stamp(time: &[u8]) -> Option<Stamp> {
    let (date, rest) = time.split_at_checked("2026-01-02".len())?;
    let hour = memchr::memchr(b':', rest)?.checked_sub(2)?;
    Stamp::iso(&mut Cursor(&[date, b"T", &rest[hour..]].concat()))
}
