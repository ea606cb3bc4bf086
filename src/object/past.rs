//! What a recording saw of an object before its latest state.

use super::Status;
use crate::time::Instant;

#[derive(Clone, Default)]
pub struct Past {
    /// Each status that it had, and when that was first seen. Never empty.
    pub statuses: Vec<(Instant, Status)>,
    /// When someone last changed its spec.
    pub edited_at: Option<Instant>,
    pub deleted_at: Option<Instant>,
}

impl Past {
    /// None if it was not there yet.
    pub fn status_at(&self, at: Instant) -> Option<&Status> {
        self.statuses.iter().rfind(|(seen, _)| *seen < at).map(|(_, status)| status)
    }

    pub fn first_ready(&self) -> Option<Instant> {
        self.statuses.iter().find(|(_, status)| status.is_ready()).map(|(seen, _)| *seen)
    }

    /// From and until when it was ready, each time that it was.
    pub fn ready_times(&self) -> impl Iterator<Item = (Instant, Instant)> {
        let ends = self.statuses.iter().skip(1).map(|(seen, _)| *seen).chain([self.deleted_at.unwrap_or(Instant::MAX)]);
        self.statuses.iter().zip(ends).filter(|((_, status), _)| status.is_ready()).map(|((seen, _), end)| (*seen, end))
    }

    /// Keeps a status that is another sort than the one before.
    pub(super) fn add(&mut self, seen: Instant, status: &Status) {
        let sort = std::mem::discriminant::<Status>;
        if self.statuses.last().is_none_or(|(_, last)| sort(last) != sort(status)) {
            self.statuses.push((seen, status.clone()));
        }
    }
}
