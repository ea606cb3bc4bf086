//! Services, load balancers and Ingresses. On kind the last two never get an address, and that is healthy.

use serde_json::Value;

use super::resource::{Needed, Resource, date};
use super::state::Trouble;
use super::value::{each, last_write};
use super::{Body, Object, State};

pub fn service(fields: &Value, object: &mut Object) -> Option<Body> {
    fields["spec"]["clusterIP"].as_str().filter(|ip| !matches!(*ip, "" | "None"))?;
    Some(Body::Service((fields["spec"]["type"] == "LoadBalancer").then(|| entrance(fields, "Service", object))))
}

pub fn entrance(fields: &Value, kind: &str, object: &mut Object) -> Box<Resource> {
    object.state = if each(&fields["status"]["loadBalancer"]["ingress"]).is_empty() {
        State::Working(Trouble::saying("its load balancer has no address"))
    } else {
        State::Ready(last_write(fields, true))
    };
    date(fields, object);
    Resource::new(kind, Needed::IfWaitedFor)
}
