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
    /// A record to remember that follows at once is a part of it, as the path below a task's banner is.
    pub last_line: u64,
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
    seen: HashSet<(ActivityRuleIndex, Edge, Text, Option<ActivityId>)>,
    /// For each rule, how many marks there were at its last record to remember.
    remembered_at: HashMap<ActivityRuleIndex, usize>,
    /// The rules whose next end is not to be believed.
    cancelled: HashSet<ActivityRuleIndex>,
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
        match edge {
            Edge::Remember => {
                self.remembered_at.insert(index, self.all.len());
                if let Some(above) = self.all.last_mut().filter(|it| it.last_line + 1 == place.line) {
                    above.last_line = place.line;
                }
                return self.remembered.extend(holes.into_iter().map(|(name, value)| ((index, name), value)));
            }
            Edge::Cancel => return self.cancel(index),
            Edge::CancelNext => {
                self.cancelled.insert(index);
                return;
            }
            Edge::Begin => _ = self.cancelled.remove(&index),
            _ => {}
        }
        // What was remembered is for one end, and never for a begin.
        let remembered =
            self.remembered.iter().filter(|((of, _), _)| *of == index && matches!(edge, Edge::End | Edge::OrEnd));
        let values: HashMap<String, String> =
            remembered.map(|((_, name), value)| (name.clone(), value.clone())).chain(holes).collect();
        if edge == Edge::End {
            self.remembered.retain(|(of, _), _| *of != index);
            if self.cancelled.remove(&index) {
                return;
            }
        }
        let fill = |template: &Template| template.fill(|name| values.get(name));
        let stated = |template: &Option<Template>| fill(template.as_ref()?);
        let (at, began) = [&rule.at, &rule.began].map(|it| Stamp::stated(&stated(it)?)).into();
        // Helm's debug lines have stamps, and the report that follows them has none.
        let of_line_above =
            || self.all.last().filter(|it| began.is_some() && (it.rule, it.edge) == (index, Edge::OrEnd))?.place.when;
        let when = place
            .when
            .or(at.map(|inner| When { inner, wrapper: None }))
            .or_else(of_line_above)
            .filter(|_| !rule.is_summary);
        let lasted = stated(&rule.lasted).and_then(duration);
        // A CI step is named by its command, which may hold a token.
        let id = fill(&rule.id)
            .map(|id| ActivityId::new(&if id.starts_with("stage:") { shorten(&Text::quote(&id), 240) } else { id }));
        let mark = Mark {
            rule: index,
            edge,
            place: Place { when, ..place },
            last_line: place.line,
            key: if rule.pair_by.is_some() { stated(&rule.pair_by) } else { fill(&rule.id) }.as_deref().map(Text::id),
            id,
            lasted: lasted.or_else(|| between(began?, at.or(when.map(|when| when.inner))?)),
            whole_seconds: lasted.is_none() && began.is_some_and(|began| began.whole_seconds),
            without_pulls: stated(&rule.without_pulls).and_then(duration),
            init: stated(&rule.init).and_then(duration),
            facts: rule.facts.iter().filter_map(|(name, text)| Some((name.clone(), Text::from(fill(text)?)))).collect(),
        };
        // A resource is refreshed again in each try, so what begins after that is no repeat.
        if edge == Edge::Present {
            self.seen.retain(|(of, edge, _, id)| (*of, *edge, id) != (index, Edge::Begin, &mark.id));
        }
        let is_repeat = |key: Text| !self.seen.insert((index, edge, key, mark.id.clone()));
        if keep_repeats
            || rule.again == Again::Numbered
            || edge == Edge::OrEnd
            || !mark.key.clone().is_some_and(is_repeat)
        {
            self.all.push(mark);
        }
    }

    /// Takes back the rule's ends since its last record to remember, and the begin of the first of them.
    fn cancel(&mut self, rule: ActivityRuleIndex) {
        let from = self.remembered_at.remove(&rule).unwrap_or(usize::MAX).min(self.all.len());
        let mut gone: Vec<Mark> = self.all.extract_if(from.., |it| it.rule == rule && it.edge == Edge::End).collect();
        let key = gone.first().and_then(|it| it.key.clone());
        while let Some(last) = self.all.iter().rposition(|it| key.is_some() && it.rule == rule && it.key == key)
            && self.all[last].edge == Edge::Begin
        {
            gone.push(self.all.remove(last));
        }
        for mark in gone {
            self.seen.remove(&(rule, mark.edge, mark.key.unwrap_or_default(), mark.id));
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
    // No zone is this far off, so it tells of an earlier install, as `helm status` does.
    if micros > 30 * HALF_HOUR {
        return None;
    }
    // A start in local time is off by whole half hours, and one install seldom takes an hour.
    if began.zone().is_none() && !(-1_000_000..2 * HALF_HOUR).contains(&micros) {
        micros = micros.rem_euclid(HALF_HOUR);
    }
    Some(Elapsed::from_micros(micros.max(0)))
}
