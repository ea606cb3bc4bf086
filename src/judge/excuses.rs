//! Lets a time that is over its limit pass, where something other than itself explains that.

use super::comparison::Comparison;
use super::slower;
use super::timing::Excuse;
use crate::blame::Delay;
use crate::learn::{Basis, Subject};
use crate::time::Elapsed;

/// What a tolerance lets an activity lose holds nothing against those that waited for it.
pub fn excuse_waits_for_the_tolerated(comparison: &mut Comparison) {
    let tolerated = comparison
        .parts
        .iter()
        .filter(|it| it.limit.basis == Basis::Tolerance && !it.is_over() && it.lost() > Elapsed::ZERO);
    let delays: Vec<Delay> = tolerated.map(|it| slower::loss(comparison, it).delay()).collect();
    let may_have_waited = comparison
        .timings()
        .filter(|it| it.is_late() && (it.limit.basis != Basis::Tolerance || it.subject.step().is_some()));
    let waited = may_have_waited.filter(|it| delays.iter().any(|delay| delay.explains(&slower::loss(comparison, it))));
    let waited: Vec<Subject> = waited.map(|it| it.subject).collect();
    for it in comparison.timings_mut().filter(|it| waited.contains(&it.subject)) {
        it.excuse = Some(Excuse::Policy);
    }
}

/// What is no slower than the whole machine is one finding, on the span.
pub fn excuse_a_slow_machine(comparison: &mut Comparison) {
    let Some(pace) = comparison.span.as_ref().and_then(|span| span.slow_pace) else { return };
    for timing in comparison.timings_mut().filter(|it| it.is_late() && it.own <= it.limit.time.times(pace)) {
        timing.excuse = Some(Excuse::SlowMachine);
    }
}
