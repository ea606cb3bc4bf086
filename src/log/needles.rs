//! Finds every place where any of many literals occurs, at a speed that hardly depends on how many there are.
//!
//! SIMD search slows down sharply past a dozen literals, and the built-in scenario has fifty. So long ones
//! are found by hashing every fourth 8-byte word of the text, and only the short ones go to aho-corasick.

use aho_corasick::{AhoCorasick, BuildError, Input, MatchKind};

const WORD: usize = 8;
const STRIDE: usize = 4;
/// However such a needle is aligned, one of the words that are looked at lies inside it.
const LONG: usize = WORD + STRIDE - 1;
/// The table fits the first-level cache, and one word in two hundred is a false lead.
const HASH_BITS: u32 = 15;
const WORDS: usize = 8;

type Chunk = [u8; STRIDE * (WORDS - 1) + WORD];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Found {
    pub at: usize,
    pub needle: usize,
}

pub struct Needles {
    needles: Vec<Vec<u8>>,
    /// For each hash, an index into `leads`, or 0.
    table: Box<[u8; 1 << HASH_BITS]>,
    leads: Vec<Vec<Lead>>,
    short: Vec<usize>,
    short_search: AhoCorasick,
}

/// A word, and where it lies in a needle.
#[derive(Clone)]
struct Lead {
    word: [u8; WORD],
    offset: usize,
    needle: usize,
}

fn hash(word: [u8; WORD]) -> usize {
    (u64::from_le_bytes(word).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - HASH_BITS)) as usize
}

fn word_at(text: &[u8], at: usize) -> [u8; WORD] {
    text[at..].first_chunk().copied().unwrap_or_default()
}

impl Needles {
    /// An empty needle is never found.
    pub fn new(needles: Vec<Vec<u8>>) -> Result<Self, BuildError> {
        let mut table = Box::new([0; 1 << HASH_BITS]);
        let mut leads = vec![Vec::new(); 256];
        for (needle, text) in needles.iter().enumerate().filter(|(_, text)| text.len() >= LONG) {
            for offset in 0..STRIDE {
                let word = word_at(text, offset);
                let slot = hash(word) % 255 + 1;
                table[hash(word)] = slot as u8;
                leads[slot].push(Lead { word, offset, needle });
            }
        }
        let short: Vec<usize> = (0..needles.len()).filter(|&index| (1..LONG).contains(&needles[index].len())).collect();
        let texts = short.iter().map(|&index| &needles[index]);
        let short_search = AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(texts)?;
        Ok(Self { needles, table, leads, short, short_search })
    }

    /// Replaces `found` with every occurrence, overlapping ones too, in order.
    pub fn find_all(&self, text: &[u8], found: &mut Vec<Found>) {
        found.clear();
        self.find_long(text, found);
        let mut from = 0;
        while let Some(first) = self.short_search.find(Input::new(text).range(from..)) {
            let at = first.start();
            let here = self.short.iter().filter(|&&needle| text[at..].starts_with(&self.needles[needle]));
            found.extend(here.map(|&needle| Found { at, needle }));
            from = at + 1;
        }
        found.sort();
    }

    fn find_long(&self, text: &[u8], found: &mut Vec<Found>) {
        let mut at = 0;
        // One branch for several words, since nearly all of them lead nowhere.
        while let Some(chunk) = text[at..].first_chunk() {
            if self.slots(chunk).fold(0, |any, slot| any | slot) != 0 {
                self.follow_chunk(chunk, text, at, found);
            }
            at += STRIDE * WORDS;
        }
        for at in (at..text.len()).step_by(STRIDE) {
            self.follow(text, at, found);
        }
    }

    fn slots(&self, chunk: &Chunk) -> impl DoubleEndedIterator<Item = u8> {
        (0..WORDS).map(|index| self.table[hash(word_at(chunk, index * STRIDE))])
    }

    /// Out of line, so that the loop over the text keeps its values in registers.
    #[inline(never)]
    fn follow_chunk(&self, chunk: &Chunk, text: &[u8], at: usize, found: &mut Vec<Found>) {
        let mut leading = self.slots(chunk).rfold(0_u32, |bits, slot| bits << 1 | u32::from(slot != 0));
        while leading != 0 {
            self.follow(text, at + leading.trailing_zeros() as usize * STRIDE, found);
            leading &= leading - 1;
        }
    }

    fn follow(&self, text: &[u8], at: usize, found: &mut Vec<Found>) {
        let word = word_at(text, at);
        for lead in &self.leads[usize::from(self.table[hash(word)])] {
            if lead.word == word
                && at >= lead.offset
                && text[at - lead.offset..].starts_with(&self.needles[lead.needle])
            {
                found.push(Found { at: at - lead.offset, needle: lead.needle });
            }
        }
    }
}

#[test]
fn agrees_with_a_plain_search() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut word = |length| (0..length).map(|_| if random.u8(..8) == 0 { b'a' } else { b'b' }).collect::<Vec<u8>>();
    let needles: Vec<Vec<u8>> = [2, 3, 3, 10, 11, 11, 12, 13, 20].map(&mut word).into();
    let search = Needles::new(needles.clone()).unwrap();
    let (mut found, mut long_ones) = (Vec::new(), 0);
    for length in 0..300 {
        let text = word(length);
        let everywhere = (0..length).flat_map(|at| (0..needles.len()).map(move |needle| Found { at, needle }));
        let expected: Vec<Found> = everywhere.filter(|it| text[it.at..].starts_with(&needles[it.needle])).collect();
        search.find_all(&text, &mut found);
        assert_eq!(found, expected);
        long_ones += found.iter().filter(|it| it.needle > 3).count();
    }
    assert!(long_ones > 100);
}
