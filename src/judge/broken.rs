//! The first question, for all but processes: is anything broken? It needs no baseline, which can only excuse.

use std::collections::HashMap;

use super::activities::{Link, RunActivities};
use super::fault::Fault;
use super::finding::{Allowance, Finding};
use crate::health::{chains, troubles};
use crate::id::ActivityId;
use crate::learn::{Model, Part, Presence, Subject};
use crate::scenario::Waiver;
use crate::timeline::{Chain, Standing, Trouble};

struct Inquiry<'a> {
    model: &'a Model<'a>,
    run: &'a RunActivities<'a>,
    /// Of the run's activities.
    places: HashMap<&'a ActivityId, usize>,
}

/// One finding for each root cause, of what is broken and of what a waiver lets pass. If nothing is broken, the same for
/// what may yet end well.
pub fn findings(model: &Model, run: &RunActivities) -> Vec<Finding> {
    let mut troubles = troubles(run.timeline, &run.tree);
    if troubles.is_empty() {
        return Vec::new();
    }
    let places = run.timeline.activities.iter().enumerate().map(|(place, it)| (&it.id, place)).collect();
    let inquiry = Inquiry { model, run, places };
    let is_waived = |it: &Trouble| inquiry.waiver(it).is_some_and(|waiver| waiver.holds_at(run.timeline.started_at));

    // For each thing that holds troubles: whether all of them are let pass.
    let mut only_waits_for_the_excused: HashMap<ActivityId, bool> = HashMap::new();
    for (it, outer) in troubles.iter().filter_map(|it| Some((it, it.within.last()?))) {
        *only_waits_for_the_excused.entry(outer.clone()).or_insert(true) &= inquiry.is_excused(it) || is_waived(it);
    }
    troubles.retain(|it| !inquiry.is_excused(it));
    for it in troubles.iter_mut().filter(|it| matches!(it.standing, Standing::Open | Standing::Working)) {
        if inquiry.is_overdue(&it.id) && only_waits_for_the_excused.get(&it.id) != Some(&true) {
            it.standing = Standing::Broken;
        }
    }

    let (all, unwaived) = (Vec::from_iter(&troubles), Vec::from_iter(troubles.iter().filter(|it| !is_waived(it))));
    let mut found = chains(&unwaived, |it| it.standing == Standing::Broken);
    if found.is_empty() {
        found = chains(&unwaived, |it| it.standing >= Standing::Working);
    }
    found.extend(chains(&all, |it| it.standing == Standing::Broken && is_waived(it)));
    found.into_iter().map(|chain| inquiry.finding(chain)).collect()
}

/// Itself, and then its workload and its release. A task or a stage only lies around it.
fn with_its_owners(it: &Trouble) -> impl Iterator<Item = &ActivityId> {
    [&it.id].into_iter().chain(it.within.iter().rev().take_while(|id| id.kind().is_in_cluster))
}

impl<'a> Inquiry<'a> {
    /// Policy ignores it, or the baseline's runs leave it broken too.
    fn is_excused(&self, it: &Trouble) -> bool {
        match self.places.get(&it.id) {
            Some(place) => self.run.by_place[*place].is_none_or(|known| known.is_usually_broken),
            None => with_its_owners(it).any(|id| self.model.past.policy().name(id).is_none()),
        }
    }

    fn waiver(&self, it: &Trouble) -> Option<&'a Waiver> {
        self.model.past.policy().waiver(with_its_owners(it).map(ActivityId::as_str))
    }

    /// The baseline's runs had all ended it by the time that they were saved.
    fn is_overdue(&self, id: &ActivityId) -> bool {
        let (activities, timeline) = (&self.model.activities, self.run.timeline);
        let known =
            self.places.get(id).and_then(|place| self.run.index_at(*place)).map(|index| &activities.known[index]);
        let is_expected =
            known.is_some_and(|it| it.presence == Presence::Required && timeline.has_source(it.seen_in()));
        (is_expected || activities.never_timed.get(&**id) == Some(&Presence::Required))
            && timeline.is_read_in_full()
            && !id.kind().is_a_download
    }

    fn finding(&self, chain: Chain) -> Finding {
        let root = &chain.root;
        let link = |id: &ActivityId| match self.places.get(id).and_then(|place| self.run.path(*place).pop()) {
            Some(link) => link,
            None => Link { id: id.clone(), took: None, usual: None, failed: false },
        };
        let path = root.within.iter().chain([&root.id]).map(link).collect();
        let is_unfinished = |id: &&ActivityId| {
            self.places.get(id).is_some_and(|it| self.run.timeline.activities[*it].interval().is_none())
        };
        let ids: Vec<&ActivityId> =
            [&root.id].into_iter().chain(root.within.iter().rev().filter(is_unfinished)).chain(&chain.others).collect();
        let subjects = ids.iter().filter_map(|id| self.run.index_at(*self.places.get(id)?));
        let finding = Finding {
            source: root.source.clone(),
            subjects: subjects.map(|index| Subject::Part(index, Part::Whole)).collect(),
            allowance: self.waiver(root).map(|waiver| Allowance::of_waiver(waiver, self.run.timeline)),
            ..Finding::new(Fault::Failed(path), None, ids.iter().map(|id| id.to_id()).collect())
        };
        Finding { failures: vec![chain.into()], ..finding }
    }
}
