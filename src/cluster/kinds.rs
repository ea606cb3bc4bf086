//! The kinds of object that a run is read for, and the namespaces that they are read in.

use futures_util::future::join_all;
use serde_json::Value;

use super::api::{Api, Error};
use crate::id::{Glob, Scope};
use crate::object::{Trimmed, each, is_custom};
use crate::secret;

const HELM_SECRET: &str = "helm.sh/release.v1";
/// How many lists are asked for at a time. A cluster may have hundreds of custom kinds.
pub const LISTS_AT_ONCE: usize = 8;

/// Without these, a recording cannot show that a deploy ended well.
const WORKLOADS: [[&str; 3]; 5] = [
    ["v1", "Pod", "pods"],
    ["apps/v1", "Deployment", "deployments"],
    ["apps/v1", "StatefulSet", "statefulsets"],
    ["apps/v1", "DaemonSet", "daemonsets"],
    ["batch/v1", "Job", "jobs"],
];
const NAMESPACED: [[&str; 3]; 8] = [
    ["apps/v1", "ReplicaSet", "replicasets"],
    ["apps/v1", "ControllerRevision", "controllerrevisions"],
    ["v1", "Service", "services"],
    ["networking.k8s.io/v1", "Ingress", "ingresses"],
    ["v1", "PersistentVolumeClaim", "persistentvolumeclaims"],
    ["policy/v1", "PodDisruptionBudget", "poddisruptionbudgets"],
    ["v1", "Event", "events"],
    ["v1", "Secret", "secrets"],
];
const CLUSTER_WIDE: [[&str; 3]; 3] = [
    ["v1", "Node", "nodes"],
    ["v1", "PersistentVolume", "persistentvolumes"],
    ["apiextensions.k8s.io/v1", "CustomResourceDefinition", "customresourcedefinitions"],
];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kind {
    api_version: String,
    name: String,
    plural: String,
    is_namespaced: bool,
}

/// A namespace, or None for all of them.
pub type Namespace = Option<String>;

/// Names from the cluster become folders and paths, so they must be what Kubernetes allows.
pub fn is_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '.')
}

impl Kind {
    fn new([api_version, name, plural]: [&str; 3], is_namespaced: bool) -> Self {
        Self { api_version: api_version.into(), name: name.into(), plural: plural.into(), is_namespaced }
    }

    pub fn pods() -> Self {
        Self::new(WORKLOADS[0], true)
    }

    pub fn built_in() -> Vec<Self> {
        let namespaced = WORKLOADS.into_iter().chain(NAMESPACED).map(|row| Self::new(row, true));
        namespaced.chain(CLUSTER_WIDE.map(|row| Self::new(row, false))).collect()
    }

    pub fn is_essential(&self) -> bool {
        WORKLOADS.contains(&[&self.api_version, &self.name, &self.plural])
    }

    fn group(&self) -> &str {
        self.api_version.split_once('/').map_or("", |(group, _)| group)
    }

    fn is(&self, built_in: &str) -> bool {
        self.name == built_in && !is_custom(self.group())
    }

    /// As kubectl takes it. Two groups may each have a kind of the same name, so a custom kind keeps its group.
    pub fn title(&self) -> String {
        if is_custom(self.group()) { format!("{}.{}", self.plural, self.group()) } else { self.plural.clone() }
    }

    /// Where it is read, of the namespaces of the scope.
    pub fn places<'a>(&self, namespaces: &'a [Namespace]) -> &'a [Namespace] {
        match self.is_namespaced {
            true => namespaces,
            false if is_custom(self.group()) && namespaces != [None] => &[],
            false => &[None],
        }
    }

    /// One CRD can be a megabyte.
    pub fn page_size(&self) -> usize {
        if self.is("CustomResourceDefinition") { 20 } else { 250 }
    }

    pub fn path(&self, namespace: Option<&str>, query: &[(&str, &str)]) -> String {
        let mut encoded = form_urlencoded::Serializer::new(String::new());
        encoded.extend_pairs(query.iter().filter(|(_, value)| !value.is_empty()));
        if self.is("Secret") {
            encoded.append_pair("fieldSelector", &format!("type={HELM_SECRET}"));
        }
        let root = if self.group().is_empty() { "api" } else { "apis" };
        let place = namespace.map(|name| format!("namespaces/{name}/")).unwrap_or_default();
        format!("/{root}/{}/{place}{}?{}", self.api_version, self.plural, encoded.finish())
    }

    /// Of a Secret, only the metadata is asked for. `suffix` is `List` for a list, and empty for a watch.
    pub fn accept(&self, suffix: &str) -> String {
        let only_metadata = format!(";as=PartialObjectMetadata{suffix};g=meta.k8s.io;v=v1");
        format!("application/json{}", if self.is("Secret") { &only_metadata } else { "" })
    }

    /// A list's items do not say what they are.
    pub fn to_save(&self, Trimmed(mut fields): Trimmed) -> Value {
        redact_messages(&mut fields);
        let mut fields = if let Value::Object(fields) = fields { fields } else { Default::default() };
        fields.insert("apiVersion".into(), self.api_version.clone().into());
        fields.insert("kind".into(), self.name.clone().into());
        if self.is("Secret") {
            fields.insert("type".into(), HELM_SECRET.into());
        }
        fields.into()
    }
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

/// The custom kinds that the cluster serves in the wanted groups. Any account may ask that.
pub async fn custom(api: &Api, mut is_wanted: impl FnMut(&str) -> bool) -> Result<Vec<Kind>, Error> {
    let groups = api.json("/apis").await?;
    let mut versions: Vec<String> = Vec::new();
    for group in each(&groups["groups"]) {
        if group["name"].as_str().is_some_and(|name| is_custom(name) && is_wanted(name)) {
            // The preferred version is the first, and a kind may be served only in another.
            versions
                .extend(each(&group["versions"]).iter().filter_map(|it| it["groupVersion"].as_str().map(Into::into)));
        }
    }
    let mut kinds: Vec<Kind> = Vec::new();
    for some in versions.chunks(LISTS_AT_ONCE) {
        for kind in join_all(some.iter().map(|version| served_in(api, version))).await.into_iter().flatten() {
            if kinds.iter().all(|known| (&known.plural, known.group()) != (&kind.plural, kind.group())) {
                kinds.push(kind);
            }
        }
    }
    Ok(kinds)
}

/// None for an aggregated API that is down, which must not cost the others.
async fn served_in(api: &Api, version: &str) -> Vec<Kind> {
    let answer = api.json(&format!("/apis/{version}")).await.unwrap_or_default();
    let kind = |it: &Value| {
        let can_be_watched = each(&it["verbs"]).iter().any(|verb| verb == "watch");
        let plural = it["name"].as_str().filter(|name| is_name(name) && can_be_watched)?;
        Some(Kind::new([version, it["kind"].as_str()?, plural], it["namespaced"] == true))
    };
    each(&answer["resources"]).iter().filter_map(kind).filter(|kind| is_name(kind.group())).collect()
}

/// Those of the scope. Only a glob takes the right to list namespaces.
pub async fn namespaces(api: &Api, scope: &Scope) -> Result<Vec<Namespace>, String> {
    if scope.is_everything() {
        return Ok(vec![None]);
    }
    let globs: Vec<Glob> = scope.namespaces().map(Glob::new).collect();
    let mut names: Vec<String> = globs.iter().filter(|it| it.is_exact()).map(|it| it.as_str().to_owned()).collect();
    if globs.iter().any(|it| !it.is_exact()) {
        let add = |it: Value| {
            let name = it["metadata"]["name"].as_str().filter(|name| globs.iter().any(|glob| glob.matches(name)));
            names.extend(name.map(str::to_owned));
        };
        let listed = api.list(&Kind::new(["v1", "Namespace", "namespaces"], false), None, add).await;
        listed.map_err(|cause| format!("a glob in --scope takes the list of namespaces, but {cause}"))?;
    }
    names.sort();
    names.dedup();
    match names.iter().all(|name| is_name(name)) {
        false => Err("write --scope as NAMESPACE or NAMESPACE/NAME".to_owned()),
        true if names.is_empty() => Err("no namespace matches --scope".to_owned()),
        true => Ok(names.into_iter().map(Some).collect()),
    }
}
