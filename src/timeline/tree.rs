//! How a run's activities nest, and which of them the run waited for.

use foldhash::HashMap;

use super::Activity;
use crate::id::ActivityKind;
use crate::time::Elapsed;

/// Far deeper than any real nesting. It ends a circle of parents in a file that was edited.
const DEEPEST: usize = 32;
/// Whole seconds let one activity seem to end this long after the next began.
const OVERLAP: Elapsed = Elapsed::seconds(1);

/// Each index is a place in the list of activities that the tree was made of.
pub struct Tree {
    parents: Vec<Option<usize>>,
    children: Vec<Vec<usize>>,
    pub roots: Vec<usize>,
}

/// A part of the critical path, and the innermost activity that it lies in.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub place: Option<usize>,
    pub begin: Elapsed,
    pub end: Elapsed,
}

/// Why an activity may be what the run was waiting for at some moment, the best reason first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    JustEnded,
    HappenedToEnd,
    StillRunning,
    EndedEarlier,
}

impl Tree {
    pub fn of(activities: &[Activity]) -> Self {
        let places: HashMap<_, _> = activities.iter().enumerate().map(|(place, it)| (&it.id, place)).collect();
        let parents = activities.iter().map(|it| places.get(it.parent.as_ref()?).copied()).collect();
        Self::of_parents(parents)
    }

    fn of_parents(parents: Vec<Option<usize>>) -> Self {
        let count = parents.len();
        let mut tree = Self { parents, children: vec![Vec::new(); count], roots: Vec::new() };
        for place in 0..count {
            if tree.ancestors(place).count() == DEEPEST {
                tree.parents[place] = None;
            }
        }
        for place in 0..count {
            match tree.parents[place] {
                Some(parent) => tree.children[parent].push(place),
                None => tree.roots.push(place),
            }
        }
        tree
    }

    /// The same tree, in which a release holds only what it waited for. Without `--wait`, Helm ends long before its workloads do.
    fn as_waited_for(&self, activities: &[Activity]) -> Self {
        let parent = |(child, parent): (&Activity, &Option<usize>)| {
            let outer = &activities[(*parent)?];
            let goes_on = outer.end.is_some_and(|ended| child.end.is_none_or(|end| end > ended + OVERLAP));
            parent.filter(|_| !(outer.kind() == ActivityKind::Release && goes_on && !child.is_idle))
        };
        Self::of_parents(activities.iter().zip(&self.parents).map(parent).collect())
    }

    pub fn children(&self, place: usize) -> &[usize] {
        &self.children[place]
    }

    /// The innermost first.
    pub fn ancestors(&self, place: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.parents[place], |place| self.parents[*place]).take(DEEPEST)
    }

    /// The workload and the release that it belongs to, the nearest first. A task or a stage only lies around it.
    pub fn owners(&self, activities: &[Activity], place: usize) -> impl Iterator<Item = usize> {
        self.ancestors(place).take_while(|ancestor| activities[*ancestor].kind().is_in_cluster)
    }

    /// These and all inside them, each before its children.
    pub fn walk(&self, from: &[usize]) -> Vec<usize> {
        let (mut walked, mut ahead): (Vec<usize>, Vec<usize>) = (Vec::new(), from.iter().rev().copied().collect());
        while let Some(place) = ahead.pop() {
            walked.push(place);
            ahead.extend(self.children[place].iter().rev());
        }
        walked
    }

    /// The activities that a short account of the run names: its releases, and beside them whatever is innermost.
    /// An image goes with what it was pulled for, and a healthy node or an idle resource is no news.
    pub fn leading(&self, activities: &[Activity]) -> Vec<usize> {
        let tree = self.as_waited_for(activities);
        let (mut leading, mut ahead) = (Vec::new(), tree.roots);
        while let Some(place) = ahead.pop() {
            let holds_only_images = tree.children[place].iter().all(|child| activities[*child].kind().is_a_download);
            let it = &activities[place];
            if it.kind() == ActivityKind::Resource && (it.is_idle || (it.id.is_a_node() && it.end.is_some())) {
                continue;
            } else if it.kind().is_in_cluster || holds_only_images {
                leading.push(place);
            } else {
                ahead.extend(&tree.children[place]);
            }
        }
        leading.sort_unstable();
        leading
    }

    /// The critical path between two offsets, in time order and with no gap: the last to end, the one that had ended
    /// when that began, and so on, and the same inside each of them.
    pub fn critical_path(&self, activities: &[Activity], (begin, end): (Elapsed, Elapsed)) -> Vec<Stretch> {
        let mut path = Vec::new();
        self.as_waited_for(activities).go_back(activities, Stretch { place: None, begin, end }, &mut path);
        path.reverse();
        path
    }

    /// Whether each activity has any of the critical path.
    pub fn are_critical(&self, activities: &[Activity]) -> Vec<bool> {
        let mut is_critical = vec![false; activities.len()];
        let begin = activities.iter().map(|it| it.start).min().unwrap_or_default();
        // One that never ended outlasts the rest.
        let end = activities.iter().map(|it| it.end.unwrap_or(it.start + OVERLAP + OVERLAP)).max().unwrap_or_default();
        for place in self.critical_path(activities, (begin, end)).iter().filter_map(|stretch| stretch.place) {
            for place in self.ancestors(place).chain([place]) {
                is_critical[place] = true;
            }
        }
        is_critical
    }

    /// Adds the stretches inside `outer`, the last first.
    fn go_back(&self, activities: &[Activity], outer: Stretch, path: &mut Vec<Stretch>) {
        let mut inside = outer.place.map_or(&self.roots, |place| &self.children[place]).clone();
        // Nothing waits for a Service's downtime.
        inside.retain(|place| activities[*place].kind() != ActivityKind::Downtime);
        let end_of = |place: usize| activities[place].end.unwrap_or(outer.end);
        // The last to end is at the back.
        inside.sort_by_key(|place| end_of(*place));
        let mut reached = outer.end;
        while reached > outer.begin {
            while inside.pop_if(|place| activities[*place].start >= reached).is_some() {}
            let rank = |place: &usize| {
                let (activity, end) = (&activities[*place], end_of(*place));
                let distance = (end - reached).abs();
                // A workload that no release holds, such as CoreDNS, only happens to end there.
                let is_bare = activity.kind() >= ActivityKind::Workload && outer.place.is_none();
                let claim = if distance > OVERLAP {
                    if end > reached { Claim::StillRunning } else { Claim::EndedEarlier }
                } else if is_bare {
                    Claim::HappenedToEnd
                } else {
                    Claim::JustEnded
                };
                (claim, distance)
            };
            // Those that are still running, and the last few to end.
            let near = inside.iter().rev().filter(|place| activities[**place].start < reached);
            let ended_before = near.clone().map(|place| end_of(*place)).find(|end| *end < reached - OVERLAP);
            let chosen = near.take_while(|place| Some(end_of(**place)) >= ended_before).copied().min_by_key(rank);
            let Some(place) = chosen.filter(|place| end_of(*place) > outer.begin) else { break };
            let (begin, end) = (activities[place].start.max(outer.begin), end_of(place).min(reached));
            if end < reached {
                path.push(Stretch { begin: end, end: reached, ..outer });
            }
            self.go_back(activities, Stretch { place: Some(place), begin, end }, path);
            reached = begin;
        }
        if reached > outer.begin {
            path.push(Stretch { end: reached, ..outer });
        }
    }
}
