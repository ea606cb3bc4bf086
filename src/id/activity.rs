//! An activity's id, and the table of what sets each kind of activity apart.

use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};

use super::Id;

/// `KIND:NAME`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ActivityId(Id);

/// In the order that they nest: an outer one is the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ActivityKind {
    Stage,
    /// One that a shell traced.
    Command,
    Task,
    /// A resource of Terraform's, or a stack of eksctl's.
    Infra,
    /// One of kubeadm's, or whatever a scenario declares.
    Phase,
    Release,
    Workload,
    /// Any other object that a deploy waits for.
    Resource,
    Image,
    /// The time for which a Service had no ready pod.
    Downtime,
}

/// What is true of every activity of one kind.
pub struct Traits {
    pub kind: ActivityKind,
    /// The start of its ids.
    pub name: &'static str,
    /// It is in the cluster, and what lies inside it belongs to it. The others only happen to be running meanwhile.
    pub is_in_cluster: bool,
    /// One may run inside another of its own kind, as a playbook does in a task.
    pub nests: bool,
    /// It is fetched for something else. So it waits for nothing, and a cache may make it needless.
    pub is_a_download: bool,
}

const KINDS: [Traits; 10] = {
    use ActivityKind::*;
    [
        Traits { kind: Stage, name: "stage", is_in_cluster: false, nests: true, is_a_download: false },
        Traits { kind: Command, name: "command", is_in_cluster: false, nests: false, is_a_download: false },
        Traits { kind: Task, name: "task", is_in_cluster: false, nests: true, is_a_download: false },
        Traits { kind: Infra, name: "infra", is_in_cluster: false, nests: false, is_a_download: false },
        Traits { kind: Phase, name: "phase", is_in_cluster: false, nests: false, is_a_download: false },
        Traits { kind: Release, name: "release", is_in_cluster: true, nests: false, is_a_download: false },
        Traits { kind: Workload, name: "workload", is_in_cluster: true, nests: false, is_a_download: false },
        Traits { kind: Resource, name: "resource", is_in_cluster: true, nests: false, is_a_download: false },
        Traits { kind: Image, name: "image", is_in_cluster: true, nests: false, is_a_download: true },
        Traits { kind: Downtime, name: "downtime", is_in_cluster: true, nests: false, is_a_download: false },
    ]
};

impl ActivityKind {
    pub fn all() -> impl Iterator<Item = Self> {
        KINDS.iter().map(|row| row.kind)
    }
}

impl Deref for ActivityKind {
    type Target = Traits;
    fn deref(&self) -> &Traits {
        &KINDS[*self as usize]
    }
}

impl ActivityId {
    pub fn new(id: &str) -> Self {
        Self(Id::new(id))
    }

    /// Of something that has a namespace.
    pub fn of(kind: ActivityKind, namespace: &str, name: &str) -> Self {
        Self::new(&format!("{}:{namespace}/{name}", kind.name))
    }

    /// `namespace` is empty for one that has none.
    pub fn of_resource(kind: &str, namespace: &str, name: &str) -> Self {
        let slash = if namespace.is_empty() { "" } else { "/" };
        Self::new(&format!("resource:{kind}/{namespace}{slash}{name}"))
    }

    /// The `NAMESPACE/NAME` of something in the cluster that has both.
    pub fn place(&self) -> Option<(&str, &str)> {
        let (_, rest) = self.split_once(':')?;
        match self.kind() {
            ActivityKind::Release | ActivityKind::Workload | ActivityKind::Downtime => rest.split_once('/'),
            ActivityKind::Resource => rest.split_once('/')?.1.split_once('/'),
            _ => None,
        }
    }

    pub fn namespace(&self) -> Option<&str> {
        self.place().map(|(namespace, _)| namespace)
    }

    pub fn is_a_node(&self) -> bool {
        self.starts_with("resource:node/")
    }

    pub fn is_a_claim(&self) -> bool {
        self.starts_with("resource:persistentvolumeclaim/")
    }

    pub fn kind(&self) -> ActivityKind {
        let name = self.split_once(':').map_or("", |(name, _)| name);
        KINDS.iter().find(|row| row.name == name).map_or(ActivityKind::Phase, |row| row.kind)
    }

    pub fn as_str(&self) -> &str {
        self
    }

    /// For a list that has milestones too.
    pub fn to_id(&self) -> Id {
        self.0.clone()
    }
}

impl From<String> for ActivityId {
    fn from(id: String) -> Self {
        Self::new(&id)
    }
}

impl From<Id> for ActivityId {
    fn from(id: Id) -> Self {
        Self(id)
    }
}

impl Deref for ActivityId {
    type Target = Id;
    fn deref(&self) -> &Id {
        &self.0
    }
}

impl Borrow<Id> for ActivityId {
    fn borrow(&self) -> &Id {
        &self.0
    }
}

impl fmt::Display for ActivityId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[test]
fn each_kind_has_its_own_row() {
    assert!(KINDS.iter().all(|row| row.kind.name == row.name));
}
