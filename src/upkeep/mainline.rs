//! Which of a history's runs are learned from, and in what order. It goes by their dates and their labels alone.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::baseline::{is_far_ahead, sort_dated};
use crate::text::Text;
use crate::time::Instant;
use crate::timeline::{ACCEPT, Timeline};
use crate::tuning::ENOUGH_RUNS;

/// What is known of a run before it is read. These are fields of a saved timeline.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Heading {
    pub started_at: Option<Instant>,
    labels: BTreeMap<Text, Text>,
}

impl Heading {
    pub fn of(run: &Timeline) -> Self {
        Self { started_at: run.started_at, labels: run.labels.clone() }
    }

    pub fn accepts_a_change(&self) -> bool {
        self.labels.contains_key(ACCEPT)
    }

    fn branch(&self) -> Option<&str> {
        self.labels.get("branch").map(|branch| &**branch)
    }
}

/// A run's place in the history, and its branch.
type Push<'a> = (usize, &'a str);

/// The places of the runs to learn from, the oldest first. `next` is the run that follows them, if there is one.
pub fn mainline(history: &[Heading], next: Option<&Heading>, today: Instant) -> Vec<usize> {
    let in_order = in_order(history, today);
    let runs = in_order.iter().map(|place| (*place, &history[*place])).chain(next.map(|run| (history.len(), run)));
    let pushes: Vec<Push> = runs.filter_map(|(place, run)| Some((place, run.branch()?))).collect();
    let mut deployed = deployed(&pushes, true);
    deployed.sort_unstable();
    let is_deployed = |place: &usize| history[*place].branch().is_none() || deployed.binary_search(place).is_ok();
    in_order.into_iter().filter(is_deployed).collect()
}

/// A run that is dated long after today came before it all the same: its clock was ahead, or today's is behind.
/// One with no date stays where it is.
fn in_order(history: &[Heading], today: Instant) -> Vec<usize> {
    let mut places: Vec<usize> = (0..history.len()).collect();
    sort_dated(&mut places, |place| history[*place].started_at.map(|start| (!is_far_ahead(start, today), start)));
    places
}

/// The runs of the branch that is deployed, since a change that is only proposed must not become usual.
///
/// That branch may get another name, so what comes before its first run and after its last is searched in the same
/// way. There it takes many runs to tell a new name from a pull request.
fn deployed(pushes: &[Push], is_the_whole_history: bool) -> Vec<usize> {
    let is_main = |branch: &str| matches!(branch, "main" | "master");
    let mut by_branch: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (at, &(_, branch)) in pushes.iter().enumerate() {
        by_branch.entry(if is_main(branch) { "main" } else { branch }).or_default().push(at);
    }
    let Some((branch, own)) = by_branch.iter().max_by_key(|(branch, own)| (is_main(branch), own.len())) else {
        return Vec::new();
    };
    let places = own.iter().map(|at| pushes[*at].0);
    if is_main(branch) || own.len() >= ENOUGH_RUNS || (is_the_whole_history && 2 * own.len() > pushes.len()) {
        let (before, after) = (&pushes[..own[0]], &pushes[own[own.len() - 1] + 1..]);
        return places.chain(deployed(before, false)).chain(deployed(after, false)).collect();
    }
    if !is_the_whole_history && by_branch.len() < 2 * ENOUGH_RUNS {
        return Vec::new();
    }
    // No branch leads, as when tags are deployed. Each counts once, so that none makes a change last by itself.
    by_branch.values().filter_map(|own| Some(pushes[*own.last()?].0)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::time::Elapsed;

    /// A letter is a run of that branch, and `m` is `main`. Gives those that are learned from.
    fn learned(runs: &str) -> String {
        let names: Vec<String> = runs.chars().map(|it| if it == 'm' { "main".into() } else { it.into() }).collect();
        let pushes: Vec<Push> = names.iter().map(String::as_str).enumerate().collect();
        let deployed = deployed(&pushes, true);
        runs.char_indices().filter(|(place, _)| deployed.contains(place)).map(|(_, letter)| letter).collect()
    }

    #[test]
    fn the_deployed_branch_is_followed_from_one_name_to_the_next() {
        assert_eq!(learned("ppmmpqmppppppppp"), "mmm");
        assert_eq!(learned("ddpdqd"), "dddd");
        assert_eq!(learned("mmtttptttttttq"), "mmtttttttttt");
        assert_eq!(learned("mttttttttttm"), "mm");
        assert_eq!(learned("ddddddddddpm"), "ddddddddddm");
    }

    #[test]
    fn each_tag_counts_once() {
        assert_eq!(learned("abbbcde"), "abcde");
        assert_eq!(learned("mABCDE"), "m");
        assert_eq!(learned("mABCDEFGHIJKLMNOPQRST"), "mABCDEFGHIJKLMNOPQRST");
    }

    #[test]
    fn a_run_from_the_future_is_not_the_newest() {
        let day = |day: i64| Instant::default() + Elapsed::seconds(day * 86_400);
        let history = [Some(900), Some(2), None, Some(1), Some(3)]
            .map(|start| Heading { started_at: start.map(day), ..Heading::default() });
        assert_eq!(in_order(&history, day(3)), [0, 3, 2, 1, 4]);
    }
}
