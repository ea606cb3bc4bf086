//! Argo CD's Applications, by their latest sync.

use serde_json::Value;

use super::{Body, Change, Object, Release, ReleaseTool};
use crate::object::value::{each, text, time};

/// None if it has never synced and reports no error.
pub fn read(fields: &Value, object: &mut Object) -> Option<Body> {
    let (history, sync) = (each(&fields["status"]["history"]), &fields["status"]["operationState"]);
    let newest = history.last().unwrap_or(&Value::Null);
    let made = object.status.is_broken().then_some(object.created);
    let start = time(&sync["startedAt"]).or(time(&newest["deployStartedAt"])).or(made)?;
    object.created = start;
    if history.iter().any(|it| time(&it["deployedAt"]).is_some_and(|end| end < start)) {
        object.change = Change::Later(start);
    }
    if let Some(namespace) = text(&fields["spec"]["destination"]["namespace"]) {
        object.namespace = namespace;
    }
    let last_good = time(&newest["deployStartedAt"]).zip(time(&newest["deployedAt"]));
    let earlier_sync = last_good.filter(|_| object.status.has_given_up());
    let version = text(&newest["revision"]);
    Some(Body::Release(Release { tool: ReleaseTool::ArgoCd, version, aliases: Vec::new(), earlier_sync }.into()))
}
