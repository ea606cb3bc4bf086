//! How much input is too much. `docs/limits.md` gives the reasons.

pub const MIB: u64 = 1 << 20;

pub const ARCHIVE_DEPTH: usize = 8;
/// A zip's index is at its end, so one that is not a file of its own is held in memory.
pub const INNER_ZIP_BYTES: u64 = 256 * MIB;
/// The largest window of `xz -9` and of zstd's default, with room to spare.
pub const XZ_MEMORY_KIB: u32 = 160 << 10;
/// What is kept of a pipe, so that a failed run can be read again for its errors.
pub const PIPE_COPY_BYTES: usize = 16 << 20;
pub const MILESTONES: usize = 10_000;
pub const ACTIVITIES: usize = 20_000;
/// One object's text. The apiserver takes 3 MiB, and one of Zuul's playbooks holds every task's output.
pub const OBJECT_BYTES: usize = 128 << 20;
/// The objects that are kept of one file.
pub const OBJECTS: usize = 1_000_000;
/// Starts, fatal lines and first sightings of milestones, kept for one file.
pub const HITS: usize = 200_000;
/// The records of one file that wait to be put in time order.
pub const UNSORTED_BYTES: usize = 512 << 20;
/// A scenario, and what aliases may add to any YAML file.
pub const SCENARIO_BYTES: u64 = 16 * MIB;
/// A run with as many milestones and activities as are allowed, each with the longest id, takes under 40 MiB.
pub const TIMELINE_BYTES: u64 = 64 * MIB;
/// Twenty such runs, and some that changes were accepted from.
pub const BASELINE_BYTES: u64 = 1024 * MIB;
pub const YAML_DEPTH: usize = 200;
pub const EXTENDS_DEPTH: usize = 16;

/// The limits that a flag can raise.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub record_bytes: u64,
    pub expanded_bytes: u64,
    pub files: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { record_bytes: 8 * MIB, expanded_bytes: 65_536 * MIB, files: 100_000 }
    }
}

/// A limit was passed. Unlike a fault in one file, this ends the whole run.
#[derive(Debug)]
pub struct Refusal(pub String);

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Refusal {}

impl From<Refusal> for std::io::Error {
    fn from(refusal: Refusal) -> Self {
        Self::other(refusal)
    }
}

impl Refusal {
    pub fn within(error: &std::io::Error) -> Option<&Self> {
        error.get_ref()?.downcast_ref()
    }
}
