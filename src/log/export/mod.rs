//! Logs as clouds and shippers export them: each line is a field of a JSON or CSV record.
//!
//! `names` lists what the fields are called, and `entry` reads a record by those names. `document`, `table` and `yaml`
//! cut a file into records. With one record to a line, an export is a wrapper like any other.

mod document;
mod entry;
mod names;
mod table;
mod yaml;

use std::io::{self, BufRead};

use memchr::memmem;

use entry::Each;
pub use entry::{Entry, Fields, Object};

use super::record::values_of;

/// How a file's records are laid out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    Lines,
    Documents,
    Yaml,
    Table { delimiter: u8 },
}

impl Layout {
    /// By a file's first bytes.
    pub fn of(head: &[u8]) -> Self {
        let head = head.trim_ascii_start();
        let first_line = head.split(|byte| *byte == b'\n').next().unwrap_or_default().trim_ascii_end();
        let has_list = |name: &&str| {
            let key = format!("\"{name}\"");
            values_of(first_line, &memmem::Finder::new(&key)).any(|value| value.0.starts_with(b"["))
        };
        let is_a_document = match head {
            [b'[', rest @ ..] => rest.trim_ascii_start().starts_with(b"{"),
            [b'{', ..] => first_line == b"{" || (first_line.contains(&b'[') && names::LISTS.iter().any(has_list)),
            _ => false,
        };
        if is_a_document {
            return Self::Documents;
        }
        if yaml::opens(head) {
            return Self::Yaml;
        }
        table::delimiter(head).map_or(Self::Lines, |delimiter| Self::Table { delimiter })
    }

    /// Reads the records, and gives the number of the line from which the rest is ordinary lines.
    pub fn read<'a>(self, bytes: &mut dyn BufRead, record_bytes: u64, each: &'a mut Each<'a>) -> io::Result<u64> {
        match self {
            Self::Lines => Ok(1),
            Self::Documents => document::read(bytes, each),
            Self::Yaml => yaml::read(bytes, record_bytes, each).map(|()| 1),
            Self::Table { delimiter } => table::read(bytes, delimiter, record_bytes, each).map(|()| 1),
        }
    }
}
