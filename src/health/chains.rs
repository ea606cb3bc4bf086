//! Groups troubles by their root causes: one chain for each, with all that it held up.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use crate::id::{ActivityId, ActivityKind};
use crate::text::root_cause;
use crate::timeline::{Cause, Chain, Quote, QuoteKind, Standing, Trouble};

/// A program that says one of these may only lack something else that is broken.
const LACKS_ANOTHER: [&str; 12] = [
    "connect",
    "dial ",
    "reach",
    "resolve",
    "no such host",
    "timeout",
    "timed out",
    "unavailable",
    "waiting",
    "refused",
    "lookup",
    "upstream",
];

/// The chains that the `wanted` troubles are in, the likeliest first. `all` are those that may be to blame.
pub fn chains(all: &[&Trouble], is_wanted: impl Fn(&Trouble) -> bool) -> Vec<Chain> {
    let places: HashMap<&ActivityId, usize> = all.iter().enumerate().map(|(place, it)| (&it.id, place)).collect();
    let mut causes_of: Vec<Vec<usize>> = vec![Vec::new(); all.len()];
    for (place, trouble) in all.iter().enumerate().filter(|(_, it)| it.standing != Standing::Starting) {
        for &outer in trouble.within.iter().filter_map(|id| places.get(id)) {
            let needs_no_image = matches!(all[outer].cause, Some(Cause::Scheduling | Cause::Restart | Cause::Start));
            if !(trouble.id.kind().is_a_download && needs_no_image) {
                causes_of[outer].push(place);
            }
        }
        causes_of[place].extend(trouble.waits_for.iter().filter_map(|id| places.get(id)));
    }

    let mut ahead: Vec<usize> = (0..all.len()).filter(|place| is_wanted(all[*place])).collect();
    let mut is_involved = vec![false; all.len()];
    while let Some(place) = ahead.pop() {
        if !std::mem::replace(&mut is_involved[place], true) {
            ahead.extend(&causes_of[place]);
        }
    }
    let mut involved: Vec<usize> = (0..all.len()).filter(|place| is_involved[*place]).collect();
    involved.sort_by_key(|place| (!causes_of[*place].is_empty(), suspicion(all[*place])));

    let (mut chains, mut chain_of, mut by_cause) = (Vec::<Chain>::new(), HashMap::new(), HashMap::new());
    let names: Vec<&str> =
        involved.iter().filter_map(|place| Some(all[*place].id.place()?.1)).take(MOST_NAMES).collect();
    for place in involved {
        let trouble = all[place];
        let around = trouble.within.iter().rev().filter_map(|id| Some(all[*places.get(id)?]));
        let evidence = evidence(trouble, around.clone());
        let cause = evidence.first().map(|quote| root_cause(&quote.text));
        let is_a_root = causes_of[place].is_empty();
        let known = match is_a_root {
            true => cause.as_ref().and_then(|cause| by_cause.get(cause)),
            false => causes_of[place].iter().filter_map(|other| chain_of.get(other)).min(),
        };
        let is_failing =
            trouble.is_failing || (trouble.id.kind().is_a_download && around.clone().any(|it| it.is_failing));
        let stands_alone =
            is_a_root && is_failing && !may_follow(trouble, &names) && !chains.first().is_some_and(stops_everything);
        let number = known.copied().unwrap_or(if stands_alone { chains.len() } else { 0 });
        chain_of.insert(place, number);
        by_cause.extend(cause.filter(|_| is_a_root).map(|cause| (cause, number)));
        match chains.get_mut(number) {
            Some(chain) => add(chain, trouble, is_a_root),
            None => chains.push(Chain { root: Trouble { evidence, ..trouble.clone() }, others: Vec::new() }),
        }
    }
    chains
}

/// A cluster in which everything is broken is not searched for each thing's name.
const MOST_NAMES: usize = 100;

/// The lesser is the likelier cause.
fn suspicion(it: &Trouble) -> impl Ord + use<> {
    let kind = it.id.kind();
    let only_waits = kind == ActivityKind::Release && !it.is_failing;
    // A resource that only waits, and that no pod waits for, is the last thing to suspect.
    let is_awaited = it.within.last().is_some_and(|outer| outer.kind() == ActivityKind::Workload);
    let is_incidental = kind == ActivityKind::Resource && !is_awaited && !it.is_failing;
    // A pod that runs may be waiting for another. One that cannot even start is not.
    let may_be_waiting = match it.cause {
        Some(Cause::Pull | Cause::Scheduling | Cause::Volume) => 0,
        Some(Cause::Start) if it.is_failing => 0,
        Some(Cause::Restart) if !says_it_lacks_another(it) => 1,
        Some(Cause::Restart) => 2,
        Some(Cause::Start | Cause::Stop) | None => 3,
        Some(Cause::Init) => 4,
    };
    (only_waits, is_incidental, Reverse(kind), may_be_waiting, it.start)
}

fn own_words(it: &Trouble) -> impl Iterator<Item = String> {
    let of_its_log = it.evidence.iter().filter(|quote| matches!(quote.kind, QuoteKind::Error | QuoteKind::LastLine));
    of_its_log.map(|quote| quote.text.to_lowercase())
}

fn says_it_lacks_another(it: &Trouble) -> bool {
    own_words(it).any(|said| LACKS_ANOTHER.iter().any(|words| said.contains(words)))
}

/// A crash is a cause of its own only if its own words say so, and name nothing else that is broken.
fn may_follow(it: &Trouble, names: &[&str]) -> bool {
    let own_name = it.id.place().map(|(_, name)| name);
    let names_another = |said: String| {
        said.split(|c: char| !c.is_alphanumeric() && c != '-')
            .any(|word| Some(word) != own_name && names.contains(&word))
    };
    let is_plainly_its_own =
        it.evidence.iter().any(|it| it.text.contains("OOMKilled") || it.text.contains("could not be started"));
    it.cause == Some(Cause::Restart)
        && !is_plainly_its_own
        && (own_words(it).next().is_none() || says_it_lacks_another(it) || own_words(it).any(names_another))
}

fn stops_everything(chain: &Chain) -> bool {
    chain.root.id.is_a_node()
}

/// Its own, and then what those around it add. That Helm marked a revision as failed adds nothing.
fn evidence<'a>(root: &Trouble, around: impl Iterator<Item = &'a Trouble>) -> Vec<Quote> {
    let mut evidence = root.evidence.clone();
    for outer in around {
        if evidence.is_empty() || outer.id.kind() != ActivityKind::Release {
            evidence.extend(outer.evidence.iter().cloned());
        }
    }
    let mut causes = HashSet::new();
    evidence.retain(|quote| causes.insert(root_cause(&quote.text)));
    evidence
}

fn add(chain: &mut Chain, trouble: &Trouble, is_a_root: bool) {
    let root = &mut chain.root;
    root.standing = root.standing.max(trouble.standing);
    if root.within.contains(&trouble.id) {
        // An image or a claim has no settings of its own, and the pod that waits for it says more.
        root.effects.extend(trouble.effects.iter().cloned());
        root.changed.extend(trouble.changed.iter().cloned());
        root.look = root.look.take().or(trouble.look.clone());
    } else if !trouble.id.kind().is_a_download && (is_a_root || trouble.id.kind() != ActivityKind::Release) {
        chain.others.push(trouble.id.clone());
    }
}
