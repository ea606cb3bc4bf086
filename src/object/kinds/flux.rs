//! Flux's HelmReleases and Kustomizations. `Ready` is dated again at each pass, so times come from their histories.

use serde_json::Value;

use super::resource::date;
use super::{Body, Change, Object, Release, ReleaseTool};
use crate::object::value::{condition, each, number, since, text, time};
use crate::object::{Edge, Key, Reference, Status};
use crate::time::{Elapsed, Instant};
use crate::tuning::SLOWEST_START;

fn duration(value: &Value) -> Option<Elapsed> {
    value.as_str()?.parse().ok()
}

fn release(fields: &Value, tool: ReleaseTool, object: &mut Object) -> Release {
    for needed in each(&fields["spec"]["dependsOn"]) {
        let namespace = text(&needed["namespace"]).unwrap_or(object.namespace.clone());
        let key = text(&needed["name"]).map(|name| Key::new(&object.key.kind, &namespace, name));
        object.references.extend(key.map(|key| Reference::new(Edge::DependsOn, key)));
    }
    date(fields, object);
    Release {
        tool,
        version: None,
        earlier_sync: None,
        aliases: vec![format!("{}/{}", object.namespace, object.name).into()],
    }
}

/// The history's newest entry has ended well. `is_routine` is whether a pass that is under way changes nothing.
fn ended_at(end: Option<Instant>, is_routine: bool, fields: &Value, object: &mut Object) {
    let is_as_applied = number(&fields["status"]["observedGeneration"]) >= number(&fields["metadata"]["generation"]);
    let is_in_a_pass = matches!(object.status, Status::Working(_));
    if object.status.is_ready() || (is_in_a_pass && is_routine && is_as_applied && end.is_some()) {
        object.status = Status::Ready(end.or(object.status.ready_at()));
    }
}

pub fn helm_release(fields: &Value, object: &mut Object) -> Option<Body> {
    let mut release = release(fields, ReleaseTool::HelmRelease, object);
    let status = &fields["status"];
    let (newest, earlier) = each(&status["history"]).split_first().unwrap_or((&Value::Null, &[]));
    if let Some(last_try) = time(&newest["lastDeployed"]) {
        let storage = text(&status["storageNamespace"]).unwrap_or(object.namespace.clone());
        (object.namespace, object.name) = (text(&newest["namespace"])?, text(&newest["name"])?);
        release.aliases.push(format!("{storage}/{}", object.name).into());
        release.version = text(&newest["chartVersion"]);
        let is_a_try =
            |it: &&Value| it["status"] == "failed" && time(&it["lastDeployed"]) > Some(last_try - SLOWEST_START);
        let first_try = earlier.iter().take_while(is_a_try).last().unwrap_or(newest);
        let start = time(&first_try["lastDeployed"])?;
        if object.change != Change::Unseen {
            let is_first = number(&first_try["version"]) <= Some(1);
            // An install clears the history, so only their count tells of the tries before it.
            let was_retried = is_first && number(&status["installFailures"]) > Some(0);
            let start = if was_retried && start < object.created + SLOWEST_START { object.created } else { start };
            (object.created, object.change) = (start, if is_first { Change::First } else { Change::Later(start) });
        }
        let lasted = duration(&status["lastAttemptedReleaseActionDuration"]);
        let end = since(fields, "Released").map(|released| lasted.map_or(released, |lasted| last_try + lasted));
        // Only an install, an upgrade or a test takes its `Ready` away.
        let is_routine = condition(fields, "Ready", "True").is_some();
        ended_at(end.filter(|_| newest["status"] != "failed"), is_routine, fields, object);
    }
    Some(Body::Release(release.into()))
}

pub fn kustomization(fields: &Value, object: &mut Object) -> Body {
    let release = Body::Release(release(fields, ReleaseTool::Kustomization, object).into());
    let history = each(&fields["status"]["history"]);
    let Some(newest) = history.first().filter(|_| object.change != Change::Unseen) else { return release };
    // It has an entry for each outcome of each version of the manifests.
    let tries = || history.iter().filter(|it| it["digest"] == newest["digest"]);
    let ended = |it: &Value| time(&it["firstReconciled"]);
    let has_succeeded = |it: &&Value| it["lastReconciledStatus"].as_str().is_none_or(|it| it.ends_with("Succeeded"));
    // Every pass takes its `Ready` away.
    let is_routine = condition(fields, "Ready", "Unknown").is_some()
        && has_succeeded(&newest)
        && fields["status"]["lastAttemptedRevision"] == fields["status"]["lastAppliedRevision"];
    ended_at(tries().filter(has_succeeded).filter_map(ended).min(), is_routine, fields, object);
    let Some((first_end, first_try)) = tries().filter_map(|it| Some((ended(it)?, it))).min_by_key(|(at, _)| *at) else {
        return release;
    };
    if tries().count() == history.len() && first_end <= object.created + SLOWEST_START {
        object.change = Change::First;
    } else if let Some(lasted) = duration(&first_try["lastReconciledDuration"])
        && number(&first_try["totalReconciliations"]) <= Some(1)
    {
        object.change = Change::Later(first_end - lasted);
    } else {
        // A later pass has written over how long the first took.
        object.change = Change::Later(first_end);
        if object.status.is_ready() {
            object.status = Status::Ready(None);
        }
    }
    release
}
