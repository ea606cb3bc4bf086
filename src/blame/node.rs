//! Tells one slow node from a slow image or registry, by how long the other nodes took to pull the same images.

use std::collections::BTreeMap;

use crate::id::ActivityId;
use crate::text::Text;
use crate::time::Elapsed;
use crate::timeline::Activity;

/// Healthy nodes differ by less than this factor.
const MUCH_SLOWER: f64 = 2.0;

#[derive(Clone, Debug)]
pub struct SlowNode {
    pub id: ActivityId,
    pub name: Text,
    /// For all the images that other nodes pulled too,
    pub took: Elapsed,
    /// and the longest that any of those took for each.
    pub others: Elapsed,
}

/// The node that took much longer than every other for most of the images that they share.
pub fn slow_node(activities: &[Activity]) -> Option<SlowNode> {
    let mut pulls: BTreeMap<&Text, Vec<(Elapsed, Elapsed)>> = BTreeMap::new();
    for image in activities {
        let mut slowest_first: Vec<(&Text, Elapsed)> = image.by_node.iter().map(|(node, took)| (node, *took)).collect();
        slowest_first.sort_by_key(|(_, took)| -*took);
        let [(slowest, longest), (_, second), ..] = slowest_first[..] else { continue };
        for (node, took) in slowest_first {
            pulls.entry(node).or_default().push((took, if node == slowest { second } else { longest }));
        }
    }
    let is_slow = |(took, others): &&(Elapsed, Elapsed)| *took > others.times(MUCH_SLOWER);
    let slow = pulls.into_iter().filter(|(_, pulls)| 2 * pulls.iter().filter(is_slow).count() > pulls.len());
    let nodes = slow.map(|(name, pulls)| SlowNode {
        id: ActivityId::of_resource("node", "", name),
        name: name.clone(),
        took: pulls.iter().map(|(took, _)| *took).sum(),
        others: pulls.iter().map(|(_, others)| *others).sum(),
    });
    nodes.max_by_key(|it| it.took - it.others)
}
