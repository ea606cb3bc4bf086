//! Tells the person who is waiting what the recording shows: each cause once, again when it clears, and what is pending.

use std::collections::{BTreeMap, BTreeSet};

use super::screen::Screen;
use crate::health::chains;
use crate::id::ActivityId;
use crate::report::live;
use crate::time::{Elapsed, Instant};
use crate::timeline::{Cause, QuoteKind, Timeline, Trouble};

/// An error that lasts less than this is what most starts have. Its container's log has arrived by then, too.
const WORTH_TELLING: Elapsed = Elapsed::millis(1500);
/// In a log, what is waited for is said at most this often.
const REPORTS_APART: Elapsed = Elapsed::seconds(30);
/// A new warning, such as a probe that fails, is said after this already.
const WARNINGS_APART: Elapsed = Elapsed::seconds(4);

pub struct Herald<'a> {
    pub screen: Screen,
    usual: &'a dyn Fn(&str) -> Option<Elapsed>,
    errors: BTreeMap<(ActivityId, Option<Cause>), Error>,
    last_report: Option<Instant>,
    /// What has been named with a warning.
    warned_of: BTreeSet<ActivityId>,
}

struct Error {
    first_seen: Instant,
    last_seen: Instant,
    is_told: bool,
}

impl<'a> Herald<'a> {
    pub fn new(screen: Screen, usual: &'a dyn Fn(&str) -> Option<Elapsed>) -> Self {
        Self { screen, usual, errors: BTreeMap::new(), last_report: Some(Instant::now()), warned_of: BTreeSet::new() }
    }

    /// `run` is what the recording showed just now.
    pub fn tell(&mut self, run: &Timeline) {
        let (now, troubles) = (Instant::now(), &run.assessment.troubles);
        for chain in chains(&Vec::from_iter(troubles), |it| it.is_failing).into_iter().filter(|it| it.root.is_failing) {
            let new = Error { first_seen: now, last_seen: now, is_told: false };
            let error = self.errors.entry((chain.root.id.clone(), chain.root.cause)).or_insert(new);
            if !error.is_told && now >= error.first_seen + WORTH_TELLING {
                error.is_told = self.screen.say(&[live::alarm(&chain.root)]);
                self.last_report = Some(now);
            }
        }
        self.errors.retain(|(id, _), error| {
            if run.assessment.trouble(id).is_some_and(|it| it.is_failing) {
                error.last_seen = now;
                return true;
            }
            error.is_told && (now < error.last_seen + WORTH_TELLING || !self.screen.say(&[live::all_clear(id)]))
        });
    }

    pub fn has_told(&self, it: &Trouble) -> bool {
        self.errors.iter().any(|((id, _), error)| error.is_told && (*id == it.id || it.within.last() == Some(id)))
    }

    /// When the oldest error that is still there was first seen.
    pub fn first_error(&self) -> Option<Instant> {
        self.errors.values().map(|it| it.first_seen).min()
    }

    /// Whether a log is due for a line on what is waited for.
    pub fn is_due(&self) -> bool {
        self.last_report.is_none_or(|last| Instant::now() >= last + REPORTS_APART)
            && self.screen.is_silent_for(self.least_silence())
    }

    fn least_silence(&self) -> Elapsed {
        if self.last_report.is_none() { Elapsed::ZERO } else { REPORTS_APART }
    }

    /// The command has ended, so the next wait is said at once.
    pub fn take_over(&mut self) {
        self.screen.take_over();
        self.last_report = None;
    }

    pub fn waiting_for(&mut self, what: Option<String>) {
        if self.is_due() {
            self.last_report = Some(Instant::now());
            if let Some(what) = what {
                self.screen.say(&[format!("waiting for {what}")]);
            }
        }
    }

    /// Something that is not failing yet, but has a warning Event, or is a Job that will try again.
    fn new_warning<'r>(&self, run: &'r Timeline) -> Option<&'r Trouble> {
        let is_time = self.last_report.is_some_and(|last| Instant::now() >= last + WARNINGS_APART);
        let has_a_warning = |it: &&Trouble| {
            it.cause == Some(Cause::Restart) || it.evidence.first().is_some_and(|quote| quote.kind == QuoteKind::Event)
        };
        let mut warned = run.assessment.troubles.iter().filter(has_a_warning);
        warned.find(|it| is_time && !it.is_failing && !self.warned_of.contains(&it.id))
    }

    /// As a table on a terminal, and now and then as a line in a log.
    pub fn show_pending(&mut self, run: &Timeline) {
        match Screen::size() {
            Some(size) => self.screen.show_table(live::table(run, Instant::now(), self.usual, size)),
            // An error is about to be told, which says more.
            None if self.errors.values().any(|it| !it.is_told) => {}
            None if let Some(it) = self.new_warning(run) => {
                self.screen.say(&[format!("waiting for {}", live::waiting_for_one(it))]);
                self.warned_of.insert(it.id.clone());
                self.last_report = Some(Instant::now());
            }
            None => self.waiting_for(live::waiting_for(run)),
        }
    }
}
