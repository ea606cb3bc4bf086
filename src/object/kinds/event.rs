//! The Events that date something or explain a wait.

use serde_json::Value;

use super::workload::{is_of_a_cron_job, without_hash};
use super::{Body, Object};
use crate::object::value::{number, text, time};
use crate::text::Text;
use crate::time::{Elapsed, Instant};

/// They say when something happened.
const DATING: [&str; 8] = [
    "Pulling",
    "Pulled",
    "Started",
    "SuccessfulCreate",
    "SuccessfulDelete",
    "Completed",
    "ProvisioningSucceeded",
    "EnsuredLoadBalancer",
];
/// They say what something waits for, and yet are not warnings.
const EXPLAINING: [&str; 6] = [
    "Nominated",
    "ExternalProvisioning",
    "FailedBinding",
    "TriggeredScaleUp",
    "NotTriggerScaleUp",
    "DependencyNotReady",
];

/// Its object's namespace and name are those of what it is about, and `created` is when it first happened.
pub struct Event {
    /// The kind of what it is about, in lower case.
    pub about: Text,
    pub is_warning: bool,
    /// It is a warning, or says what something waits for.
    pub explains: bool,
    pub reason: Text,
    pub message: Text,
    pub count: u64,
}

pub fn read(fields: &Value, object: &mut Object) -> Option<Body> {
    let about = Some(&fields["involvedObject"]).filter(|it| it.is_object()).unwrap_or(&fields["regarding"]);
    let (reason, kind) = (fields["reason"].as_str()?, about["kind"].as_str()?);
    let is_warning = fields["type"] == "Warning" || reason.starts_with("Failed") || reason == "Unhealthy";
    let explains = is_warning || EXPLAINING.contains(&reason);
    let first_of = |paths: &[&str]| paths.iter().find_map(|path| time(fields.pointer(path)?));
    let first =
        first_of(&["/eventTime", "/firstTimestamp", "/deprecatedFirstTimestamp", "/metadata/creationTimestamp"])?;
    // Its name ends in the same time, in nanoseconds and in hex.
    let nanos = object.name.rsplit('.').next().and_then(|hex| i64::from_str_radix(hex, 16).ok());
    let finer = nanos.map(|nanos| Instant::from_micros(nanos / 1000));
    object.created = finer.filter(|finer| (first..first + Elapsed::seconds(1)).contains(finer)).unwrap_or(first);
    object.last_seen =
        first_of(&["/series/lastObservedTime", "/lastTimestamp", "/deprecatedLastTimestamp"]).unwrap_or(first);
    object.name = text(&about["name"])?;
    object.namespace = text(&about["namespace"]).unwrap_or(object.namespace.clone());
    let is_of_a_cron_job = match kind {
        "Job" => is_of_a_cron_job(&object.name, first),
        "Pod" => is_of_a_cron_job(without_hash(&object.name), first),
        _ => false,
    };
    let message = text(&fields["message"]).or(text(&fields["note"])).unwrap_or_default();
    // The kubelet has the same reason for a container that it stops for good.
    let is_a_kill = reason == "Killing" && message.contains(" probe");
    if !(explains || is_a_kill || DATING.contains(&reason)) || is_of_a_cron_job {
        return None;
    }
    let count =
        ["/series/count", "/count", "/deprecatedCount"].into_iter().find_map(|path| number(fields.pointer(path)?));
    Some(Body::Event(Box::new(Event {
        about: kind.to_lowercase().into(),
        is_warning,
        explains,
        reason: Text::new(reason),
        message,
        count: count.unwrap_or(1),
    })))
}
