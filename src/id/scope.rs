//! Which of a shared cluster's namespaces, releases and workloads are this deploy's.

use serde::{Deserialize, Serialize};
use wildmatch::WildMatch;

use super::{ActivityId, Id};
use crate::text::Text;

/// Globs of `NAMESPACE` or `NAMESPACE/NAME`. With none, it is the whole cluster.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Scope(pub Vec<Text>);

impl Scope {
    pub fn is_everything(&self) -> bool {
        self.0.is_empty()
    }

    /// The globs of the namespaces.
    pub fn namespaces(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|glob| glob.split('/').next())
    }

    pub fn has_namespace(&self, namespace: &str) -> bool {
        self.is_everything() || self.namespaces().any(|glob| WildMatch::new(glob).matches(namespace))
    }

    fn matches(&self, (namespace, name): (&str, &str)) -> bool {
        self.0.iter().any(|glob| {
            let (of_namespace, of_name) = glob.split_once('/').unwrap_or((glob, "*"));
            WildMatch::new(of_namespace).matches(namespace) && WildMatch::new(of_name).matches(name)
        })
    }

    /// What belongs to something in the scope, or holds it up, is in it too. So is all that a console tells of its steps.
    pub fn has<'a>(&self, id: &'a ActivityId, owners: impl IntoIterator<Item = &'a ActivityId>) -> bool {
        let mut places = [id].into_iter().chain(owners).filter_map(ActivityId::place);
        self.is_everything() || !id.kind().is_in_cluster || places.any(|place| self.matches(place))
    }

    /// Of the milestones, only a Service says whose it is.
    pub fn has_milestone(&self, id: &Id) -> bool {
        let place = id.strip_prefix("service:").and_then(|rest| rest.split_once('/'));
        self.is_everything() || place.is_none_or(|place| self.matches(place))
    }
}
