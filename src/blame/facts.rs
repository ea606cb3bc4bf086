//! What changed about the thing that is blamed.

use std::collections::BTreeMap;

use crate::id::ActivityKind;
use crate::text::Text;

#[derive(Clone, Debug)]
pub struct ChangedFact {
    /// What it is a fact of. None for the version of a component.
    pub of: Option<ActivityKind>,
    pub name: Text,
    pub was: Text,
    pub now: Text,
}

type Facts = BTreeMap<Text, Text>;

/// Takes the facts before and after of the blamed activity, and then of its workload and its release.
pub fn changed_facts<'a>(
    inside_out: impl IntoIterator<Item = (Option<ActivityKind>, &'a Facts, &'a Facts)>,
) -> Vec<ChangedFact> {
    let (mut changed, mut blames_an_image) = (Vec::new(), false);
    for (of, before, after) in inside_out {
        blames_an_image |= of.is_some_and(|kind| kind.is_a_download);
        for (name, now) in after {
            // An image speaks for itself.
            let is_said = blames_an_image && &**name == "image";
            if let Some(was) = before.get(name).filter(|was| *was != now && !is_said) {
                changed.push(ChangedFact { of, name: name.clone(), was: was.clone(), now: now.clone() });
            }
        }
    }
    changed
}

/// Whether the blamed activity is a pull, and nothing about its image changed.
pub fn is_the_same_image(blamed: ActivityKind, changed: &[ChangedFact]) -> bool {
    blamed.is_a_download && changed.iter().all(|fact| fact.of != Some(blamed))
}
