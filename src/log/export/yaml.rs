//! What `gcloud logging read` prints unless it is told otherwise: a YAML document for each record.

use std::io::{self, BufRead, Read};
use std::marker::PhantomData;

use super::entry::{Each, Fields, Object};
use crate::limits::{MIB, Refusal};

pub fn opens(head: &[u8]) -> bool {
    head.strip_prefix(b"---").unwrap_or(head).trim_ascii_start().starts_with(b"insertId:")
}

pub fn read(bytes: &mut dyn BufRead, record_bytes: u64, each: &mut Each) -> io::Result<()> {
    let (mut document, mut first_line) = (Vec::new(), 1);
    for line in 1.. {
        let start = document.len();
        let is_last = bytes.take(record_bytes).read_until(b'\n', &mut document)? == 0;
        if document.len() as u64 >= record_bytes {
            let limit = record_bytes / MIB;
            let cause =
                format!("line {line} is in a record longer than the limit of {limit} MiB; raise --max-record-mib");
            return Err(Refusal(cause).into());
        }
        if !is_last && !document[start..].starts_with(b"---") {
            continue;
        }
        let text = String::from_utf8_lossy(&document[..start]);
        if !text.trim().is_empty() {
            let broken = || io::Error::other(format!("its YAML is broken after line {first_line}"));
            let own = crate::yaml::parse_with(&text, PhantomData::<Object>).ok_or_else(broken)?;
            if let Some(entry) = (Fields { own: &own, around: None }).entry() {
                each(entry, first_line)?;
            }
        }
        if is_last {
            break;
        }
        document.clear();
        first_line = line + 1;
    }
    Ok(())
}
