//! Guesses the status of a kind that nobody has told us about, from the words in it. A guess alone fails no deploy.

use serde_json::Value;

use super::conventions::{is_idle, is_unseen};
use super::words::{Meaning, meaning};
use super::{Reason, Status};
use crate::object::value::{conditions, each, group_and_kind, number, partition, reason, time};

/// A kind whose name ends so runs to an end, and is not done while it is `Running`.
const RUNS_TO_AN_END: [&str; 9] =
    ["Job", "Run", "Workflow", "Task", "Backup", "Restore", "Migration", "Build", "Experiment"];
/// These say where the whole stands. Any other field may be about a part, or about what happened last.
const MAIN_FIELDS: [&str; 4] = ["phase", "state", "status", "health"];

const OF_THE_PAST: [&str; 5] = ["last", "histor", "previous", "recent", "event"];

/// One thing in a status that says where the object stands.
struct Sign {
    meaning: Meaning,
    /// How a row would list it, and the field that the row would have to name.
    word: String,
    at: Option<String>,
    reason: Reason,
}

/// `standard` is what the standard conditions say. It stands, unless it is that all is well and the object says otherwise.
pub fn beside(standard: Option<Status>, fields: &Value) -> Status {
    let own = || phases(&fields["status"], "status", fields);
    match standard {
        Some(Status::Ready(since)) => {
            let main = own().into_iter().filter(|it| it.at.is_none());
            let degraded = of_conditions(fields).into_iter().filter(|it| it.word == "Degraded");
            let failed = main.chain(degraded).chain(of_parts(fields)).find(|it| it.meaning == Meaning::Failed);
            failed.map_or(Status::Ready(since), |sign| sign.status(fields))
        }
        Some(Status::Working(_)) if own().iter().any(|it| it.meaning == Meaning::Idle) => Status::Idle,
        Some(standard) => standard,
        None if is_idle(fields) => Status::Idle,
        None => guess(fields),
    }
}

fn guess(fields: &Value) -> Status {
    if is_unseen(fields) {
        let sign = Sign::new(Meaning::UnderWay, "Ready", "its controller has not yet seen its latest change");
        return sign.status(fields);
    }
    let mut signs = phases(&fields["status"], "status", fields);
    let has_a_phase = !signs.is_empty();
    if signs.iter().any(|it| it.at.is_none()) {
        signs.retain(|it| it.at.is_none());
    }
    signs.extend(of_parts(fields).into_iter().filter(|it| !has_a_phase || it.meaning == Meaning::Failed));
    signs.extend(of_conditions(fields));
    signs.extend(of_replicas(fields));
    signs.into_iter().min_by_key(|it| it.meaning).map_or(Status::Unknown, |sign| sign.status(fields))
}

/// What the parts of a status say, each of which may be one of a list or a map. Those that tell of the past are left out.
fn of_parts(fields: &Value) -> Vec<Sign> {
    let mut signs = Vec::new();
    for (key, part) in fields["status"].as_object().into_iter().flatten() {
        if key != "conditions" && !OF_THE_PAST.iter().any(|word| key.to_lowercase().contains(word)) {
            let members = part.as_object().into_iter().flat_map(|map| map.values()).chain(each(part));
            signs.extend([part].into_iter().chain(members).flat_map(|it| phases(it, &format!("status.{key}"), fields)));
        }
    }
    signs
}

/// The fields directly in `part`, which is at that path.
fn phases(part: &Value, path: &str, fields: &Value) -> Vec<Sign> {
    let runs_to_an_end = RUNS_TO_AN_END.iter().any(|end| group_and_kind(fields).1.ends_with(end));
    let mut signs = Vec::new();
    for (key, value) in part.as_object().into_iter().flatten() {
        let is_named = |ends: &[&str]| ends.iter().any(|end| key.to_lowercase().ends_with(end));
        let first = value.get(0).unwrap_or(value);
        let (meaning, word) = match first {
            Value::String(word) if is_named(&MAIN_FIELDS) && !key.starts_with("desired") => match meaning(word) {
                _ if runs_to_an_end && word.eq_ignore_ascii_case("running") => (Meaning::UnderWay, word.clone()),
                Some(meaning) => (meaning, word.clone()),
                None => continue,
            },
            Value::String(text)
                if key.starts_with("err") || is_named(&["error", "errors", "errormessage", "failuremessage"]) =>
            {
                if text.is_empty() || key.starts_with("last") {
                    continue;
                }
                (Meaning::Failed, text.clone())
            }
            Value::Bool(holds) if key == "ready" || key == "healthy" => {
                (if *holds { Meaning::Ready } else { Meaning::UnderWay }, holds.to_string())
            }
            _ => continue,
        };
        let said = [format!("{key} is {word}"), reason(part)];
        let mut sign = Sign::new(meaning, &word, said.join(": ").trim_end_matches(": "));
        sign.at = (path != "status" || !MAIN_FIELDS.contains(&key.as_str())).then(|| format!("{path}.{key}"));
        signs.push(sign);
    }
    signs
}

fn of_conditions(fields: &Value) -> Vec<Sign> {
    let mut signs = Vec::new();
    for condition in conditions(fields) {
        let [name, status, why] = ["type", "status", "reason"].map(|key| condition[key].as_str().unwrap_or_default());
        let meaning = match (meaning(name), status, meaning(why)) {
            // A Deployment goes on `Progressing` when it is done, and many kinds have copied that.
            (Some(Meaning::UnderWay | Meaning::Failed), "True", Some(Meaning::Ready)) => continue,
            (Some(meaning), "True", _) => meaning,
            (Some(Meaning::Ready) | None, "False", Some(Meaning::Failed)) => Meaning::Failed,
            (Some(Meaning::Ready), "False" | "Unknown", _) if !why.starts_with("No") => Meaning::UnderWay,
            _ => continue,
        };
        let word = if status == "True" { name.to_owned() } else { format!("{name}={status}") };
        signs.push(Sign { meaning, word, at: None, reason: Reason::of(condition) });
    }
    signs
}

/// Kinds that run pods mostly count them as a Deployment does.
fn of_replicas(fields: &Value) -> Option<Sign> {
    let status = &fields["status"];
    let wanted = number(&fields["spec"]["replicas"]).or(number(&status["desiredNumberScheduled"]))?;
    let least_of = |keys: &[&str]| keys.iter().filter_map(|key| number(&status[key])).min();
    // A partition keeps that many on their old revision.
    let updated = least_of(&["updatedReplicas", "updatedNumberScheduled"])
        .or(least_of(&["updatedReadyReplicas"]))
        .map(|it| it.saturating_add(partition(fields)));
    let least = least_of(&["readyReplicas", "availableReplicas", "numberReady"]).into_iter().chain(updated).min()?;
    let meaning = if least < wanted { Meaning::UnderWay } else { Meaning::Ready };
    Some(Sign::new(meaning, "Ready", &format!("{least} of its {wanted} replicas are new and ready")))
}

impl Sign {
    fn new(meaning: Meaning, word: &str, said: &str) -> Self {
        Self { meaning, word: word.to_owned(), at: None, reason: Reason::saying(said) }
    }

    fn status(self, fields: &Value) -> Status {
        let at = self.at.map(|path| format!(", at: {path}")).unwrap_or_default();
        let is_plain = self.word.chars().all(|c| c.is_alphanumeric() || c == '=');
        let word = if is_plain { self.word } else { Value::from(self.word).to_string() };
        let row = |list: &str| Some(format!("{{kind: {}{at}, {list}: [{word}]}}", group_and_kind(fields).1).into());
        match self.meaning {
            Meaning::Failed => Status::Broken(Reason { guess: row("failed"), ..self.reason }),
            Meaning::Idle => Status::Idle,
            Meaning::UnderWay => Status::Working(Reason { guess: row("working"), ..self.reason }),
            Meaning::Ready => {
                Status::Ready(conditions(fields).iter().filter_map(|it| time(&it["lastTransitionTime"])).max())
            }
        }
    }
}
