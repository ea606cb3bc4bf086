//! CSV, as clouds export it and as spreadsheets save it again.

use std::io::{self, BufRead, Read};

use csv::{ByteRecord, ReaderBuilder, Terminator};

use super::entry::{Each, Fields, Object};
use super::names;
use crate::limits::{MIB, Refusal};
use crate::log::format;

/// A spreadsheet takes a semicolon where the comma is the decimal mark.
const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];

/// Excel reads a first line of `sep=;` as the delimiter, and Grafana writes one.
fn is_hint(line: &[u8]) -> bool {
    line.starts_with(b"sep=")
}

/// None unless the first row names a column of lines, and another that we know.
pub fn delimiter(head: &[u8]) -> Option<u8> {
    let header = head.split(|byte| *byte == b'\n').find(|line| !is_hint(line))?;
    if format::is_bare(header) {
        return None;
    }
    DELIMITERS.into_iter().find(|delimiter| {
        let columns: Vec<&str> = header.split(|byte| byte == delimiter).filter_map(column_name).collect();
        let is_alone = columns.len() == 1 && header.trim_ascii().len() <= columns[0].len() + 2;
        columns.iter().any(|name| names::LINE.contains(name)) && (columns.len() > 1 || is_alone)
    })
}

/// A spreadsheet may put an apostrophe before `@`, which would start a formula.
fn column_name(cell: &[u8]) -> Option<&str> {
    let name = str::from_utf8(cell).ok()?.trim().trim_matches(['"', '\'']);
    names::is_known(name).then_some(name)
}

pub fn read(bytes: &mut dyn BufRead, delimiter: u8, record_bytes: u64, each: &mut Each) -> io::Result<()> {
    let mut builder = ReaderBuilder::new();
    // With the default, the LF of a CRLF is counted in the next row. The CR is trimmed from the cell.
    builder.delimiter(delimiter).terminator(Terminator::Any(b'\n')).has_headers(false).flexible(true);
    let mut table = builder.from_reader(bytes.take(0));
    let mut row = ByteRecord::new();
    let mut columns: Vec<Option<String>> = Vec::new();
    loop {
        table.get_mut().set_limit(record_bytes);
        if !table.read_byte_record(&mut row)? {
            return Ok(());
        }
        let line = row.position().map_or(1, csv::Position::line);
        if table.get_ref().limit() == 0 {
            let limit = record_bytes / MIB;
            let cause = format!("line {line} holds a row longer than the limit of {limit} MiB; raise --max-record-mib");
            return Err(Refusal(cause).into());
        }
        if columns.iter().all(Option::is_none) {
            columns = row.iter().map(|cell| column_name(cell).map(str::to_owned)).collect();
            continue;
        }
        // A comma that was not quoted, or a quote that was never closed, would lose lines in silence.
        if row.len() != columns.len() && row.iter().any(|cell| !cell.trim_ascii().is_empty()) {
            let (cells, wanted) = (row.len(), columns.len());
            return Err(io::Error::other(format!(
                "the row on line {line} has {cells} columns, and the first has {wanted}"
            )));
        }
        let cell = |(name, cell): (&Option<String>, &[u8])| {
            Some((name.clone()?, String::from_utf8_lossy(cell.trim_ascii_end()).into()))
        };
        let own: Object = columns.iter().zip(&row).filter_map(cell).collect();
        if let Some(entry) = (Fields { own: &own, around: None }).entry() {
            each(entry, line)?;
        }
    }
}
