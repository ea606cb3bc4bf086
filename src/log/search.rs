//! Searches a stream for the records that rules may match, and for its first and last.

use std::io::{self, BufRead, BufReader, Read};

use anyhow::Result;
use memchr::{memchr, memrchr};

use super::blocks::{Block, Blocks, End, Part};
use super::export::Layout;
use super::needles::{Found, Needles};
use super::record::Record;
use super::wrapper::{self, Envelope, Unwrapper};
use super::{format, section, split};
use crate::limits::{MIB, Refusal};
use crate::scenario::{Role, Rule};
use crate::text::Text;

/// A section's first and last record are looked for among this many lines.
const EDGE_LINES: u64 = 64;
/// A log that has lost its line breaks has far longer lines.
const SHORT_LINE: usize = 2048;

pub trait Sink: Send {
    fn section(&mut self, title: Text);
    /// `rules` are the indices of those that may match, in order. A first or last record may have none.
    fn record(&mut self, record: &Record, text: &[u8], envelope: Envelope, rules: &[usize]);
    /// Whether to be given those records too that no rule can match.
    fn wants_every_record(&self) -> bool;
    /// Asked after each block, so that a storm is refused before it fills the memory.
    fn check_limits(&self) -> Result<(), Refusal>;
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Ending {
    #[default]
    Read,
    /// It met an endless line before any record.
    NotALog,
}

/// The literals of a scenario's rules, compiled once for every stream.
pub struct Search {
    needles: Needles,
    /// For each needle, the rules that ask for it. A needle with none marks a heading or a wrapper.
    rules: Vec<Vec<usize>>,
    /// For each needle, whether only symptoms ask for it.
    is_a_symptom: Vec<bool>,
    /// Rules with no literal, which are held against every record.
    unguided: Vec<usize>,
}

/// The longest part of a literal that no wrapper or format escapes.
fn needle(literal: &[u8]) -> &[u8] {
    let escaped = |byte: &u8| !(b' '..=b'~').contains(byte) || br#""\<>&"#.contains(byte);
    literal.split(escaped).max_by_key(|part| part.len()).unwrap_or_default()
}

impl Search {
    pub fn new(rules: &[Rule]) -> Result<Self> {
        let marks = wrapper::marks().chain(section::MARKS);
        let mut wanted: Vec<(Vec<u8>, Vec<usize>)> = marks.map(|mark| (mark.into(), Vec::new())).collect();
        let mut unguided = Vec::new();
        for (index, rule) in rules.iter().enumerate() {
            let mut texts: Vec<&[u8]> = rule.required_texts.iter().map(|text| needle(text)).collect();
            if texts.iter().any(|text| text.is_empty()) {
                if !rule.fatal_only {
                    unguided.push(index);
                    continue;
                }
                texts = format::FATAL_MARKS.map(str::as_bytes).to_vec();
            }
            for text in texts {
                match wanted.iter_mut().find(|(known, _)| known == text) {
                    Some((_, rules)) => rules.push(index),
                    None => wanted.push((text.to_vec(), vec![index])),
                }
            }
        }
        let are_symptoms = |of: &[usize]| of.iter().all(|&index| matches!(rules[index].role, Role::Symptom { .. }));
        let is_a_symptom = wanted.iter().map(|(_, of)| !of.is_empty() && are_symptoms(of)).collect();
        let (needles, rules) = wanted.into_iter().unzip();
        Ok(Self { needles: Needles::new(needles)?, rules, is_a_symptom, unguided })
    }

    pub fn run(
        &self,
        bytes: &mut dyn Read,
        layout: Layout,
        buffer_bytes: usize,
        record_bytes: u64,
        sink: &mut impl Sink,
    ) -> io::Result<Ending> {
        let limit = usize::try_from(record_bytes).unwrap_or(usize::MAX);
        let mut unwrapper = Unwrapper::default();
        let mut lines = Lines::new(self, sink);
        let overlong = |line| {
            let limit = record_bytes / MIB;
            Refusal(format!("line {line} holds a record longer than the limit of {limit} MiB; raise --max-record-mib"))
        };
        // A read as large as a block goes past this buffer.
        let bytes = &mut BufReader::new(bytes);
        lines.export(layout, bytes, record_bytes, &mut unwrapper)?;
        let end = self.each_block(Blocks::new(bytes, buffer_bytes, limit), |block| {
            for (text, part) in block.parts() {
                lines.part(text, part, &mut unwrapper);
            }
            if unwrapper.held_bytes() > limit {
                return Err(overlong(lines.line).into());
            }
            Ok(lines.sink.check_limits()?)
        });
        unwrapper.flush(&mut |text, envelope| lines.text(text, envelope, None));
        lines.end_section();
        match end? {
            End::Whole => Ok(Ending::Read),
            End::Overlong if lines.any_record => Err(overlong(lines.line).into()),
            End::Overlong => Ok(Ending::NotALog),
        }
    }

    /// While `each` has one block, the next is read and searched, on other cores if any are idle.
    fn each_block(&self, mut blocks: Blocks, mut each: impl FnMut(&Block) -> io::Result<()> + Send) -> io::Result<End> {
        let mut read = |block: &mut Block| {
            let end = blocks.fill(block);
            block.search(&self.needles);
            end
        };
        let (mut next, mut current) = (Block::new(), Block::new());
        let mut end = read(&mut current);
        loop {
            if let Some(end) = end {
                return each(&current).and(end);
            }
            let mut result = Ok(());
            end = rayon::in_place_scope(|scope| {
                scope.spawn(|_| result = each(&current));
                read(&mut next)
            });
            result?;
            std::mem::swap(&mut current, &mut next);
        }
    }
}

/// One stream's progress. Nothing in it may depend on where a block ends.
struct Lines<'a, S> {
    search: &'a Search,
    sink: &'a mut S,
    every_record: bool,
    line: u64,
    /// Lines up to this one are parsed until the section's first record is found.
    first_by: u64,
    /// The section's last record so far, and its line.
    last: Option<(Vec<u8>, u64)>,
    any_record: bool,
    /// Whether the line that was just unwrapped was a heading.
    heading: Option<Text>,
    found: Vec<Found>,
    rules: Vec<usize>,
}

impl<'a, S: Sink> Lines<'a, S> {
    fn new(search: &'a Search, sink: &'a mut S) -> Self {
        let (found, rules) = Default::default();
        let every_record = sink.wants_every_record() || !search.unguided.is_empty();
        Self {
            search,
            sink,
            every_record,
            line: 1,
            first_by: EDGE_LINES,
            last: None,
            any_record: false,
            heading: None,
            found,
            rules,
        }
    }

    /// Each record has to be parsed to be found, so all are handed on.
    fn export(
        &mut self,
        layout: Layout,
        bytes: &mut dyn BufRead,
        record_bytes: u64,
        unwrapper: &mut Unwrapper,
    ) -> io::Result<()> {
        let every_record = std::mem::replace(&mut self.every_record, true);
        let line = layout.read(bytes, record_bytes, &mut |entry, line| {
            unwrapper.unwrap_entry(entry, line, &mut |text, envelope| self.text(text, envelope, None));
            self.sink.check_limits()
        })?;
        (self.every_record, self.line, self.first_by, self.heading) = (every_record, line, line + EDGE_LINES - 1, None);
        Ok(())
    }

    fn part(&mut self, lines: &[u8], part: &Part, unwrapper: &mut Unwrapper) {
        let (first_line, mut found) = (self.line, &part.found[..]);
        // `next` is the start of line `self.line`.
        let (mut next, mut section_start) = (0, 0);
        while next < lines.len() {
            let every_line = self.line <= self.first_by || unwrapper.is_joining() || self.every_record;
            let start = match found.first() {
                _ if every_line => next,
                Some(first) => memrchr(b'\n', &lines[next..first.at]).map_or(next, |at| next + at + 1),
                None => break,
            };
            if !every_line {
                self.line = first_line + part.breaks[part.found.len() - found.len()];
            }
            let end = memchr(b'\n', &lines[start..]).map_or(lines.len(), |at| start + at);
            let in_line;
            (in_line, found) = found.split_at(found.iter().take_while(|it| it.at < end).count());
            let line = lines[start..end].strip_suffix(b"\r").unwrap_or(&lines[start..end]);
            let line_end = start + line.len();
            unwrapper.unwrap(line, Envelope::of_line(self.line), &mut |text, envelope| {
                self.text(text, envelope, (!envelope.rewritten).then(|| (in_line, line_end - text.len())));
            });
            if let Some(title) = self.heading.take() {
                self.note_last(&lines[section_start..start]);
                self.end_section();
                self.sink.section(title);
                (self.first_by, section_start) = (self.line + EDGE_LINES, end);
            }
            self.line += u64::from(end < lines.len());
            next = lines.len().min(end + 1);
        }
        self.line = first_line + part.breaks[part.found.len()];
        self.note_last(&lines[section_start..]);
    }

    /// An unwrapped line. `known` has the needles that were found in its block, and its place there.
    fn text(&mut self, text: &[u8], envelope: Envelope, known: Option<(&[Found], usize)>) {
        if matches!(text.first(), Some(b'=' | b'*')) {
            self.heading = section::heading(text);
            if self.heading.is_some() {
                return;
            }
        }
        let mut searched = std::mem::take(&mut self.found);
        let (found, base) = known.unwrap_or_else(|| {
            self.search.needles.find_all(text, &mut searched);
            (&searched, 0)
        });
        let search = self.search;
        // Nearly every line that gets here in a long log is one symptom, and needs no search for other records in it.
        if let [only] = found
            && search.is_a_symptom[only.needle]
            && text.len() <= SHORT_LINE
            && format::is_bare(text)
            && !self.every_record
            && envelope.line > self.first_by
        {
            self.sink.record(&format::parse(text), text, envelope, &search.rules[only.needle]);
            self.found = searched;
            return;
        }
        let mut found = found.iter().filter(|it| it.at >= base && !search.rules[it.needle].is_empty()).peekable();
        let mut done = 0;
        while done < text.len() {
            let every_record = envelope.line <= self.first_by || self.every_record;
            let at = match found.peek() {
                _ if every_record => done,
                Some(first) => first.at - base,
                None => break,
            };
            let range = split::record_around(text, at);
            self.rules.clone_from(&search.unguided);
            while let Some(it) = found.next_if(|it| it.at - base < range.end) {
                self.rules.extend(&search.rules[it.needle]);
            }
            self.rules.sort_unstable();
            self.rules.dedup();
            done = range.end;
            self.record(&text[range], envelope);
        }
        self.found = searched;
    }

    fn record(&mut self, text: &[u8], envelope: Envelope) {
        let record = format::parse_within(text, envelope.stamp.is_some());
        if record.stamp.or(envelope.stamp).is_some() {
            (self.first_by, self.any_record) = (0, true);
        }
        self.sink.record(&record, text, envelope, &self.rules);
    }

    /// Remembers the last record of `text`, which ends on line `self.line`.
    fn note_last(&mut self, mut text: &[u8]) {
        for number in (self.line.saturating_sub(EDGE_LINES)..=self.line).rev() {
            let start = memrchr(b'\n', text).map_or(0, |at| at + 1);
            let mut line = &text[start..];
            // One that has lost its breaks may fill the block.
            if line.len() > SHORT_LINE && format::is_bare(line) {
                line = &line[split::last_start(line, line.len()).unwrap_or(0)..];
            }
            let mut stamped = false;
            last_record(line, number, &mut |record, envelope| stamped |= record.stamp.or(envelope.stamp).is_some());
            if stamped {
                self.last = Some((line.to_vec(), number));
            }
            if stamped || start == 0 {
                return;
            }
            text = &text[..start - 1];
        }
    }

    fn end_section(&mut self) {
        if let Some((line, number)) = self.last.take().filter(|(_, number)| number + EDGE_LINES >= self.line) {
            last_record(&line, number, &mut |record, envelope| self.sink.record(record, &[], envelope, &[]));
        }
    }
}

fn last_record(line: &[u8], number: u64, then: &mut dyn FnMut(&Record, Envelope)) {
    Unwrapper::default().unwrap(line, Envelope::of_line(number), &mut |text, envelope| {
        then(&format::parse(&text[split::last_start(text, text.len()).unwrap_or(0)..]), envelope);
    });
}
