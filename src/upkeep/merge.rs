//! Takes in all that another copy of a baseline has gained or dropped since the two parted.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::{News, RunName, Update};
use crate::baseline::{Baseline, Member, RunId};
use crate::id::Id;

/// The one that was set later. Both are relative to the baseline's file.
pub fn merged_scenario(ours: &Baseline, theirs: &Baseline) -> Result<Option<PathBuf>> {
    let Some((our, their)) = ours.scenario.as_ref().zip(theirs.scenario.as_ref()) else {
        return Ok(ours.scenario.clone().or(theirs.scenario.clone()));
    };
    match (ours.former_scenarios.contains(their), theirs.former_scenarios.contains(our)) {
        _ if our == their => Ok(Some(our.clone())),
        (true, false) => Ok(Some(our.clone())),
        (false, true) => Ok(Some(their.clone())),
        _ => bail!(
            "one side has the scenario {} and the other {}; choose with --scenario",
            our.display(),
            their.display()
        ),
    }
}

impl Update<'_> {
    pub fn merge(&mut self, theirs: Baseline) {
        let ours = &mut self.baseline;
        for run in ours.runs.extract_if(.., |run| theirs.dropped.contains(&run.id)) {
            self.news.push(News::Dropped(RunName::of(&run)));
        }
        ours.dropped.extend(Vec::from_iter(theirs.dropped.into_iter().filter(|id| !ours.dropped.contains(id))));

        let known: HashMap<RunId, Member> = ours.runs.iter().map(|run| (run.id.clone(), run.clone())).collect();
        let is_only_ours = |run: &&Member| {
            run.accepted.is_some() && !theirs.runs.iter().any(|their| their.id == run.id && their.accepted.is_some())
        };
        let our_changes: Vec<&Member> = ours.runs.iter().filter(is_only_ours).collect();
        let first_change = our_changes.first().map(|run| run.id.clone());
        let changed: Vec<Id> =
            our_changes.iter().flat_map(|run| &run.accepted).flat_map(|it| it.ids().cloned()).collect();

        // What comes before the first run that both have has left ours by age, unless its date says otherwise.
        let first_shared = theirs.runs.iter().position(|run| known.contains_key(&run.id)).unwrap_or(0);
        let mut follows_their_change = false;
        for (place, mut run) in theirs.runs.into_iter().enumerate() {
            let has_left = match (&run.accepted, run.timeline.started_at) {
                (None, Some(_)) => ours.is_too_old(&run.timeline, self.scenario.policy.keep),
                _ => place < first_shared,
            };
            if has_left || ours.dropped.contains(&run.id) {
                continue;
            }
            let place_of = |id: &RunId| ours.runs.iter().position(|run| run.id == *id);
            if let Some(our) = known.get(&run.id) {
                // Each side may have accepted something else from one run.
                let Some(accepted) = run.accepted.as_mut() else { continue };
                accepted.join(our.accepted.clone().unwrap_or_default());
                if our.accepted.as_ref() == Some(accepted) {
                    continue;
                }
                let place = place_of(&run.id);
                ours.runs.drain(place.map_or(0..0, |place| place..place + 1));
            }
            follows_their_change |= run.accepted.is_some();
            self.news.push(News::Merged(RunName::of(&run)));
            // Their runs know nothing of a change that was accepted here, so they go before it if they can.
            let before_ours = first_change.as_ref().and_then(|id| ours.runs.iter().position(|run| run.id == *id));
            match before_ours {
                Some(place) if !follows_their_change => ours.runs.insert(place, run),
                _ => {
                    run.predates.extend(changed.iter().cloned());
                    ours.runs.push(run);
                }
            }
        }
    }
}
