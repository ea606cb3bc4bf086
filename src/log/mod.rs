//! Byte streams in, records out: sections, wrappers and line formats. The stamps are still raw.
//!
//! Every byte is searched for literals, and only the lines that hold one are parsed.

mod blocks;
mod cursor;
mod export;
mod format;
mod layer;
mod needles;
mod prefix;
mod record;
mod search;
mod section;
mod split;
mod stamp;
mod wrapper;

pub use blocks::BUFFER_BYTES;
pub use cursor::{Cursor, number};
pub use export::Layout;
#[cfg(fuzzing)]
pub use format::parse;
pub use format::parse_within;
pub use record::{Record, Severity};
pub use search::{Ending, Search, Sink};
pub use stamp::{Clock, DAY, LEAP_YEAR, SECOND, Stamp, civil, midnight};
pub use wrapper::{Envelope, Wrappers};
