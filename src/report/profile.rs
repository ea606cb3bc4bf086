//! Where a run's time went, for the terminal and as JSON.

use serde_json::{Value, json};

use super::table::row;
use super::terminal::{BOLD, DIM, YELLOW, join, more, titled};
use super::words::{self, trend as say};
use crate::id::ActivityKind;
use crate::profile::{Link, Profile, Subject, Use};
use crate::text::some_of;
use crate::time::Elapsed;
use crate::timeline::{Cause, SCHEMA};

const LINKS: usize = 10;
const BESIDE: usize = 6;

pub fn share(time: Elapsed, profile: &Profile) -> String {
    format!("{:.0}%", 100.0 * time.over(profile.whole))
}

/// `among` is how many runs it is the usual one of.
pub fn text(profile: &Profile, among: usize, all: bool) -> String {
    let run = &profile.timeline;
    let title = words::run_title(&run.name, &run.labels, run.started_at);
    let problems = run.problems.iter().filter(|it| !it.is_a_symptom()).map(words::problem_lines);
    let problems =
        problems.flat_map(|lines| lines.into_iter().take(1)).map(|it| format!("  {YELLOW}problem{YELLOW:#}  {it}"));
    let mut warnings: Vec<String> = problems.collect();
    let unfinished: Vec<_> = run.activities.iter().filter(|it| it.end.is_none()).map(|it| it.id.clone()).collect();
    if warnings.is_empty() && !unfinished.is_empty() {
        warnings.push(format!("  {DIM}note{DIM:#}  not ended yet, and so left out: {}", some_of(&unfinished, 2)));
    }

    let (shown, rest) = profile.path.split_at(if all { profile.path.len() } else { profile.path.len().min(LINKS) });
    let is_parallel = shown.iter().any(|link| link.saves < link.own);
    let mut path = vec![row!["time", "share", "saves", "critical path", "mostly"]];
    path.extend(
        shown.iter().map(|it| row![it.own, share(it.own, profile), it.saves, say::link(&it.subject), say::mostly(it)]),
    );
    if !rest.is_empty() {
        let time: Elapsed = rest.iter().map(|link| link.own).sum();
        path.push(row![time, share(time, profile), "", format!("{} more (--all)", rest.len()), ""]);
    }
    if shown.iter().all(|link| say::mostly(link).is_empty()) {
        path[0].pop();
    }
    if !is_parallel {
        for row in path.iter_mut() {
            row.remove(2);
        }
    }
    let mut path = titled(if is_parallel { "rrrll" } else { "rrll" }, &path);
    if is_parallel {
        path.push(format!(
            "  {DIM}\"saves\" is the most that shortening it can gain, before other work is last{DIM:#}"
        ));
    }

    let mut uses = vec![row!["time", "share", "by cause"]];
    if !run.activities.is_empty() {
        uses.extend(profile.uses.iter().map(|(it, time)| row![time, share(*time, profile), say::used_for(*it)]));
    }
    let mut beside = vec![row!["took", "slack", "beside the path, where shortening saves nothing"]];
    let most = if all { usize::MAX } else { BESIDE };
    beside.extend(profile.beside.iter().take(most).map(|it| row![it.took, it.slack, words::activity(&it.id)]));
    let hint = "  A step's time is most likely the rollout of what it begins with. Pods and workloads would show more.";
    join(vec![
        vec![format!("run {BOLD}{title}{BOLD:#}: {}", say::profiled(profile, among))],
        warnings,
        path,
        titled("rrl", &uses),
        [titled("rrl", &beside), more(profile.beside.len().saturating_sub(most), "activity")].concat(),
        if run.activities.is_empty() && run.shows_a_deploy() { vec![hint.to_owned()] } else { Vec::new() },
    ])
}

fn uses(uses: &[(Use, Elapsed)]) -> Value {
    let key = |used_for: Use| match used_for {
        Use::Cause(cause) => words::cause(cause),
        Use::Own(ActivityKind::Image) => words::cause(Cause::Pull),
        Use::Own(ActivityKind::Workload) => "workload",
        Use::Own(ActivityKind::Resource) => "resource",
        Use::Own(ActivityKind::Release) => "release",
        Use::Own(ActivityKind::Phase) => "phase",
        Use::Own(ActivityKind::Command) => "command",
        Use::Own(ActivityKind::Infra) => "infra",
        Use::Own(ActivityKind::Task) => "task",
        Use::Own(ActivityKind::Stage) => "stage",
        Use::Own(ActivityKind::Downtime) => "downtime",
        Use::Step => "step",
        Use::Idle => "idle",
    };
    uses.iter().map(|(used_for, time)| (key(*used_for), json!(time))).collect()
}

pub fn json(profile: &Profile, among: usize) -> String {
    let link = |link: &Link| {
        let (scope, after, ids) = match &link.subject {
            Subject::Activity(id) => ("activity", &None, std::slice::from_ref(&**id)),
            Subject::Step { after, ends } => ("step", after, &ends[..]),
            Subject::Idle => ("idle", &None, &[][..]),
        };
        json!({
            "scope": scope, "after": after, "milestones": ids, "start_s": link.start, "own_s": link.own,
            "share": link.own.over(profile.whole), "saves_s": link.saves, "causes_s": uses(&link.uses),
        })
    };
    let beside = profile
        .beside
        .iter()
        .map(|it| json!({"id": it.id, "start_s": it.start, "own_s": it.took, "slack_s": it.slack}));
    let run = &profile.timeline;
    let fields = json!({
        "name": run.name, "started_at": run.started_at, "labels": run.labels, "of_runs": among,
        "outcome": run.shortfall().map(words::outcome),
        "deploy": {"start_s": profile.begin, "own_s": profile.whole},
        "critical_path": profile.path.iter().map(link).collect::<Vec<_>>(),
        "causes_s": uses(&profile.uses), "beside": beside.collect::<Vec<_>>(),
    });
    format!("{{\"schema\":{SCHEMA},\"profile\":{fields}}}\n")
}
