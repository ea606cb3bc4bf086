//! New activities that lengthen the deploy.

use super::comparison::Comparison;
use super::deploy::WholeDeploy;
use super::fault::{AddedActivity, Fault, Figures};
use super::finding::Finding;
use crate::blame::{Loss, Role};
use crate::id::ActivityKind;
use crate::learn::NamedActivity;
use crate::time::{Elapsed, covered, extent};
use crate::tuning::{LEAST_SLOWDOWN, MOST_OF_THE_LOSS};

/// Only the longest of them are costed, which keeps a run with thousands linear.
const MOST_COSTED: usize = 200;

/// One finding for all that cost more than may be lost in any case, the dearest first, and their loss.
/// `findings` are those about what is gone, which a new one may replace.
pub fn added(comparison: &Comparison, findings: &[Finding]) -> Option<(Finding, Loss)> {
    let (run, known) = (&comparison.activities, &comparison.model.activities);
    let least = known.floor.max(known.stall);
    let is_a_replacement = |it: &NamedActivity| findings.iter().any(|finding| finding.replaced_by().contains(&it.name));
    let mut new = run.new_to_the_deploy();
    new.retain(|it| it.whole() > Some(least) && !is_a_replacement(it));
    new.sort_by_key(|it| std::cmp::Reverse(it.whole()));
    let mut costs: Vec<_> = new.into_iter().take(MOST_COSTED).map(|it| (it, cost(comparison, it))).collect();
    costs.retain(|(_, cost)| *cost > least);
    costs.sort_by_key(|(_, cost)| -*cost);
    let &(dearest, cost) = costs.first()?;
    // It may only fill a time in which the deploy has always waited. Where deploys differ, its release is all that compares.
    let deploy = WholeDeploy::of(comparison);
    let of_its_release = || {
        let index = run.index_at(run.tree.owners(&run.timeline.activities, dearest.place).last()?)?;
        Some(run.parts(index)?.whole() - known.known[index].whole.usual)
    };
    if deploy.usual.map(|usual| deploy.own - usual).or_else(of_its_release)? < cost.times(MOST_OF_THE_LOSS) {
        return None;
    }
    let figures = Figures { own: dearest.whole()?, usual: Elapsed::ZERO, limit: least, lost: cost };
    // A new task that only installs a new release is named by that.
    let all = &run.timeline.activities;
    let is_most_of_it = |place: &usize| {
        all[*place].kind() == ActivityKind::Release
            && all[*place].duration() > Some(figures.own.times(MOST_OF_THE_LOSS))
    };
    let blamed = run.tree.walk(&[dearest.place]).into_iter().find(is_most_of_it).unwrap_or(dearest.place);
    let mut ids = Vec::from_iter((blamed != dearest.place).then(|| all[blamed].id.to_id()));
    ids.extend(costs.iter().map(|(it, _)| it.name.clone()));
    let fault = Fault::AddedActivity(AddedActivity { path: run.path(blamed), figures });

    let (begin, end) = extent(costs.iter().filter_map(|(it, _)| it.activity.interval()))?;
    let (lost, kind) = (costs.iter().filter_map(|(it, _)| it.whole()).sum(), Some(all[blamed].kind()));
    let loss = Loss { role: Role::New, kind, owner: None, begin, end, lost, margin: least, service: None };
    Some((Finding { source: all[blamed].source.clone(), ..Finding::new(fault, None, ids) }, loss))
}

/// The time in which it ran and nothing else did, but for what lies around it and what is late.
fn cost(comparison: &Comparison, new: &NamedActivity) -> Elapsed {
    let (run, Some(interval)) = (&comparison.activities, new.activity.interval()) else { return Elapsed::ZERO };
    let around: Vec<usize> = run.tree.ancestors(new.place).collect();
    let late: Vec<_> =
        comparison.parts.iter().filter(|part| part.is_late()).map(|part| part.subject.activity()).collect();
    let others =
        run.timed().filter(|it| !around.contains(&it.place) && late.binary_search(&run.index_at(it.place)).is_err());
    let alone = interval.1 - interval.0 - covered(interval, others.filter_map(|it| it.activity.interval()));
    if !new.activity.kind().is_a_download {
        return alone;
    }
    // An image from another repository takes the place of the old one.
    let absent = comparison.model.activities.known.iter().zip(&run.found).filter(|(_, found)| found.is_none());
    let replaced =
        absent.filter(|(known, _)| known.newest.kind().is_a_download && known.newest.parent == new.activity.parent);
    alone - replaced.map(|(known, _)| known.whole.usual).sum::<Elapsed>().times(1.0 + LEAST_SLOWDOWN)
}
