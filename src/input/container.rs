//! Archives and compression, told by content, one inside another, and never unpacked to disk.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fs;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use encoding_rs_io::DecodeReaderBytesBuilder;
use zip::ZipReadOptions;
use zip::read::Config;
use zip::unstable::read::ZipIterable;

use super::file::{Container, Content, File, Reader};
use super::readers::{Budgeted, Counted, CrAsLf, Members};
use super::sealed;
use crate::limits::{ARCHIVE_DEPTH, INNER_ZIP_BYTES, Limits, MIB, Refusal, TIMELINE_BYTES, XZ_MEMORY_KIB};
use crate::text::{Text, shorten};

/// Opens the file that `collect` leaves in place of a log that it could not get.
pub const INCOMPLETE: &str = "bootgate could not collect this log: ";

/// Enough to see a tar header, or the end of a first line.
const HEAD_BYTES: u64 = 4096;
/// Of UTF-8 and UTF-16. Text with none needs no decoder.
const BYTE_ORDER_MARKS: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];
const FILE_BUFFER: usize = 32 << 10;
const COMPRESSED_BUFFER: usize = 64 << 10;

pub fn too_many_files(limits: Limits) -> Refusal {
    Refusal(format!("more files than the limit of {}; pass one deploy's logs, or raise --max-files", limits.files))
}

/// Opens the files of one run, and holds the run to its limits.
pub struct Opener<'a, T> {
    limits: Limits,
    reader: &'a Reader<'a, T>,
    files: AtomicU64,
    expanded: AtomicU64,
}

/// Where a stream lies in its run.
#[derive(Clone)]
struct Place {
    path: String,
    containers: Vec<Container>,
    /// The members of an archive that is the whole run are named without it.
    is_root: bool,
}

impl Place {
    fn member(&self, name: &[u8]) -> Self {
        let name = String::from_utf8_lossy(name);
        let name = shorten(name.trim_start_matches("./"), 4096);
        let path = if self.is_root { name } else { format!("{}/{name}", self.path) };
        Self { path, containers: self.containers.clone(), is_root: false }
    }
}

impl<'a, T> Opener<'a, T> {
    pub fn new(limits: Limits, reader: &'a Reader<'a, T>) -> Self {
        Self { limits, reader, files: AtomicU64::new(0), expanded: AtomicU64::new(0) }
    }

    pub fn stream(&self, path: &str, bytes: &mut dyn Read) -> Result<Vec<File<T>>, Refusal> {
        self.top(path, true, |place, files| self.open(place, bytes, None, files))
    }

    pub fn file(&self, path: &str, file: fs::File, is_root: bool) -> Result<Vec<File<T>>, Refusal> {
        // A file that grows is read as far as it reached when it was opened.
        let length = file.metadata().ok().filter(fs::Metadata::is_file).map(|metadata| metadata.len());
        let bytes = (&file).take(length.unwrap_or(u64::MAX));
        // The first looks at it take a few bytes each. A larger read goes past this buffer.
        let mut bytes = BufReader::with_capacity(FILE_BUFFER, bytes);
        self.top(path, is_root, |place, files| self.open(place, &mut bytes, length.map(|_| &file), files))
    }

    fn top(
        &self,
        path: &str,
        is_root: bool,
        open: impl FnOnce(&Place, &mut Vec<File<T>>) -> io::Result<()>,
    ) -> Result<Vec<File<T>>, Refusal> {
        let mut files = Vec::new();
        let place = Place { path: path.to_owned(), containers: Vec::new(), is_root };
        let result = open(&place, &mut files);
        note_fault(&place, result, &mut files).map_err(|refusal| {
            if is_root { Refusal(refusal.to_string()) } else { Refusal(format!("{}: {refusal}", Text::new(path))) }
        })?;
        number_twins(&mut files);
        Ok(files)
    }

    fn open(
        &self,
        place: &Place,
        bytes: &mut dyn Read,
        file: Option<&fs::File>,
        files: &mut Vec<File<T>>,
    ) -> io::Result<()> {
        let mut bytes = peek(bytes)?;
        let Some(container) = Container::of(bytes.get_ref().0.get_ref()) else {
            if !BYTE_ORDER_MARKS.iter().any(|mark| bytes.get_ref().0.get_ref().starts_with(mark)) {
                return self.text(place, bytes, files);
            }
            let mut text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
            return self.text(place, peek(&mut text)?, files);
        };
        let mut place = place.clone();
        place.containers.push(container);
        if place.containers.len() > ARCHIVE_DEPTH {
            let cause = format!("archives nest deeper than the limit of {ARCHIVE_DEPTH}; unpack the outer ones");
            return Err(Refusal(cause).into());
        }
        let buffered = |bytes| BufReader::with_capacity(COMPRESSED_BUFFER, bytes);
        match (container, file) {
            (Container::Gzip, _) => self.expand(&place, Members::new(buffered(bytes)), files),
            (Container::Zstd, _) => self.expand(&place, zstd::Decoder::with_buffer(buffered(bytes))?, files),
            (Container::Xz, _) => {
                self.expand(&place, lzma_rust2::XzReader::new_mem_limit(buffered(bytes), true, XZ_MEMORY_KIB), files)
            }
            (Container::Tar, _) => self.tar(&place, &mut bytes, files),
            (Container::Zip, Some(file)) => self.zip(&place, BufReader::new(file), files),
            (Container::Zip, None) => {
                let cause = "a zip inside another archive or on standard input";
                self.zip(&place, Cursor::new(whole(&mut bytes, INNER_ZIP_BYTES, cause)?), files)
            }
        }
    }

    fn expand(&self, place: &Place, bytes: impl Read, files: &mut Vec<File<T>>) -> io::Result<()> {
        self.open(place, &mut Counted { bytes, total: &self.expanded, limit: self.limits.expanded_bytes }, None, files)
    }

    fn member(&self, place: &Place, bytes: io::Result<impl Read>, files: &mut Vec<File<T>>) -> io::Result<()> {
        let result = bytes.and_then(|bytes| self.expand(place, bytes, files));
        note_fault(place, result, files)
    }

    fn count_file(&self) -> Result<(), Refusal> {
        if self.files.fetch_add(1, Relaxed) < self.limits.files { Ok(()) } else { Err(too_many_files(self.limits)) }
    }

    fn tar(&self, place: &Place, bytes: &mut dyn Read, files: &mut Vec<File<T>>) -> io::Result<()> {
        // The tar crate holds a member's long name in memory, however long it claims to be.
        let header_bytes = Cell::new(0);
        let mut archive = tar::Archive::new(Budgeted { bytes, left: &header_bytes });
        let mut entries = archive.entries()?;
        loop {
            header_bytes.set(MIB);
            let Some(mut entry) = entries.next().transpose()? else { break };
            header_bytes.set(u64::MAX);
            self.count_file()?;
            if matches!(entry.header().entry_type(), tar::EntryType::Regular | tar::EntryType::GNUSparse) {
                self.member(&place.member(&entry.path_bytes()), Ok(&mut entry), files)?;
            }
            io::copy(&mut entry, &mut io::sink())?;
        }
        header_bytes.set(u64::MAX);
        // Reading on checks the compression's checksum. A whole archive ends in two empty blocks.
        let mut rest = BufReader::new(archive.into_inner()).bytes().peekable();
        rest.peek().ok_or_else(|| io::Error::other("the archive is cut short"))?;
        match rest.find(|byte| !matches!(byte, Ok(0))).transpose()? {
            Some(_) => Err(io::Error::other("the archive goes on after its end, so it is corrupt, or two were joined")),
            None => Ok(()),
        }
    }

    /// Not with `ZipArchive`, which keeps only the last of two members with one name.
    fn zip(&self, place: &Place, mut bytes: impl Read + Seek, files: &mut Vec<File<T>>) -> io::Result<()> {
        let mut entries = Vec::new();
        for entry in ZipIterable::try_new(&mut bytes, Config::default())?.files()? {
            self.count_file()?;
            entries.push(entry?);
        }
        for entry in entries.into_iter().filter(|entry| entry.is_file()) {
            let member = place.member(entry.name_raw());
            let text = if entry.encrypted() {
                Err(io::Error::other("it is encrypted; unpack the zip with its password"))
            } else {
                entry.with_reader(&mut bytes, ZipReadOptions::new()).map_err(io::Error::from)
            };
            self.member(&member, text, files)?;
        }
        Ok(())
    }

    fn text(&self, place: &Place, mut text: Peeked, files: &mut Vec<File<T>>) -> io::Result<()> {
        let head = text.get_ref().0.get_ref();
        let (content, result) = if head.is_empty() {
            (Content::PassedOver("it is empty"), Ok(()))
        } else if head.starts_with(INCOMPLETE.as_bytes()) {
            let cause =
                String::from_utf8_lossy(&head[INCOMPLETE.len()..]).lines().next().unwrap_or_default().to_owned();
            (Content::PassedOver("it was not collected"), Err(io::Error::other(cause)))
        } else if let Some(cause) = sealed::cause(&place.path, head) {
            (Content::PassedOver("it cannot be opened"), Err(io::Error::other(cause)))
        } else if is_saved_timeline(head) {
            (Content::SavedTimeline(whole(&mut text, TIMELINE_BYTES, "a saved timeline")?), Ok(()))
        } else {
            let has_only_crs = !head.contains(&b'\n') && head.trim_ascii_end().contains(&b'\r');
            let (log, result) = if has_only_crs { (self.reader)(&mut CrAsLf(text)) } else { (self.reader)(&mut text) };
            (Content::Log(log), result)
        };
        files.push(File { path: Text::new(&place.path), containers: place.containers.clone(), content, fault: None });
        result
    }
}

/// An archive may have two members with one name. The second becomes `NAME#2`.
fn number_twins<T>(files: &mut [File<T>]) {
    let mut counts: BTreeMap<Text, usize> = BTreeMap::new();
    for file in files {
        let count = counts.entry(file.path.clone()).or_default();
        *count += 1;
        if *count > 1 {
            file.path = format!("{}#{count}", file.path).into();
        }
    }
}

/// A fault stays with its file, and the run goes on. Only a refusal is passed up.
fn note_fault<T>(place: &Place, result: io::Result<()>, files: &mut Vec<File<T>>) -> io::Result<()> {
    match (result, files.last_mut()) {
        (Ok(()), _) => {}
        (Err(error), _) if Refusal::within(&error).is_some() => return Err(error),
        (Err(error), Some(file)) if file.path == Text::new(&place.path) => file.fault = Some(error.to_string().into()),
        (Err(error), _) => files.push(File::passed_over(&place.path, "it cannot be read", Some(error.to_string()))),
    }
    Ok(())
}

/// A stream whose first bytes can be looked at.
type Peeked<'a> = io::Chain<Cursor<Vec<u8>>, &'a mut dyn Read>;

fn peek(bytes: &mut dyn Read) -> io::Result<Peeked<'_>> {
    let mut head = Vec::with_capacity(HEAD_BYTES as usize);
    (&mut *bytes).take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok(Cursor::new(head).chain(bytes))
}

fn whole(bytes: &mut dyn Read, limit: u64, what: &str) -> io::Result<Vec<u8>> {
    let mut all = Vec::new();
    if bytes.take(limit + 1).read_to_end(&mut all)? as u64 > limit {
        let limit = limit / MIB;
        return Err(
            Refusal(format!("{what} is larger than the limit of {limit} MiB; pass the logs in it directly")).into()
        );
    }
    Ok(all)
}

/// A tool such as `jq -S` may have sorted its keys.
fn is_saved_timeline(head: &[u8]) -> bool {
    let start: Vec<u8> = head.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).take(24).collect();
    let after_number = |key: &[u8]| start.strip_prefix(key).filter(|rest| rest.first().is_some_and(u8::is_ascii_digit));
    after_number(br#"{"schema":"#).is_some()
        || after_number(br#"{"format":"#).is_some_and(|rest| rest[1..].starts_with(br#","runs":["#))
        || start.starts_with(br#"{"runs":[{"#)
}
