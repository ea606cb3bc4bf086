//! Cuts JSON into objects: each document, or else each of its `items`. It counts brackets, and parses nothing.

use std::sync::LazyLock;

use memchr::memchr2;
use regex::bytes::Regex;

use super::{Item, Place, Splitter, kind_of_items};

/// What kubectl or client-go writes first.
const FIRST_KEYS: [&str; 4] = ["apiVersion", "kind", "items", "metadata"];
const ZUULS_FIRST_KEYS: [&str; 4] = ["branch", "index", "phase", "playbook"];

pub fn is_zuuls(head: &[u8]) -> bool {
    begins_with_one_of(head, ZUULS_FIRST_KEYS)
}

pub fn opens(text: &[u8]) -> bool {
    begins_with_one_of(text, FIRST_KEYS) || is_zuuls(text)
}

fn begins_with_one_of(text: &[u8], keys: [&str; 4]) -> bool {
    let text = text.trim_ascii_start();
    let text = text.strip_prefix(b"[").unwrap_or(text).trim_ascii_start();
    let key = text.strip_prefix(b"{").and_then(|text| text.trim_ascii_start().strip_prefix(b"\""));
    let key = key.and_then(|key| key.split(|byte| *byte == b'"').next());
    keys.iter().any(|first| key == Some(first.as_bytes()))
}

#[derive(Default)]
pub struct Json {
    depth: usize,
    in_string: bool,
    is_escaped: bool,
    /// Between a dump's headings, where a brace is some container's output.
    in_log: bool,
    /// Whether the present line is JSON of ours.
    in_documents: bool,
    is_indented: bool,
    /// The depth inside the list's `[`, while that is open.
    list_depth: Option<usize>,
    is_list: bool,
    list_kind: Option<String>,
    /// The document so far or, in a list, the item.
    item: Item,
}

impl Splitter for Json {
    fn feed(&mut self, piece: &[u8], place: Place, items: &mut Vec<Item>) -> bool {
        if place.starts_line {
            // A document that was cut short ends where the next thing begins.
            let is_next = piece.trim_ascii_end() == b"{" && self.is_indented && self.list_depth != Some(self.depth);
            if is_next || piece.starts_with(b"==== ") {
                self.finish(items);
                self.in_log = piece.starts_with(b"==== START logs") || (self.in_log && is_next);
            }
            (self.in_string, self.is_escaped) = (false, false);
            self.is_indented |= self.depth > 0 && matches!(piece.first(), Some(b' ' | b'\t'));
        }
        let begins = || matches!(piece.trim_ascii(), b"{" | b"[" | b"[{") || opens(piece);
        if place.starts_line {
            self.in_documents = self.depth > 0 || (!self.in_log && begins());
        }
        if self.in_documents {
            self.scan(if place.starts_line { piece.trim_ascii_start() } else { piece }, place.line, items);
        }
        self.in_documents
    }

    fn finish(&mut self, items: &mut Vec<Item>) {
        if self.depth > 0 {
            items.push(Item { is_cut_short: true, ..std::mem::take(&mut self.item) });
        }
        *self = Self { in_log: self.in_log, ..Self::default() };
    }

    fn held_bytes(&self) -> usize {
        self.item.text.len()
    }
}

impl Json {
    fn scan(&mut self, piece: &[u8], line: u64, items: &mut Vec<Item>) {
        // What lies before `kept` has been added to the item, or belongs to none.
        let (mut at, mut kept) = (0, 0);
        while at < piece.len() {
            if self.in_string {
                at += self.string(&piece[at..]);
                continue;
            }
            let byte = piece[at];
            at += 1;
            match byte {
                b'"' => self.in_string = true,
                b'{' | b'[' => {
                    if self.depth == 0 || self.list_depth == Some(self.depth) {
                        self.is_list &= self.depth > 0;
                        self.item = Item { line, kind: self.list_kind.clone(), ..Item::default() };
                        kept = at - 1;
                    }
                    self.depth += 1;
                    if byte == b'[' && self.depth <= 2 && !self.is_list {
                        self.item.text.extend(&piece[kept..at]);
                        kept = at;
                        self.open_list();
                    }
                }
                b'}' | b']' if self.depth > 0 => {
                    self.list_depth.take_if(|depth| *depth == self.depth);
                    self.depth -= 1;
                    if self.list_depth == Some(self.depth) || (self.depth == 0 && !self.is_list) {
                        self.item.text.extend(&piece[kept..at]);
                        items.push(Item {
                            text: std::mem::take(&mut self.item.text),
                            line: self.item.line,
                            kind: self.item.kind.take(),
                            is_cut_short: false,
                        });
                    }
                    if self.depth == 0 {
                        (self.list_kind, self.is_indented) = (None, false);
                    }
                }
                _ => {}
            }
        }
        if self.depth > self.list_depth.unwrap_or(if self.is_list { usize::MAX } else { 0 }) {
            self.item.text.extend(&piece[kept..]);
        }
    }

    /// How many bytes of `text` are in the string, with its closing quote.
    fn string(&mut self, text: &[u8]) -> usize {
        if std::mem::take(&mut self.is_escaped) {
            return 1;
        }
        let Some(at) = memchr2(b'"', b'\\', text) else { return text.len() };
        self.is_escaped = text[at] == b'\\';
        self.in_string = self.is_escaped;
        at + 1
    }

    /// The `[` that was just read opens the list if it is the whole document, or its `items`.
    fn open_list(&mut self) {
        static KIND: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r#"(?-u)"kind"\s*:\s*"(\w+)""#).expect("the pattern is valid"));
        let before = &self.item.text[..self.item.text.len() - 1];
        let key = before.trim_ascii_end().strip_suffix(b":").unwrap_or_default();
        if self.depth == 1 || key.trim_ascii_end().ends_with(b"\"items\"") {
            let kind = KIND.captures(before).map(|found| String::from_utf8_lossy(&found[1]).into_owned());
            self.list_kind = kind.and_then(|kind| kind_of_items(&kind));
            (self.list_depth, self.is_list) = (Some(self.depth), true);
        }
    }
}
