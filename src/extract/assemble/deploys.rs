//! Refuses a run that holds several deploys, whose times would be nonsense together.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use super::{Event, Present};
use crate::scenario::Role;
use crate::text::some_of;
use crate::time::Elapsed;

const DAY: Elapsed = Elapsed::seconds(86_400);
const REMEDY: &str = "pass each deploy's logs as a run of its own, or pick one with --since and --until";

pub fn check_there_is_one(components: &[Present], has_clock_step: bool) -> Result<()> {
    let mut once: BTreeMap<usize, Vec<&Event>> = BTreeMap::new();
    for event in components.iter().flat_map(Present::processes).flat_map(|process| &process.events) {
        if matches!(event.rule.role, Role::Once { .. }) {
            once.entry(event.hit.rule).or_default().push(event);
        }
    }
    let mut signs = Vec::new();
    for events in once.values_mut() {
        let Role::Once { within } = events[0].rule.role else { continue };
        events.sort_by_key(|event| event.at);
        events.dedup_by(|later, earlier| later.at - earlier.at <= within);
        if events.len() > 1 {
            let places: Vec<_> = events.iter().map(|event| event.source(None)).collect();
            let what = events[0].hit.value.as_deref().unwrap_or("what happens once in a deploy");
            signs.push(format!("{what} is in {}", some_of(&places, 8)));
        }
    }
    if !signs.is_empty() {
        bail!("it holds several deploys: {}; {REMEDY}", signs.join(", and "));
    }
    let fresh = || components.iter().filter(|component| component.is_fresh() == Some(true));
    for (earlier, later) in fresh().flat_map(|earlier| fresh().map(move |later| (earlier, later))) {
        let gap = later.first().begin() - earlier.last();
        if gap > DAY && !has_clock_step {
            let [earlier, later] = [earlier, later].map(|component| &component.first().events[0].log.path);
            let days = gap.over(DAY);
            bail!(
                "it holds several deploys: {earlier} and {later} each begin a new cluster, {days:.1} days apart; {REMEDY}"
            );
        }
    }
    Ok(())
}
