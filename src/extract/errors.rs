//! The errors of one stream, counted in bounded memory. Only a run that shows a failure is read for them.

use std::hash::{DefaultHasher, Hasher};
use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::log::{Record, Severity};
use crate::scenario::Rule;

/// Different errors that are kept of a stream. The rarest of the oldest gives way to a new one.
const KINDS: usize = 96;
/// What is kept of each end of an entry. It is far more than a quote shows, so no secret loses the word before it.
const END_BYTES: usize = 4096;

/// Lines that differ only in numbers and addresses, with no progress between them.
pub struct Error {
    /// Of the last of them, as it was logged.
    pub text: String,
    pub line: u64,
    pub count: u64,
    pub is_routine: bool,
    pub shape: u64,
    /// How often the stream had made progress before it.
    period: usize,
}

#[derive(Default)]
pub struct Errors {
    pub all: Vec<Error>,
    /// The line before each start of a process and each complaint, and the stream's last, with their numbers.
    pub last_lines: Vec<(String, u64)>,
    period: usize,
    /// An error that more lines may belong to.
    open: Option<Error>,
    is_open_plain: bool,
    previous: (Vec<u8>, u64),
}

impl Errors {
    /// A record in which a process says that it `is_waiting` counts as an error, whatever its level.
    pub fn add(&mut self, record: &Record, line: u64, is_waiting: bool, routine: &[Rule]) {
        // grpc, klog, a health check and Ansible's YAML go on for several lines. kubeadm has an error on each line with a tab.
        // Terraform frames its errors.
        let starts = ["  ", "│ ", " >", "}", "[-]", if self.is_open_plain { "  " } else { "\t" }];
        let is_indented = starts.iter().any(|start| record.message.starts_with(start.as_bytes()));
        // Helm ends its error with a colon, and lists the reasons below it.
        let is_listed = |open: &Error| {
            let is_an_item = record.message.starts_with(b"- ") && open.text.contains(": - ");
            open.text.starts_with("Error") && !record.message.is_empty() && (open.text.ends_with(':') || is_an_item)
        };
        let goes_on = record.is_plain() && (is_indented || self.open.as_ref().is_some_and(is_listed));
        if goes_on && let Some(open) = &mut self.open {
            open.text = clipped(format!("{} {}", open.text, record.in_full()));
            return;
        }
        self.close();
        if !record.message.is_empty() {
            self.previous.0.clear();
            self.previous.0.extend(record.message.iter().take(END_BYTES));
            self.previous.1 = line;
        }
        if is_waiting || is_error(record) {
            let is_routine = routine.iter().any(|rule| rule.matches(record));
            let (text, period) = (clipped(record.in_full()), self.period);
            self.open = Some(Error { text, line, count: 1, is_routine, shape: 0, period });
            self.is_open_plain = record.is_plain();
        }
    }

    /// At a milestone. What was logged before it no longer explains anything.
    pub fn progress(&mut self) {
        self.close();
        self.period += 1;
    }

    /// Before a process's first line, and after the stream's last.
    pub fn end_process(&mut self) {
        self.progress();
        let (text, line) = std::mem::take(&mut self.previous);
        if !text.is_empty() {
            self.last_lines.push((String::from_utf8_lossy(&text).into(), line));
        }
        self.last_lines.drain(..self.last_lines.len().saturating_sub(KINDS));
    }

    fn close(&mut self) {
        let Some(mut error) = self.open.take() else { return };
        error.shape = shape(&error.text);
        if let Some(same) = self.all.iter_mut().find(|it| (it.shape, it.period) == (error.shape, error.period)) {
            *same = Error { count: same.count + 1, ..error };
        } else if self.all.len() < KINDS {
            self.all.push(error);
        } else if let Some(least) = self.all.iter_mut().min_by_key(|it| (it.period, it.count, it.line)) {
            *least = error;
        }
    }
}

fn is_error(record: &Record) -> bool {
    static WORDS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i-u)\b(error|fatal|failed[^=]|panic|cannot|unable to|denied|not found)|Exception\b|^E: ")
            .expect("the pattern is valid")
    });
    if !record.is_plain() {
        return record.severity() >= Severity::Error;
    }
    // A usage text describes its flags, and a warning stops nothing.
    let start = record.message.strip_prefix("│".as_bytes()).unwrap_or(&record.message).trim_ascii_start();
    let is_of_a_flag =
        start.starts_with(b"--") || record.message.starts_with(b"        ") || record.message.starts_with(b"    \t");
    WORDS.is_match(&record.message) && !is_of_a_flag && !start.starts_with(b"Warning: ")
}

fn clipped(mut text: String) -> String {
    if text.len() > 2 * END_BYTES {
        text.replace_range(text.floor_char_boundary(END_BYTES)..text.ceil_char_boundary(text.len() - END_BYTES), " ");
    }
    text
}

/// A hash of its words, but for those with a digit.
fn shape(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    for word in text.as_bytes().split(|byte| !byte.is_ascii_alphanumeric()) {
        if !word.iter().any(u8::is_ascii_digit) {
            hasher.write(word);
        }
    }
    hasher.finish()
}

#[test]
fn a_storm_is_bounded_and_keeps_what_repeats() {
    let mut errors = Errors::default();
    let mut random = fastrand::Rng::with_seed(1);
    for line in 0..20_000 {
        let word = String::from_iter((0..8).map(|_| random.lowercase()));
        let text = if line % 50 == 0 { format!("error: no route to 10.0.0.{line}") } else { format!("error: {word}") };
        errors.add(&Record::plain(text.as_bytes()), line, false, &[]);
    }
    errors.end_process();
    let most = errors.all.iter().max_by_key(|error| error.count).unwrap();
    assert_eq!((errors.all.len(), most.count, &*most.text), (KINDS, 400, "error: no route to 10.0.0.19950"));
}
