//! A compiled rule: which records it matches, and what a match means.

use std::borrow::Cow;

use memchr::memmem::Finder;
use regex::bytes::Captures;

use super::file::RuleFile;
use super::value::Pattern;
use super::{ActivityRuleIndex, Edge};
use crate::id::{Glob, Id};
use crate::text::Text;
use crate::time::Elapsed;

/// What a rule can ask of a record.
pub trait Fields {
    fn message(&self) -> &[u8];
    fn field(&self, name: &str) -> Option<Cow<'_, [u8]>>;
    fn is_fatal(&self) -> bool;
}

/// An index into the scenario's components.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ComponentIndex(pub usize);

#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    Evidence,
    Opening,
    Start,
    Temporary,
    Secondary,
    Fresh,
    OldData,
    Once {
        within: Elapsed,
    },
    Setting {
        name: Text,
    },
    Fatal,
    Stop,
    /// Another program's word that a process died.
    Exit,
    /// A time daemon's word that it set the clock.
    ClockStep,
    /// The component is still without this milestone.
    Waiting(Id),
    /// The named installer failed.
    Failed(Text),
    Recovered(Text),
    /// It adds to that installer's last failure.
    Detail(Text),
    /// An installer says what it waits for.
    InstallerWaits,
    Applied,
    RoutineError,
    Milestone,
    Symptom {
        name: Text,
        timed: bool,
        stands_out: bool,
    },
    /// `holes` are the names that the activity's texts take from a record.
    Activity {
        index: ActivityRuleIndex,
        edge: Edge,
        holes: Vec<String>,
    },
}

#[derive(Debug)]
pub struct Rule {
    pub role: Role,
    pub component: Option<ComponentIndex>,
    pub shared: bool,
    pub while_starting: bool,
    /// Every matching record holds one of these, which may be empty.
    pub required_texts: Vec<Vec<u8>>,
    pub fatal_only: bool,
    pub literal: Option<Finder<'static>>,
    any_of: Vec<Finder<'static>>,
    regex: Option<Pattern>,
    fields: Vec<(String, Pattern)>,
    except: Vec<(String, Pattern)>,
    value: Option<Template>,
    node: Option<Template>,
}

/// What a rule took from a record.
#[derive(Default)]
pub struct Taken {
    pub value: Option<String>,
    pub node: Option<String>,
    /// For an activity: each hole that the record fills, and its value.
    pub holes: Vec<(String, String)>,
}

impl Rule {
    pub fn compile(file: RuleFile, role: Role, component: Option<ComponentIndex>) -> Result<Self, String> {
        if file.literal.as_ref().is_none_or(String::is_empty)
            && file.any_of.is_empty()
            && file.regex.is_none()
            && file.fields.is_empty()
            && file.level.is_none()
        {
            return Err("this rule matches every record; give it a `literal`, a `regex` or `fields`".into());
        }
        if file.timed && file.literal.is_none() {
            return Err("`timed` reads the duration after the `literal`; give the rule one".into());
        }
        let required_text = match (&file.literal, &file.regex, file.fields.keys().next()) {
            (Some(literal), ..) => literal.clone().into_bytes(),
            (None, Some(regex), _) => regex.0.required_text.clone(),
            (None, None, Some(name)) if name != "message" && name != "caller" => name.clone().into_bytes(),
            _ => Vec::new(),
        };
        let required_texts = if file.literal.is_none() && !file.any_of.is_empty() {
            file.any_of.iter().map(|text| text.clone().into_bytes()).collect()
        } else {
            vec![required_text]
        };
        Ok(Self {
            role,
            component,
            shared: file.shared,
            while_starting: file.while_starting,
            required_texts,
            any_of: file.any_of.iter().map(|text| Finder::new(text).into_owned()).collect(),
            fatal_only: file.level.is_some(),
            literal: file.literal.map(|literal| Finder::new(&literal).into_owned()),
            regex: file.regex.map(|regex| regex.0),
            fields: file.fields.into_iter().map(|(name, regex)| (name, regex.0)).collect(),
            except: file.except.into_iter().map(|(name, regex)| (name, regex.0)).collect(),
            value: file.id.or(file.value).as_deref().map(Template::parse).transpose()?,
            node: file.node.as_deref().map(Template::parse).transpose()?,
        })
    }

    /// All but its `regex`.
    fn admits(&self, record: &impl Fields) -> bool {
        let holds = |(name, regex): &(String, Pattern)| record.field(name).is_some_and(|value| regex.is_match(&value));
        (!self.fatal_only || record.is_fatal())
            && self.literal.as_ref().is_none_or(|literal| literal.find(record.message()).is_some())
            && (self.any_of.is_empty() || self.any_of.iter().any(|text| text.find(record.message()).is_some()))
            && self.fields.iter().all(holds)
            && !self.except.iter().any(holds)
    }

    /// For a rule that takes nothing from a record.
    pub fn matches(&self, record: &impl Fields) -> bool {
        self.admits(record) && self.regex.as_ref().is_none_or(|regex| regex.is_match(record.message()))
    }

    pub fn apply(&self, record: &impl Fields) -> Option<Taken> {
        if !self.admits(record) {
            return None;
        }
        let captures = match self.regex.as_ref().and_then(Pattern::regex) {
            Some(regex) if regex.captures_len() > 1 => Some(regex.captures(record.message())?),
            Some(regex) if !regex.is_match(record.message()) => return None,
            _ => None,
        };
        let value_of = |name: &str| self.value_of(name, captures.as_ref(), record);
        let fill = |template: &Option<Template>| template.as_ref()?.fill(value_of);
        let mut taken = Taken { value: fill(&self.value), node: fill(&self.node), holes: Vec::new() };
        if let Role::Activity { holes, .. } = &self.role {
            taken.holes.extend(holes.iter().filter_map(|name| Some((name.clone(), value_of(name)?.into_owned()))));
        }
        (taken.value.is_some() || self.role != Role::Milestone).then_some(taken)
    }

    /// A capture in the message, or else a field, or else a capture in a field.
    fn value_of<'a>(
        &self,
        name: &str,
        captures: Option<&Captures<'a>>,
        record: &'a impl Fields,
    ) -> Option<Cow<'a, str>> {
        if let Some(found) = captures.and_then(|captures| captures.name(name)) {
            return Some(String::from_utf8_lossy(found.as_bytes()));
        }
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let in_field = |(field, pattern): &(String, Pattern)| {
            let regex = pattern.regex().filter(|regex| regex.capture_names().any(|capture| capture == Some(name)))?;
            Some(text(regex.captures(&record.field(field)?)?.name(name)?.as_bytes()))
        };
        record.field(name).map(|value| text(&value)).or_else(|| self.fields.iter().find_map(in_field)).map(Cow::from)
    }

    /// Compiles its regular expressions now, and gives one that is too large for that.
    pub fn oversized_pattern(&self) -> Option<&str> {
        let mut patterns = self.regex.iter().chain(self.fields.iter().chain(&self.except).map(|(_, pattern)| pattern));
        patterns.find(|pattern| pattern.regex().is_none()).map(Pattern::as_str)
    }
}

/// Text with `{name}` holes. The parts are text and names in turn.
#[derive(Debug)]
pub struct Template(Vec<String>);

impl Template {
    pub fn parse(text: &str) -> Result<Self, String> {
        let braces: String = text.matches(['{', '}']).collect();
        if braces != "{}".repeat(braces.len() / 2) || text.contains("{}") || text.is_empty() {
            return Err(format!("`{text}` is not a usable name; write each hole as in `chart:{{name}}`"));
        }
        Ok(Self(text.split(['{', '}']).map(str::to_owned).collect()))
    }

    pub fn holes(&self) -> impl Iterator<Item = &str> {
        self.0.iter().skip(1).step_by(2).map(String::as_str)
    }

    /// Matches every id that this can make.
    pub fn glob(&self) -> Glob {
        Glob::new(&self.0.iter().step_by(2).map(String::as_str).collect::<Vec<_>>().join("*"))
    }

    /// None if a hole has no value.
    pub fn fill<T: AsRef<str>>(&self, value_of: impl Fn(&str) -> Option<T>) -> Option<String> {
        let mut filled = String::with_capacity(64);
        for part in self.0.chunks(2) {
            filled += &part[0];
            if let Some(name) = part.get(1) {
                filled += value_of(name)?.as_ref();
            }
        }
        Some(filled)
    }
}
