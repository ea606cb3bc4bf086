//! JUnit XML: a suite for each run, a failure for each finding, and a passing case for each other step and release.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::{Report, Run, words};
use crate::judge::{Judgement, Scope};
use crate::time::Elapsed;

const MOST_ACTIVITIES: usize = 100;

/// Of cases with one name, GitLab counts only the first and Prow sees a flake.
#[derive(Default)]
struct Names(HashMap<String, usize>);

impl Names {
    fn unique(&mut self, name: String) -> String {
        match self.0.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 => name,
            count => format!("{name} ({count})"),
        }
    }
}

pub fn render(report: &Report) -> Result<String> {
    let mut names = Names::default();
    let mut xml = quick_junit::Report::new("bootgate");
    xml.add_test_suites(report.runs.iter().map(|run| suite(report, run, &names.unique(run.name().to_string()))));
    Ok(xml.to_string()?)
}

fn suite(report: &Report, run: &Run, name: &str) -> TestSuite {
    let mut suite = TestSuite::new(name);
    let cases = match &run.outcome {
        Ok(judgement) => {
            let notes = judgement.notes.iter().map(|note| format!("note: {}\n", words::note(note)));
            suite.set_system_out(format!(
                "{}\n{}\n{}",
                run.title(),
                report.whole_deploy(judgement),
                notes.collect::<String>()
            ));
            cases(report, run, judgement)
        }
        Err(unreadable) => {
            let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
            status.set_message(&*unreadable.error).set_description(&*unreadable.error);
            vec![("read the run".to_owned(), status, None)]
        }
    };
    let mut names = Names::default();
    for (title, status, time) in cases {
        let mut case = TestCase::new(names.unique(title), status);
        // Jenkins splits a class name at its last dot.
        case.set_classname(format!("bootgate.{}", name.replace('.', "_")));
        case.set_time(time.and_then(|time| Duration::try_from_secs_f64(time.as_secs_f64()).ok()).unwrap_or_default());
        suite.add_test_case(case);
    }
    suite
}

/// A case is named by its milestone, so that it keeps its history from one run to the next.
fn cases(report: &Report, run: &Run, judgement: &Judgement) -> Vec<(String, TestCaseStatus, Option<Elapsed>)> {
    const SPAN: &str = "the whole span";
    let failures = judgement.findings.iter().map(|finding| {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        status.set_type(finding.kind().to_string()).set_message(format!(
            "{}: {}",
            finding.kind(),
            words::message(finding)
        ));
        status.set_description(report.in_full(run, finding));
        let title = if finding.scope() == Scope::Span { SPAN } else { &finding.ids[0] };
        (title.to_owned(), status, finding.figures().map(|figures| figures.own))
    });
    let steps = judgement.steps.iter().filter_map(|step| Some((&**step.milestones.iter().min()?, step)));
    let passed = steps
        .chain(judgement.span.iter().map(|span| (SPAN, span)))
        .filter(|(_, step)| !step.blamed || step.excuse.is_some());
    let mut cases: Vec<_> = failures
        .chain(passed.map(|(title, step)| (title.to_owned(), TestCaseStatus::success(), Some(step.own))))
        .collect();
    // A case for each of a thousand short tasks would bury the rest.
    let activities = report.activities(judgement, MOST_ACTIVITIES).into_iter().filter(|row| !row.blamed);
    cases.extend(activities.map(|row| (row.id.to_string(), TestCaseStatus::success(), row.took)));
    if cases.is_empty() {
        cases.push(("every milestone is there".to_owned(), TestCaseStatus::success(), None));
    }
    cases
}
