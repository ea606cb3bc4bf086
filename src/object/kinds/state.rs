//! Where an object stands.

use serde_json::Value;

use super::value::{reason, time};
use crate::text::Text;
use crate::time::Instant;

pub enum State {
    /// And since when, if it says.
    Ready(Option<Instant>),
    /// It is not ready, and is not meant to be: it is suspended, paused or on its way out.
    Idle,
    Working(Trouble),
    /// It reports an error, and may yet recover.
    Failing(Trouble),
    /// It has given up.
    Failed(Trouble),
}

/// What an object that is not ready says of why.
#[derive(Default)]
pub struct Trouble {
    pub words: Vec<Text>,
    pub since: Option<Instant>,
}

/// When an object's latest change began.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    /// At its creation.
    First,
    Later(Instant),
    /// It does not say.
    Undated,
    /// A moment ago, since its controller has not yet seen it.
    Unseen,
}

impl State {
    pub fn trouble(&self) -> Option<&Trouble> {
        match self {
            Self::Ready(_) | Self::Idle => None,
            Self::Working(trouble) | Self::Failing(trouble) | Self::Failed(trouble) => Some(trouble),
        }
    }

    pub fn is_ready(&self) -> bool {
        matches!(self, Self::Ready(_))
    }

    pub fn ready_at(&self) -> Option<Instant> {
        if let Self::Ready(since) = self { *since } else { None }
    }

    pub fn is_an_error(&self) -> bool {
        matches!(self, Self::Failing(_) | Self::Failed(_))
    }

    pub(super) fn unseen() -> Self {
        Self::Working(Trouble::saying("its controller has not yet seen its latest change"))
    }
}

impl Trouble {
    pub(super) fn saying(words: &str) -> Self {
        Self { words: Vec::from_iter((!words.is_empty()).then(|| Text::quote(words))), since: None }
    }

    pub(super) fn of(condition: &Value) -> Self {
        Self { since: time(&condition["lastTransitionTime"]), ..Self::saying(&reason(condition)) }
    }
}
