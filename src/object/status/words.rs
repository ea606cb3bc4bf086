//! What the ordinary words of a phase, a condition or a reason mean.

/// In a name of several words the least counts: `UpdateFailed` has failed, and `WaitingForReady` is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Meaning {
    Failed,
    Idle,
    UnderWay,
    Ready,
}

const FAILED: &str = "fail failed failure failures failing error errors errored err invalid degraded unhealthy broken \
    rejected refused denied forbidden unauthorized aborted canceled cancelled crashed fatal faulted lost stalled \
    timeout timedout exceeded unreachable unschedulable backoff conflict violations misconfigured red critical \
    warn warning blocked mismatch unable cannot unsupported insufficient bad dead down expired";
const IDLE: &str = "paused suspended stopped hibernated hibernating disabled inactive skipped superseded";
const UNDER_WAY: &str = "pending progress inprogress new queued scheduled submitted requested init wait unavailable \
    unready notready outofsync incomplete";
const READY: &str = "ready running healthy active available succeeded success successful successfully complete completed \
    finished done bound deployed installed provisioned initialized synced reconciled established created applied \
    accepted valid validated ok green operational online connected configured passed up updated exists current";

pub fn meaning(name: &str) -> Option<Meaning> {
    let words = words(name);
    let least = words.iter().filter_map(|word| of_word(word)).min();
    let is_negated = words.iter().any(|word| word == "not" || word == "no");
    match least {
        Some(Meaning::Ready) if is_negated => Some(Meaning::UnderWay),
        // As in `NoErrors`.
        Some(Meaning::Failed) if is_negated && words.len() == 2 => None,
        least => least,
    }
}

fn of_word(word: &str) -> Option<Meaning> {
    let lists =
        [(FAILED, Meaning::Failed), (IDLE, Meaning::Idle), (UNDER_WAY, Meaning::UnderWay), (READY, Meaning::Ready)];
    let listed = lists.into_iter().find(|(list, _)| list.split(' ').any(|listed| listed == word));
    // What is still being done, such as `Provisioning`, is under way.
    let is_being_done = word.len() > 5 && word.ends_with("ing");
    listed.map(|(_, meaning)| meaning).or(is_being_done.then_some(Meaning::UnderWay))
}

/// Of `CreateFailed`, `CREATE_FAILED` or `create failed`, in lower case.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for letter in name.chars() {
        if letter.is_uppercase() && last.is_lowercase() {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase());
        last = letter;
    }
    spaced.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

#[test]
fn the_gravest_word_counts() {
    for (name, expected) in [
        ("UpdateFailed", Some(Meaning::Failed)),
        ("HEALTH_ERR", Some(Meaning::Failed)),
        ("Waiting for pods to be ready", Some(Meaning::UnderWay)),
        ("NotReady", Some(Meaning::UnderWay)),
        ("Running", Some(Meaning::Ready)),
        ("paused", Some(Meaning::Idle)),
        ("NoErrors", None),
        ("Mauve", None),
    ] {
        assert_eq!(meaning(name), expected, "{name}");
    }
}
