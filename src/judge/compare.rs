//! Lines a run up with the model: asks what is broken or gone, measures each time, and excuses some.

use super::activities::RunActivities;
use super::comparison::Comparison;
use super::fault::{Fault, MissingData};
use super::finding::Finding;
use super::matched::Matched;
use super::{
    broken, demands, excuses, failures, missing, missing_activities, missing_data, processes, reorder, span, timing,
};
use crate::learn::Model;
use crate::timeline::Timeline;

impl<'a> Comparison<'a> {
    pub fn new(model: &'a Model<'a>, timeline: &'a Timeline) -> Self {
        let (run, activities, findings) = what_is_broken_or_gone(model, timeline);
        Self::measure(model, run, activities, &[], findings)
    }

    /// The mean of a group. What is broken or gone in any run counts, since the mean is blind where one run is.
    pub(super) fn of_group(model: &'a Model<'a>, timelines: &'a [Timeline]) -> Option<Self> {
        let (runs, mut activities, of_each): (Vec<_>, Vec<_>, Vec<_>) =
            timelines.iter().map(|run| what_is_broken_or_gone(model, run)).collect();
        let is_same = |a: &Finding, b: &Finding| (a.kind(), &a.ids[0]) == (b.kind(), &b.ids[0]);
        let mut findings = missing_data::absent_before(&model.past, runs.first()?);
        for finding in of_each.iter().flatten() {
            if !findings.iter().any(|known| is_same(finding, known)) {
                let with = timelines.iter().zip(&of_each).filter(|(_, own)| own.iter().any(|it| is_same(finding, it)));
                let names = with.map(|(run, _)| run.name.clone()).collect();
                findings.push(Finding { in_runs: (runs.len() > 1).then_some((names, runs.len())), ..finding.clone() });
            }
        }
        Some(Self::measure(model, Matched::mean(&runs)?, activities.remove(0), &activities, findings))
    }

    /// A time over its limit is late, unless its charts changed places, it waited for what policy lets be slow, or the
    /// whole machine was slow. `others` are the activities of the rest of a group.
    fn measure(
        model: &'a Model<'a>,
        run: Matched<'a>,
        activities: RunActivities<'a>,
        others: &[RunActivities<'a>],
        broken_or_gone: Vec<Finding>,
    ) -> Self {
        let (past, (graph, expected_span)) = (&model.past, model.for_run(&run.offsets, activities.has_every_source()));
        let steps = graph.steps.iter().map(|step| timing::of_step(step.as_ref()?, past, &run)).collect();
        let (parts, shift) = (timing::of_parts(model, &activities, others), past.usual.shift_onto(&run.offsets));
        let mut comparison =
            Self { model, past, run, activities, graph, steps, parts, span: None, broken_or_gone, shift };

        reorder::excuse_moves(&comparison.graph, past, &mut comparison.steps);
        excuses::excuse_waits_for_the_tolerated(&mut comparison);
        comparison.span = expected_span
            .filter(|_| comparison.activities.is_the_usual_deploy())
            .and_then(|span| span::measure(&span, &comparison, others));
        excuses::excuse_a_slow_machine(&mut comparison);
        comparison
    }
}

/// The first two questions. Gives the run with only the offsets that can be trusted, too.
fn what_is_broken_or_gone<'a>(
    model: &'a Model<'a>,
    timeline: &'a Timeline,
) -> (Matched<'a>, RunActivities<'a>, Vec<Finding>) {
    let past = &model.past;
    let (mut run, activities) = (Matched::new(past, timeline), RunActivities::new(model, timeline));
    let causes = missing_data::causes(past, &run);
    let trusted =
        causes.iter_enumerated().map(|(index, cause)| if cause.is_none() { run.offsets.get(index) } else { None });
    run.offsets = trusted.collect();

    let mut findings = processes::failed(past, timeline);
    findings.extend(broken::findings(model, &activities));
    let is_comparable = !activities.is_of_another_kind();
    if is_comparable {
        findings.extend(missing::missing(past, &run, &causes));
    }
    findings.extend(demands::unmet(model, &run));
    findings.extend(missing_data::findings(model, &run, &causes));
    if is_comparable {
        missing_activities::add_findings(model, &activities, &mut findings);
    } else {
        // An upgrade has no log of the control plane's start, and needs none.
        findings.retain(|it| {
            !matches!(it.fault, Fault::MissingData(_))
                || matches!(it.fault, Fault::MissingData(MissingData::Unread { .. }))
        });
    }
    failures::join(model, timeline, &mut findings);
    (run, activities, findings)
}
