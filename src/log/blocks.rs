//! Reads a stream into a reused buffer, and hands it on in blocks that end where a record does.

use std::cell::Cell;
use std::io::{self, ErrorKind, Read};

use memchr::memrchr;

use super::split;

/// Stays in the second-level cache while it is searched.
pub const BUFFER_BYTES: usize = 256 << 10;
/// A line this long has lost its breaks. A shorter one may be a wrapper around one record, and is never cut.
const FLAT_BYTES: usize = 64 << 10;

thread_local!(static BUFFER: Cell<Vec<u8>> = const { Cell::new(Vec::new()) });

pub enum End {
    Whole,
    /// It stopped at a record longer than the limit.
    Overlong,
}

/// After a fault, `each` has had every whole line before it.
pub fn read(
    bytes: &mut dyn Read,
    buffer_bytes: usize,
    record_bytes: usize,
    each: &mut dyn FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<End> {
    let mut buffer = BUFFER.take();
    buffer.resize(buffer_bytes.min(record_bytes).max(1), 0);
    let end = read_into(&mut buffer, bytes, record_bytes, each);
    BUFFER.set(buffer);
    end
}

fn read_into(
    buffer: &mut Vec<u8>,
    bytes: &mut dyn Read,
    record_bytes: usize,
    each: &mut dyn FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<End> {
    let mut filled = 0;
    loop {
        while filled < buffer.len() {
            match bytes.read(&mut buffer[filled..]) {
                Ok(0) => return each(&buffer[..filled]).map(|()| End::Whole),
                Ok(read) => filled += read,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => {
                    each(&buffer[..memrchr(b'\n', &buffer[..filled]).map_or(0, |at| at + 1)])?;
                    return Err(error);
                }
            }
        }
        let flat = || split::last_start(buffer, filled).filter(|&start| start >= FLAT_BYTES);
        match memrchr(b'\n', buffer).map(|at| at + 1).or_else(flat) {
            Some(end) => {
                each(&buffer[..end])?;
                buffer.copy_within(end.., 0);
                filled -= end;
            }
            None if filled >= record_bytes => return Ok(End::Overlong),
            None => buffer.resize((filled * 2).min(record_bytes), 0),
        }
    }
}
