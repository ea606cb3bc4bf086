//! Claims. One that is bound does not say since when, but its volume does.

use serde_json::Value;

use super::resource::{Needed, Resource};
use super::state::Trouble;
use super::value::{last_write, text, time};
use super::{Body, Object, State};

pub fn claim(fields: &Value, object: &mut Object) -> Body {
    object.state = match fields["status"]["phase"].as_str() {
        _ if fields["metadata"]["deletionTimestamp"].is_string() => State::Idle,
        Some("Bound") => State::Ready(last_write(fields, true)),
        Some("Lost") => State::Failed(Trouble::saying("its volume is lost")),
        _ => State::Working(Trouble::saying("no volume is bound to it")),
    };
    Body::Resource(Resource::new("PersistentVolumeClaim", Needed::IfWaitedFor))
}

pub fn volume(fields: &Value, object: &mut Object) -> Option<Body> {
    let (claim, status) = (&fields["spec"]["claimRef"], &fields["status"]);
    (object.namespace, object.name) = (text(&claim["namespace"])?, text(&claim["name"])?);
    object.state = State::Ready(time(&status["lastPhaseTransitionTime"]).or(Some(object.created)));
    (status["phase"] == "Bound").then_some(Body::Volume)
}
