//! A Helm release, by its revisions.

use std::collections::BTreeMap;

use super::concern::{Concern, command};
use super::context::Context;
use super::deploy::Window;
use super::evidence;
use super::prospect::Prospect;
use crate::graph::{Located, Node};
use crate::object::Status;

/// A release's latest revision, with the tries before it that failed in the same window. Each has its number.
pub struct Attempt<'a> {
    pub first: (u64, Located<'a>),
    pub last: (u64, Located<'a>),
    /// The revision that failed, if the last one is a rollback.
    pub undone: Option<Located<'a>>,
}

impl<'a> Attempt<'a> {
    pub fn of(revisions: &BTreeMap<u64, Located<'a>>, window: &Window) -> Option<Self> {
        let in_time = revisions.iter().rev().filter(|(_, it)| it.object.created <= window.until);
        let mut newest_first = in_time.map(|(number, it)| (*number, *it));
        let last = newest_first.next()?;
        let is_a_try =
            |(_, it): &(u64, Located)| it.object.status.is_broken() && window.has_moment(Some(it.object.created));
        let tries: Vec<_> = newest_first.take_while(is_a_try).collect();
        // Of the revisions after the first, only a rollback says when it ended.
        let undone = tries.first().filter(|_| last.1.object.status.ready_at().is_some()).map(|(_, it)| *it);
        Some(Self { first: tries.last().copied().unwrap_or(last), last, undone })
    }
}

pub fn concern(context: &Context, node: &Node, revisions: &BTreeMap<u64, Located>) -> Option<Concern> {
    let Attempt { first: (_, first), last: (number, last), undone } = Attempt::of(revisions, context.window)?;
    let since = first.object.created;
    let mut concern = match (&last.object.status, undone) {
        (Status::Working(_), _) => Concern::new(node, "never ended", since, Prospect::Slow),
        (Status::Broken(_), _) | (_, Some(_)) => Concern::new(node, "failed", since, Prospect::Settled),
        _ => return None,
    };
    concern.trouble.evidence = evidence::of_status(&undone.unwrap_or(last));
    concern.trouble.look = command("helm", &node.key.namespace, &["history", &node.key.name]);
    if undone.is_some() {
        concern.trouble.effects.push(format!("Helm rolled it back, as revision {number}").into());
    }
    if concern.prospect == Prospect::Slow {
        concern.trouble.standing = context.standing_after_waiting(since);
    }
    Some(concern)
}
