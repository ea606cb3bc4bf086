//! Holds one file's records against the rules, and keeps a bounded number of hits. It knows of no other file.

use std::io::{self, Read};

use foldhash::HashMap;

use super::durations::duration_after;
use super::marks::Place;
use super::order::Order;
use super::stream::{Complaint, Hit, Stream, Symptom, When};
use crate::limits::{HITS, MIB, OBJECTS, Refusal, UNSORTED_BYTES};
use crate::log::{Ending, Envelope, Layout, Record, Search, Sink};
use crate::object::{History, Object, Recording, Sieve, Syntax};
use crate::scenario::{Role, Scenario, Taken};
use crate::text::Text;

/// Enough of a file to tell whether it holds objects, or is an export.
const HEAD_BYTES: u64 = 2048;
/// Past this many hits, as when the stamps jump about, symptoms only add to their last bucket.
const MOST_BUCKETS: usize = HITS / 4;

#[derive(Default)]
pub struct Scanned {
    pub streams: Vec<Stream>,
    pub ending: Ending,
    pub objects: Vec<Object>,
    pub recording: Option<Recording>,
    /// The line of the first object that could not be parsed.
    pub broken_at: Option<u64>,
}

#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    pub scenario: &'a Scenario,
    pub search: &'a Search,
    pub buffer_bytes: usize,
    pub record_bytes: u64,
    /// Only the first sighting of a milestone counts, unless a window of time may leave that one out.
    pub keep_repeats: bool,
    /// That takes parsing every record.
    pub keep_errors: bool,
}

impl Scanner<'_> {
    pub fn scan(&self, bytes: &mut dyn Read) -> (Scanned, io::Result<()>) {
        let mut head = Vec::with_capacity(HEAD_BYTES as usize);
        if let Err(error) = (&mut *bytes).take(HEAD_BYTES).read_to_end(&mut head) {
            return (self.scan_log(&mut &head[..], Layout::Lines).0, Err(error));
        }
        if Recording::opens(&head) {
            return match serde_json::from_reader(io::BufReader::new(head.chain(bytes).take(MIB))) {
                Ok(recording) => (Scanned { recording: Some(recording), ..Scanned::default() }, Ok(())),
                Err(cause) => (Scanned::default(), Err(cause.into())),
            };
        }
        let (syntax, layout) = (Syntax::of(&head), Layout::of(&head));
        let mut bytes = head.chain(bytes);
        match syntax {
            Some(syntax) if self.scenario.reads_objects => self.scan_objects(&mut bytes, syntax),
            Some(Syntax::Json) => self.scan_log(&mut bytes, Layout::Lines),
            _ => self.scan_log(&mut bytes, layout),
        }
    }

    fn scan_objects(&self, bytes: &mut dyn Read, syntax: Syntax) -> (Scanned, io::Result<()>) {
        let mut history = History::new(&self.scenario.kinds);
        let mut sieve = Sieve::new(bytes, syntax, |fields, line| {
            history.add(fields, line);
            match history.count() {
                ..=OBJECTS => Ok(()),
                _ => Err(Refusal(format!("more objects than the limit of {OBJECTS} for a file; pass one deploy's"))),
            }
        });
        let layout = if syntax == Syntax::Zuul { Layout::Documents } else { Layout::Lines };
        let (scanned, result) = self.scan_log(&mut sieve, layout);
        // The search for records gives up at an endless line.
        let result = result.and_then(|()| io::copy(&mut sieve, &mut io::sink()).map(drop));
        let broken_at = sieve.broken_at;
        (Scanned { objects: history.into_objects(), broken_at, ..scanned }, result)
    }

    fn scan_log(&self, bytes: &mut dyn Read, layout: Layout) -> (Scanned, io::Result<()>) {
        let (streams, orders, section, in_section) = Default::default();
        let mut scan =
            Scan { scanner: self, streams, orders, section, in_section, current: None, hits: 0, held_bytes: 0 };
        let result = self.search.run(bytes, layout, self.buffer_bytes, self.record_bytes, &mut scan);
        scan.end_section();
        let result = result.and_then(|ending| Ok(scan.check_limits().map(|()| ending)?));
        for stream in &mut scan.streams {
            stream.errors.end_process();
        }
        let ending = result.as_ref().copied().unwrap_or_default();
        (Scanned { streams: scan.streams, ending, ..Scanned::default() }, result.map(drop))
    }

    fn keep(&self, stream: &mut Stream, found: Match, has_room: bool) {
        let Match { record, place, taken: Taken { value, node, holes }, .. } = found;
        let rule = &self.scenario.rules[found.rule];
        let quote = || Text::quote(&value.clone().unwrap_or_else(|| record.in_full()));
        let complaint = |program: &Text| Complaint {
            program: program.clone(),
            about: node.as_deref().map(Text::new),
            quote: quote(),
            line: place.line,
            is_shared: rule.shared,
            is_taken_back: false,
        };
        match (&rule.role, rule.component) {
            (Role::Activity { index, edge, .. }, _) => {
                let activity = (*index, &self.scenario.activities[index.0]);
                return stream.marks.add(activity, *edge, holes, place, self.keep_repeats);
            }
            (Role::Failed(installer), _) => return stream.complain(complaint(installer)),
            (Role::Recovered(installer), _) => return stream.take_back(installer, node.as_deref()),
            (Role::Detail(installer), _) => return stream.add_detail(installer, node.as_deref(), value.as_deref()),
            (Role::InstallerWaits, _) => return,
            (Role::Applied, _) => return stream.applied.extend(value.filter(|_| has_room).map(Text::from)),
            (Role::Fatal, Some(component)) if stream.edges.is_none() => {
                return stream.complain(complaint(&self.scenario.component(component).name));
            }
            _ => {}
        }
        // A fatal line with no stamp takes the time of the record before it.
        let Some((_, when)) = stream.edges else { return };
        if place.when.is_none() && rule.role != Role::Fatal {
            return;
        }
        let (line, pid, has_header) = (place.line, found.pid, !record.is_plain());
        let hit = Hit { rule: found.rule, when, line, pid, has_header, value: None, node: None, count: 1, worst: None };
        match rule.role {
            Role::Fatal | Role::Stop => stream.replace(Hit { value: Some(quote()), ..hit }, place.when.is_some()),
            Role::Waiting(_) => stream.wait(hit),
            Role::Exit if has_room => {
                let (value, node) = (Some(Text::quote(&record.in_full())), value.map(Text::from));
                stream.hits.push(Hit { value, node, ..hit });
            }
            Role::ClockStep if has_room => stream.hits.push(Hit { value: value.map(Text::from), ..hit }),
            Role::Exit | Role::ClockStep => {}
            _ => {
                let text = if rule.role == Role::Milestone { Text::id } else { Text::new };
                let (value, node) = (value.as_deref().map(text), node.map(Text::from));
                stream.keep(Hit { value, node, ..hit }, &rule.role, self.keep_repeats);
            }
        }
    }
}

/// A record that a rule matched.
struct Match<'a> {
    rule: usize,
    taken: Taken,
    record: &'a Record<'a>,
    place: Place,
    /// The record's own, or else the journal's.
    pid: Option<i64>,
}

struct Scan<'a> {
    scanner: &'a Scanner<'a>,
    streams: Vec<Stream>,
    /// One for each stream.
    orders: Vec<Order>,
    section: Text,
    /// The section's streams, by label and node.
    in_section: HashMap<(Text, Text), usize>,
    current: Option<usize>,
    hits: usize,
    /// By `orders`.
    held_bytes: usize,
}

impl Scan<'_> {
    fn stream(&mut self, envelope: &Envelope) -> usize {
        // Not `==`: both are mostly empty, and glibc's memcmp takes a slow path on an empty slice's address.
        let is_same = |stream: &Stream| {
            stream.label.as_bytes().iter().eq(envelope.label) && stream.node.as_bytes().iter().eq(envelope.node)
        };
        if let Some(index) = self.current.filter(|&index| is_same(&self.streams[index])) {
            return index;
        }
        let (label, node) = (Text::from_bytes(envelope.label), Text::from_bytes(envelope.node));
        let index = *self.in_section.entry((label.clone(), node.clone())).or_insert_with(|| {
            self.streams.push(Stream::new(self.section.clone(), label, node));
            self.orders.push(Order::default());
            self.streams.len() - 1
        });
        *self.current.insert(index)
    }

    /// Reads those of the section's streams again that were out of order.
    fn end_section(&mut self) {
        let mut indices: Vec<usize> = self.in_section.drain().map(|(_, index)| index).collect();
        indices.sort_unstable();
        for index in indices {
            let order = std::mem::take(&mut self.orders[index]);
            self.held_bytes -= order.held_bytes();
            if !order.is_wrong() {
                continue;
            }
            let Stream { section, label, node, hits, marks, .. } = std::mem::take(&mut self.streams[index]);
            self.hits -= hits.len() + marks.all.len();
            self.streams[index] = Stream::new(section, label, node);
            for (line, (record, text, mut envelope, rules)) in (0..).zip(order.sorted()) {
                self.streams[index].lines_in_file.push(std::mem::replace(&mut envelope.line, line));
                self.add(index, &record, text, envelope, rules);
            }
        }
    }

    fn add(&mut self, index: usize, record: &Record, text: &[u8], envelope: Envelope, rules: &[usize]) {
        let Scanner { scenario, keep_errors, keep_repeats, .. } = *self.scanner;
        let stream = &mut self.streams[index];
        let before = stream.hits.len() + stream.marks.all.len();
        let when = When::of(record.stamp, envelope.stamp);
        // Any text may hold a time, such as a shell's prompt, so that alone makes no record.
        let is_matched = || rules.iter().any(|&rule| scenario.rules[rule].matches(record));
        if let Some(when) = when
            && (!record.is_plain() || envelope.stamp.is_some() || is_matched())
        {
            stream.saw(record, &envelope, when);
        }
        let place = Place { when, line: envelope.line, pid: record.pid };
        let (pid, has_room) = (record.pid.or(envelope.pid), self.hits < MOST_BUCKETS);
        let mut is_waiting = false;
        for (&index, rule) in rules.iter().map(|index| (index, &scenario.rules[*index])) {
            if let Role::Symptom { timed, .. } = rule.role {
                if let Some(when) = when
                    && rule.matches(record)
                {
                    let worst = if timed { duration_after(rule, text) } else { None };
                    stream.count(Symptom { rule: index, when, line: place.line, pid, worst }, has_room);
                }
            } else if (keep_repeats || !stream.has_had(index, &rule.role, pid))
                && let Some(taken) = rule.apply(record)
            {
                is_waiting |= matches!(rule.role, Role::Waiting(_) | Role::InstallerWaits);
                self.scanner.keep(stream, Match { rule: index, taken, record, place, pid }, has_room);
            }
        }
        // The stream's last record comes a second time, with no text.
        if keep_errors && !text.is_empty() {
            stream.errors.add(record, envelope.line, is_waiting, &scenario.routine_errors);
        }
        self.hits = self.hits + stream.hits.len() + stream.marks.all.len() - before;
    }
}

impl Sink for Scan<'_> {
    fn section(&mut self, title: Text) {
        self.end_section();
        (self.section, self.current) = (title, None);
    }

    fn record(&mut self, record: &Record, text: &[u8], envelope: Envelope, rules: &[usize]) {
        let Scanner { scenario, keep_errors, .. } = *self.scanner;
        let is_any_text = record.is_plain() && envelope.stamp.is_none();
        if is_any_text && !keep_errors && rules.iter().all(|&rule| !scenario.rules[rule].matches(record)) {
            return;
        }
        let index = self.stream(&envelope);
        let order = &mut self.orders[index];
        self.held_bytes -= order.held_bytes();
        let passes = order.passes(record, text, envelope, rules);
        self.held_bytes += order.held_bytes();
        if passes {
            self.add(index, record, text, envelope, rules);
        }
    }

    fn wants_every_record(&self) -> bool {
        self.scanner.keep_errors
    }

    fn check_limits(&self) -> Result<(), Refusal> {
        if self.held_bytes > UNSORTED_BYTES {
            let limit = UNSORTED_BYTES as u64 / MIB;
            return Err(Refusal(format!(
                "more records to put in time order than the limit of {limit} MiB; save the log oldest first, or export less"
            )));
        }
        match self.hits + self.streams.len() {
            ..=HITS => Ok(()),
            _ => Err(Refusal(format!(
                "more starts, sections, milestones and activities than the limit of {HITS} for a file; pass one deploy's logs"
            ))),
        }
    }
}
