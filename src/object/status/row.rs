//! The status that a row of a scenario, or of the table of kinds, gives.

use serde_json::Value;

use super::conventions::{explained, is_idle, is_unseen};
use super::{Reason, Status};
use crate::object::value::{conditions, last_write, reason};
use crate::scenario::KindRow;

/// None if the row leaves it to the conventions: it lists no word for ready, and none of its others holds.
pub fn status(fields: &Value, row: &KindRow) -> Option<Status> {
    let phase = phase(fields, row);
    let find = |words: &[String]| words.iter().find_map(|word| holds(word, phase.as_deref(), fields));
    let (failed, failing, working, ready) =
        (find(&row.failed), find(&row.failing), find(&row.working), find(&row.ready));
    if is_idle(fields) || find(&row.idle).is_some() {
        return Some(Status::Idle);
    }
    if row.ready.is_empty() && failed.is_none() && failing.is_none() && working.is_none() {
        return None;
    }
    let status = if is_unseen(fields) {
        Status::unseen()
    } else if let Some(reason) = failed {
        Status::failed(reason)
    } else if let Some(reason) = failing {
        Status::Broken(reason)
    } else if let Some(reason) = working {
        Status::Working(reason)
    } else if let Some(reason) = ready {
        Status::Ready(reason.since.or(last_write(fields, true)))
    } else {
        let unmet = conditions(fields).iter().find(|it| row.ready.iter().any(|word| it["type"] == **word));
        Status::Working(match (unmet, phase) {
            (Some(condition), _) => explained(condition, fields),
            (None, Some(phase)) => of_phase(&phase, fields),
            (None, None) => Reason::saying("its status has none of the words for its kind, or its row needs an `at`"),
        })
    };
    Some(status)
}

fn phase(fields: &Value, row: &KindRow) -> Option<String> {
    let value = match &row.at {
        Some(path) => path.split('.').fold(fields, |value, key| &value[key]),
        None => {
            ["phase", "state", "status", "health"].iter().map(|key| &fields["status"][key]).find(|it| it.is_string())?
        }
    };
    value.as_str().map(str::to_owned).or(value.as_bool().map(|holds| holds.to_string()))
}

/// A word is a phase, or a condition as `TYPE`, `TYPE=STATUS` or `TYPE=STATUS/REASON`.
fn holds(word: &str, phase: Option<&str>, fields: &Value) -> Option<Reason> {
    let (name, rest) = word.split_once('=').unwrap_or((word, "True"));
    let (status, why) = rest.split_once('/').map_or((rest, None), |(status, why)| (status, Some(why)));
    let is_it = |it: &&Value| it["type"] == name && it["status"] == status && why.is_none_or(|why| it["reason"] == why);
    let by_condition = conditions(fields).iter().find(is_it).map(|it| explained(it, fields));
    by_condition.or_else(|| (phase == Some(word)).then(|| of_phase(word, fields)))
}

fn of_phase(phase: &str, fields: &Value) -> Reason {
    Reason::saying(format!("{phase} {}", reason(&fields["status"])).trim())
}
