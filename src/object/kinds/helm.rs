//! One revision of a Helm release, from the labels of its Secret.

use serde_json::Value;

use super::state::Trouble;
use super::value::{number, text};
use super::{Body, Object, State};
use crate::time::{Elapsed, Instant};

/// Its object's name is the release's.
pub struct HelmSecret {
    pub revision: u64,
    /// When a recording saw it turn from pending to deployed.
    pub deployed_at: Option<Instant>,
}

pub fn read(labels: &Value, object: &mut Object) -> Option<Body> {
    let (revision, status) = (number(&labels["version"])?, labels["status"].as_str()?);
    let seconds = number(&labels["modifiedAt"]).and_then(|seconds| u32::try_from(seconds).ok());
    let modified = seconds.map(|seconds| Instant::default() + Elapsed::seconds(seconds.into()));
    object.name = text(&labels["name"])?;
    object.state = match status {
        "failed" => State::Failed(Trouble::saying(&format!("Helm marked revision {revision} as failed"))),
        "uninstalled" | "uninstalling" => State::Idle,
        _ if status.starts_with("pending") => State::Working(Trouble::saying(&format!(
            "revision {revision} is {status}, and Helm refuses any other upgrade until it ends or is rolled back"
        ))),
        // From Helm 3.13 an upgrade copies the label from the revision before. An install and a rollback write their own.
        _ => State::Ready(modified.filter(|end| revision == 1 || *end > object.created)),
    };
    Some(Body::HelmSecret(HelmSecret { revision, deployed_at: None }))
}
