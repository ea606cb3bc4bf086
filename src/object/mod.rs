//! Kubernetes objects in JSON or YAML, cut down to the few fields that we need.
//!
//! `json` and `yaml` cut a stream into single objects, so that no list is ever in memory. `fields` parses one and
//! drops all but the fields that it lists. `status` says where it stands, `kinds` gives the rest a type, and `history`
//! makes one object of its states.

mod cause;
mod fields;
mod history;
mod json;
mod key;
mod kinds;
mod past;
mod recording;
mod settings;
mod status;
mod text;
mod value;
mod yaml;

use std::io::{self, BufRead, BufReader, Read};

use memchr::memmem;
use serde_json::Value;

pub use cause::Cause;
pub use fields::Trimmed;
pub use history::History;
pub use key::{Edge, Key, Port, Reference};
pub use kinds::{
    Body, Change, Container, Crash, Event, HelmRevision, Object, Owner, Pod, ReleaseTool, Service, ServicePort,
    Workload, revision_number, without_hash,
};
pub use past::Past;
pub use recording::{Probe, Recording, Spell};
pub use settings::{Difference, Settings};
pub use status::{Reason, Status, flux_only_waits, holdup, status};
pub use value::{Labels, each, is_custom};

use crate::limits::{MIB, OBJECT_BYTES, Refusal};

/// A longer line is handed on in pieces.
const PIECE_BYTES: u64 = 64 << 10;
const MOST_LINES_ABOVE: usize = 4;
/// Text that was copied from a browser may be indented with it.
const NO_BREAK_SPACE: &str = "\u{a0}";

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Json,
    /// JSON that holds the output of tasks too.
    Zuul,
    Yaml,
    /// What `kubectl get events` and `kubectl describe` print.
    Text,
}

impl Syntax {
    /// None if a file that begins so holds no objects.
    pub fn of(head: &[u8]) -> Option<Self> {
        // An audit log has a line of JSON for each request.
        if memmem::find(head, b"\"audit.k8s.io/").is_some() {
            return None;
        }
        let mut head = str::from_utf8(head).map_or_else(|_| String::from_utf8_lossy(head), Into::into);
        if !head.is_ascii() {
            head = head.replace(NO_BREAK_SPACE, " ").into();
        }
        // What was pasted may have the typed command, a heading or a Markdown fence above it. A console has stamps or a trace.
        let (mut rest, mut lines_above) = (&*head, 0);
        while lines_above <= MOST_LINES_ABOVE && !rest.starts_with(|c: char| c == '+' || c.is_ascii_digit()) {
            match rest.as_bytes() {
                head if json::is_zuuls(head) => return Some(Self::Zuul),
                head if json::opens(head) => return Some(Self::Json),
                head if yaml::opens(head) => return Some(Self::Yaml),
                _ if text::opens(rest) => return Some(Self::Text),
                _ => (rest, lines_above) = (rest.split_once('\n')?.1.trim_start_matches(['\r', '\n']), lines_above + 1),
            }
        }
        None
    }
}

/// The text of one object.
#[derive(Default)]
struct Item {
    text: Vec<u8>,
    line: u64,
    /// What its list says that it is.
    kind: Option<String>,
    /// Its document or its list ends too early.
    is_cut_short: bool,
}

/// Cuts a stream into items.
trait Splitter {
    /// Takes a line, or a piece of a long one. False if it may also be a log's.
    fn feed(&mut self, piece: &[u8], place: Place, items: &mut Vec<Item>) -> bool;
    fn finish(&mut self, items: &mut Vec<Item>);
    fn held_bytes(&self) -> usize;
}

#[derive(Clone, Copy)]
struct Place {
    line: u64,
    starts_line: bool,
}

/// Takes the objects out of a stream. Reading it gives the rest, on the same lines: a cluster dump has logs too.
pub struct Sieve<R, F> {
    bytes: BufReader<R>,
    syntax: Syntax,
    splitter: Box<dyn Splitter>,
    /// Gets each object's fields, and its line.
    each: F,
    place: Place,
    piece: Vec<u8>,
    /// How much of `piece` has been read.
    given: usize,
    /// The line of the first object that could not be parsed. A parser's own words could quote a Secret.
    pub broken_at: Option<u64>,
}

impl<R: Read, F: FnMut(Value, u64) -> Result<(), Refusal>> Sieve<R, F> {
    pub fn new(bytes: R, syntax: Syntax, each: F) -> Self {
        let splitter: Box<dyn Splitter> = match syntax {
            Syntax::Json | Syntax::Zuul => Box::<json::Json>::default(),
            Syntax::Yaml => Box::<yaml::Yaml>::default(),
            Syntax::Text => Box::<text::Printed>::default(),
        };
        let (bytes, place) = (BufReader::with_capacity(64 << 10, bytes), Place { line: 1, starts_line: true });
        Self { bytes, syntax, splitter, each, place, piece: Vec::new(), given: 0, broken_at: None }
    }

    /// False at the end of the stream.
    fn next_piece(&mut self) -> io::Result<bool> {
        self.piece.clear();
        self.given = 0;
        let is_more = (&mut self.bytes).take(PIECE_BYTES).read_until(b'\n', &mut self.piece)? > 0;
        if !self.piece.is_ascii()
            && let Ok(text) = str::from_utf8(&self.piece)
        {
            self.piece = text.replace(NO_BREAK_SPACE, " ").into();
        }
        let mut items = Vec::new();
        if !is_more {
            self.splitter.finish(&mut items);
        } else if self.splitter.feed(&self.piece, self.place, &mut items) && self.syntax != Syntax::Zuul {
            self.given = self.piece.strip_suffix(b"\n").unwrap_or(&self.piece).len();
        }
        if self.splitter.held_bytes() > OBJECT_BYTES {
            let (line, limit) = (self.place.line, OBJECT_BYTES as u64 / MIB);
            let cause = format!("line {line} is in an object larger than the limit of {limit} MiB; leave the file out");
            return Err(Refusal(cause).into());
        }
        self.place.starts_line = self.piece.ends_with(b"\n");
        self.place.line += u64::from(self.place.starts_line);
        for item in items {
            self.parse(item)?;
        }
        Ok(is_more)
    }

    fn parse(&mut self, item: Item) -> Result<(), Refusal> {
        if item.is_cut_short {
            self.broken_at.get_or_insert(item.line.max(1));
            return Ok(());
        }
        let text = String::from_utf8_lossy(&item.text);
        let fields = match self.syntax {
            Syntax::Json | Syntax::Zuul | Syntax::Text => fields::of_json(&text),
            Syntax::Yaml => fields::of_yaml(&text),
        };
        match fields {
            Some(Value::Object(mut fields)) => {
                if let Some(kind) = item.kind {
                    fields.entry("kind").or_insert(kind.into());
                }
                (self.each)(fields.into(), item.line)?;
            }
            // A chart's template is no YAML either, but it never came from a cluster.
            None if self.syntax != Syntax::Yaml || text.contains("resourceVersion:") => {
                self.broken_at.get_or_insert(item.line);
            }
            _ => {}
        }
        Ok(())
    }
}

impl<R: Read, F: FnMut(Value, u64) -> Result<(), Refusal>> Read for Sieve<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.given == self.piece.len() {
            if !self.next_piece()? {
                return Ok(0);
            }
        }
        let read = (&self.piece[self.given..]).read(buffer)?;
        self.given += read;
        Ok(read)
    }
}

/// `Pod` of `PodList`. A plain `List` says nothing of its items.
fn kind_of_items(list: &str) -> Option<String> {
    list.strip_suffix("List").filter(|kind| !kind.is_empty()).map(str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each object as `LINE KIND NAME`, what is left for the log reader, and the line of a broken object.
    fn sift(text: &str) -> (Vec<String>, String, Option<u64>) {
        let (mut objects, mut rest) = (Vec::new(), String::new());
        let mut sieve = Sieve::new(text.as_bytes(), Syntax::of(text.as_bytes()).unwrap(), |fields: Value, line| {
            objects.push(format!("{line} {} {}", fields["kind"], fields["metadata"]["name"]).replace('"', ""));
            Ok(())
        });
        sieve.read_to_string(&mut rest).unwrap();
        let broken_at = sieve.broken_at;
        (objects, rest, broken_at)
    }

    #[test]
    fn a_dump_is_parted_into_objects_and_logs() {
        let list = |name| {
            format!(
                "{{\n \"kind\": \"PodList\",\n \"items\": [\n  {{\"metadata\": {{\"name\": \"{name}\"}}}}\n ]\n}}\n"
            )
        };
        let log = "==== START logs for container a of pod b/c ====\n{\n==== END logs for container a of pod b/c ====\n";
        let (objects, rest, broken_at) = sift(&format!("{}{log}{}", list(r#"a \" ]}"#), list("b")));
        assert_eq!(objects, [r"4 Pod a \ ]}", "13 Pod b"]);
        assert_eq!((rest, broken_at), (format!("{0}{log}{0}", "\n".repeat(6)), None));
    }

    #[test]
    fn a_broken_list_spoils_no_other() {
        let text = "{\n \"items\": [\n  {\"metadata\": {\n   \"name\": \"cut\n{\n \"kind\": \"Pod\", \"metadata\": {\"name\": \"b\"}\n}";
        let (objects, _, broken_at) = sift(text);
        assert_eq!((objects, broken_at), (vec!["5 Pod b".to_owned()], Some(3)));
    }

    #[test]
    fn json_may_be_on_one_line_or_a_bare_array() {
        let item = r#"{"kind":"Pod","metadata":{"name":"a"}}"#;
        for text in
            [format!(r#"{{"apiVersion":"v1","items":[{item},{item}]}}"#), format!("[{item},{item}]"), item.repeat(2)]
        {
            assert_eq!(sift(&text).0, ["1 Pod a", "1 Pod a"], "{text}");
        }
    }

    #[test]
    fn yaml_has_lists_and_documents() {
        let list = "apiVersion: v1\nkind: JobList\nitems:\n  - metadata:\n      name: a\n    spec:\n    - x\n  - metadata: {name: b}\nmetadata: {}\n";
        let single = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: c\n";
        let (objects, _, broken_at) = sift(&format!("{list}---\n{single}{single}---\nkind: {{{{ .Values.kind\n"));
        assert_eq!(objects, ["4 Job a", "8 Job b", "11 Pod c", "15 Pod c"]);
        assert_eq!(broken_at, None);
    }

    #[test]
    fn logs_are_no_objects() {
        let audit = r#"{"kind":"Event","apiVersion":"audit.k8s.io/v1"}"#;
        for head in [r#"{"level":"info"}"#, audit, "[init] Using", "+ cat kubeadm.yaml\napiVersion: v1"] {
            assert!(Syntax::of(head.as_bytes()).is_none(), "{head}");
        }
    }
}
