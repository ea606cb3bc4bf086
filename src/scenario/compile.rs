//! Checks a scenario file and lays it over the scenario that it extends.

use std::path::Path;

use anyhow::{Result, bail};

use super::file::{ActivityFile, ComponentFile, HeadlineFile, RuleFile, ScenarioFile};
use super::rule::Template;
use super::{
    ActivityRule, ActivityRuleIndex, Component, ComponentIndex, Edge, Family, Goal, Headline, Role, Rule, Scenario,
};
use crate::digest::Digest;
use crate::id::{Glob, Id};
use crate::limits::{EXTENDS_DEPTH, SCENARIO_BYTES};
use crate::text::{Text, did_you_mean};
use crate::time::Elapsed;
use crate::yaml::Document;

const FORMAT: u32 = 1;
/// Two etcd clusters of one deploy, such as one for events, elect within this of each other.
const ONCE_WITHIN: Elapsed = Elapsed::seconds(30);

pub fn built_in() -> Result<Scenario> {
    let text = include_str!("../../scenarios/kubernetes.yaml").to_owned();
    let mut scenario = compiled(&Document { path: "kubernetes.yaml".into(), text }, Origin::BuiltIn, 0)?;
    scenario.reads_objects = true;
    scenario.files.clear();
    // They cover every kind of cluster, so it is no news when one matches nothing.
    scenario.policy.written.clear();
    for family in &mut scenario.families {
        family.built_in = true;
    }
    for activity in &mut scenario.activities {
        activity.built_in = true;
    }
    Ok(scenario)
}

/// A test checks the built-in scenario, so that no command has to.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    BuiltIn,
    User,
}

pub fn scenario(document: &Document, depth: usize) -> Result<Scenario> {
    compiled(document, Origin::User, depth)
}

fn compiled(document: &Document, origin: Origin, depth: usize) -> Result<Scenario> {
    let parse = if origin == Origin::User { Document::parse } else { Document::parse_unlimited };
    let file: Option<ScenarioFile> = parse(document, FORMAT, "correct that line (see docs/scenarios.md)")?;
    let is_empty =
        document.text.lines().all(|line| matches!(line.trim(), "" | "---" | "{}") || line.trim().starts_with('#'));
    let Some(file) = file.filter(|_| !is_empty) else {
        bail!(
            "{}: it is empty, so it would demand nothing; restore it, or write `extends: kubernetes` for the built-in scenario",
            document.path.display()
        );
    };
    let mut compiler = Compiler { scenario: extended(document, file.extends.as_deref(), depth)?, document, origin };
    compiler.scenario.files.push(document.path.clone());
    for (name, component) in file.components {
        compiler.component(&name, component)?;
    }
    for rule in file.milestones {
        compiler.milestone(rule)?;
    }
    for activity in file.activities {
        compiler.activity(activity)?;
    }
    for rule in file.symptoms {
        compiler.symptom(rule)?;
    }
    for (name, installer) in file.installers {
        compiler.rules(&name, installer.failed, Role::Failed(Text::new(&name)), None)?;
        compiler.rules(&name, installer.details, Role::Detail(Text::new(&name)), None)?;
        compiler.rules(&name, installer.waits, Role::InstallerWaits, None)?;
        compiler.rules(&name, installer.recovered, Role::Recovered(Text::new(&name)), None)?;
    }
    compiler.rules("exits", file.exits, Role::Exit, None)?;
    compiler.rules("applied", file.applied, Role::Applied, None)?;
    compiler.rules("clock_steps", file.clock_steps, Role::ClockStep, None)?;
    compiler.rules("routine_errors", file.routine_errors, Role::RoutineError, None)?;
    let mut scenario = compiler.scenario;
    for goal in scenario.components.iter_mut().flat_map(|component| &mut component.reaches) {
        goal.is_a_milestone = scenario.families.iter().any(|family| family.glob.matches(&goal.id));
    }
    scenario.totals.retain(|(id, _)| !file.totals.contains_key(&**id));
    scenario.totals.extend(file.totals.iter().map(|(id, glob)| (Id::new(id), Glob::new(glob))));
    for row in file.resources {
        let at = row.at.clone().unwrap_or_default();
        scenario.kinds.add(row).map_err(|cause| document.mistake(&at, cause))?;
    }
    if let Some(headlines) = file.headlines {
        scenario.headlines = headlines.into_iter().map(headline).collect();
    }
    scenario.policy.extend(file.policy, document)?;
    Ok(scenario)
}

fn headline(HeadlineFile { id, label, column }: HeadlineFile) -> Headline {
    let label = label.unwrap_or_else(|| id.clone());
    Headline { id: id.into(), column: column.unwrap_or_else(|| label.clone()).into(), label: label.into() }
}

fn extended(document: &Document, extends: Option<&str>, depth: usize) -> Result<Scenario> {
    let name = match extends {
        None | Some("kubernetes") => return built_in(),
        Some("nothing") => return Ok(Scenario::default()),
        Some(name) => name,
    };
    let path = document.path.parent().unwrap_or(Path::new("")).join(name);
    if depth >= EXTENDS_DEPTH {
        let cause = format!("scenarios extend each other more than {EXTENDS_DEPTH} deep; break the circle");
        bail!(document.mistake("extends", cause));
    }
    if !path.is_file() {
        let hint = did_you_mean(name, ["kubernetes", "nothing"]);
        let cause =
            format!("{} is not a file; `extends` takes `kubernetes` or a path from this file{hint}", path.display());
        bail!(document.mistake("extends", cause));
    }
    scenario(&Document::read(&path, SCENARIO_BYTES)?, depth + 1)
}

struct Compiler<'a> {
    scenario: Scenario,
    document: &'a Document,
    origin: Origin,
}

impl Compiler<'_> {
    fn component(&mut self, name: &str, file: ComponentFile) -> Result<()> {
        let components = &mut self.scenario.components;
        let index = components.iter().position(|known| &*known.name == name).unwrap_or_else(|| {
            components.push(Component { name: Text::new(name), ..Component::default() });
            components.len() - 1
        });
        let component = &mut components[index];
        component.newest = file.newest.map(|version| version.0).or(component.newest);
        component.ready = file.ready.map(Id::from).or(component.ready.take());
        component.must_stay_up = file.must_stay_up.unwrap_or(component.must_stay_up);
        component.static_pod = file.static_pod.unwrap_or(component.static_pod);
        component.may_restart = file.may_restart.unwrap_or(component.may_restart);
        component.starts_after = file.starts_after.map(Id::from).or(component.starts_after.take());
        component.needs.extend(file.needs.into_iter().map(Text::from));
        let mut waiting = Vec::new();
        for goal in file.reaches {
            let id = Id::from(goal.id);
            component.reaches.push(Goal {
                id: id.clone(),
                otherwise: goal.otherwise.unwrap_or_else(|| format!("never got to {id}")).into(),
                within: goal.within.map_or(Elapsed::ZERO, |time| time.0),
                has_waiting: !goal.waiting.is_empty(),
                is_a_milestone: false,
            });
            waiting.push((Role::Waiting(id), goal.waiting));
        }
        let index = ComponentIndex(index);
        if let Some(id) = &file.started {
            component.started = Some(Id::new(id));
            let rules = || file.opening.iter().chain(&file.start);
            let revision = file.revision.map_or_else(|| revision_of(rules()), |number| number.to_string());
            let family = self.family(id, Some(index))?;
            family.revisions.insert(revision);
            family.versions.push(Default::default());
        }
        let settings = file.settings.into_iter().map(|(name, rules)| (Role::Setting { name: name.into() }, rules));
        let once = file
            .once
            .into_iter()
            .map(|rule| (Role::Once { within: rule.within.as_ref().map_or(ONCE_WITHIN, |time| time.0) }, vec![rule]));
        // One record may match several. In this order each finds the process that it belongs to.
        let lists = [
            (Role::Opening, file.opening),
            (Role::Start, file.start),
            (Role::Temporary, file.temporary),
            (Role::Secondary, file.secondary),
            (Role::Evidence, file.evidence),
            (Role::Fresh, file.fresh),
            (Role::OldData, file.old_data),
            (Role::Fatal, file.fatal),
            (Role::Stop, file.stop),
        ];
        for (role, rules) in lists.into_iter().chain(settings).chain(once).chain(waiting) {
            self.rules(name, rules, role, Some(index))?;
        }
        Ok(())
    }

    fn milestone(&mut self, rule: RuleFile) -> Result<()> {
        let Some(id) = rule.id.clone() else {
            bail!(self.document.mistake(landmark(&rule, "milestones"), "this milestone has no `id`; give it one"));
        };
        let component = self.named_component(&rule)?;
        if self.origin == Origin::User {
            self.check_holes(&id, &rule)?;
        }
        let family = self.family(&id, component)?;
        family.revisions.insert(rule.revision.map_or_else(|| revision_of([&rule]), |number| number.to_string()));
        family.versions.push(rule.versions.as_ref().map(|range| range.0).unwrap_or_default());
        family.repeats |= rule.repeats;
        self.rule(&id, rule, Role::Milestone, component)
    }

    fn activity(&mut self, file: ActivityFile) -> Result<()> {
        let word = if file.id.is_empty() { "activities" } else { &file.id };
        let activity = ActivityRule::compile(&file).map_err(|cause| self.document.mistake(word, cause))?;
        let index = ActivityRuleIndex(self.scenario.activities.len());
        let lists = [
            (Edge::Remember, file.remember),
            (Edge::Timer, file.timer),
            (Edge::Cancel, file.cancel),
            (Edge::CancelNext, file.cancel_next),
            (Edge::Present, file.present),
            (Edge::OrEnd, file.or_end),
            (Edge::End, file.end),
            (Edge::Begin, file.begin),
        ];
        for (edge, rules) in lists {
            self.rules(word, rules, Role::Activity { index, edge, holes: activity.holes() }, None)?;
        }
        self.scenario.activities.push(activity);
        Ok(())
    }

    fn symptom(&mut self, rule: RuleFile) -> Result<()> {
        let Some(name) = rule.name.clone() else {
            bail!(self.document.mistake(landmark(&rule, "symptoms"), "this symptom has no `name`; give it one"));
        };
        let component = self.named_component(&rule)?;
        let role = Role::Symptom { name: Text::new(&name), timed: rule.timed, stands_out: rule.stands_out };
        self.rule(&name, rule, role, component)
    }

    fn rules(&mut self, word: &str, rules: Vec<RuleFile>, role: Role, component: Option<ComponentIndex>) -> Result<()> {
        rules.into_iter().try_for_each(|rule| self.rule(word, rule, role.clone(), component))
    }

    fn rule(&mut self, word: &str, rule: RuleFile, role: Role, component: Option<ComponentIndex>) -> Result<()> {
        for key in meaningless_keys(&rule, &role) {
            let cause = format!("`{key}` means nothing on this kind of rule; delete it, or see `bootgate schema`");
            self.scenario.warnings.push(self.document.mistake_after(word, key, cause).to_string());
        }
        let rule = Rule::compile(rule, role, component).map_err(|cause| self.document.mistake(word, cause))?;
        if self.origin == Origin::User
            && let Some(pattern) = rule.oversized_pattern()
        {
            bail!(self.document.mistake_after(
                word,
                pattern,
                format!("`{pattern}` is too large; give it fewer repeats")
            ));
        }
        match rule.role {
            Role::RoutineError => self.scenario.routine_errors.push(rule),
            _ => self.scenario.rules.push(rule),
        }
        Ok(())
    }

    fn named_component(&self, rule: &RuleFile) -> Result<Option<ComponentIndex>> {
        let Some(name) = &rule.component else { return Ok(None) };
        let names = || self.scenario.components.iter().map(|component| &*component.name);
        match names().position(|known| known == name) {
            Some(index) => Ok(Some(ComponentIndex(index))),
            None => {
                let hint = did_you_mean(name, names());
                let cause = format!("unknown component `{name}`; add it under `components`{hint}");
                Err(self.document.mistake(&format!("component: {name}"), cause))
            }
        }
    }

    /// A hole that is no capture is a field, which only a record can confirm; but a near miss is a typing error.
    fn check_holes(&self, id: &str, rule: &RuleFile) -> Result<()> {
        let template = Template::parse(id).map_err(|cause| self.document.mistake(id, cause))?;
        let regex = rule.regex.as_ref().and_then(|regex| regex.0.regex());
        let captures: Vec<&str> = regex.iter().flat_map(|regex| regex.capture_names().flatten()).collect();
        let unused = || captures.iter().copied().filter(|name| template.holes().all(|hole| hole != *name));
        for hole in template.holes().filter(|hole| !captures.contains(hole)) {
            let hint = did_you_mean(hole, unused());
            if !hint.is_empty() {
                bail!(self.document.mistake(id, format!("the regex captures no `{hole}`{hint}")));
            }
        }
        Ok(())
    }

    fn family(&mut self, id: &str, component: Option<ComponentIndex>) -> Result<&mut Family> {
        let glob = Template::parse(id).map_err(|cause| self.document.mistake(id, cause))?.glob();
        let families = &mut self.scenario.families;
        let index = families.iter().position(|family| family.glob.as_str() == glob.as_str()).unwrap_or_else(|| {
            let (versions, revisions) = Default::default();
            let name = Text::id(glob.as_str());
            families.push(Family { name, glob, component, repeats: false, built_in: false, versions, revisions });
            families.len() - 1
        });
        Ok(&mut families[index])
    }
}

fn meaningless_keys(rule: &RuleFile, role: &Role) -> Vec<&'static str> {
    let (is_milestone, is_symptom) = (*role == Role::Milestone, matches!(role, Role::Symptom { .. }));
    let is_activity = matches!(role, Role::Activity { .. });
    let takes_a_value = matches!(role, Role::Start | Role::Once { .. } | Role::Setting { .. } | Role::Fatal)
        || matches!(
            role,
            Role::Stop | Role::Exit | Role::ClockStep | Role::Failed(_) | Role::Detail(_) | Role::Applied
        );
    // Each key, whether it is given, and whether it has a meaning here.
    let keys = [
        ("id", rule.id.is_some(), is_milestone),
        ("name", rule.name.is_some(), is_symptom),
        ("component", rule.component.is_some(), is_milestone || is_symptom),
        ("shared", rule.shared, !is_activity),
        ("value", rule.value.is_some(), takes_a_value),
        ("node", rule.node.is_some(), !is_symptom && !is_activity && *role != Role::Fatal),
        ("versions", rule.versions.is_some(), is_milestone),
        ("repeats", rule.repeats, is_milestone),
        ("revision", rule.revision.is_some(), is_milestone),
        ("timed", rule.timed, is_symptom),
        ("stands_out", rule.stands_out, is_symptom),
        ("while_starting", rule.while_starting, *role == Role::Fatal),
        ("within", rule.within.is_some(), matches!(role, Role::Once { .. })),
    ];
    keys.into_iter().filter(|(_, is_given, has_meaning)| *is_given && !has_meaning).map(|(key, ..)| key).collect()
}

/// Something to find a rule's line by.
fn landmark<'a>(rule: &'a RuleFile, section: &'a str) -> &'a str {
    rule.literal.as_deref().or(rule.regex.as_ref().map(|regex| regex.0.as_str())).unwrap_or(section)
}

/// Changes when what the rules match does, and not with their layout or comments.
fn revision_of<'a>(rules: impl IntoIterator<Item = &'a RuleFile>) -> String {
    let mut digest = Digest::default();
    for rule in rules {
        digest.add(rule.literal.as_deref().unwrap_or_default());
        for text in &rule.any_of {
            digest.add(text);
        }
        digest.add(rule.regex.as_ref().map_or("", |regex| regex.0.as_str()));
        digest.add(if rule.level.is_some() { "fatal" } else { "" });
        for conditions in [&rule.fields, &rule.except] {
            for (name, regex) in conditions {
                digest.add(name);
                digest.add(regex.0.as_str());
            }
            digest.add("");
        }
    }
    digest.to_string()
}

#[test]
fn a_users_scenario_is_checked_in_full_and_the_built_in_one_passes_that() {
    let load = |text: &str| scenario(&Document { path: "s.yaml".into(), text: text.to_owned() }, 0);
    assert_eq!(load(include_str!("../../scenarios/kubernetes.yaml")).unwrap().warnings, [""; 0]);
    let error = load("milestones:\n- id: a\n  regex: '(a{999}){999}'").unwrap_err().to_string();
    assert!(error.starts_with("s.yaml:3: `(a{999}){999}` is too large"), "{error}");
}
