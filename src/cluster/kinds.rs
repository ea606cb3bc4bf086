//! The kinds of object that a run is read for, and the namespaces that they are read in.

use serde_json::Value;
use serde_json::value::RawValue;

use super::api::{Api, Error};
use crate::id::{Glob, Scope};
use crate::object::{Settings, Trimmed, each, is_custom};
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
const NAMESPACED: [[&str; 3]; 11] = [
    ["apps/v1", "ReplicaSet", "replicasets"],
    ["apps/v1", "ControllerRevision", "controllerrevisions"],
    ["v1", "Service", "services"],
    ["networking.k8s.io/v1", "Ingress", "ingresses"],
    ["v1", "PersistentVolumeClaim", "persistentvolumeclaims"],
    ["policy/v1", "PodDisruptionBudget", "poddisruptionbudgets"],
    ["discovery.k8s.io/v1", "EndpointSlice", "endpointslices"],
    ["autoscaling/v2", "HorizontalPodAutoscaler", "horizontalpodautoscalers"],
    ["v1", "ConfigMap", "configmaps"],
    ["v1", "Event", "events"],
    ["v1", "Secret", "secrets"],
];
const CLUSTER_WIDE: [[&str; 3]; 6] = [
    ["v1", "Node", "nodes"],
    ["v1", "PersistentVolume", "persistentvolumes"],
    ["admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", "validatingwebhookconfigurations"],
    ["admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration", "mutatingwebhookconfigurations"],
    ["apiregistration.k8s.io/v1", "APIService", "apiservices"],
    CRDS,
];
const CRDS: [&str; 3] = ["apiextensions.k8s.io/v1", "CustomResourceDefinition", "customresourcedefinitions"];
/// What changed in one of these is told from its own settings, and in a revision from those of the revision before.
const COMPARED: [&str; 7] = ["Deployment", "StatefulSet", "DaemonSet", "Job", "Rollout", "Service", "ConfigMap"];
const REVISIONS: [&str; 2] = ["ReplicaSet", "ControllerRevision"];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kind {
    api_version: String,
    name: String,
    plural: String,
    pub is_namespaced: bool,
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

    pub fn crds() -> Self {
        Self::new(CRDS, false)
    }

    pub fn is_custom(&self) -> bool {
        is_custom(self.group())
    }

    pub fn built_in() -> Vec<Self> {
        let namespaced = WORKLOADS.into_iter().chain(NAMESPACED).map(|row| Self::new(row, true));
        namespaced.chain(CLUSTER_WIDE.map(|row| Self::new(row, false))).collect()
    }

    pub fn is_essential(&self) -> bool {
        WORKLOADS.contains(&[&self.api_version, &self.name, &self.plural])
    }

    pub fn group(&self) -> &str {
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

    /// One CRD or ConfigMap can be a megabyte.
    pub fn page_size(&self) -> usize {
        if self.is("CustomResourceDefinition") || self.is("ConfigMap") { 20 } else { 250 }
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

    /// Only the fields that are kept.
    pub fn to_save(&self, whole: &RawValue) -> Value {
        let mut fields = serde_json::from_str(whole.get()).map(|Trimmed(fields)| fields).unwrap_or_default();
        redact(&mut fields, self.is_custom());
        if let Some(endpoints) = fields.get_mut("endpoints").and_then(Value::as_array_mut) {
            // All that matters is whether any of them serves.
            endpoints.sort_by_cached_key(Value::to_string);
            endpoints.dedup();
        }
        self.named(fields)
    }

    /// Of the ConfigMaps, only Helm's revisions and those that changed say anything of a deploy.
    pub fn is_worth_saving(&self, object: &Value) -> bool {
        !self.is("ConfigMap") || object["metadata"]["labels"]["owner"] == "helm" || object["changed"].is_array()
    }

    /// None for a kind that is not compared with what it was.
    pub fn settings(&self, object: &Value, whole: &RawValue) -> Option<Settings> {
        let is_compared = COMPARED.contains(&self.name.as_str()) && object["metadata"]["labels"]["owner"] != "helm";
        is_compared.then(|| self.all_settings(whole))
    }

    pub fn is_a_revision(&self) -> bool {
        REVISIONS.iter().any(|name| self.is(name))
    }

    pub fn all_settings(&self, whole: &RawValue) -> Settings {
        Settings::of(&self.name, &serde_json::from_str(whole.get()).unwrap_or_default())
    }

    /// A list's items do not say what they are.
    pub fn named(&self, fields: Value) -> Value {
        let mut fields = if let Value::Object(fields) = fields { fields } else { Default::default() };
        fields.insert("apiVersion".into(), self.api_version.clone().into());
        fields.insert("kind".into(), self.name.clone().into());
        if self.is("Secret") {
            fields.insert("type".into(), HELM_SECRET.into());
        }
        fields.into()
    }
}

/// Of a built-in kind's fields, only messages are free text. An operator may write anything anywhere.
fn redact(fields: &mut Value, is_free_text: bool) {
    match fields {
        Value::String(text) if is_free_text && text.contains(' ') => *text = secret::redact_line(text).into_owned(),
        Value::String(text) if is_free_text => *text = secret::redact(text).into_owned(),
        Value::Array(items) => items.iter_mut().for_each(|it| redact(it, is_free_text)),
        Value::Object(entries) => {
            for (key, value) in entries {
                match value {
                    Value::String(text) if key == "message" || key == "note" => {
                        *text = secret::redact_line(text).into_owned()
                    }
                    _ => redact(value, is_free_text),
                }
            }
        }
        _ => {}
    }
}

/// A custom API group.
pub struct Group {
    pub name: String,
    /// Each as `GROUP/VERSION`. The preferred one is the first, and a kind may be served only in another.
    versions: Vec<String>,
}

/// Any account may ask for these.
pub async fn groups(api: &Api) -> Result<Vec<Group>, Error> {
    let group = |it: &Value| {
        let name = it["name"].as_str().filter(|name| is_custom(name) && is_name(name))?.to_owned();
        let versions = each(&it["versions"]).iter().filter_map(|it| it["groupVersion"].as_str().map(Into::into));
        Some(Group { name, versions: versions.collect() })
    };
    Ok(each(&api.json("/apis").await?["groups"]).iter().filter_map(group).collect())
}

impl Group {
    pub async fn kinds(&self, api: &Api) -> Result<Vec<Kind>, Error> {
        let mut kinds: Vec<Kind> = Vec::new();
        for version in &self.versions {
            for it in each(&api.json(&format!("/apis/{version}")).await?["resources"]) {
                let can_be_watched = each(&it["verbs"]).iter().any(|verb| verb == "watch");
                let plural = it["name"].as_str().filter(|name| is_name(name) && can_be_watched);
                if let Some((plural, name)) = plural.zip(it["kind"].as_str())
                    && kinds.iter().all(|known| known.plural != plural)
                {
                    kinds.push(Kind::new([version, name, plural], it["namespaced"] == true));
                }
            }
        }
        Ok(kinds)
    }
}

/// Those of the scope. Only a glob takes the right to list namespaces.
pub async fn namespaces(api: &Api, scope: &Scope) -> Result<Vec<Namespace>, String> {
    if scope.is_everything() {
        return Ok(vec![None]);
    }
    let globs: Vec<Glob> = scope.namespaces().map(Glob::new).collect();
    let mut names: Vec<String> = globs.iter().filter(|it| it.is_exact()).map(|it| it.as_str().to_owned()).collect();
    if globs.iter().any(|it| !it.is_exact()) {
        let kind = Kind::new(["v1", "Namespace", "namespaces"], false);
        let add = |whole: &RawValue| {
            let it = kind.to_save(whole);
            let name = it["metadata"]["name"].as_str().filter(|name| globs.iter().any(|glob| glob.matches(name)));
            names.extend(name.map(str::to_owned));
        };
        let listed = api.list(&kind, None, add).await;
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
