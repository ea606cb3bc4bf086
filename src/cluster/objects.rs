//! Lists a cluster's objects, cut down to the fields that a run is read for.

use std::io::{self, Read, Seek};

use anyhow::{Result, ensure};
use serde_json::Value;

use super::kubectl::Kubectl;
use super::logs::is_name;
use crate::id::{Glob, Scope};
use crate::object::{Sieve, Syntax, is_custom};
use crate::secret;

/// Each is listed on its own, so that one that is forbidden costs no other.
pub const NAMESPACED: [&str; 16] = [
    "pods",
    "deployments.apps",
    "replicasets.apps",
    "statefulsets.apps",
    "daemonsets.apps",
    "controllerrevisions.apps",
    "jobs.batch",
    "services",
    "ingresses.networking.k8s.io",
    "persistentvolumeclaims",
    "poddisruptionbudgets.policy",
    "events",
    "secrets",
    "helmreleases.helm.toolkit.fluxcd.io",
    "kustomizations.kustomize.toolkit.fluxcd.io",
    "applications.argoproj.io",
];
pub const CLUSTER_WIDE: [&str; 3] = ["nodes", "persistentvolumes", "customresourcedefinitions.apiextensions.k8s.io"];

/// The other custom kinds that the cluster serves. Any account may ask that.
pub fn custom_kinds(kubectl: &Kubectl, scope: &Scope) -> Result<Vec<String>> {
    let mut arguments = vec!["api-resources", "--verbs=list", "--output=name"];
    arguments.extend((!scope.is_everything()).then_some("--namespaced=true"));
    let (mut answer, mut names) = (tempfile::tempfile()?, String::new());
    let asked = kubectl.run(&arguments, &answer);
    answer.rewind().and_then(|()| answer.read_to_string(&mut names))?;
    // It fails if any aggregated API is down, and still prints the rest.
    asked.or_else(|error| if names.is_empty() { Err(error) } else { Ok(()) })?;
    let is_wanted = |name: &&str| {
        is_name(name) && !NAMESPACED.contains(name) && name.split_once('.').is_some_and(|(_, group)| is_custom(group))
    };
    Ok(names.lines().filter(is_wanted).map(str::to_owned).collect())
}

/// Those of the scope, or just None for all of them. Only a glob takes the right to list namespaces.
pub fn namespaces(kubectl: &Kubectl, scope: &Scope) -> Result<Vec<Option<String>>> {
    let globs: Vec<Glob> = scope.namespaces().map(Glob::new).collect();
    let mut names: Vec<String> = globs.iter().filter(|it| it.is_exact()).map(|it| it.as_str().to_owned()).collect();
    if globs.iter().any(|it| !it.is_exact()) {
        list(kubectl, "namespaces", None, &mut |it| {
            let name = it["metadata"]["name"].as_str().filter(|name| globs.iter().any(|glob| glob.matches(name)));
            names.extend(name.map(str::to_owned));
        })?;
    }
    names.sort();
    names.dedup();
    ensure!(names.iter().all(|name| is_name(name)), "write --scope as NAMESPACE or NAMESPACE/NAME");
    ensure!(scope.is_everything() || !names.is_empty(), "no namespace matches --scope");
    Ok(if scope.is_everything() { vec![None] } else { names.into_iter().map(Some).collect() })
}

/// In one namespace, or else in all. The objects are handed on one by one, so that no list is ever in memory.
pub fn list(kubectl: &Kubectl, resource: &str, namespace: Option<&str>, each: &mut dyn FnMut(Value)) -> Result<()> {
    let mut arguments = vec!["get", resource, "--output", "json", "--show-managed-fields"];
    arguments.extend(namespace.map_or(vec!["--all-namespaces"], |namespace| vec!["--namespace", namespace]));
    if resource == "secrets" {
        arguments.push("--field-selector=type=helm.sh/release.v1");
    }
    // It has no name, so a Secret's data is gone from the disk when it is closed.
    let mut answer = tempfile::tempfile()?;
    kubectl.run(&arguments, &answer)?;
    answer.rewind()?;
    let mut sieve = Sieve::new(answer, Syntax::Json, |mut fields, _| {
        redact_messages(&mut fields);
        each(fields);
        Ok(())
    });
    io::copy(&mut sieve, &mut io::sink())?;
    ensure!(sieve.broken_at.is_none(), "kubectl did not print JSON");
    Ok(())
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
