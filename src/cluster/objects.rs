//! Lists a cluster's objects, cut down to the fields that a run is read for.

use std::io::{self, Seek};

use anyhow::{Result, ensure};
use serde_json::Value;

use super::kubectl::Kubectl;
use crate::object::{Sieve, Syntax};
use crate::secret;

/// Each is listed on its own, so that one that is forbidden costs no other.
pub const RESOURCES: [&str; 13] = [
    "nodes",
    "pods",
    "deployments.apps",
    "statefulsets.apps",
    "daemonsets.apps",
    "jobs.batch",
    "services",
    "customresourcedefinitions.apiextensions.k8s.io",
    "events",
    "secrets",
    "helmreleases.helm.toolkit.fluxcd.io",
    "kustomizations.kustomize.toolkit.fluxcd.io",
    "applications.argoproj.io",
];

/// In one namespace, or else in all.
pub fn list(kubectl: &Kubectl, resource: &str, namespace: Option<&str>) -> Result<Vec<Value>> {
    let mut arguments = vec!["get", resource, "--output", "json"];
    arguments.extend(namespace.map_or(vec!["--all-namespaces"], |namespace| vec!["--namespace", namespace]));
    if resource == "secrets" {
        arguments.push("--field-selector=type=helm.sh/release.v1");
    }
    // It has no name, so a Secret's data is gone from the disk when it is closed.
    let mut answer = tempfile::tempfile()?;
    kubectl.run(&arguments, &answer)?;
    answer.rewind()?;
    let mut objects = Vec::new();
    let mut sieve = Sieve::new(answer, Syntax::Json, |mut fields, _| {
        redact_messages(&mut fields);
        objects.push(fields);
        Ok(())
    });
    io::copy(&mut sieve, &mut io::sink())?;
    ensure!(sieve.broken_at.is_none(), "kubectl did not print JSON");
    Ok(objects)
}

/// A list as kubectl reads it, with a line for each object.
pub fn to_json(objects: &[Value]) -> String {
    let lines: Vec<String> = objects.iter().map(Value::to_string).collect();
    format!("{{\"apiVersion\":\"v1\",\"kind\":\"List\",\"items\":[\n{}\n]}}\n", lines.join(",\n"))
}

/// Of the fields that are kept, only these are free text.
fn redact_messages(fields: &mut Value) {
    match fields {
        Value::Array(items) => items.iter_mut().for_each(redact_messages),
        Value::Object(entries) => {
            for (key, value) in entries {
                match value {
                    Value::String(text) if key == "message" || key == "note" => {
                        *text = secret::redact_line(text).into_owned();
                    }
                    _ => redact_messages(value),
                }
            }
        }
        _ => {}
    }
}
