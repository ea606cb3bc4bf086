//! Services, and all that calls one: Ingresses, routes, webhooks and APIServices. Also autoscalers.

use serde_json::Value;

use crate::object::value::{Labels, each, labels, number, text};
use crate::object::{Edge, Key, Port, Reference};
use crate::text::Text;

pub struct Service {
    pub has_cluster_ip: bool,
    pub is_load_balancer: bool,
    pub routing: Routing,
    /// As a recording first saw it, if it was changed since.
    pub earlier: Option<Routing>,
}

#[derive(Clone, PartialEq)]
pub struct Routing {
    /// Empty if Kubernetes does not pick its pods.
    pub selector: Labels,
    pub ports: Vec<ServicePort>,
}

#[derive(Clone, PartialEq)]
pub struct ServicePort {
    pub name: Option<Text>,
    pub number: u64,
    pub target: Port,
}

fn port(value: &Value) -> Option<Port> {
    number(value).map(Port::Number).or_else(|| text(value).map(Port::Name))
}

pub fn service(fields: &Value) -> Service {
    let spec = &fields["spec"];
    let service_port = |it: &Value| {
        let number = number(&it["port"])?;
        let target = port(&it["targetPort"]).unwrap_or(Port::Number(number));
        Some(ServicePort { name: text(&it["name"]), number, target })
    };
    let selector = if spec["type"] == "ExternalName" { Labels::new() } else { labels(&spec["selector"]) };
    Service {
        has_cluster_ip: spec["clusterIP"].as_str().is_some_and(|ip| !matches!(ip, "" | "None")),
        is_load_balancer: spec["type"] == "LoadBalancer",
        routing: Routing { selector, ports: each(&spec["ports"]).iter().filter_map(service_port).collect() },
        earlier: None,
    }
}

/// Each once.
pub fn calls(fields: &Value, namespace: &Text) -> Vec<Reference> {
    let spec = &fields["spec"];
    let call = |service: &Value, port: Option<Port>| {
        let key =
            Key::new("service", &text(&service["namespace"]).unwrap_or(namespace.clone()), text(&service["name"])?);
        Some(Reference { port, ..Reference::new(Edge::Calls, key) })
    };
    let mut calls = Vec::new();

    let paths = each(&spec["rules"]).iter().flat_map(|rule| each(&rule["http"]["paths"]));
    for service in paths.map(|path| &path["backend"]["service"]).chain([&spec["defaultBackend"]["service"]]) {
        // With this name, AWS's controller takes the backend from an annotation.
        if service["port"]["name"] != "use-annotation" {
            calls.extend(call(service, port(&service["port"]["number"]).or(port(&service["port"]["name"]))));
        }
    }
    for backend in each(&spec["rules"]).iter().flat_map(|rule| each(&rule["backendRefs"])) {
        let is_a_service = backend["kind"].as_str().is_none_or(|kind| kind == "Service")
            && backend["group"].as_str().is_none_or(str::is_empty);
        if is_a_service && backend["weight"] != 0 {
            calls.extend(call(backend, port(&backend["port"])));
        }
    }
    for webhook in each(&fields["webhooks"]) {
        let service = &webhook["clientConfig"]["service"];
        let is_optional = webhook["failurePolicy"] == "Ignore";
        calls.extend(call(service, port(&service["port"])).map(|it| Reference { is_optional, ..it }));
    }
    let of_an_api = fields["kind"] == "APIService";
    for service in [&spec["conversion"]["webhook"]["clientConfig"]["service"]]
        .into_iter()
        .chain(of_an_api.then(|| &spec["service"]))
    {
        calls.extend(call(service, port(&service["port"])));
    }
    let target = &spec["scaleTargetRef"];
    if let Some((kind, name)) = target["kind"].as_str().zip(text(&target["name"])) {
        calls.push(Reference::new(Edge::Calls, Key::new(kind, namespace, name)));
    }

    let mut distinct: Vec<Reference> = Vec::new();
    for call in calls {
        if !distinct.contains(&call) {
            distinct.push(call);
        }
    }
    distinct
}
