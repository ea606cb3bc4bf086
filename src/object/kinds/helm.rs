//! One revision of a Helm release, from the labels of its Secret or ConfigMap.

use serde_json::Value;

use super::{Body, Object};
use crate::object::Status;
use crate::object::value::{number, text};
use crate::time::{Elapsed, Instant};

/// Its object's name is the release's.
pub struct HelmRevision {
    pub number: u64,
    /// When a recording saw it turn from pending to deployed.
    pub deployed_at: Option<Instant>,
    /// It is or was `pending-rollback`.
    pub is_rolling_back: bool,
}

pub fn read(labels: &Value, object: &mut Object) -> Option<Body> {
    let (revision, _) = number(&labels["version"]).zip(labels["status"].as_str())?;
    let seconds = number(&labels["modifiedAt"]).and_then(|seconds| u32::try_from(seconds).ok());
    let modified = seconds.map(|seconds| Instant::default() + Elapsed::seconds(seconds.into()));
    object.name = text(&labels["name"])?;
    if let Status::Ready(since) = &mut object.status {
        // From Helm 3.13 an upgrade copies the label from the revision before. An install and a rollback write their own.
        *since = modified.filter(|end| revision == 1 || *end > object.created);
    }
    let is_rolling_back = labels["status"] == "pending-rollback";
    Some(Body::HelmRevision(HelmRevision { number: revision, deployed_at: None, is_rolling_back }))
}
