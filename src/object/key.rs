//! What an object is known by, and how it names others.

use std::fmt;

use crate::text::Text;

/// Names are unique only within a kind, and kinds only within a group.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    /// Empty for the core group, and where a reference does not say.
    pub group: Text,
    /// In lower case.
    pub kind: Text,
    /// Empty for an object that has none.
    pub namespace: Text,
    pub name: Text,
}

/// How one thing needs another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edge {
    /// A pod has it as a volume.
    Mounts,
    /// A pod reads it only as it starts, as it does its environment.
    Reads,
    Selects,
    /// It sends requests to a Service, or scales a workload.
    Calls,
    RunsOn,
    /// It makes that Secret.
    Writes,
    DependsOn,
}

/// One object's mention of another, which may not exist.
#[derive(Clone, PartialEq)]
pub struct Reference {
    pub edge: Edge,
    pub to: Key,
    pub port: Option<Port>,
    /// It can do without the other.
    pub is_optional: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Port {
    Number(u64),
    Name(Text),
}

impl Key {
    pub fn new(kind: &str, namespace: &Text, name: Text) -> Self {
        Self { group: Text::default(), kind: kind.to_lowercase().into(), namespace: namespace.clone(), name }
    }

    pub fn is(&self, kind: &str) -> bool {
        *self.kind == *kind
    }
}

impl Reference {
    pub fn new(edge: Edge, to: Key) -> Self {
        Self { edge, to, port: None, is_optional: false }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let slash = if self.namespace.is_empty() { "" } else { "/" };
        write!(f, "{} {}{slash}{}", self.kind, self.namespace, self.name)
    }
}

impl fmt::Display for Port {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}
