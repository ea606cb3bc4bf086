//! The symptoms inside a slow step, against what the baseline's runs have there.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::comparison::Comparison;
use super::fault::Suspect;
use crate::learn::Offsets;
use crate::text::Text;
use crate::time::Elapsed;
use crate::timeline::Symptom;

/// The worst first. `interval` gives the step's begin and end in any run.
pub fn unusual(comparison: &Comparison, interval: impl Fn(&Offsets) -> Option<(Elapsed, Elapsed)>) -> Vec<Suspect> {
    let (past, run) = (comparison.past, &comparison.run);
    let Some(own) = interval(run.group.first().unwrap_or(&run.offsets)) else { return Vec::new() };
    let earlier = past.runs.iter_enumerated();
    let earlier: Vec<_> =
        earlier.filter_map(|(it, offsets)| Some(sums(&past.timeline(it).symptoms, interval(offsets)?))).collect();
    let mut suspects = Vec::new();
    for (kind, symptom) in sums(&run.timeline.symptoms, own) {
        let mut counts: Vec<u32> = earlier.iter().map(|sums| sums.get(&kind).map_or(0, |sum| sum.count)).collect();
        counts.sort_unstable();
        let usual_count = counts.get(counts.len() / 2).copied().unwrap_or(0);
        if symptom.count > usual_count {
            suspects.push(Suspect { symptom, usual_count });
        }
    }
    suspects.sort_by_key(|it| Reverse((it.symptom.worst, it.symptom.count - it.usual_count)));
    suspects
}

/// By name and component.
fn sums(symptoms: &[Symptom], (begin, end): (Elapsed, Elapsed)) -> BTreeMap<(&Text, &Option<Text>), Symptom> {
    let mut sums = BTreeMap::new();
    for symptom in symptoms.iter().filter(|symptom| begin < symptom.offset && symptom.offset <= end) {
        let sum = sums.entry((&symptom.name, &symptom.component)).or_insert(Symptom { count: 0, ..symptom.clone() });
        sum.count = sum.count.saturating_add(symptom.count);
        if symptom.worst > sum.worst {
            (sum.worst, sum.source) = (symptom.worst, symptom.source.clone());
        }
    }
    sums
}
