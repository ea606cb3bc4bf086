//! Any other kind, by its conditions. The rules are those of kstatus, but that a resource may say that it failed.

use serde_json::Value;

use super::state::Trouble;
use super::value::{condition, each, is_unseen, last_write, reason, since, text, time};
use super::{Body, Change, Object, State};
use crate::scenario::ResourceRule;
use crate::text::Text;
use crate::tuning::QUIET;

/// The first that a resource has says whether it is ready.
const READY: [&str; 3] = ["Ready", "Programmed", "Available"];
/// Each with the status that is an error, even beside `Ready`: Crossplane's stays true when a change is refused.
const ERRORS: [(&str, &str); 2] = [("Synced", "False"), ("NotReady", "True")];

pub struct Resource {
    /// In lower case.
    pub kind: Text,
    pub needed: Needed,
    /// The Secret that it writes, as a Certificate does.
    pub secret: Option<Text>,
    /// It is a node that takes no new pods.
    pub is_cordoned: bool,
}

/// When a resource has to get ready.
#[derive(Clone, Copy, PartialEq)]
pub enum Needed {
    Always,
    /// A healthy cluster may leave it pending for good.
    IfWaitedFor,
    /// We cannot tell when it is ready, so it only explains why the resource that made it is not.
    IfItsMakerWaits,
}

impl Resource {
    pub(super) fn new(kind: &str, needed: Needed) -> Box<Self> {
        Box::new(Self { kind: kind.to_lowercase().into(), needed, secret: None, is_cordoned: false })
    }
}

fn is_idle(fields: &Value) -> bool {
    let is_paused =
        |it: &Value| (it["type"] == "Paused" && it["status"] == "True") || it["reason"] == "ReconcilePaused";
    fields["spec"]["suspend"] == true
        || fields["spec"]["paused"] == true
        || fields["metadata"]["deletionTimestamp"].is_string()
        || each(&fields["status"]["conditions"]).iter().any(is_paused)
}

/// None if it has no condition that says.
pub fn by_conditions(fields: &Value) -> Option<State> {
    let conditions = each(&fields["status"]["conditions"]);
    let ready = READY.iter().find_map(|name| conditions.iter().find(|it| it["type"] == *name));
    let not_ready = ready.filter(|it| it["status"] != "True");
    let gave_up = condition(fields, "Stalled", "True").or(condition(fields, "Failed", "True"));
    let error = ERRORS.iter().find_map(|(name, status)| condition(fields, name, status));
    ready.or(gave_up).or(error)?;
    let state = if is_idle(fields) {
        State::Idle
    } else if is_unseen(fields) {
        State::unseen()
    } else if let Some(gave_up) = gave_up {
        State::Failed(Trouble::of(not_ready.unwrap_or(gave_up)))
    } else if let Some(error) = error {
        State::Failing(Trouble::of(error))
    } else if let Some(not_ready) = not_ready {
        State::Working(Trouble::of(not_ready))
    } else {
        State::Ready(time(&ready?["lastTransitionTime"]))
    };
    Some(state)
}

/// A condition is dated again each time that it flips, so one that turned long after any change times nothing.
pub fn date(fields: &Value, object: &mut Object) {
    let ready_at = object.state.ready_at();
    let write = last_write(fields, false).filter(|write| *write > object.created + QUIET);
    object.change = match write {
        _ if is_unseen(fields) && !is_idle(fields) => Change::Unseen,
        Some(write) if ready_at.is_none_or(|ready| (write..write + QUIET).contains(&ready)) => Change::Later(write),
        _ if ready_at > Some(object.created + QUIET) => Change::Undated,
        _ => Change::First,
    };
}

/// With no condition that says whether it is ready, one such as `ResolutionFailed` may still say that it is not.
fn by_an_error(fields: &Value) -> Option<State> {
    let is_an_error = |it: &&Value| {
        it["status"] == "True"
            && it["type"].as_str().is_some_and(|name| name.ends_with("Failed") || name.ends_with("Error"))
    };
    let error = each(&fields["status"]["conditions"]).iter().find(is_an_error).filter(|_| !is_idle(fields))?;
    Some(State::Failing(Trouble::of(error)))
}

/// cert-manager's Orders and Challenges have no conditions, but the last of them says why a Certificate is late.
fn by_a_pending_state(fields: &Value) -> Option<State> {
    let status = &fields["status"];
    let word = status["state"].as_str().or(status["phase"].as_str())?;
    let is_pending = word.eq_ignore_ascii_case("pending") && !is_idle(fields);
    is_pending.then(|| State::Working(Trouble::saying(&reason(status))))
}

pub fn read(fields: &Value, kind: &str, object: &mut Object) -> Option<Body> {
    let needed;
    (object.state, needed) = match by_conditions(fields).or_else(|| by_an_error(fields)) {
        Some(state) => (state, Needed::Always),
        None => (by_a_pending_state(fields)?, Needed::IfItsMakerWaits),
    };
    date(fields, object);
    let mut resource = Resource::new(kind, needed);
    resource.secret = text(&fields["spec"]["secretName"]).or(text(&fields["spec"]["target"]["name"]));
    Some(Body::Resource(resource))
}

/// A scenario's words are types of conditions that hold, or values of `status.phase` and `status.state`.
pub fn by_rule(fields: &Value, kind: &str, rule: &ResourceRule, object: &mut Object) -> Body {
    let status = &fields["status"];
    let find = |words: &[Text]| {
        let holds = |word: &&Text| {
            condition(fields, word, "True").is_some() || status["phase"] == ***word || status["state"] == ***word
        };
        words.iter().find(holds).cloned()
    };
    let phase = status["phase"].as_str().or(status["state"].as_str());
    let trouble = |word: Option<&str>| match word.and_then(|word| condition(fields, word, "True")) {
        Some(condition) => Trouble::of(condition),
        None => Trouble::saying(format!("{} {}", word.unwrap_or_default(), reason(status)).trim()),
    };
    object.state = match (find(&rule.failed), find(&rule.ready)) {
        _ if is_idle(fields) => State::Idle,
        _ if is_unseen(fields) => State::unseen(),
        (Some(word), _) => State::Failed(trouble(Some(&word))),
        (None, Some(word)) => State::Ready(since(fields, &word).or(last_write(fields, true))),
        (None, None) => State::Working(trouble(phase)),
    };
    date(fields, object);
    Body::Resource(Resource::new(kind, Needed::Always))
}

pub fn node(fields: &Value, object: &mut Object) -> Body {
    object.state = by_conditions(fields).unwrap_or(State::Working(Trouble::default()));
    date(fields, object);
    let mut node = Resource::new("Node", Needed::Always);
    node.is_cordoned = fields["spec"]["unschedulable"] == true;
    Body::Resource(node)
}
