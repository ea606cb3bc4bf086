//! Chooses, of all the errors in a stretch of log, the few that are worth showing.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use crate::extract::errors::Error;
use crate::extract::stream::Stream;
use crate::text::{Text, root_cause};
use crate::timeline::{Quote, QuoteKind, Source};

const MOST_QUOTES: usize = 3;
/// A fatal line with one of these says that it gave up or was stopped, and not why.
const VAGUE: [&str; 8] = ["deadline", "timed out", "timeout", "canceled", "lost", "exited", "exit status", "signal"];

/// One kind of error in a log.
#[derive(Clone, Copy)]
pub struct Logged<'a> {
    path: &'a Text,
    stream: &'a Stream,
    pub last: &'a Error,
    pub count: u64,
}

impl Logged<'_> {
    pub fn line(&self) -> u64 {
        self.last.line
    }

    fn quote(&self) -> Quote {
        let source = Some(Source { path: self.path.clone(), line: self.stream.line_in_file(self.line()), node: None });
        Quote { kind: QuoteKind::Error, text: Text::quote(&self.last.text), count: self.count, source }
    }
}

pub fn of_log<'a>(path: &'a Text, stream: &'a Stream, is_wanted: impl Fn(u64) -> bool) -> Vec<Logged<'a>> {
    let mut kinds: BTreeMap<u64, Logged> = BTreeMap::new();
    for error in stream.errors.all.iter().filter(|error| is_wanted(error.line)) {
        let kind = kinds.entry(error.shape).or_insert(Logged { path, stream, last: error, count: 0 });
        kind.count += error.count;
        if error.line > kind.line() {
            kind.last = error;
        }
    }
    kinds.into_values().collect()
}

/// Each with another cause. What is routine comes last, and only if it repeats or there is nothing else.
pub fn most_repeated(mut errors: Vec<Logged>) -> Vec<Quote> {
    errors.sort_by_key(|it| (it.last.is_routine, Reverse(it.count), Reverse(it.line())));
    let mut causes = HashSet::new();
    errors.retain(|it| causes.insert((it.last.is_routine, root_cause(&it.last.text))));
    let (routine, mut chosen): (Vec<_>, Vec<_>) = errors.into_iter().partition(|it| it.last.is_routine);
    // Of those that came once, only the last two are near enough to the failure.
    let repeated = chosen.partition_point(|it| it.count > 1);
    chosen.truncate(if repeated > 0 { repeated } else { 2 });
    let routine = routine.into_iter().next().filter(|it| chosen.is_empty() || it.count > 1);
    chosen.truncate(MOST_QUOTES - usize::from(routine.is_some()));
    chosen.iter().chain(&routine).map(Logged::quote).collect()
}

/// What adds to a fatal line: the error that was repeated most, and the last one if the fatal line is vague.
pub fn before_death(errors: Vec<Logged>, fatal: Option<&str>) -> Vec<Quote> {
    let is_vague = fatal.is_none_or(|fatal| VAGUE.iter().any(|word| fatal.contains(word)));
    let last = errors.iter().max_by_key(|it| (!it.last.is_routine || it.count > 1, it.line()));
    let repeated = errors.iter().filter(|it| it.count > 1 && (is_vague || !it.last.is_routine));
    let most = repeated.max_by_key(|it| (!it.last.is_routine, it.count, it.line()));
    let (chosen, said) = if is_vague { ([last, most], None) } else { ([None, most], fatal.map(root_cause)) };
    let mut causes: HashSet<String> = said.into_iter().collect();
    chosen.into_iter().flatten().filter(|it| causes.insert(root_cause(&it.last.text))).map(Logged::quote).collect()
}

/// The last line of a process whose log is in those lines, unless it is quoted already.
pub fn add_last_line(quotes: &mut Vec<Quote>, path: &Text, stream: &Stream, is_wanted: impl Fn(u64) -> bool) {
    let Some((text, line)) = stream.errors.last_lines.iter().rfind(|(_, line)| is_wanted(*line)) else { return };
    let source = Source { path: path.clone(), line: stream.line_in_file(*line), node: None };
    if quotes.iter().all(|quote| quote.source.as_ref() != Some(&source)) {
        quotes.push(Quote::once(QuoteKind::LastLine, Text::quote(text), source));
    }
}

/// For a run in which nothing else was found. One error in passing says too little.
pub fn of_any_log(streams: &[(&Text, &Stream)]) -> Vec<Quote> {
    let mut errors = Vec::new();
    for (path, stream) in streams {
        let last = stream.errors.last_lines.last().map(|(_, line)| *line);
        errors.extend(of_log(path, stream, |_| true).into_iter().filter(|it| it.count > 1 || Some(it.line()) == last));
    }
    most_repeated(errors)
}
