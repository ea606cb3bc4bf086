//! Finds every place where any of many literals occurs, at a speed that hardly depends on how many there are.
//!
//! aho-corasick's SIMD search suits a few dozen literals, and the built-in scenario has two hundred. So long ones are
//! found by hashing the text in words of six bytes, and only the short ones go to aho-corasick. `cargo bench` compares the two.

use std::collections::BTreeSet;

use aho_corasick::{AhoCorasick, BuildError, Input, MatchKind};

const WORD: usize = 6;
/// However such a needle lies in the text, one whole word is inside it.
const LONG: usize = 2 * WORD - 1;
/// A short needle is searched for by this many of its first bytes. Those with fewer would slow that search, and have their own.
const PREFIX: usize = 4;
/// One word in a hundred is a false lead.
const HASH_BITS: u32 = 17;
/// The leads are listed by fewer bits of the same hash.
const LEAD_BITS: u32 = 12;
/// Words are looked up in groups, since nearly all of them lead nowhere.
const GROUP: usize = 8 * WORD;
/// The groups are sifted in batches with no branch, since the processor cannot guess which has a lead.
const BATCH: usize = 32 * GROUP;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Found {
    pub at: usize,
    pub needle: usize,
}

pub struct Needles {
    needles: Vec<Vec<u8>>,
    /// For each hash, 1 if a word of a long needle has it.
    table: Box<[u8; 1 << HASH_BITS]>,
    leads: Vec<Vec<Lead>>,
    short: Vec<ShortNeedles>,
}

/// Needles that are too short to hash, and the search for their prefixes.
struct ShortNeedles {
    needles: Vec<usize>,
    prefixes: AhoCorasick,
}

/// Where a word lies in a needle.
#[derive(Clone)]
struct Lead {
    needle: usize,
    offset: usize,
    /// The needle's first eight bytes, which rule out nearly every false lead.
    start: u64,
}

/// The eight bytes from `at`, with zeros after the text's end.
#[inline(always)]
fn load(text: &[u8], at: usize) -> u64 {
    match text[at..].first_chunk() {
        Some(bytes) => u64::from_le_bytes(*bytes),
        None => text[at..].iter().rfold(0, |value, byte| value << 8 | u64::from(*byte)),
    }
}

/// Of the word at `at`. The shift in the factor drops the two bytes after it.
#[inline(always)]
fn hash(text: &[u8], at: usize) -> usize {
    const FACTOR: u64 = 0x9e37_79b9_7f4a_7c15 << (64 - 8 * WORD);
    (load(text, at).wrapping_mul(FACTOR) >> (64 - HASH_BITS)) as usize
}

/// Where the stretch of a needle begins that is least like ordinary words, and so gives the fewest leads.
fn rarest_stretch(needle: &[u8]) -> usize {
    let oddness = |start: &usize| -> usize {
        let odd_bytes = |word: &[u8]| word.iter().filter(|byte| !byte.is_ascii_lowercase()).count();
        // A word of letters alone is by far the likeliest in other lines.
        needle[*start..][..LONG]
            .windows(WORD)
            .map(|word| odd_bytes(word) + 10 * odd_bytes(&word[1..WORD - 1]).min(1))
            .sum()
    };
    (0..=needle.len() - LONG).max_by_key(oddness).unwrap_or(0)
}

impl Needles {
    /// An empty needle is never found.
    pub fn new(needles: Vec<Vec<u8>>) -> Result<Self, BuildError> {
        let mut table = Box::new([0; 1 << HASH_BITS]);
        let mut leads = vec![Vec::new(); 1 << LEAD_BITS];
        for (needle, text) in needles.iter().enumerate().filter(|(_, text)| text.len() >= LONG) {
            for offset in (rarest_stretch(text)..).take(WORD) {
                table[hash(text, offset)] = 1;
                leads[hash(text, offset) >> (HASH_BITS - LEAD_BITS)].push(Lead {
                    needle,
                    offset,
                    start: load(text, 0),
                });
            }
        }
        let mut short = Vec::new();
        for lengths in [1..PREFIX, PREFIX..LONG] {
            let own: Vec<usize> = (0..needles.len()).filter(|&it| lengths.contains(&needles[it].len())).collect();
            let prefixes: BTreeSet<&[u8]> =
                own.iter().map(|&it| &needles[it][..needles[it].len().min(PREFIX)]).collect();
            let prefixes = AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(prefixes)?;
            short.push(ShortNeedles { needles: own, prefixes });
        }
        Ok(Self { needles, table, leads, short })
    }

    /// Replaces `found` with every occurrence, overlapping ones too, in order.
    pub fn find_all(&self, text: &[u8], found: &mut Vec<Found>) {
        found.clear();
        self.find_long(text, found);
        self.find_short(text, found);
        found.sort();
    }

    fn find_long(&self, text: &[u8], found: &mut Vec<Found>) {
        let mut at = 0;
        while let Some(batch) = text[at..].first_chunk() {
            self.find_in_batch(batch, text, at, found);
            at += BATCH;
        }
        for at in (at..text.len()).step_by(WORD).filter(|at| self.table[hash(text, *at)] != 0) {
            self.follow(text, at, found);
        }
    }

    fn find_short(&self, text: &[u8], found: &mut Vec<Found>) {
        for short in &self.short {
            let mut from = 0;
            while let Some(prefix) = short.prefixes.find(Input::new(text).range(from..)) {
                let at = prefix.start();
                let here = short.needles.iter().filter(|&&needle| text[at..].starts_with(&self.needles[needle]));
                found.extend(here.map(|&needle| Found { at, needle }));
                from = at + 1;
            }
        }
    }

    /// `batch` is at `base` in the text. Each place is written to a list, and stays there only if the count then moves on.
    #[inline(never)]
    fn find_in_batch(&self, batch: &[u8; BATCH + 2], text: &[u8], base: usize, found: &mut Vec<Found>) {
        let leads_of = |start: usize| {
            let group = &batch[start..start + GROUP + 2];
            (0..GROUP / WORD).map(|word| self.table[hash(group, word * WORD)])
        };
        let (mut groups, mut group_count) = ([0_u16; BATCH / GROUP], 0);
        for group in 0..BATCH / GROUP {
            groups[group_count % groups.len()] = (group * GROUP) as u16;
            group_count += usize::from(leads_of(group * GROUP).fold(0, |any, lead| any | lead));
        }
        let (mut words, mut word_count) = ([0_u16; BATCH / WORD], 0);
        for &start in &groups[..group_count] {
            for (word, lead) in (0..).zip(leads_of(start.into())) {
                words[word_count % words.len()] = start + word * WORD as u16;
                word_count += usize::from(lead);
            }
        }
        for &at in &words[..word_count] {
            self.follow(text, base + usize::from(at), found);
        }
    }

    #[inline(always)]
    fn follow(&self, text: &[u8], word_at: usize, found: &mut Vec<Found>) {
        for lead in &self.leads[hash(text, word_at) >> (HASH_BITS - LEAD_BITS)] {
            if let Some(at) = word_at.checked_sub(lead.offset)
                && load(text, at) == lead.start
                && text[at..].starts_with(&self.needles[lead.needle])
            {
                found.push(Found { at, needle: lead.needle });
            }
        }
    }
}

#[test]
fn agrees_with_a_plain_search() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut word = |length| (0..length).map(|_| if random.u8(..8) == 0 { b'a' } else { b'b' }).collect::<Vec<u8>>();
    let needles: Vec<Vec<u8>> = [1, 2, 3, 4, 10, 11, 11, 12, 13, 20].map(&mut word).into();
    let search = Needles::new(needles.clone()).unwrap();
    let (mut found, mut long_ones) = (Vec::new(), 0);
    for length in (0..300).chain([BATCH + 1, BATCH + 2, 5 * BATCH + 7]) {
        let text = word(length);
        let everywhere = (0..length).flat_map(|at| (0..needles.len()).map(move |needle| Found { at, needle }));
        let expected: Vec<Found> = everywhere.filter(|it| text[it.at..].starts_with(&needles[it.needle])).collect();
        search.find_all(&text, &mut found);
        assert_eq!(found, expected);
        long_ones += found.iter().filter(|it| it.needle > 4).count();
    }
    assert!(long_ones > 100);
}
