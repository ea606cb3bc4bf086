//! What an update did, in words.

use super::{if_any, message, not_read_in_full, problem};
use crate::baseline::Accepted;
use crate::report::shell_word;
use crate::text::some_of;
use crate::timeline::Timeline;
use crate::upkeep::{News, Oddity, RunName, StandingOut, Unfit};

fn run(RunName { name, id }: &RunName) -> String {
    format!("{name} ({id})")
}

pub fn news(news: &News) -> String {
    match news {
        News::Added(runs) => format!("added {}", some_of(&runs.iter().map(run).collect::<Vec<_>>(), 3)),
        News::AlreadyThere(RunName { name, id }) => format!("{name} is there already, as {id}"),
        News::Dropped(dropped) => format!("dropped {}", run(dropped)),
        News::Merged(merged) => format!("merged {}", run(merged)),
        News::NothingToAccept(name) => format!("{name} has no change to accept"),
        News::Accepted(name, changes) => format!("accepted from {name}: {}", accepted(changes)),
        News::NotAccepted(finding) => format!("not accepted: {} {}", finding.kind(), message(finding)),
        News::TooOld(names) => format!("older than every run that is kept, and not added: {}", some_of(names, 3)),
        News::OldestLeft(names) => format!("the oldest left: {}", some_of(names, 3)),
    }
}

pub fn left_out(run: &Timeline, cause: &Unfit) -> String {
    let why = match cause {
        Unfit::NotReadInFull => not_read_in_full(run),
        Unfit::Problem(found) => problem(found),
        Unfit::StopsShort(next) => format!("it ends before {next}, which most of the runs go on to"),
    };
    format!("{} is left out of the baseline: {why}", run.name)
}

pub fn accepted(accepted: &Accepted) -> String {
    let lists = [
        ("new:", some_of(&accepted.added, 2)),
        ("removed:", some_of(&accepted.removed, 2)),
        ("a new time for", some_of(&accepted.retimed, 2)),
        ("restarts of", some_of(&accepted.restarts, 2)),
    ];
    let parts = lists.iter().filter(|(_, list)| !list.is_empty()).map(|(what, list)| format!("{what} {list}"));
    parts.collect::<Vec<_>>().join("; ") + &if_any(accepted.reason.as_ref(), |reason| format!(" ({reason})"))
}

pub fn standing_out(StandingOut { run, oddity }: &StandingOut) -> String {
    let why = match oddity {
        Oddity::Fails(finding) => {
            let figures =
                if_any(finding.figures(), |it| format!(", {} against {}", it.own.roughly(), it.usual.roughly()));
            format!("{}: {}{figures}", finding.kind(), message(finding))
        }
        Oddity::AloneWith(milestones) => format!("no other run has {}", some_of(milestones, 2)),
    };
    format!("{} stands out ({why}); `--drop {}` takes it out", run.name, shell_word(&run.id.to_string()))
}
