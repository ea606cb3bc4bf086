//! Puts a stream's records in time order, where the file has them newest first or in no order.
//!
//! A stream is read as it is written, while a copy of its first records is kept. If those are out of order, all the rest
//! are kept too, and the stream is read again at its end. One step back is no disorder: that is a clock, or a second log.

use std::ops::Range;

use super::stream::When;
use crate::log::{DAY, Envelope, Record, SECOND, Stamp, parse_within};

/// A program writes in order, so a few steps from one stamp to the next tell how its log was saved.
const STEPS_OF_A_LOG: usize = 32;
/// A store may give each page in order, and the pages not.
const STEPS_OF_A_STORE: usize = 10_000;
/// Lines with no stamp, or with the same one, make no step.
const MOST_WATCHED: usize = 20_000;

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Watching,
    InOrder,
    OutOfOrder,
}

#[derive(Default)]
pub struct Order {
    state: State,
    kept: Vec<Kept>,
    texts: Vec<u8>,
    rules: Vec<usize>,
    last: Option<Key>,
    forward: usize,
    back: usize,
}

struct Kept {
    text: Range<usize>,
    rules: Range<usize>,
    envelope: Envelope<'static>,
    format: &'static str,
    stamp: Option<Stamp>,
}

/// A wrapper's stamp, and then the line's own.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Key(i64, i64);

impl Kept {
    /// A line with no stamp, or with one that is cut to the second, stays with the line `above`.
    fn key(&self, above: Option<Key>) -> Option<Key> {
        let Some(when) = When::of(self.stamp, self.envelope.stamp) else { return above };
        let time = |stamp: Stamp, above: Option<i64>| {
            let Some(above) = above else { return stamp.reading };
            // Finding the date is slow, and hardly ever needed.
            let at = if (stamp.reading - above).abs() < DAY / 2 { stamp.reading } else { stamp.dated(above) };
            if stamp.whole_seconds && (at..at + SECOND).contains(&above) { above } else { at }
        };
        let outer = time(when.wrapper.unwrap_or(when.inner), above.map(|it| it.0));
        let has_own = self.stamp.is_some();
        Some(Key(outer, if has_own { time(when.inner, above.map(|it| it.1)) } else { above.map_or(outer, |it| it.1) }))
    }

    /// The later lines of one record of an export.
    fn goes_on_from(&self, above: &Self) -> bool {
        self.stamp.is_none() && (self.envelope.line, self.envelope.stamp) == (above.envelope.line, above.envelope.stamp)
    }
}

impl Order {
    /// False if the record is to wait for `sorted`.
    #[inline]
    pub fn passes(&mut self, record: &Record, text: &[u8], envelope: Envelope, rules: &[usize]) -> bool {
        if self.state != State::InOrder {
            self.keep(record, text, envelope, rules);
        }
        self.state != State::OutOfOrder
    }

    fn keep(&mut self, record: &Record, text: &[u8], envelope: Envelope, rules: &[usize]) {
        let kept = Kept {
            text: self.texts.len()..self.texts.len() + text.len(),
            rules: self.rules.len()..self.rules.len() + rules.len(),
            envelope: envelope.unnamed(),
            format: record.format,
            stamp: record.stamp,
        };
        self.texts.extend_from_slice(text);
        self.rules.extend(rules);
        let key = kept.key(self.last);
        if self.last.is_some() {
            self.forward += usize::from(key > self.last);
            self.back += usize::from(key < self.last);
        }
        self.last = key;
        self.kept.push(kept);
        let enough = if envelope.is_from_a_store { STEPS_OF_A_STORE } else { STEPS_OF_A_LOG };
        if self.state == State::Watching && (self.forward + self.back >= enough || self.kept.len() >= MOST_WATCHED) {
            if self.needs_sorting() {
                self.state = State::OutOfOrder;
            } else {
                *self = Self { state: State::InOrder, ..Self::default() };
            }
        }
    }

    /// Half of a shuffled log's steps go back, and hardly any of an ordinary one's.
    fn needs_sorting(&self) -> bool {
        let is_from_a_store = self.kept.first().is_some_and(|it| it.envelope.is_from_a_store);
        let goes_back_often = self.back >= 2 && 4 * self.back >= self.forward + self.back;
        goes_back_often || (self.back > 0 && (self.forward == 0 || is_from_a_store))
    }

    pub fn held_bytes(&self) -> usize {
        self.texts.len() + self.kept.len() * size_of::<Kept>()
    }

    /// Whether the stream has to be read again.
    pub fn is_wrong(&self) -> bool {
        self.state == State::OutOfOrder || self.needs_sorting()
    }

    /// Each record as a sink gets it, oldest first.
    pub fn sorted(&self) -> impl Iterator<Item = (Record<'_>, &[u8], Envelope<'static>, &[usize])> {
        let mut groups: Vec<&[Kept]> = self.kept.chunk_by(|above, next| next.goes_on_from(above)).collect();
        if self.back > self.forward {
            groups.reverse();
        }
        let mut above = None;
        let mut keyed = Vec::with_capacity(self.kept.len());
        for kept in groups.into_iter().flatten() {
            above = kept.key(above);
            keyed.push((above, kept));
        }
        keyed.sort_by_key(|(key, _)| *key);
        keyed.into_iter().map(|(_, kept)| {
            let text = &self.texts[kept.text.clone()];
            // A stream's last record comes with no text.
            let record =
                Record { format: kept.format, stamp: kept.stamp, ..parse_within(text, kept.envelope.stamp.is_some()) };
            (record, text, kept.envelope, &self.rules[kept.rules.clone()])
        })
    }
}
