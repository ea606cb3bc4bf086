//! Any other object that a deploy waits for, and when its latest change began.

use serde_json::Value;

use super::{Body, Change, Object};
use crate::object::status::is_unseen;
use crate::object::value::{each, is_custom, last_write, text, time};
use crate::object::{Edge, Key, Reference, Status};
use crate::text::Text;
use crate::tuning::SLOWEST_START;

pub struct Resource {
    /// A healthy cluster may leave it pending for good, as it does a claim that no pod uses.
    pub may_stay_pending: bool,
    /// It is a node that takes no new pods.
    pub is_cordoned: bool,
}

pub fn read(fields: &Value, object: &mut Object) -> Body {
    let (spec, namespace) = (&fields["spec"], &object.key.namespace);
    let secret = match &*object.key.kind {
        "externalsecret" | "sealedsecret" => text(&spec["target"]["name"]).or(Some(object.name.clone())),
        _ => text(&spec["secretName"]).or(text(&spec["target"]["name"])),
    };
    object.references.extend(secret.map(|name| Reference::new(Edge::Writes, Key::new("secret", namespace, name))));
    let is_a_claim = object.key.is("persistentvolumeclaim");
    if !is_a_claim {
        date(fields, object);
    }
    Body::Resource(Resource {
        may_stay_pending: is_a_claim || (object.key.is("ingress") && !is_custom(&object.key.group)),
        is_cordoned: spec["unschedulable"] == true,
    })
}

/// A condition is dated again each time that it flips, so one that turned long after any change times nothing.
pub fn date(fields: &Value, object: &mut Object) {
    let ready_at = object.status.ready_at();
    let write = last_write(fields, false).filter(|write| *write > object.created + SLOWEST_START);
    object.change = match write {
        _ if is_unseen(fields) && !matches!(object.status, Status::Idle) => Change::Unseen,
        Some(write) if ready_at.is_none_or(|ready| (write..write + SLOWEST_START).contains(&ready)) => {
            Change::Later(write)
        }
        _ if ready_at > Some(object.created + SLOWEST_START) => Change::Undated,
        _ => Change::First,
    };
}

/// A claim that is bound does not say since when, but its volume does.
pub fn volume(fields: &Value, object: &mut Object) -> Option<Body> {
    let (claim, status) = (&fields["spec"]["claimRef"], &fields["status"]);
    (object.namespace, object.name) = (text(&claim["namespace"])?, text(&claim["name"])?);
    let bound = time(&status["lastPhaseTransitionTime"]).unwrap_or(object.created);
    (status["phase"] == "Bound").then_some(Body::Volume(bound))
}

pub struct Crd {
    /// Each `GROUP/VERSION` that it serves.
    pub versions: Vec<Text>,
    /// The kind that it defines, with no namespace and no name.
    pub defines: Key,
    /// `kubectl get` shows a field of the status, so its authors expect there to be one.
    pub shows_a_status: bool,
}

pub fn crd(fields: &Value) -> Option<Body> {
    let spec = &fields["spec"];
    let served = || each(&spec["versions"]).iter().filter(|version| version["served"] != false);
    let (group, kind) = (text(&spec["group"])?, spec["names"]["kind"].as_str().unwrap_or_default());
    let mut columns = served().flat_map(|version| each(&version["additionalPrinterColumns"]));
    Some(Body::Crd(Box::new(Crd {
        versions: served().filter_map(|it| Some(format!("{group}/{}", it["name"].as_str()?).into())).collect(),
        shows_a_status: columns.any(|it| it["jsonPath"].as_str().is_some_and(|path| path.starts_with(".status."))),
        defines: Key { group, kind: kind.to_lowercase().into(), ..Key::default() },
    })))
}
