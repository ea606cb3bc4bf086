//! What a milestone may wait for, and how likely each of those is.
//!
//! Its own time is steadiest when it is counted from what it really waits for. A few runs cannot show which that is,
//! so every candidate is kept with its likelihood, and the step is late only if it is late from each of them.

use super::index::{ByMilestone, MilestoneIndex, RunIndex};
use super::limit::Distribution;
use super::offsets::Offsets;
use super::past::Past;
use super::periods::Periods;
use crate::time::Elapsed;
use crate::tuning::{BURST, OTHER_START, RUNS_PER_MOVE};

/// The search looks this far back, which keeps it linear in a deploy of thousands of milestones.
const MILESTONES_SEARCHED: usize = 256;
const BURSTS_TRIED: usize = 48;

/// Where a step begins. Neither list is ever empty.
#[derive(Clone, Debug, PartialEq)]
pub enum Wait {
    LatestOf(Vec<MilestoneIndex>),
    /// Nothing always comes before it, so it counts from whichever of these came first.
    EarliestOf(Vec<MilestoneIndex>),
}

impl Wait {
    /// The milestone that the step begins at in a run, and its offset.
    pub fn begin(&self, run: &Offsets) -> Option<(MilestoneIndex, Elapsed)> {
        let with_offset = |index: &MilestoneIndex| Some((*index, run.get(*index)?));
        match self {
            Self::LatestOf(all) => all.iter().filter_map(with_offset).max_by_key(|(_, offset)| *offset),
            Self::EarliestOf(all) => all.iter().filter_map(with_offset).min_by_key(|(_, offset)| *offset),
        }
    }

    pub fn own_time(&self, end: MilestoneIndex, run: &Offsets) -> Option<Elapsed> {
        Some((run.get(end)? - self.begin(run)?.1).max(Elapsed::ZERO))
    }
}

pub struct Candidate {
    pub wait: Wait,
    pub times: Distribution,
    /// Against the likeliest, which has 1.
    pub likelihood: f64,
    /// It is everything that always comes before the milestone, as in a chain.
    pub is_nearest: bool,
}

/// Finds waits among the milestones that a run has.
pub struct Search<'a> {
    past: &'a Past<'a>,
    usable: &'a ByMilestone<bool>,
    /// The first milestone of each one's burst.
    burst_of: &'a ByMilestone<MilestoneIndex>,
    /// For each milestone that comes in turn, the run from which it has had its present place.
    in_turn_since: ByMilestone<Option<RunIndex>>,
    /// How many of the deploy's milestones come in turn, and how many do not.
    in_turn: usize,
    parallel: usize,
    /// Where the deploy begins. What is started all at once waits only for that.
    deploy_start: Option<MilestoneIndex>,
}

impl<'a> Search<'a> {
    /// One run cannot show that a deploy is parallel, so beside such a baseline the `judged` run is asked too.
    pub fn new(
        past: &'a Past,
        usable: &'a ByMilestone<bool>,
        burst_of: &'a ByMilestone<MilestoneIndex>,
        judged: Option<&Offsets>,
    ) -> Self {
        let deploy_start = past.span_ends(|index| usable[index]).map(|(start, _)| start);
        let mut search =
            Self { past, usable, burst_of, in_turn_since: ByMilestone::new(), in_turn: 0, parallel: 0, deploy_start };
        search.in_turn_since = usable.keys().map(|index| search.place_since(index)).collect();
        let deploy: Vec<_> = usable.keys().filter(|&it| usable[it] && past.milestones[it].is_deploy()).collect();
        search.parallel = deploy.iter().filter(|index| !search.is_in_turn(**index)).count();
        if let Some((only, judged)) = past.runs.first().zip(judged) {
            let moved = deploy.iter().filter(|index| search.has_moved(**index, [only, judged])).count();
            search.parallel = if 2 * moved > deploy.len() { deploy.len() } else { 0 };
        }
        search.in_turn = deploy.len() - search.parallel;
        search
    }

    /// Whether the same thing comes just before it in run after run, as when charts are installed one by one.
    pub fn is_in_turn(&self, index: MilestoneIndex) -> bool {
        self.in_turn_since[index].is_some()
    }

    pub fn is_parallel(&self) -> bool {
        self.parallel >= self.in_turn
    }

    fn is_steady(&self, index: MilestoneIndex) -> bool {
        self.usable[index] && self.past.milestones[index].random_wait.is_none()
    }

    /// Whether something else comes just before it in the second run than in the first.
    fn has_moved(&self, end: MilestoneIndex, runs: [&Offsets; 2]) -> bool {
        let [Some(before), Some(now)] = runs.map(|run| run.before(end).find(|other| self.is_steady(*other))) else {
            return false;
        };
        let [Some(first), Some(second)] = runs.map(|run| run.between(before, now)) else { return false };
        first.abs().max(second.abs()) >= self.past.floor.max(BURST)
    }

    /// None if it changes places more often than someone would move a chart.
    fn place_since(&self, end: MilestoneIndex) -> Option<RunIndex> {
        let past = self.past;
        if !self.usable[end] {
            return None;
        }
        let runs: Vec<RunIndex> = past.milestones[end].periods.runs().collect();
        let is_move = |pair: &&[RunIndex]| self.has_moved(end, [&past.runs[pair[0]], &past.runs[pair[1]]]);
        let moves: Vec<RunIndex> = runs.windows(2).filter(is_move).map(|pair| pair[1]).collect();
        if moves.len() > runs.len() / RUNS_PER_MOVE {
            return None;
        }
        moves.last().or(runs.first()).copied()
    }

    /// The likeliest comes first. Empty if no run gives the step a time.
    pub fn candidates(&self, end: MilestoneIndex) -> Vec<Candidate> {
        let mut runs = self.past.milestones[end].periods.clone();
        let stated = self.stated(end, &runs);
        let waits = if stated.is_empty() {
            // In a deploy that is mostly parallel, a place that changed once is chance and no move.
            if let Some(since) = self.in_turn_since[end]
                && !self.is_parallel()
            {
                runs.retain(|run| run >= since);
            }
            self.possible_waits(end, &runs)
        } else {
            vec![Wait::LatestOf(stated)]
        };
        let mut candidates = Vec::new();
        for (rank, wait) in waits.into_iter().enumerate() {
            let Some(times) = self.own_times(end, &wait, &runs) else { continue };
            let likelihood = times.log_likelihood(runs.runs().count()) + self.prior(rank, &wait).ln();
            candidates.push(Candidate { wait, times, likelihood, is_nearest: rank == 0 });
        }
        candidates.sort_by(|a, b| b.likelihood.total_cmp(&a.likelihood));
        let best = candidates.first().map_or(0.0, |best| best.likelihood);
        for candidate in candidates.iter_mut() {
            candidate.likelihood = (candidate.likelihood - best).exp();
        }
        candidates
    }

    /// The odds of a wait against the nearest one, before any time is looked at. Most steps follow the one before.
    /// In a parallel deploy any earlier one is likelier, and the deploy's start most of all.
    fn prior(&self, rank: usize, wait: &Wait) -> f64 {
        if rank == 0 {
            return 1.0;
        }
        let (rank, parallel, in_turn) = (rank as f64, self.parallel as f64, self.in_turn as f64);
        let is_start = self.deploy_start.is_some_and(|start| *wait == Wait::LatestOf(vec![start]));
        let if_parallel =
            if is_start { parallel / (in_turn + 1.0) } else { parallel / (parallel + in_turn).max(1.0) / rank };
        if_parallel.max(OTHER_START / (rank * rank))
    }

    /// What the scenario says that it waits for.
    pub fn stated(&self, end: MilestoneIndex, runs: &Periods) -> Vec<MilestoneIndex> {
        let past = self.past;
        let mut stated = Vec::new();
        for glob in past.policy().waits_for(&past.milestones[end].id) {
            if glob.is_exact() {
                stated.extend(past.index.get(glob.as_str()));
            } else {
                stated.extend(past.milestones.keys().filter(|other| glob.matches(&past.milestones[*other].id)));
            }
        }
        stated.retain(|&other| other != end && self.can_begin(other, runs));
        stated
    }

    fn can_begin(&self, index: MilestoneIndex, runs: &Periods) -> bool {
        let with = runs.current().iter().filter(|run| self.past.runs[**run].has(index)).count();
        self.usable[index] && 2 * with > runs.current().len()
    }

    /// First everything that always comes before it, then each earlier burst alone, the nearest first.
    fn possible_waits(&self, end: MilestoneIndex, runs: &Periods) -> Vec<Wait> {
        let past = self.past;
        let Some(newest) = runs.current().last().map(|run| &past.runs[*run]) else { return Vec::new() };
        let is_earlier = |other: &MilestoneIndex| self.can_begin(*other, runs) && past.is_before(*other, end, runs);
        let earlier: Vec<_> = newest.before(end).take(MILESTONES_SEARCHED).filter(is_earlier).collect();

        // What always precedes another of them adds nothing, unless some runs lack that one.
        let mut latest: Vec<MilestoneIndex> = Vec::new();
        for &other in earlier.iter().filter(|other| self.is_steady(**other)) {
            let covers = |later: &MilestoneIndex| {
                runs.runs().all(|run| past.runs[run].has(*later)) && past.is_before(other, *later, runs)
            };
            if !latest.iter().any(covers) {
                latest.push(other);
            }
        }
        let mut bursts: Vec<Vec<MilestoneIndex>> = Vec::new();
        for other in earlier {
            match bursts.iter().rposition(|burst| self.burst_of[burst[0]] == self.burst_of[other]) {
                Some(burst) => bursts[burst].push(other),
                None if bursts.len() < BURSTS_TRIED => bursts.push(vec![other]),
                None => break,
            }
        }
        if let Some(start) = self.deploy_start.filter(is_earlier).filter(|start| !bursts.contains(&vec![*start])) {
            bursts.push(vec![start]);
        }
        bursts.retain(|burst| *burst != latest);
        let first = if latest.is_empty() {
            let first_few = past.milestones.keys().filter(|other| self.can_begin(*other, runs)).take(BURSTS_TRIED);
            Wait::EarliestOf(first_few.chain([end]).collect())
        } else {
            Wait::LatestOf(latest)
        };
        [first].into_iter().chain(bursts.into_iter().map(Wait::LatestOf)).collect()
    }

    fn own_times(&self, end: MilestoneIndex, wait: &Wait, runs: &Periods) -> Option<Distribution> {
        let past = self.past;
        // A run that lacks where the step usually begins would time two steps as one. One from before an accepted
        // change may lack it and still show the noise.
        let (usual_begin, first_current) = (wait.begin(&past.usual)?.0, *runs.current().first()?);
        let is_whole = |run: RunIndex| run < first_current || past.runs[run].has(usual_begin);
        let samples = runs.samples(|run| if is_whole(run) { wait.own_time(end, &past.runs[run]) } else { None });
        let known = &past.milestones[end];
        let random_wait = known.random_wait.unwrap_or_default() + self.unseen_random_wait(&known.id, 0);
        Distribution::of(&samples, past.floor_of(end), random_wait)
    }

    /// A step holds the random waits of what it is stated to wait for, when the run has no log of those.
    fn unseen_random_wait(&self, id: &str, depth: usize) -> Elapsed {
        /// Stated waits may form a circle.
        const DEEPEST: usize = 3;
        let policy = self.past.policy();
        let mut longest = Elapsed::ZERO;
        for first in policy.waits_for(id).map(|glob| glob.as_str()) {
            if depth < DEEPEST && !self.past.index.get(first).is_some_and(|index| self.usable[*index]) {
                let own = policy.random_wait(first).map_or(Elapsed::ZERO, |wait| wait.up_to);
                longest = longest.max(own + self.unseen_random_wait(first, depth + 1));
            }
        }
        longest
    }
}
