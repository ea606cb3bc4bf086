//! Parts a component's events into processes, and tells its restarts from its other nodes.

use std::collections::BTreeSet;
use std::mem::discriminant;

use super::{Event, Events, nodes, pods};
use crate::extract::stream::SAME_EVENT;
use crate::scenario::{ComponentIndex, Role, Scenario};
use crate::text::Text;
use crate::time::{Elapsed, Instant};

/// A process that logs for longer than this after a fatal-looking line did not die of it.
pub const DYING: Elapsed = Elapsed::seconds(5);
/// More processes of one component than a host runs at once.
const SIDE_BY_SIDE: usize = 4;

pub struct Process<'a> {
    /// Never empty.
    pub events: Vec<&'a Event<'a>>,
    pub last: Instant,
    /// Its first line, if the log has that.
    start: Option<&'a Event<'a>>,
    /// systemd's or the kernel's word that it died.
    pub reported_exit: Option<&'a Event<'a>>,
}

/// A component's processes on one node, in order. Never empty.
pub struct Node<'a> {
    pub name: Option<Text>,
    pub processes: Vec<Process<'a>>,
}

impl<'a> Process<'a> {
    pub fn all(&self, role: Role) -> impl Iterator<Item = &'a Event<'a>> {
        // Most roles have no data, and comparing their kinds first is far quicker.
        let has_it =
            move |event: &&Event| discriminant(&event.rule.role) == discriminant(&role) && event.rule.role == role;
        self.events.iter().copied().filter(has_it)
    }

    fn has(&self, role: Role) -> bool {
        self.all(role).next().is_some()
    }

    fn new(event: &'a Event<'a>) -> Self {
        let mut process = Self { events: Vec::new(), last: event.at, start: None, reported_exit: None };
        process.add(event);
        process
    }

    fn add(&mut self, event: &'a Event<'a>) {
        self.events.push(event);
        self.last = self.last.max(event.at);
        // A finer stamp is preferred to an earlier one.
        let rank = |event: &Event| (event.whole_seconds, event.at);
        if event.begins() && self.start.is_none_or(|start| rank(event) < rank(start)) {
            self.start = Some(event);
        }
    }

    pub fn start(&self) -> Option<&'a Event<'a>> {
        self.start
    }

    pub fn begin(&self) -> Instant {
        self.start().unwrap_or(self.events[0]).at
    }

    pub fn fatal(&self) -> Option<&'a Event<'a>> {
        let has_started = self.has(Role::Milestone);
        let is_its_own = |event: &&Event| {
            let (stream, is_mixed) = (event.log.stream, event.log.shows.len() > 1);
            let may_be_any_commands = !event.hit.has_header && is_mixed && stream.wrappers.may_be_a_console();
            !has_started || !(event.rule.while_starting || may_be_any_commands)
        };
        // Go's `panic:` repeats the logger's line before it, without the cause.
        let is_an_echo = |event: &&Event| {
            let is_its_source = |other: &Event| other.hit.has_header && (event.at - other.at).abs() <= SAME_EVENT;
            !event.hit.has_header && self.all(Role::Fatal).any(is_its_source)
        };
        let own = self.all(Role::Fatal).filter(is_its_own).filter(|event| !is_an_echo(event));
        let own = own.max_by_key(|event| (event.at, event.hit.line));
        own.into_iter().chain(self.reported_exit).find(|event| self.last - event.at <= DYING)
    }

    pub fn stop(&self) -> Option<&'a Event<'a>> {
        self.all(Role::Stop).last()
    }

    pub fn reached(&self, milestone: &str) -> bool {
        self.all(Role::Milestone).any(|event| event.hit.value.as_deref() == Some(milestone))
    }

    /// Its last milestone, or else its first line.
    pub fn progress(&self) -> &'a Event<'a> {
        self.all(Role::Milestone).max_by_key(|event| event.at).or(self.start()).unwrap_or(self.events[0])
    }

    /// Lines settle it within a file, where stamps may be whole seconds.
    fn began_before(&self, event: &Event) -> bool {
        self.events.iter().find_map(|own| own.is_above(event)).unwrap_or(self.begin() <= event.at)
    }

    /// How often it was restarted before this process, if a file's name says.
    pub fn restart_count(&self) -> usize {
        let starts = self.all(Role::Start).chain([self.events[0]]);
        starts.filter_map(|event| pods::restart_count(event.log.path)).min().unwrap_or(0)
    }

    fn placed_on(&self) -> Option<&'a Text> {
        self.events[0].log.node.as_ref()
    }

    fn calls_itself(&self) -> Option<&'a Text> {
        self.events.iter().find_map(|event| event.hit.node.as_ref())
    }

    /// Whether `event`, an opening or a start, is still one of this process's first lines.
    fn is_opened_by(&self, event: &Event) -> bool {
        let is_earlier_try = |opening: &Event| {
            let other_pid = opening.hit.pid.zip(event.hit.pid).is_some_and(|(a, b)| a != b);
            other_pid || (opening.hit.rule == event.hit.rule && (event.at - opening.at).abs() > SAME_EVENT)
        };
        self.events[0].rule.role == Role::Opening
            && !self.has(Role::Start)
            && !self.all(Role::Opening).any(is_earlier_try)
    }

    fn is_on_other_node(&self, other: &Self) -> bool {
        let renamed = self.calls_itself().zip(other.calls_itself()).is_some_and(|(a, b)| a != b);
        let [own, others] = [self, other].map(|process| &process.events[0].log.stream.label);
        let relabelled = !own.is_empty() && !others.is_empty() && own != others;
        let overlap = self.last > other.begin();
        // One that has not said that it ends may well be running beside the other.
        let may_run = self.fatal().is_none() && self.stop().is_none();
        match self.placed_on().zip(other.placed_on()) {
            Some((a, b)) => a != b || (overlap && renamed),
            None => overlap || renamed || relabelled || (may_run && self.is_in_a_folder_beside(other)),
        }
    }

    /// As with a folder for each host. Processes that give themselves one name are on one node even so.
    fn is_in_a_folder_beside(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|process| &**process.events[0].log.path);
        self.calls_itself().zip(other.calls_itself()).is_none() && nodes::are_of_two_hosts(own, others)
    }

    fn is_copy_of(&self, other: &Self) -> bool {
        let differ = |a: Option<&Text>, b| a.zip(b).is_some_and(|(a, b)| a != b);
        self.begin() == other.begin()
            && !differ(self.calls_itself(), other.calls_itself())
            && !differ(self.placed_on(), other.placed_on())
    }
}

fn processes<'a>(log: &'a Events<'a>, component: ComponentIndex, scenario: &Scenario) -> Vec<Process<'a>> {
    // When two components in a stream start with the same words, only an opening line tells whose they are.
    let is_rival =
        |other: Option<ComponentIndex>| other.is_some_and(|other| other != component && log.shows.contains(&other));
    let contested =
        scenario.rules.iter().any(|rule| rule.role == Role::Start && rule.shared && is_rival(rule.component));
    let mut processes: Vec<Process> = Vec::new();
    for event in log.events.iter().filter(|event| event.rule.component == Some(component)) {
        // Two units with one name may write to a journal side by side.
        let has_its_pid = |process: &Process| event.hit.pid.is_some() && process.events[0].hit.pid == event.hit.pid;
        let back = processes.iter().rev().take(SIDE_BY_SIDE).position(has_its_pid).unwrap_or(0);
        match processes.iter_mut().nth_back(back).filter(|process| !event.begins() || process.is_opened_by(event)) {
            Some(process) => process.add(event),
            None if event.rule.shared
                && (matches!(event.rule.role, Role::Fatal | Role::Stop | Role::Waiting(_))
                    || (event.rule.role == Role::Start && contested)) => {}
            None => processes.push(Process::new(event)),
        }
    }
    if let Some(process) = processes.last_mut() {
        process.last = process.last.max(log.last);
    }
    processes.retain(|process| !process.has(Role::Temporary));
    processes
}

pub fn nodes<'a>(logs: &'a [Events<'a>], component: ComponentIndex, scenario: &Scenario) -> Vec<Node<'a>> {
    let showing = logs.iter().filter(|log| log.shows.contains(&component));
    let mut all: Vec<Process> = showing.flat_map(|log| processes(log, component, scenario)).collect();
    if !all.iter().all(|process| process.has(Role::Secondary)) {
        all.retain(|process| !process.has(Role::Secondary));
    }
    all.sort_by_cached_key(|process| {
        (process.begin(), process.start().is_none(), process.placed_on().is_none(), process.events[0].log.path.len())
    });
    all.dedup_by(|copy, kept| {
        let is_copy = copy.is_copy_of(kept);
        if is_copy {
            kept.last = kept.last.max(copy.last);
            for event in copy.events.drain(..) {
                kept.add(event);
            }
        }
        is_copy
    });
    /// Far more than any control plane has; a bound on the search when stamps are nonsense.
    const NODES_SEARCHED: usize = 64;
    let mut nodes: Vec<Node> = Vec::new();
    for process in all {
        let continues = |node: &&mut Node| node.processes.last().is_some_and(|last| !last.is_on_other_node(&process));
        match nodes.iter_mut().rev().take(NODES_SEARCHED).find(continues) {
            Some(node) => node.processes.push(process),
            None => nodes.push(Node { name: process.placed_on().cloned(), processes: vec![process] }),
        }
    }
    name_the_rest(&mut nodes);
    add_exits(&mut nodes, logs, &scenario.component(component).name);
    nodes
}

fn add_exits<'a>(nodes: &mut [Node<'a>], logs: &'a [Events<'a>], name: &str) {
    /// The kernel cuts a process's name to this many characters.
    const COMM: usize = 15;
    let is_its = |exit: &&Event| {
        exit.rule.role == Role::Exit
            && exit.hit.node.as_deref().is_some_and(|it| it == name || (it.len() == COMM && name.starts_with(it)))
    };
    let is_alone = nodes.len() == 1;
    for exit in logs.iter().flat_map(|log| &log.events).filter(is_its) {
        let is_there = |node: &&mut Node| match (node.processes[0].placed_on(), &exit.log.node) {
            (Some(own), Some(other)) => own == other,
            _ => is_alone,
        };
        let Some(node) = nodes.iter_mut().find(is_there) else { continue };
        let begun = node.processes.partition_point(|process| process.began_before(exit));
        if let Some(process) = node.processes[..begun].last_mut() {
            process.reported_exit.get_or_insert(exit);
        }
    }
}

/// With several nodes, each gets the first kind of name that tells them all apart.
fn name_the_rest(nodes: &mut [Node]) {
    let kinds: [fn(&Process) -> Option<Text>; 5] = [
        |process| Some(Text::new(process.events[0].log.path.split_once('/')?.0)),
        |process| Some(Text::new(process.events[0].log.path.rsplit('/').nth(1)?)),
        |process| Some(process.events[0].log.stream.label.clone()).filter(|label| !label.is_empty()),
        |process| process.calls_itself().cloned(),
        |process| Some(process.events[0].log.path.clone()),
    ];
    let names = kinds.into_iter().find_map(|kind| {
        let names: Vec<Text> = nodes.iter().filter_map(|node| kind(&node.processes[0])).collect();
        (nodes.len() > 1 && BTreeSet::from_iter(&names).len() == nodes.len()).then_some(names)
    });
    for (node, name) in nodes.iter_mut().zip(names.unwrap_or_default()) {
        node.name.get_or_insert(name);
    }
}
