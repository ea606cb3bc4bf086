//! The records of one stream at which activities begin and end, with what they state.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::stream::When;
use crate::id::ActivityId;
use crate::log::Stamp;
use crate::scenario::{ActivityRule, ActivityRuleIndex, Again, Edge, Template};
use crate::text::{Text, shorten};
use crate::time::Elapsed;

pub struct Mark {
    pub rule: ActivityRuleIndex,
    pub edge: Edge,
    pub place: Place,
    pub id: Option<ActivityId>,
    /// What a begin and its end have in common.
    pub key: Option<Text>,
    pub lasted: Option<Elapsed>,
    /// Its start is known only to the second.
    pub whole_seconds: bool,
    pub without_pulls: Option<Elapsed>,
    pub init: Option<Elapsed>,
    pub facts: BTreeMap<Text, Text>,
}

#[derive(Clone, Copy)]
pub struct Place {
    /// Ansible's banners have no time of their own.
    pub when: Option<When>,
    pub line: u64,
    pub pid: Option<i64>,
}

#[derive(Default)]
pub struct Marks {
    pub all: Vec<Mark>,
    remembered: HashMap<(ActivityRuleIndex, String), String>,
    seen: HashSet<(ActivityRuleIndex, bool, Text, Option<ActivityId>)>,
}

impl Marks {
    /// `holes` are the values that a rule took from the record.
    pub fn add(
        &mut self,
        (index, rule): (ActivityRuleIndex, &ActivityRule),
        edge: Edge,
        holes: Vec<(String, String)>,
        place: Place,
        keep_repeats: bool,
    ) {
        if edge == Edge::Remember {
            return self.remembered.extend(holes.into_iter().map(|(name, value)| ((index, name), value)));
        }
        // What was remembered is for one end, and never for a begin.
        let remembered = self.remembered.extract_if(|(of, _), _| *of == index && edge == Edge::End);
        let values: HashMap<String, String> = remembered.map(|((_, name), value)| (name, value)).chain(holes).collect();
        let fill = |template: &Template| template.fill(|name| values.get(name).cloned());
        let stated = |template: &Option<Template>| fill(template.as_ref()?);
        let (at, began) = [&rule.at, &rule.began].map(|it| Stamp::stated(&stated(it)?)).into();
        let when = place.when.or(at.map(|inner| When { inner, wrapper: None }));
        let lasted = stated(&rule.lasted).and_then(duration);
        // A CI step is named by its command, which may hold a token.
        let id = fill(&rule.id)
            .map(|id| ActivityId::new(&if id.starts_with("stage:") { shorten(&Text::quote(&id), 240) } else { id }));
        let mark = Mark {
            rule: index,
            edge,
            place: Place { when, ..place },
            key: if rule.pair_by.is_some() { stated(&rule.pair_by) } else { fill(&rule.id) }.as_deref().map(Text::id),
            id,
            lasted: lasted.or_else(|| between(began?, at.or(when.map(|when| when.inner))?)),
            whole_seconds: lasted.is_none() && began.is_some_and(|began| began.whole_seconds),
            without_pulls: stated(&rule.without_pulls).and_then(duration),
            init: stated(&rule.init).and_then(duration),
            facts: rule.facts.iter().filter_map(|(name, text)| Some((name.clone(), Text::from(fill(text)?)))).collect(),
        };
        let is_repeat = |key: Text| !self.seen.insert((index, edge == Edge::Begin, key, mark.id.clone()));
        if keep_repeats || rule.again == Again::Numbered || !mark.key.clone().is_some_and(is_repeat) {
            self.all.push(mark);
        }
    }
}

fn duration(text: String) -> Option<Elapsed> {
    let seconds = text.parse().ok().filter(|seconds: &f64| *seconds >= 0.0);
    seconds.map(Elapsed::from_secs_f64).or_else(|| text.parse().ok())
}

fn between(began: Stamp, end: Stamp) -> Option<Elapsed> {
    const HALF_HOUR: i64 = 1_800_000_000;
    if !end.has_year() {
        return None;
    }
    let mut micros = end.in_utc() - began.in_utc();
    // A start in local time is off by whole half hours, and one install seldom takes an hour.
    if began.zone().is_none() && !(-1_000_000..2 * HALF_HOUR).contains(&micros) {
        micros = micros.rem_euclid(HALF_HOUR);
    }
    Some(Elapsed::from_micros(micros.max(0)))
}
