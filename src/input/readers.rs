//! The adapters that containers are read through.

use std::cell::Cell;
use std::io::{self, BufRead, Read};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use flate2::bufread::GzDecoder;

use crate::limits::{MIB, Refusal};

/// Every member of a gzip file. Unlike `MultiGzDecoder`, it allows the zeros that tar pads its output with.
pub struct Members<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Members<R> {
    pub fn new(bytes: R) -> Self {
        Self(Some(GzDecoder::new(bytes)))
    }
}

impl<R: BufRead> Read for Members<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let read = member.read(buffer)?;
            if read > 0 || buffer.is_empty() {
                return Ok(read);
            }
            let more = member.get_mut().fill_buf()?.iter().any(|&byte| byte != 0);
            self.0 = if more { self.0.take().map(|member| GzDecoder::new(member.into_inner())) } else { None };
        }
        Ok(0)
    }
}

/// Adds what it reads to a run's total, and refuses to pass the limit.
pub struct Counted<'a, R> {
    pub bytes: R,
    pub total: &'a AtomicU64,
    pub limit: u64,
}

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.bytes.read(buffer)?;
        if self.total.fetch_add(read as u64, Relaxed) + read as u64 > self.limit {
            let limit = self.limit / MIB;
            return Err(
                Refusal(format!("archives expand past the limit of {limit} MiB; raise --max-expanded-mib")).into()
            );
        }
        Ok(read)
    }
}

/// Fails once it has read more than is `left`, which its owner sets anew for each header.
pub struct Budgeted<'a> {
    pub bytes: &'a mut dyn Read,
    pub left: &'a Cell<u64>,
}

impl Read for Budgeted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.bytes.read(buffer)?;
        let left = self.left.get().checked_sub(read as u64);
        self.left.set(left.ok_or_else(|| io::Error::other("a member's header is too long"))?);
        Ok(read)
    }
}

/// Keeps a copy of what it reads, unless that is more than the limit.
pub struct Copied<R> {
    pub bytes: R,
    pub copy: Option<Vec<u8>>,
    pub limit: usize,
}

impl<R: Read> Read for Copied<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.bytes.read(buffer)?;
        self.copy.take_if(|copy| copy.len() + read > self.limit);
        if let Some(copy) = &mut self.copy {
            copy.extend(&buffer[..read]);
        }
        Ok(read)
    }
}

/// For a file whose lines all end in a lone CR, as old Macs and some spreadsheets save it.
pub struct CrAsLf<R>(pub R);

impl<R: Read> Read for CrAsLf<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.0.read(buffer)?;
        for byte in buffer[..read].iter_mut().filter(|byte| **byte == b'\r') {
            *byte = b'\n';
        }
        Ok(read)
    }
}
