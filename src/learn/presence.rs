//! What a run must have: what most of the baseline's runs have, and what policy demands.

use crate::baseline::{Accepted, Baseline};
use crate::id::Id;
use crate::scenario::{Family, Policy};
use crate::text::Text;
use crate::timeline::Timeline;
use crate::tuning::{RUNS_PER_ODD_ONE, TRIAL_RUNS};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Presence {
    Required,
    /// By policy: it is timed when present.
    Optional,
    /// Only some runs have it, so it is neither required nor timed.
    Occasional,
}

impl Presence {
    /// `seen` says, of each run that could have shown it and oldest first, whether it did.
    pub fn of(name: &Id, seen: &[bool], policy: &Policy) -> Self {
        if policy.is_optional(name) {
            Self::Optional
        } else if policy.demands(name) || is_usual(seen) {
            Self::Required
        } else {
            Self::Occasional
        }
    }

    /// What an earlier deploy took out of the cluster is not missing from this one. If it comes back, it is timed as before.
    pub fn once_removed(self, name: &Id, policy: &Policy) -> Self {
        if self == Self::Required && !policy.demands(name) { Self::Optional } else { self }
    }
}

/// Whether `count` of `all` is most of them: all, or all but an odd run.
pub fn is_most(count: usize, all: usize) -> bool {
    2 * count > all && all - count <= (all / RUNS_PER_ODD_ONE).max(1)
}

/// Most runs have it, or it is new and every run since has.
pub fn is_usual(seen: &[bool]) -> bool {
    let count = seen.iter().filter(|seen| **seen).count();
    let in_a_row = seen.iter().rev().take_while(|seen| **seen).count();
    is_most(count, seen.len()) || (in_a_row >= TRIAL_RUNS && in_a_row == count)
}

/// Whether most of the baseline's runs have the same failure, or it was accepted in one. `has_it` says that of each run.
pub fn is_usually_broken(
    baseline: &Baseline,
    has_it: impl IntoIterator<Item = bool>,
    is_accepted: impl Fn(&Accepted) -> bool,
) -> bool {
    let mut in_plain_runs = 0;
    for (run, _) in baseline.runs.iter().zip(has_it).filter(|(_, has_it)| *has_it) {
        match &run.accepted {
            Some(accepted) if is_accepted(accepted) => return true,
            Some(_) => {}
            None => in_plain_runs += 1,
        }
    }
    is_most(in_plain_runs, baseline.plain_runs().count())
}

/// A run says nothing against a milestone if its log is absent or cut off, or its version does not log the line.
pub fn could_show(timeline: &Timeline, family: Option<&Family>, component: Option<&Text>) -> bool {
    let (Some(family), Some(name)) = (family, component) else { return true };
    match timeline.components.get(name) {
        Some(log) if log.parsed_version().is_none_or(|version| family.is_logged_by(version)) => !log.cut_off,
        // The objects may stand in for the log.
        _ => timeline.milestones.iter().any(|milestone| family.glob.matches(&milestone.id)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_odd_run_decides_nothing() {
        for (runs, expected) in [
            ("x", true),
            ("x.", false),
            ("x.x", true),
            ("..x", false),
            ("....x.....", false),
            ("xxxx.xxxxx", true),
            ("xx.xx.xxx.", false),
            ("........xxxx", false),
            (".......xxxxx", true),
            ("x..x...xxxxx", false),
        ] {
            assert_eq!(is_usual(&runs.chars().map(|run| run == 'x').collect::<Vec<_>>()), expected, "{runs}");
        }
    }
}
