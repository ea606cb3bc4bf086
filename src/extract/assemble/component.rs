//! What a run's logs say of one component.

use std::collections::BTreeMap;

use super::fate::Ending;
use super::pods::MOST_RESTARTS;
use super::processes::{self, Node, Process};
use super::{Event, Events, Located, Zero};
use crate::id::Id;
use crate::object::Body;
use crate::scenario::{self, ComponentIndex, Role, Scenario};
use crate::text::Text;
use crate::time::Instant;
use crate::timeline::{Component, Fatal, Restart, Source, Start};

/// A component that the run has a log of.
pub struct Present<'a> {
    component: &'a scenario::Component,
    /// Never empty. The first is the one that began first.
    nodes: Vec<Node<'a>>,
    counts_starts: bool,
}

impl<'a> Present<'a> {
    pub(super) fn find(logs: &'a [Events<'a>], index: ComponentIndex, scenario: &'a Scenario) -> Option<Self> {
        let nodes = processes::nodes(logs, index, scenario);
        let counts_starts = scenario.rules.iter().any(|rule| rule.component == Some(index) && rule.role == Role::Start);
        (!nodes.is_empty()).then(|| Self { component: scenario.component(index), nodes, counts_starts })
    }

    pub fn ready(&self) -> Option<&str> {
        self.component.ready.as_deref()
    }

    pub fn name(&self) -> &Text {
        &self.component.name
    }

    /// Whether it logged anything later, on the event's node.
    pub fn ran_after(&self, event: &Event) -> bool {
        let may_be_there = |node: &&Node| node.name.as_ref().zip(event.log.node.as_ref()).is_none_or(|(a, b)| a == b);
        self.nodes.iter().filter(may_be_there).any(|node| node.last().last > event.at)
    }

    /// How long it was at work on a node where nothing told it to stop. Only a component with goals speaks for the deploy.
    pub fn at_work_until(&self) -> Option<Instant> {
        let running = self.nodes.iter().map(Node::last).filter(|it| it.stop().is_none());
        if self.component.reaches.is_empty() { None } else { running.map(|process| process.last).max() }
    }

    pub fn last_stops(&self) -> impl Iterator<Item = Instant> {
        self.nodes.iter().filter_map(|node| Some(node.last().stop()?.at))
    }

    pub fn processes(&self) -> impl Iterator<Item = &Process<'a>> {
        self.nodes.iter().flat_map(|node| &node.processes)
    }

    /// Each with its node's name.
    pub fn events(&self) -> impl Iterator<Item = (&'a Event<'a>, Option<&Text>)> {
        self.nodes.iter().flat_map(|node| {
            node.processes.iter().flat_map(|process| &process.events).map(|&event| (event, node.name.as_ref()))
        })
    }

    pub fn first(&self) -> &Process<'a> {
        &self.nodes[0].processes[0]
    }

    pub fn last(&self) -> Instant {
        self.processes().map(|process| process.last).fold(Instant::MIN, Instant::max)
    }

    pub fn started(&self) -> Option<(Id, &'a Event<'a>, Option<&Text>)> {
        Some((self.component.started.clone()?, self.first().start()?, self.nodes[0].name.as_ref()))
    }

    /// Its log has only lines from the middle of its life, in which it neither started nor died.
    pub fn was_only_running(&self) -> bool {
        self.counts_starts
            && self.processes().all(|it| it.start().is_none() && it.fatal().is_none() && it.stop().is_none())
    }

    fn is_cut_off(&self) -> bool {
        self.counts_starts && self.first().start().is_none()
    }

    /// Only one node, and only its first process, sees the cluster with no data.
    pub fn is_fresh(&self) -> Option<bool> {
        let shows = |role: Role| self.events().any(|(event, _)| event.rule.role == role);
        if shows(Role::Fresh) { Some(true) } else { (shows(Role::OldData) && !self.is_cut_off()).then_some(false) }
    }

    fn never_ready(&self, zero: Zero) -> Vec<Start> {
        let is_ready = |node: &Node| {
            self.component.ready.as_ref().is_some_and(|ready| node.processes.iter().any(|it| it.reached(ready)))
        };
        if !self.nodes.iter().any(is_ready) {
            return Vec::new();
        }
        let start = |node: &Node| {
            let event = node.processes[0].start()?;
            Some(Start { offset: zero.offset(event.at), source: Some(event.source(node.name.as_ref())) })
        };
        self.nodes.iter().filter(|node| !is_ready(node)).filter_map(start).collect()
    }

    /// The restarts that its static pods count, each with that pod. `kubectl logs` reaches back only one.
    fn counted_restarts(&self, objects: &[Located]) -> Vec<Source> {
        let mut by_pod = BTreeMap::new();
        for located in objects {
            let Body::StaticPod(containers) = &located.object.body else { continue };
            let Some((_, count)) = containers.iter().find(|(name, _)| *name == self.component.name) else { continue };
            by_pod.insert(
                &located.object.name,
                std::iter::repeat_n(located.source(), MOST_RESTARTS.min(*count as usize)),
            );
        }
        by_pod.into_values().flatten().collect()
    }

    pub(super) fn summary(&self, objects: &[Located], ending: Ending, zero: Zero) -> (Text, Component) {
        let fatal = |event: &Event, node: &Node| {
            let source = Some(event.source(node.name.as_ref()));
            Some(Fatal { offset: zero.offset(event.at), quote: event.hit.value.clone()?, fingerprint: None, source })
        };
        let mut summary = Component {
            version: self
                .processes()
                .flat_map(|process| process.all(Role::Start))
                .find_map(|start| Some(Text::new(start.hit.value.as_ref()?.trim_start_matches('v')))),
            first: zero.offset(self.first().begin()),
            last: zero.offset(self.last()),
            // A copy of a log's second half is no node.
            nodes: self.nodes.iter().filter(|node| node.processes[0].start().is_some()).count().max(1),
            cut_off: self.is_cut_off(),
            fresh: self.is_fresh(),
            never_ready: self.never_ready(zero),
            ..Component::default()
        };
        let stuck = |node: &Node| node.stuck(&self.component.reaches, &self.nodes, ending, zero);
        let life = |process: &Process, end: Instant| process.start().map(|start| end - start.at);
        if let Some((node, (process, line))) = self.nodes.iter().find_map(|it| Some((it, it.exit(ending)?))) {
            (summary.exit, summary.stuck) = (fatal(line, node), stuck(node));
            (summary.life, summary.evidence) = (life(process, line.at), node.evidence(process, true));
        } else if let Some((node, stuck)) = self.nodes.iter().find_map(|it| Some((it, stuck(it)?))) {
            (summary.stuck, summary.evidence) = (Some(stuck), node.evidence(node.last(), false));
        } else if let Some(node) = self.nodes.iter().find(|it| it.processes.len() > 1 && !self.component.may_restart) {
            let process = &node.processes[node.processes.len() - 2];
            (summary.life, summary.evidence) = (life(process, process.last), node.evidence(process, true));
        }
        for (event, _) in self.events() {
            if let (Role::Setting { name }, Some(value)) = (&event.rule.role, &event.hit.value) {
                summary.settings.entry(name.clone()).or_insert_with(|| value.clone());
            }
        }
        for node in &self.nodes {
            // The kubelet keeps two logs of a container, and a process may die before it logs who it is.
            let first = &node.processes[0];
            let source = Some(first.start().unwrap_or(first.events[0]).source(node.name.as_ref()));
            let unseen = Restart { offset: zero.offset(first.begin()), source, fatal: None };
            summary.restarts.extend(std::iter::repeat_n(unseen, first.restart_count()));
            summary.restarts.extend(node.processes.windows(2).filter_map(|pair| {
                let start = pair[1].start()?;
                let source = Some(start.source(node.name.as_ref()));
                let fatal = pair[0].fatal().or(pair[0].stop()).and_then(|line| fatal(line, node));
                Some(Restart { offset: zero.offset(start.at), source, fatal })
            }));
        }
        // Where no log shows a restart, the pods may be from long after the logs.
        if !summary.restarts.is_empty() {
            let unseen = self.counted_restarts(objects).into_iter().skip(summary.restarts.len());
            summary.restarts.extend(unseen.map(|source| Restart {
                offset: summary.first,
                source: Some(source),
                fatal: None,
            }));
        }
        summary.restarts.sort_by_key(|restart| restart.offset);
        (self.component.name.clone(), summary)
    }
}
