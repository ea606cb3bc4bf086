//! A file of a run, and what it was packed in.

use std::io::{self, Read};

use crate::text::Text;

/// Reads one log. What it got counts even when the read ends in an error.
pub type Reader<'a, T> = dyn Fn(&mut dyn Read) -> (T, io::Result<()>) + Sync + 'a;

/// A file of a run, or a member of an archive.
pub struct File<T> {
    /// From the run's root.
    pub path: Text,
    /// Outermost first.
    pub containers: Vec<Container>,
    pub content: Content<T>,
    /// Why it could not be read in full.
    pub fault: Option<Text>,
}

pub enum Content<T> {
    Log(T),
    SavedTimeline(Vec<u8>),
    PassedOver(&'static str),
}

impl<T> File<T> {
    pub(super) fn passed_over(path: &str, reason: &'static str, fault: Option<String>) -> Self {
        let (content, fault) = (Content::PassedOver(reason), fault.map(Text::from));
        Self { path: Text::new(path), containers: Vec::new(), content, fault }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Container {
    Gzip,
    Zstd,
    Xz,
    Tar,
    Zip,
}

impl Container {
    pub(super) fn of(head: &[u8]) -> Option<Self> {
        match head {
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Self::Zstd),
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Some(Self::Xz),
            [b'P', b'K', 3, 4, ..] => Some(Self::Zip),
            _ => matches!(head.get(257..263)?, b"ustar\0" | b"ustar ").then_some(Self::Tar),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Gzip => "gzip",
            Self::Zstd => "zstd",
            Self::Xz => "xz",
            Self::Tar => "tar",
            Self::Zip => "zip",
        }
    }
}
