//! Why a run is inconclusive, and the remedy.

use super::problems::clock_step;
use crate::id::Id;
use crate::judge::MissingData::{self, *};
use crate::text::{count, some_of};

pub fn cause(cause: &MissingData, first: &Id) -> String {
    match cause {
        AbsentLog { component } => format!("{component}'s log is absent"),
        AbsentSource { source } => format!("the run has no {}", source_name(source)),
        MayBeUnlogged => {
            format!("the kubelet logged no start for {first}, but it logs none for a pod that was ever unschedulable")
        }
        UnmatchedScope(globs) => format!("nothing in the run is in the scope {}", some_of(globs, 3)),
        AbsentBefore { component } => format!("{component}'s log is absent before"),
        CutOff { component } => format!("{component}'s log is cut off at the start"),
        FewerNodes { component, nodes, usual } => {
            format!("{component}'s log is there for {nodes} of its usual {usual} nodes")
        }
        OtherData { component, is_fresh: false } => {
            format!("{component} was restarted on old data, and the baseline is of fresh bootstraps")
        }
        OtherData { component, is_fresh: true } => {
            format!("{component} began with no data, and the baseline is of restarts on old data")
        }
        ClockStepped { component, step } => clock_step(component, step),
        Unread { files, .. }
            if let [file] = &files[..]
                && file.is_a_mark() =>
        {
            format!("the run is incomplete: {}", file.cause)
        }
        Unread { files, .. } => {
            let files: Vec<String> = files.iter().map(|file| format!("{} ({})", file.path, file.cause)).collect();
            let (number, some) = (count(files.len(), "file"), some_of(&files, 3));
            format!("{number} could not be read in full, and the rest may hold a failure: {some}")
        }
        UnreadableHistory(files) => {
            let (number, some) = (count(files.len(), "file"), some_of(files, 2));
            format!("most of the history could not be read, so a slow run could pass ({number}: {some})")
        }
        NoStartTime => "the run has no start time, and the baseline or the scenario expects one".into(),
        NoDeploy => "the run shows a failure that is excused, and no step of a deploy".into(),
        NothingJudged => "the run has no milestone that the baseline judges".into(),
        OtherRule { rule } => format!("the rule for {rule} is not the one that the baseline was made with"),
        SavedWithoutRule { rule } => format!("the timeline was saved without the rule for {rule}"),
        NotLogged { component, version, rule } => format!("{component} {version} does not log the line for {rule}"),
        NewerVersion { component, version, newest } => {
            format!("{component} {version} is newer than the rules ({newest}), and a line may have new words")
        }
        DeadlineOnFirst => format!("{first} has a deadline, but is the first milestone, which deadlines count from"),
    }
}

fn source_name(source: &str) -> String {
    match source {
        "pods" => "Pods among its objects".into(),
        "workloads" => "Deployments, StatefulSets, DaemonSets or Jobs among its objects".into(),
        "events" => "Events among its objects".into(),
        "helm-secrets" => "Secrets of Helm among its objects".into(),
        "flux" => "objects of Flux".into(),
        "argo-cd" => "Applications of Argo CD".into(),
        "crd:*/*" => "CRDs among its objects".into(),
        "service:*" => "Services among its objects".into(),
        _ => format!("stamped output of {source}"),
    }
}

pub fn details(cause: &MissingData, milestones: &[Id]) -> Vec<String> {
    let remedy = remedy(cause).to_owned();
    match cause {
        Unread { hides: false, .. } | UnreadableHistory(_) | UnmatchedScope(_) | NoDeploy | DeadlineOnFirst => {
            vec![remedy]
        }
        _ => vec![format!("not judged: {}", some_of(milestones, 3)), remedy],
    }
}

fn remedy(cause: &MissingData) -> &'static str {
    match cause {
        MayBeUnlogged => "add the cluster's objects to the runs, as `bootgate collect` saves them",
        AbsentLog { .. } | AbsentSource { .. } => {
            "add it to the run; `bootgate extract --explain` shows what each file was read as"
        }
        UnmatchedScope(_) => "check how --scope is spelt: it is NAMESPACE or NAMESPACE/NAME",
        AbsentBefore { .. } => "add it to the runs before",
        CutOff { .. } => "collect it whole: `kubectl logs --tail=-1`, and the rotated files from the node",
        FewerNodes { .. } => "add the other nodes' logs to the run",
        OtherData { is_fresh: false, .. } => {
            "collect the first boot's logs too (`kubectl logs --previous`), or deploy on an empty data folder"
        }
        OtherData { is_fresh: true, .. } => "keep a baseline for each kind of start",
        ClockStepped { .. } => "let the node's clock settle before the deploy begins, and deploy again",
        Unread { files, .. } if files.iter().all(|it| it.is_a_mark()) => {
            "mend that, and collect or record the run again"
        }
        Unread { .. } => "collect or download the logs again, or take the file out of the run",
        UnreadableHistory(_) => "fetch the history again, or delete those files",
        NoStartTime => "give it with --started-at",
        NoDeploy => "add the cluster's objects or the rest of the console to the run",
        NothingJudged => "check the scenario's `ignore` and `optional`",
        OtherRule { .. } => {
            "extract the run again if it is an old timeline, or accept a healthy run with `bootgate update --accept`"
        }
        SavedWithoutRule { .. } => "extract the run again, with `--scenario` or `--baseline`",
        NotLogged { .. } => "keep a baseline for each version, or list it under `ignore` in a scenario",
        NewerVersion { .. } => "upgrade bootgate, or add the new wording in a scenario",
        DeadlineOnFirst => {
            "give --started-at, or add the log of what comes before it; \
             if its log is in local time, state the zone in its stamps"
        }
    }
}
