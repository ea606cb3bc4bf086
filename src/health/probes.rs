//! What the addresses of `record --probe` answered.

use std::collections::BTreeMap;

use super::concern::Concern;
use super::context::Context;
use super::downtime::Downtime;
use super::prospect::Prospect;
use crate::id::ActivityId;
use crate::object::Spell;
use crate::text::count;
use crate::time::Elapsed;
use crate::timeline::{Quote, QuoteKind, Remark, Source, Standing, Trouble};

/// Errors that go on for this long are an outage. Fewer are what most rollouts cost.
const LASTING: Elapsed = Elapsed::seconds(5);

pub fn add(
    context: &Context,
    downtimes: &[Downtime],
    concerns: &mut BTreeMap<ActivityId, Concern>,
    remarks: &mut Vec<Remark>,
) {
    let Some((path, recording)) = context.deploy.recording else { return };
    for probe in &recording.probes {
        let id = ActivityId::new(&format!("address:{}", probe.url));
        let (earlier, own): (Vec<&Spell>, Vec<&Spell>) =
            probe.spells.iter().partition(|it| it.first < recording.started_at);
        let mut remark = |what: String| remarks.push(Remark { id: id.clone(), what: what.into() });
        if let Some(spell) = earlier.first() {
            let end = if earlier.iter().all(|it| it.is_over) { "" } else { ", and still does" };
            remark(format!("failed before the deploy began{end}: {}", spell.error));
        }
        // A Service's downtime is judged itself, since it may be by design.
        let in_downtime = |it: &Spell| -> Elapsed {
            let during = downtimes
                .iter()
                .filter(|down| down.is_over && down.start <= it.last && it.first <= down.start + down.length);
            during.map(|down| down.length).max().unwrap_or_default()
        };
        let has_lasted = |it: &Spell| it.last - it.first - in_downtime(it) >= LASTING;
        let Some(spell) =
            own.iter().find(|it| has_lasted(it)).or(own.iter().find(|it| !it.is_over && recording.ended_at.is_none()))
        else {
            let errors: u64 = own.iter().map(|it| it.errors).sum();
            if let Some(last) = own.last() {
                remark(format!(
                    "failed {errors} of {}, each time only briefly: {}",
                    count(probe.requests as usize, "request"),
                    last.error
                ));
            }
            continue;
        };
        let source = Source { path: path.clone(), line: 0, node: None };
        let trouble = Trouble {
            id: id.clone(),
            standing: if has_lasted(spell) { Standing::Broken } else { Standing::Working },
            what: format!("failed for {}", spell.last - spell.first).into(),
            is_failing: has_lasted(spell),
            // Whatever is broken in the cluster explains it.
            waits_for: concerns.keys().cloned().collect(),
            evidence: vec![Quote { count: spell.errors, ..Quote::once(QuoteKind::Error, spell.error.clone(), source) }],
            ..Trouble::default()
        };
        let prospect = if spell.is_over { Prospect::Settled } else { Prospect::Certain(spell.first) };
        concerns.insert(id, Concern { trouble, since: spell.first, prospect, pod: None });
    }
}
