//! What collectors put around a line. Each wrapper is one function that peels itself off, and they nest.
//! To add one, write a file and list it here.

mod cell;
mod colour;
mod docker;
mod export;
mod k0s;
mod spaces;
mod tagged;
mod talos;
mod task;
mod terragrunt;
#[cfg(test)]
mod tests;

use memchr::{memchr, memchr_iter, memchr2};

use super::export::Entry;
use super::layer::{DEPTH, Layer, Peel, Piece};
use super::prefix::{compose, cri, gh, journal, kubectl, timestamp};
use super::stamp::{Clock, Stamp};
use super::{format, split};

const TIMESTAMPS: &str = "timestamps";
const EXPORT: usize = 8;

/// In the order that they are tried: one that begins with a stamp comes before `timestamp`.
const WRAPPERS: [(&str, Peel); 17] = [
    ("no-break spaces", spaces::peel),
    ("colour", colour::peel),
    ("CRI", cri::peel),
    ("journal", journal::peel),
    (TIMESTAMPS, timestamp::peel),
    ("Docker JSON", docker::peel),
    ("journal JSON", journal::peel_json),
    ("Terragrunt", terragrunt::peel),
    ("export", export::peel),
    ("task's output", task::peel),
    ("gh", gh::peel),
    ("kubectl prefix", kubectl::peel),
    ("k0s", k0s::peel),
    ("compose", compose::peel),
    ("Talos", talos::peel),
    ("CSV cell", cell::peel),
    ("tagged export", tagged::peel),
];

/// Text in the lines that a wrapper may have split or encoded, where a search for literals could miss.
pub fn marks() -> impl Iterator<Item = &'static str> {
    cri::MARKS.into_iter().chain(docker::MARKS).chain(journal::MARKS).chain([spaces::NO_BREAK])
}

/// What a line's wrappers said. The innermost wins.
#[derive(Clone, Copy, Default)]
pub struct Envelope<'a> {
    pub line: u64,
    pub stamp: Option<Stamp>,
    pub label: &'a [u8],
    pub node: &'a [u8],
    pub from_journal: bool,
    /// Its place in the file is a query's choice.
    pub is_from_a_store: bool,
    pub pid: Option<i64>,
    pub wrappers: Wrappers,
    pub(super) rewritten: bool,
    depth: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Wrappers(u32);

impl Wrappers {
    pub fn add(&mut self, other: Self) {
        self.0 |= other.0;
    }

    /// A CI job's console holds what every command printed.
    pub fn may_be_a_console(self) -> bool {
        self.names().any(|name| name == TIMESTAMPS)
    }

    /// No container runtime and no journal has wrapped it.
    pub fn are_only_a_consoles(self) -> bool {
        self.names().all(|name| [TIMESTAMPS, "colour", "no-break spaces", "gh", "Terragrunt"].contains(&name))
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        WRAPPERS.iter().enumerate().filter(move |(index, _)| self.0 >> index & 1 == 1).map(|(_, (name, _))| *name)
    }
}

struct Unfinished {
    text: Vec<u8>,
    label: Vec<u8>,
    node: Vec<u8>,
    stderr: bool,
    first: Envelope<'static>,
}

pub type Then<'a> = dyn FnMut(&[u8], Envelope) + 'a;

/// Peels lines, and holds the pieces of a split one until its last.
#[derive(Default)]
pub struct Unwrapper {
    unfinished: Vec<Unfinished>,
}

impl Unwrapper {
    /// More than a file has containers with a split line at one time.
    const MOST_UNFINISHED: usize = 64;

    /// While this is so, every line has to be unwrapped.
    pub fn is_joining(&self) -> bool {
        !self.unfinished.is_empty()
    }

    pub fn held_bytes(&self) -> usize {
        self.unfinished.iter().map(|line| line.text.len()).sum()
    }

    /// A JSON wrapper's line that has lost its breaks holds many.
    pub fn unwrap(&mut self, line: &[u8], outer: Envelope, then: &mut Then) {
        if !line.starts_with(docker::OPENS) && !journal::is_json(line) {
            return self.peel(line, outer, then);
        }
        let mut start = 0;
        for end in memchr_iter(b'{', line).filter(|&brace| split::follows_an_object(line, brace)).chain([line.len()]) {
            self.peel(&line[start..end], Envelope { rewritten: true, ..outer }, then);
            start = end;
        }
    }

    /// One record of a file that is an export as a whole.
    pub fn unwrap_entry(&mut self, entry: Entry, line: u64, then: &mut Then) {
        self.enter(EXPORT, entry.into(), Envelope::of_line(line), then);
    }

    fn peel(&mut self, line: &[u8], outer: Envelope, then: &mut Then) {
        if format::is_bare(line) && memchr2(colour::ESCAPE, b'\r', line).is_none() && !spaces::has_any(line) {
            return then(line, outer);
        }
        let wrappers = if outer.depth < DEPTH { &WRAPPERS[..] } else { &[] };
        if let Some((index, layer)) = wrappers.iter().enumerate().find_map(|(index, it)| Some((index, it.1(line)?))) {
            if layer.is_a_record_too {
                then(line, outer);
            }
            self.enter(index, layer, outer, then);
        } else if memchr(b'\r', line).is_some() {
            // What follows a lone CR overwrites the line on a terminal, and lies inside the same wrappers.
            for part in line.split(|byte| *byte == b'\r').filter(|part| !part.is_empty()) {
                self.peel(part, Envelope { rewritten: true, ..outer }, then);
            }
        } else {
            then(line, outer);
        }
    }

    fn enter(&mut self, wrapper: usize, layer: Layer, outer: Envelope, then: &mut Then) {
        // A time of day is in an unknown zone, so any stamp around it says more.
        let own = layer.stamp.filter(|it| it.clock != Clock::NoDate || outer.stamp.is_none());
        let envelope = Envelope {
            line: outer.line,
            stamp: if layer.is_printed_later { None } else { own.or(outer.stamp) },
            label: if layer.label.is_empty() { outer.label } else { &layer.label },
            node: if layer.node.is_empty() { outer.node } else { &layer.node },
            from_journal: outer.from_journal || layer.from_journal,
            is_from_a_store: outer.is_from_a_store || layer.is_from_a_store,
            pid: layer.pid.or(outer.pid),
            wrappers: Wrappers(outer.wrappers.0 | 1 << wrapper),
            rewritten: outer.rewritten || layer.rewritten,
            depth: outer.depth + 1,
        };
        match layer.piece {
            Some(piece) if self.is_joining() || !piece.last => self.join(&layer.text, piece, envelope, then),
            None if layer.rewritten => {
                let lines = layer.text.trim_ascii_end().split(|byte| *byte == b'\n');
                for line in lines {
                    self.peel(line, envelope, then);
                }
            }
            _ => self.peel(&layer.text, envelope, then),
        }
    }

    fn join(&mut self, text: &[u8], piece: Piece, envelope: Envelope, then: &mut Then) {
        let same = |line: &Unfinished| {
            (line.stderr, &*line.label, &*line.node) == (piece.stderr, envelope.label, envelope.node)
        };
        match self.unfinished.iter().position(same) {
            Some(index) => {
                self.unfinished[index].text.extend(text);
                if piece.last {
                    self.finish(index, then);
                }
            }
            None if piece.last || self.unfinished.len() >= Self::MOST_UNFINISHED => self.peel(text, envelope, then),
            None => self.unfinished.push(Unfinished {
                text: text.to_vec(),
                label: envelope.label.to_vec(),
                node: envelope.node.to_vec(),
                stderr: piece.stderr,
                first: Envelope { rewritten: true, ..envelope.unnamed() },
            }),
        }
    }

    fn finish(&mut self, index: usize, then: &mut Then) {
        let line = self.unfinished.remove(index);
        self.peel(&line.text, Envelope { label: &line.label, node: &line.node, ..line.first }, then);
    }

    /// A file can end before a split line does.
    pub fn flush(&mut self, then: &mut Then) {
        while self.is_joining() {
            self.finish(0, then);
        }
    }
}

impl Envelope<'_> {
    /// Without the names that it borrows.
    pub fn unnamed(self) -> Envelope<'static> {
        Envelope { label: &[], node: &[], ..self }
    }

    pub fn of_line(line: u64) -> Self {
        Self { line, ..Self::default() }
    }
}
