//! What each file of a run was read as, or why it was passed over.

use std::collections::{BTreeSet, HashMap};
use std::fmt;

use serde::Serialize;

use super::assemble::{self, Clocks, Log};
use super::scan::Scanned;
use crate::input::{Content, File};
use crate::log::Ending;
use crate::scenario::{Role, Scenario};
use crate::text::{Text, count};

/// One stream of a file, or a file with none that matters.
#[derive(Default, Serialize)]
pub struct Explanation {
    pub path: Text,
    /// Its section or label.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub part: Text,
    pub containers: Vec<&'static str>,
    pub wrappers: Vec<&'static str>,
    pub formats: Vec<&'static str>,
    /// Each with its version, if the stream has that.
    pub components: Vec<String>,
    /// The kinds of log with activities that it is.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub activities: BTreeSet<Text>,
    /// How many objects of use it holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub objects: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub node: Option<Text>,
    /// Its first and last time, in UTC.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub times: Option<[String; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub passed_over: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<Text>,
}

pub fn explain(files: &[File<Scanned>], logs: &[Log], clocks: &Clocks, scenario: &Scenario) -> Vec<Explanation> {
    let has_year =
        clocks.has_window() || logs.iter().any(|log| log.stream.edges.is_some_and(|(first, _)| first.has_year()));
    let format = if has_year { "%Y-%m-%d %H:%M:%S%.3f" } else { "%m-%d %H:%M:%S%.3f" };
    let mut useful: HashMap<&Text, Vec<_>> = HashMap::new();
    for (log, range) in logs.iter().zip(assemble::time_ranges(logs, clocks)) {
        let has_unowned = log.stream.hits.iter().any(|hit| scenario.rules[hit.rule].component.is_none());
        if !log.shows.is_empty() || has_unowned || log.stream.marks.all.iter().any(|mark| mark.place.when.is_some()) {
            useful.entry(log.path).or_default().push((log, range));
        }
    }
    let mut explanations = Vec::new();
    for file in files {
        let of_file = || Explanation {
            path: file.path.clone(),
            containers: file.containers.iter().map(|container| container.name()).collect(),
            fault: file.fault.clone(),
            ..Explanation::default()
        };
        let objects = if let Content::Log(scanned) = &file.content { scanned.objects.len() } else { 0 };
        if objects > 0 {
            explanations.push(Explanation { objects: Some(objects), ..of_file() });
        }
        let is_a_recording = matches!(&file.content, Content::Log(scanned) if scanned.recording.is_some());
        match useful.remove(&file.path) {
            None if objects > 0 => {}
            None if is_a_recording => explanations.push(Explanation { formats: vec!["recording"], ..of_file() }),
            None => explanations.push(Explanation { passed_over: Some(reason(&file.content)), ..of_file() }),
            Some(logs) => explanations.extend(logs.into_iter().map(|(log, range)| Explanation {
                part: if log.stream.section.is_empty() { &log.stream.label } else { &log.stream.section }.clone(),
                wrappers: log.stream.wrappers.names().collect(),
                formats: log.stream.formats.clone(),
                components: components(log, scenario),
                activities:
                    log.stream.marks.all.iter().map(|it| scenario.activities[it.rule.0].source.clone()).collect(),
                node: log.node.clone(),
                times: range.map(|(first, last)| [first, last].map(|at| at.strftime(format))),
                ..of_file()
            })),
        }
    }
    explanations
}

fn components(log: &Log, scenario: &Scenario) -> Vec<String> {
    let name = |&index| {
        let is_start =
            |rule: usize| scenario.rules[rule].role == Role::Start && scenario.rules[rule].component == Some(index);
        let version = log.stream.hits.iter().filter(|hit| is_start(hit.rule)).find_map(|hit| hit.value.as_ref());
        let name = &scenario.component(index).name;
        version.map_or_else(|| name.to_string(), |version| format!("{name} {version}"))
    };
    log.shows.iter().map(name).collect()
}

fn reason(content: &Content<Scanned>) -> &'static str {
    match content {
        Content::PassedOver(reason) => reason,
        Content::SavedTimeline(_) => "a saved timeline, which is a run of its own and is passed alone",
        Content::Log(log) if log.broken_at.is_some() => "its objects are broken",
        Content::Log(log) if log.streams.iter().any(|stream| !stream.marks.all.is_empty()) => {
            "its activities have no times; stamp its lines, or use Ansible's profile_tasks"
        }
        Content::Log(log) if log.ending == Ending::NotALog => "no record before a line longer than --max-record-mib",
        Content::Log(log) if log.streams.iter().all(|stream| stream.edges.is_none()) => {
            "no record in a known log format"
        }
        Content::Log(_) => "a log, but of no component in the scenario",
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let layers = [&self.containers[..], &self.wrappers, &self.formats].concat().join(", ");
        let facts = [
            self.passed_over.map(|reason| format!("passed over: {reason}")),
            Some(self.components.join(", ")),
            self.objects.map(|objects| count(objects, "object")),
            Some(self.activities.iter().map(|source| format!("activities of {source}")).collect::<Vec<_>>().join(", ")),
            self.node.as_ref().map(|node| format!("on {node}")),
            Some(layers),
            self.times.as_ref().map(|[first, last]| format!("{first} to {last} UTC")),
            self.fault.as_ref().map(|fault| format!("not read in full: {fault}")),
        ];
        let facts: Vec<String> = facts.into_iter().flatten().filter(|fact| !fact.is_empty()).collect();
        let part = if self.part.is_empty() { String::new() } else { format!(" [{}]", self.part) };
        write!(f, "{}{part}: {}", self.path, facts.join("; "))
    }
}
