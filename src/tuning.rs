//! Every constant that steers a verdict, with what went wrong when it was taken out.
//!
//! The sets that are named here are described in `docs/method.md`: the real series, the recorded boots `steady` and
//! `uneven`, the clusters `in-turn` and `at-once`, and the simulations. A baseline has 20 runs unless a comment says otherwise.

use crate::time::Elapsed;

// Noise

/// A duration's standard deviation, as a share of its time, until the runs show it. It starts the limits wide.
pub const ASSUMED_NOISE: f64 = 0.10;
/// That assumption counts as much as this many runs, so one or two runs that happen to agree tighten nothing.
pub const ASSUMED_RUNS: f64 = 5.0;
/// The least degrees of freedom of a bound. Without it a baseline of one catches 85% of `steady`'s slow control
/// planes, and with it 98%, at no more false alarms.
pub const LEAST_FREEDOM: f64 = 7.0;
/// The noise that all steps of a run share, which does not cancel in the span. Without it false alarms on `steady`
/// rise from 0.5% to 1.1% with a baseline of 10.
pub const MACHINE_NOISE: f64 = 0.05;
/// A run faster than this share of the median counts as that fast. Without it one run with a warm cache widens
/// its step's limit until a doubling passes.
pub const FAST_RUN: f64 = 0.78;
/// A duration begins anew when this many runs in a row take less than `FAST_RUN` of every run before them.
/// Without it, a slowdown that was accepted and then reverted leaves a limit of several times the step.
pub const FAST_RUNS: usize = 3;
/// A run that takes this many times as long as the healthy ones is left out. Both hold only where those agree: else
/// half of the healthy runs of a deploy with no order fail.
pub const OUTLIER: f64 = 2.0;

// Limits

/// The share of the policy's false alarms for each of the span and the pace. Without the pace, 89% of `uneven`'s
/// slow machines are caught and not 99%.
pub const SPAN_SHARE: f64 = 0.1;
/// The parts of activities get this share. The steps get what is left, but no more than this, since tails are
/// heavier than assumed. It brings `steady` and `uneven` to the 1% that the policy asks for.
pub const MOST_FOR_ONE_SORT: f64 = 0.45;
/// A step may always lose this share of its usual time. Real steps are steady for weeks and then wait a little:
/// without it 5.9% of the real series' runs are red and not 4.3%, and no more doubled steps are caught.
pub const LEAST_SLOWDOWN: f64 = 0.35;
/// The floor is this share of the span, since nobody acts on less,
pub const FLOOR_SHARE: f64 = 0.01;
/// and lies between a busy machine's jitter and a wait that is worth a look in any deploy.
pub const FLOOR_RANGE: (Elapsed, Elapsed) = (Elapsed::millis(400), Elapsed::seconds(10));
/// The control plane's timers tick in whole seconds. Without it 2.6% of `uneven`'s healthy boots fail, and not 1.2%.
pub const CONTROL_PLANE_FLOOR: Elapsed = Elapsed::seconds(1);
/// With fewer steps, their median is no pace: one slow step could move it.
pub const FEWEST_STEPS: usize = 4;

// Activities

/// An activity's noise until the runs show it. With 10%, a baseline of one fails 3.1% of `in-turn`'s healthy boots and not 1.0%.
pub const ACTIVITY_NOISE: f64 = 0.20;
/// Their least floor, since objects have whole seconds.
pub const ACTIVITY_FLOOR: Elapsed = Elapsed::seconds(1);
/// Parts share their false alarms by their usual times. A part counts as at least this share of the floor, or one that
/// usually takes no time would get none, and so no limit.
pub const LEAST_WEIGHT: f64 = 0.05;
/// A machine that pulls images and starts pods stalls for seconds, and that costs a short duration as much as a long
/// one. So in a deploy with activities, less than this never fails. Without it 13% of `in-turn`'s healthy boots fail,
/// and with 4 s, 5%; no more faults are caught. A stall that was learned from the baseline caught far fewer.
pub const STALL: Elapsed = Elapsed::seconds(5);
/// A wait for images is accounted for once known pulls cover this share of it. The rest of a long queue is the short
/// pulls of images that the node has already. Without it 8 of 200 simulated deploys that install everything at once fail.
pub const KNOWN_PULLS: f64 = 0.95;
/// Blame goes down or back to what lost at least this share of the time.
pub const MOST_OF_THE_LOSS: f64 = 0.5;

// Health

/// Logs and objects may be saved while something is still on its way. After this long it is stuck.
pub const LONG_WAIT: Elapsed = Elapsed::seconds(120);

// The graph

/// Milestones closer than this come together. One chart's CRDs and Services do, in no fixed order.
pub const BURST: Elapsed = Elapsed::millis(200);
/// The odds that a step skips the milestone just before it, in a deploy that looks like a chain. Without it
/// a baseline of one fails 40% of the healthy runs of four branches and not 1.4%, and 3.2% of `steady` and not 0%.
pub const OTHER_START: f64 = 0.03;
/// A milestone that changes places more often than once in this many runs is parallel, and was not moved.
pub const RUNS_PER_MOVE: usize = 8;

// What is expected

/// One run in this many may lack a milestone, or have an odd one, and change nothing.
pub const RUNS_PER_ODD_ONE: usize = 10;
/// Something new counts as there to stay once this many runs in a row have it.
pub const TRIAL_RUNS: usize = 5;
/// Of two runs that differ, neither is the odd one.
pub const FEWEST_RUNS: usize = 3;
/// From here on the limits tighten only slowly.
pub const ENOUGH_RUNS: usize = 10;

// Drift

/// A usual time that has grown by `LEAST_SLOWDOWN` is a drift, which fails from this factor on.
/// No noise moves the median of 20 runs that far.
pub const DRIFT_THAT_FAILS: f64 = 2.0;

// Trends

/// How sure a change must be, as twice the logarithm of its likelihood against none, before the number of series is counted in.
pub const CHANGE_SURE: f64 = 15.0;
/// Fewer runs in a row are a spike.
pub const RUNS_OF_A_CHANGE: usize = 3;
/// A change is listed if it is over the floor, and this share of its own duration.
pub const LEAST_CHANGE: f64 = 0.08;
/// Changes that are found this many runs apart may have come together.
pub const SAME_MOMENT: usize = 3;

// Deploys

/// A cluster in which nothing changes for this long is between two deploys. It is far above Helm's timeout of five minutes
/// and a Deployment's deadline of ten, so that a stall inside a deploy does not cut it in two.
pub const QUIET: Elapsed = Elapsed::seconds(30 * 60);
/// Nothing takes longer than this from a change until it is ready. A later stamp is that of some other change.
pub const SLOWEST_START: Elapsed = Elapsed::seconds(30 * 60);
