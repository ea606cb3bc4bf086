//! What is kept of one program's records in one file: a bounded number of hits.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::errors::Errors;
use super::marks::Marks;
use crate::log::{Envelope, Record, SECOND, Stamp, Wrappers};
use crate::scenario::{Edge, Role};
use crate::text::Text;
use crate::time::Elapsed;

/// The same record again within this time belongs to the same event.
pub const SAME_EVENT: Elapsed = Elapsed::seconds(2);
/// A process that is still waiting says so at least this often.
pub const STILL_WAITING: Elapsed = Elapsed::seconds(60);
/// A symptom's bucket is this share of the time since the stream's first, so early ones are placed exactly.
const BUCKET_SHARE: i64 = 512;
const NARROWEST_BUCKET: i64 = SECOND / 20;
/// The failures that are kept of a console, which may have one for each of a thousand hosts.
const MOST_COMPLAINTS: usize = 64;

/// As the `node` of a recovery, it takes back each of the installer's failures.
const EVERYTHING: &str = "*";

#[derive(Clone, Copy, Debug)]
pub struct When {
    pub inner: Stamp,
    pub wrapper: Option<Stamp>,
}

impl When {
    /// A line with no stamp of its own takes its wrapper's.
    pub fn of(own: Option<Stamp>, wrapper: Option<Stamp>) -> Option<Self> {
        match own {
            Some(inner) => Some(Self { inner, wrapper }),
            None => wrapper.map(|inner| Self { inner, wrapper: None }),
        }
    }

    pub fn has_year(self) -> bool {
        self.inner.has_year() || self.wrapper.is_some_and(Stamp::has_year)
    }
}

/// A record that matched a rule, or a bucket of them for a symptom.
pub struct Hit {
    pub rule: usize,
    pub when: When,
    pub line: u64,
    pub pid: Option<i64>,
    /// A line without one may be any program's.
    pub has_header: bool,
    pub value: Option<Text>,
    /// What the process calls its node. For an exit, the name of the process.
    pub node: Option<Text>,
    pub count: u32,
    pub worst: Option<Elapsed>,
}

/// A record of a symptom, which is nearly always just counted.
pub struct Symptom {
    pub rule: usize,
    pub when: When,
    pub line: u64,
    pub pid: Option<i64>,
    pub worst: Option<Elapsed>,
}

/// A program's word that it failed. It needs no time.
#[derive(Clone)]
pub struct Complaint {
    pub program: Text,
    /// The host or the service that it is about.
    pub about: Option<Text>,
    pub quote: Text,
    pub line: u64,
    /// Other programs use the same words, so it counts only while this one is at work.
    pub is_shared: bool,
    /// A retry succeeded, or it was ignored.
    pub is_taken_back: bool,
}

impl Complaint {
    fn is_like(&self, other: &Self) -> bool {
        (&self.program, &self.about) == (&other.program, &other.about)
    }
}

/// The records of one program in one file: a section, or the lines with one label.
#[derive(Default)]
pub struct Stream {
    pub section: Text,
    pub label: Text,
    pub node: Text,
    pub from_journal: bool,
    pub wrappers: Wrappers,
    pub formats: Vec<&'static str>,
    pub edges: Option<(When, When)>,
    pub hits: Vec<Hit>,
    pub marks: Marks,
    /// In the order of their lines.
    pub complaints: Vec<Complaint>,
    pub errors: Errors,
    /// The `KIND/NAME` of each object that it says was applied.
    pub applied: BTreeSet<Text>,
    /// If its records had to be sorted, their `line`s count in time order, and these are their lines in the file.
    pub lines_in_file: Vec<u64>,
    /// Since the last start: the hit that stands for each rule, value and pid.
    seen: HashMap<(usize, Option<Text>, Option<i64>), usize>,
    /// Since the last start: each symptom's newest bucket, and the reading at the first.
    buckets: Vec<(usize, usize)>,
    first_symptom: Option<i64>,
    /// Fatal lines with no stamp, which take the time of the last record before them.
    unstamped: Vec<usize>,
}

impl Stream {
    pub fn new(section: Text, label: Text, node: Text) -> Self {
        Self { section, label, node, ..Self::default() }
    }

    pub fn line_in_file(&self, line: u64) -> u64 {
        self.lines_in_file.get(line as usize).copied().unwrap_or(line)
    }

    /// The folder that Terragrunt ran Terraform in, if these are the lines of one among several.
    pub fn unit(&self) -> Option<&str> {
        let unit = self.label.strip_prefix('[')?.strip_suffix(']')?;
        Some(unit.strip_prefix(".terragrunt-stack/").unwrap_or(unit))
    }

    /// Several units may each have a resource of one address.
    pub fn in_unit(&self, address: &str) -> String {
        self.unit().map_or_else(|| address.to_owned(), |unit| format!("{unit}/{address}"))
    }

    pub fn was_sorted(&self) -> bool {
        !self.lines_in_file.is_empty()
    }

    /// Whether any rule matched in it.
    pub fn is_of_use(&self) -> bool {
        !self.hits.is_empty() || !self.marks.all.is_empty() || !self.complaints.is_empty()
    }

    pub fn saw(&mut self, record: &Record, envelope: &Envelope, when: When) {
        self.edges.get_or_insert((when, when)).1 = when;
        self.wrappers.add(envelope.wrappers);
        self.from_journal |= envelope.from_journal;
        if !self.formats.contains(&record.format) {
            self.formats.push(record.format);
        }
        // The stream's last record is handed over after the lines that follow it.
        while let Some(index) = self.unstamped.pop() {
            if self.hits[index].line > envelope.line {
                self.hits[index].when = when;
            }
        }
    }

    /// Whether the rule can add nothing, as evidence of a component cannot a second time.
    pub fn has_had(&self, rule: usize, role: &Role, pid: Option<i64>) -> bool {
        matches!(role, Role::Evidence) && self.seen.contains_key(&(rule, None, pid))
    }

    pub fn keep(&mut self, hit: Hit, role: &Role, keep_repeats: bool) {
        let key = (hit.rule, hit.value.clone(), hit.pid);
        let earlier = self.seen.get(&key).map(|&index| &self.hits[index]);
        let is_apart = earlier
            .is_none_or(|earlier| (hit.when.inner.reading - earlier.when.inner.reading).abs() > SAME_EVENT.as_micros());
        let (is_new, begins) = match role {
            Role::Start => (true, true),
            Role::Opening => (is_apart, true),
            Role::Once { .. } => (is_apart, false),
            _ => (earlier.is_none() || (keep_repeats && is_apart), false),
        };
        if is_new && begins {
            self.seen.clear();
            self.buckets.clear();
            self.first_symptom = None;
            self.errors.end_process();
        }
        if is_new && *role == Role::Milestone {
            self.errors.progress();
        }
        if is_new {
            self.seen.insert(key, self.hits.len());
            self.hits.push(hit);
        }
    }

    /// For a rule of which only a process's last record is of use.
    pub fn replace(&mut self, hit: Hit, has_stamp: bool) {
        let index = *self.seen.entry((hit.rule, None, hit.pid)).or_insert(self.hits.len());
        match self.hits.get_mut(index) {
            Some(earlier) => *earlier = hit,
            None => self.hits.push(hit),
        }
        if !has_stamp && !self.unstamped.contains(&index) {
            self.unstamped.push(index);
        }
    }

    /// `worst` becomes how long the process has been saying so.
    pub fn wait(&mut self, hit: Hit) {
        let earlier = self.seen.get(&(hit.rule, None, hit.pid)).map(|index| &self.hits[*index]);
        let since = |earlier: &Hit| {
            let pause = Elapsed::from_micros(hit.when.inner.reading - earlier.when.inner.reading);
            (pause <= STILL_WAITING).then(|| earlier.worst.unwrap_or_default() + pause)
        };
        self.replace(Hit { worst: earlier.and_then(since), ..hit }, true);
    }

    pub fn complain(&mut self, complaint: Complaint) {
        self.errors.end_process();
        // Of one task or step, the last word counts.
        let begun = self.marks.all.iter().rfind(|mark| mark.edge == Edge::Begin).map_or(0, |mark| mark.place.line);
        let is_replaced = |it: &Complaint| !it.is_taken_back && it.is_like(&complaint) && it.line >= begun;
        self.complaints.retain(|it| !is_replaced(it));
        if let Some(oldest) = self.complaints.iter().position(|it| it.is_taken_back)
            && self.complaints.len() == MOST_COMPLAINTS
        {
            self.complaints.remove(oldest);
        }
        if self.complaints.len() < MOST_COMPLAINTS {
            self.complaints.push(complaint);
        }
    }

    pub fn add_detail(&mut self, program: &Text, about: Option<&str>, why: Option<&str>) {
        let Some(last) = self.complaints.last_mut().filter(|it| it.program == *program) else { return };
        last.about = last.about.take().or(about.map(Text::new));
        if let Some(why) = why {
            last.quote = Text::quote(why);
        }
    }

    pub fn take_back(&mut self, program: &Text, about: Option<&str>) {
        let is_it = |it: &Complaint| {
            it.program == *program && (about.is_none() || about == Some(EVERYTHING) || it.about.as_deref() == about)
        };
        let Some(last) = self.complaints.iter().rfind(|it| !it.is_taken_back && is_it(it)).cloned() else { return };
        let is_taken_back = |it: &&mut Complaint| it.is_like(&last) || (about == Some(EVERYTHING) && is_it(it));
        for it in self.complaints.iter_mut().filter(is_taken_back) {
            it.is_taken_back = true;
        }
    }

    pub fn count(&mut self, hit: Symptom, has_room: bool) {
        let reading = hit.when.inner.reading;
        let width = ((reading - *self.first_symptom.get_or_insert(reading)).abs() / BUCKET_SHARE).max(NARROWEST_BUCKET);
        match self.buckets.iter_mut().find(|(rule, _)| *rule == hit.rule) {
            Some((_, index)) if !has_room || (reading - self.hits[*index].when.inner.reading).abs() < width => {
                let bucket = &mut self.hits[*index];
                bucket.count = bucket.count.saturating_add(1);
                if hit.worst > bucket.worst {
                    (bucket.worst, bucket.line) = (hit.worst, hit.line);
                }
                return;
            }
            Some((_, index)) => *index = self.hits.len(),
            None => self.buckets.push((hit.rule, self.hits.len())),
        }
        let Symptom { rule, when, line, pid, worst } = hit;
        self.hits.push(Hit { rule, when, line, pid, worst, has_header: true, value: None, node: None, count: 1 });
    }
}
