//! Sums the buckets of symptoms for each gap between milestones.

use std::collections::BTreeMap;

use super::{Event, Zero};
use crate::scenario::{Role, Scenario};
use crate::timeline::{Milestone, Symptom};

pub fn by_gap(mut buckets: Vec<&Event>, milestones: &[Milestone], zero: Zero, scenario: &Scenario) -> Vec<Symptom> {
    // The same log stored twice counts once.
    buckets.sort_by_key(|event| (event.at, event.hit.rule, std::cmp::Reverse(event.hit.count)));
    buckets.dedup_by_key(|event| (event.at, event.hit.rule));
    let mut symptoms: Vec<Symptom> = Vec::new();
    let mut places = BTreeMap::new();
    for event in buckets {
        let Role::Symptom { name, .. } = &event.rule.role else { continue };
        let offset = zero.offset(event.at);
        let gap = milestones.partition_point(|milestone| milestone.offset < offset);
        let place = *places.entry((gap, name, event.rule.component)).or_insert_with(|| {
            let component = event.rule.component.map(|index| scenario.component(index).name.clone());
            symptoms.push(Symptom { name: name.clone(), component, offset, count: 0, worst: None, source: None });
            symptoms.len() - 1
        });
        let symptom = &mut symptoms[place];
        symptom.count = symptom.count.saturating_add(event.hit.count);
        if symptom.source.is_none() || event.hit.worst > symptom.worst {
            (symptom.worst, symptom.source) = (event.hit.worst, Some(event.source(None)));
        }
    }
    symptoms
}
