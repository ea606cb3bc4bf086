//! The one rule that tells which names in different runs are the same milestone or activity.
//!
//! A name that was seen before is the same thing again. Any other name takes the place of a thing of its shape that
//! the run would lack otherwise. So a new version replaces the old one, and a second shard does not replace the first.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashMapExt, HashSet};

use super::presence::is_most;
use crate::id::{Glob, Id};
use crate::tuning::FEWEST_RUNS;

#[derive(Default)]
pub struct Identities {
    /// For each thing, its name if it has had only one, and else its shape.
    ids: Vec<Id>,
    by_name: HashMap<Id, usize>,
    by_shape: HashMap<Id, Vec<usize>>,
    shapes: Shapes,
}

/// What the runs show of names that do not look generated, and yet differ in each run, such as `review-otter/web`.
#[derive(Default)]
struct Shapes {
    /// The names and patterns that most runs have.
    common: HashSet<Id>,
    common_words: HashSet<String>,
    learned: BTreeMap<Id, Glob>,
}

impl Identities {
    /// Each run has its names in time order, and the oldest run is first. Gives the id of each name too.
    pub fn learn(runs: &[Vec<&Id>]) -> (Self, Vec<Vec<Id>>) {
        let mut identities = Self { shapes: Shapes::learn(runs), ..Self::default() };
        let things: Vec<Vec<usize>> = runs.iter().map(|names| identities.add_run(names)).collect();
        let ids = things.iter().map(|run| run.iter().map(|thing| identities.ids[*thing].clone()).collect()).collect();
        (identities, ids)
    }

    /// The id of each of a run's names, or none for what is new.
    pub fn ids_of(&self, names: &[&Id]) -> Vec<Option<&Id>> {
        self.things(names).into_iter().map(|thing| Some(&self.ids[thing?])).collect()
    }

    /// None unless one of the runs has that very name.
    pub fn id_of(&self, name: &Id) -> Option<&Id> {
        Some(&self.ids[*self.by_name.get(name)?])
    }

    fn things(&self, names: &[&Id]) -> Vec<Option<usize>> {
        let mut is_taken = vec![false; self.ids.len()];
        let mut take = |thing: &usize| !std::mem::replace(&mut is_taken[*thing], true);
        let mut things: Vec<_> = names.iter().map(|name| self.by_name.get(*name).copied().filter(&mut take)).collect();
        let mut open: HashMap<Id, std::slice::Iter<usize>> = HashMap::new();
        for (name, thing) in names.iter().zip(&mut things).filter(|(_, thing)| thing.is_none()) {
            if let Some((shape, alike)) = self.shapes.of(name).and_then(|shape| self.by_shape.get_key_value(&shape)) {
                *thing = open.entry(shape.clone()).or_insert(alike.iter()).copied().find(&mut take);
            }
        }
        things
    }

    fn add_run(&mut self, names: &[&Id]) -> Vec<usize> {
        let mut things = Vec::with_capacity(names.len());
        for (&name, known) in names.iter().zip(self.things(names)) {
            let thing = known.unwrap_or(self.ids.len());
            things.push(thing);
            if self.by_name.insert(name.clone(), thing) == Some(thing) {
                continue;
            }
            self.ids.extend(known.is_none().then(|| name.clone()));
            let Some(shape) = self.shapes.of(name) else { continue };
            let alike = self.by_shape.entry(shape.clone()).or_default();
            match alike.binary_search(&thing) {
                Ok(place) => self.ids[thing] = shape.numbered(place + 1),
                Err(_) => alike.push(thing),
            }
        }
        things
    }
}

fn pattern_or_name(name: &Id) -> Id {
    name.pattern().unwrap_or_else(|| name.clone())
}

/// The keys that more than half of the runs have.
fn in_most<K: std::hash::Hash + Eq>(runs: impl ExactSizeIterator<Item = HashSet<K>>) -> HashSet<K> {
    let (all, mut counts) = (runs.len(), HashMap::new());
    for key in runs.flatten() {
        *counts.entry(key).or_insert(0) += 1;
    }
    counts.into_iter().filter(|(_, count)| 2 * count > all).map(|(key, _)| key).collect()
}

impl Shapes {
    /// A shape is learned when it has several names, and most runs have as many of them. What tests make comes in any number.
    fn learn(runs: &[Vec<&Id>]) -> Self {
        let distinct: HashSet<&Id> = runs.iter().flatten().copied().collect();
        let forms: HashMap<&Id, Id> = distinct.into_iter().map(|name| (name, pattern_or_name(name))).collect();
        let common = in_most(runs.iter().map(|names| names.iter().map(|name| &forms[name]).collect()));
        let mut shapes = Self { common: common.into_iter().cloned().collect(), ..Self::default() };
        let rare = |run: usize| runs[run].iter().map(|name| &forms[name]).filter(|form| !shapes.common.contains(*form));
        let mut common_words = in_most((0..runs.len()).map(|run| rare(run).flat_map(Id::words).collect()));
        common_words.extend(shapes.common.iter().flat_map(Id::words));
        shapes.common_words = common_words.into_iter().map(str::to_owned).collect();

        let mut found: HashMap<Id, (HashSet<&Id>, BTreeMap<usize, usize>)> = HashMap::new();
        for run in 0..runs.len() {
            for form in rare(run) {
                let (names, counts) = found.entry(shapes.without_rare_words(form)).or_default();
                names.insert(form);
                *counts.entry(run).or_default() += 1;
            }
        }
        for (shape, (names, by_run)) in found {
            let mut counts: Vec<usize> = by_run.values().copied().collect();
            counts.sort_unstable();
            let usual = counts[counts.len() / 2];
            let alike = counts.iter().filter(|count| **count == usual).count();
            let since_first = runs.len() - by_run.keys().next().unwrap_or(&0);
            if names.len() >= FEWEST_RUNS * usual && is_most(alike, since_first) {
                shapes.learned.insert(shape.clone(), shape.as_glob());
            }
        }
        shapes
    }

    fn without_rare_words(&self, form: &Id) -> Id {
        form.with_stars(|word| !self.common_words.contains(word))
    }

    /// None for a name that was chosen.
    fn of(&self, name: &Id) -> Option<Id> {
        let pattern = name.pattern();
        let form = pattern.as_ref().unwrap_or(name);
        if self.learned.is_empty() || self.common.contains(form) {
            return pattern;
        }
        // By chance, the word that varies may be one that other names have too.
        let fitting =
            || self.learned.iter().filter(|(_, glob)| glob.matches(name)).max_by_key(|(_, glob)| glob.spelled());
        let learned = self.learned.get_key_value(&self.without_rare_words(form)).or_else(fitting);
        learned.map(|(shape, _)| shape.clone()).or(pattern)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ids of the last run's names, given the runs before it. The names of a run are parted by spaces.
    fn ids(runs: &[&str]) -> Vec<String> {
        let names: Vec<Vec<Id>> = runs.iter().map(|run| run.split(' ').map(Id::new).collect()).collect();
        let names: Vec<Vec<&Id>> = names.iter().map(|run| run.iter().collect()).collect();
        let (judged, before) = names.split_last().unwrap();
        let identities = Identities::learn(before).0;
        identities.ids_of(judged).iter().map(|id| id.map_or("new".to_owned(), Id::to_string)).collect()
    }

    #[test]
    fn a_generated_name_replaces_one_of_its_shape() {
        assert_eq!(ids(&["pr-1/db", "pr-2/db"]), ["pr-1/db"]);
        assert_eq!(ids(&["a@v5", "a@v5", "a@v6", "a@v6"]), ["a@*"]);
        assert_eq!(ids(&["j-x7k2p j-bcdfg", "j-zzzzz j-b2b2b", "j-ccccc j-ddddd j-fffff"]), ["j-*", "j-*#2", "new"]);
    }

    #[test]
    fn a_second_shard_is_new() {
        assert_eq!(ids(&["db-v1", "db-v2 db-v1"]), ["new", "db-v1"]);
        assert_eq!(ids(&["shard-1", "shard-1", "shard-2"]), ["new"]);
    }

    #[test]
    fn the_runs_show_which_other_names_vary() {
        assert_eq!(
            ids(&["a e-otter/db", "a e-red-panda/db", "a e-newt/db", "a e-a/db e-b/web"]),
            ["a", "e-*/db", "new"]
        );
        assert_eq!(ids(&["env-7", "env-7", "env-8", "env-9", "env-12"]), ["env-*"]);
        assert_eq!(ids(&["t-a t-b", "t-c", "t-d t-e t-f", "t-g t-h t-i t-j", "t-k"]), ["new"]);
    }
}
