//! Cuts YAML into objects by its indentation: each document, or else each of its `items`.

use super::{Item, Place, Splitter, kind_of_items};

pub fn opens(head: &[u8]) -> bool {
    let mut lines = head.split(|byte| *byte == b'\n').map(<[u8]>::trim_ascii_end);
    let first = lines.find(|line| !matches!(*line, [] | [b'#' | b'$', ..] | b"---")).unwrap_or_default();
    let first = first.strip_prefix(b"- ").unwrap_or(first);
    ["apiVersion: ", "kind: ", "items:", "metadata:"].iter().any(|key| first.starts_with(key.as_bytes()))
}

#[derive(Default)]
pub struct Yaml {
    /// The document so far or, in a list, the item.
    item: Item,
    part: Part,
    has_api_version: bool,
    has_kind: bool,
    list_kind: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Part {
    #[default]
    Document,
    BeforeItems,
    /// With the column of their dashes.
    Items(usize),
    AfterItems,
}

impl Splitter for Yaml {
    fn feed(&mut self, piece: &[u8], place: Place, items: &mut Vec<Item>) -> bool {
        let text = piece.trim_ascii_start();
        if place.starts_line && !matches!(text, [] | [b'#', ..]) {
            let column = piece.len() - text.len();
            let is_dash = matches!(text, [b'-', b' ' | b'\r' | b'\n', ..]);
            if column == 0 && !is_dash {
                if !self.top_level(piece.trim_ascii_end(), items) {
                    return false;
                }
            } else if is_dash && self.begins_item(column) {
                self.end_item(items);
                self.part = Part::Items(column);
                // With a space for its dash, the item is a document of its own.
                self.item = Item {
                    text: vec![b' '; column + 1],
                    line: place.line,
                    kind: self.list_kind.clone(),
                    is_cut_short: false,
                };
                self.item.text.extend(&text[1..]);
                return false;
            }
        }
        if matches!(self.part, Part::Document | Part::Items(_)) {
            if self.item.text.is_empty() {
                self.item.line = place.line;
            }
            self.item.text.extend(piece);
        }
        false
    }

    fn finish(&mut self, items: &mut Vec<Item>) {
        // kubectl sorts the keys, so a list's `kind` follows its items.
        if matches!(self.part, Part::BeforeItems | Part::Items(_)) && self.has_api_version && !self.has_kind {
            items.push(Item { is_cut_short: true, ..std::mem::take(&mut self.item) });
        }
        self.end_item(items);
        *self = Self::default();
    }

    fn held_bytes(&self) -> usize {
        self.item.text.len()
    }
}

impl Yaml {
    fn begins_item(&self, column: usize) -> bool {
        match self.part {
            Part::Document => column == 0 && self.item.text.trim_ascii().is_empty(),
            Part::BeforeItems => true,
            Part::Items(dashes) => column == dashes,
            Part::AfterItems => false,
        }
    }

    fn end_item(&mut self, items: &mut Vec<Item>) {
        if !self.item.text.is_empty() {
            items.push(std::mem::take(&mut self.item));
        }
    }

    /// False if the line is no part of an object.
    fn top_level(&mut self, line: &[u8], items: &mut Vec<Item>) -> bool {
        // Such as `---`, a fence, or the next command that was typed.
        let key = line.split(|byte| *byte == b':').next().filter(|key| key.len() < line.len());
        if !key.is_some_and(|key| key.iter().all(|byte| byte.is_ascii_alphanumeric() || b"\"'_.-".contains(byte))) {
            self.finish(items);
            return false;
        }
        // The outputs of two commands may be joined with no `---`.
        if line.starts_with(b"apiVersion:") {
            if self.has_api_version {
                self.finish(items);
            }
            self.has_api_version = true;
        }
        if let Some(kind) = line.strip_prefix(b"kind:") {
            self.has_kind = true;
            self.list_kind = kind_of_items(String::from_utf8_lossy(kind).trim());
        }
        if line == b"items:" {
            (self.item, self.part) = (Item::default(), Part::BeforeItems);
        } else if self.part != Part::Document {
            self.end_item(items);
            self.part = Part::AfterItems;
        }
        true
    }
}
