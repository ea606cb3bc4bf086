//! Matches a run's activities with the baseline's.

use crate::blame::{SlowNode, slow_node};
use crate::id::{ActivityId, Id};
use crate::learn::{
    ActivityIndex, ByActivity, KnownActivity, Model, NamedActivity, Part, Parts, RunIndex, has_source, is_an_upgrade,
    named_activities,
};
use crate::time::{Elapsed, extent};
use crate::timeline::{Timeline, Tree};

pub struct RunActivities<'a> {
    model: &'a Model<'a>,
    pub timeline: &'a Timeline,
    pub tree: Tree,
    pub slow_node: Option<SlowNode>,
    pub found: ByActivity<Option<NamedActivity<'a>>>,
    /// Those that have ended well in none of the baseline's runs, in the order of their starts.
    pub new: Vec<NamedActivity<'a>>,
    /// What each of the timeline's activities is to the baseline. None if policy ignores it.
    pub by_place: Vec<Option<Match>>,
}

#[derive(Clone, Copy)]
pub struct Match {
    /// None if it is new.
    pub index: Option<ActivityIndex>,
    pub is_usually_broken: bool,
}

/// An activity on the way to the one that is blamed.
#[derive(Clone, Debug)]
pub struct Link {
    pub id: ActivityId,
    pub took: Option<Elapsed>,
    pub usual: Option<Elapsed>,
    pub failed: bool,
}

impl<'a> RunActivities<'a> {
    pub fn new(model: &'a Model<'a>, timeline: &'a Timeline) -> Self {
        let (known, tree) = (&model.activities, Tree::of(&timeline.activities));
        let named = named_activities(timeline, &tree, model.past.policy());
        let ids = known.identities.ids_of(&Vec::from_iter(named.iter().map(|it| &it.name)));
        let (mut found, mut new): (ByActivity<_>, _) = (vec![None; known.known.len()].into(), Vec::new());
        let mut by_place = vec![None; timeline.activities.len()];
        for (it, id) in named.into_iter().zip(ids) {
            let index = id.and_then(|id| known.index.get(id)).copied();
            by_place[it.place] =
                Some(Match { index, is_usually_broken: id.is_some_and(|id| known.usually_broken.contains(id)) });
            match index {
                Some(index) => found[index] = Some(it),
                None => new.push(it),
            }
        }
        Self { model, timeline, slow_node: slow_node(&timeline.activities), tree, found, new, by_place }
    }

    /// What the baseline knows the activity at that place of the timeline as.
    pub fn index_at(&self, place: usize) -> Option<ActivityIndex> {
        self.by_place[place]?.index
    }

    /// Its parts, if it ended well and the run times it by the same kind of log or object as the baseline does.
    pub fn parts(&self, index: ActivityIndex) -> Option<&Parts<'a>> {
        self.found[index].as_ref()?.parts_like(&self.model.activities.known[index].newest_times)
    }

    /// Those of the run's activities that the baseline times.
    pub fn timed(&self) -> impl Iterator<Item = &NamedActivity<'a>> {
        let with_known = self.found.iter().zip(&self.model.activities.known);
        with_known.filter(|(_, known)| known.is_timed()).filter_map(|(it, _)| it.as_ref())
    }

    /// From the first start to the last end of those.
    pub fn extent(&self) -> Option<(Elapsed, Elapsed)> {
        let timed = self.model.activities.known.iter_enumerated().filter(|(_, known)| known.is_timed());
        let parts = timed.filter_map(|(index, _)| self.parts(index).or(self.found[index].as_ref()?.parts.first()));
        extent(parts.map(|parts| parts.interval(Part::Whole)))
    }

    /// Whether the deploy had no cause to run it: it was left alone, is not in the scope, or belongs to another kind of deploy.
    pub fn passes_over(&self, known: &KnownActivity) -> bool {
        !known.is_due_in(self.timeline)
    }

    /// Whether it changed the same things as the baseline's runs, in the same way. Only then do whole deploys compare.
    pub fn is_the_usual_deploy(&self) -> bool {
        let known = &self.model.activities;
        let differs = |(known, found): (&KnownActivity, &Option<NamedActivity>)| match found {
            Some(found) => found.activity.is_upgrade != known.newest.is_upgrade,
            None => {
                (self.timeline.window.is_some() || self.timeline.is_upgrade())
                    && self.passes_over(known)
                    && !known.newest.kind().is_a_download
            }
        };
        let changes_more =
            self.timeline.is_upgrade() && self.new.iter().any(|it| known.never_timed.contains_key(&*it.activity.id));
        !known.varies
            && !changes_more
            && !known.known.iter().zip(&self.found).filter(|(known, _)| known.is_timed()).any(differs)
    }

    /// Whether it is an upgrade of what the baseline's runs only install.
    pub fn is_of_another_kind(&self) -> bool {
        let mut runs = self.model.past.baseline.plain_runs();
        self.model.has_a_baseline()
            && runs.all(|run| !is_an_upgrade(&run.timeline))
            && is_an_upgrade(self.timeline)
            && !self.is_the_usual_deploy()
    }

    pub fn has_every_source(&self) -> bool {
        self.model.activities.timed().all(|known| has_source(self.timeline, known.seen_in()))
    }

    /// The run's own name for it.
    pub fn name(&self, index: ActivityIndex) -> Id {
        self.found[index].as_ref().map_or(&self.model.activities.known[index].id, |it| &it.name).clone()
    }

    /// How long the activity at that place usually takes. Helm is done at once with a release that has nothing to roll out,
    /// so only the runs count that rolled out the same workloads of it.
    pub fn usual(&self, place: usize) -> Option<Elapsed> {
        let all_known = &self.model.activities.known;
        let known = &all_known[self.index_at(place)?];
        if self.model.activities.workloads_of.is_empty() {
            return Some(known.whole.usual);
        }
        let inside = self.tree.walk(&[place]).into_iter().map(|it| &self.timeline.activities[it].id);
        let workloads: Vec<ActivityIndex> =
            inside.filter_map(|id| self.model.activities.workloads_of.get(id)).flatten().copied().collect();
        let is_alike =
            |run: RunIndex| workloads.iter().all(|it| all_known[*it].runs[run].is_some() == self.found[*it].is_some());
        Some(known.usual_among(is_alike))
    }

    /// The activity at that place in the timeline and those around it, the outermost first.
    pub fn path(&self, place: usize) -> Vec<Link> {
        let link = |place: usize| {
            let activity = &self.timeline.activities[place];
            Link {
                id: activity.id.clone(),
                took: activity.duration(),
                usual: self.usual(place),
                failed: activity.failed,
            }
        };
        let mut path: Vec<Link> = [place].into_iter().chain(self.tree.ancestors(place)).map(link).collect();
        path.reverse();
        path
    }

    /// The new ones that may be of the deploy. Those from a kind of log or object that the baseline lacks were there all along.
    pub fn new_to_the_deploy(&self) -> Vec<&NamedActivity<'a>> {
        let past = &self.model.past;
        let Some(newest) = past.baseline.plain_runs().next_back() else { return Vec::new() };
        let last_end = self.timed().filter_map(|it| it.activity.end).max();
        let mut new = self.outermost_new();
        new.retain(|it| {
            let is_a_test = self.model.activities.ends_with_tests && Some(it.activity.start) >= last_end;
            let could_show = it.parts.iter().any(|parts| newest.timeline.seen_in.contains(parts.seen_in));
            let was_there =
                it.activity.id.is_a_node() || self.model.activities.never_timed.contains_key(&*it.activity.id);
            could_show && !was_there && !is_a_test && !past.policy().is_optional(&it.name)
        });
        new
    }

    /// The new ones that lie in no other new one.
    pub fn outermost_new(&self) -> Vec<&NamedActivity<'a>> {
        let is_new = |place: usize| self.by_place[place].is_some_and(|it| it.index.is_none());
        self.new.iter().filter(|it| !self.tree.ancestors(it.place).next().is_some_and(is_new)).collect()
    }
}
