//! A scenario's way to find one kind of activity in a log.

use super::file::{ActivityFile, Again};
use super::rule::Template;
use crate::id::Glob;
use crate::text::Text;

/// An index into the scenario's activities.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ActivityRuleIndex(pub usize);

/// What a record is to an activity. One record may be several, and they are taken in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edge {
    Remember,
    Timer,
    Cancel,
    CancelNext,
    Present,
    OrEnd,
    End,
    Begin,
}

/// The keys are described at `ActivityFile`.
#[derive(Debug)]
pub struct ActivityRule {
    pub id: Template,
    pub glob: Glob,
    pub source: Text,
    pub pair_by: Option<Template>,
    pub in_turn: bool,
    pub ends_with_log: bool,
    pub only_in_console: bool,
    pub is_summary: bool,
    pub again: Again,
    pub lasted: Option<Template>,
    pub without_pulls: Option<Template>,
    pub init: Option<Template>,
    pub began: Option<Template>,
    pub at: Option<Template>,
    pub facts: Vec<(Text, Template)>,
    pub built_in: bool,
}

impl ActivityRule {
    pub(super) fn compile(file: &ActivityFile) -> Result<Self, String> {
        if file.id.is_empty() {
            return Err("this activity has no `id`; give it one, as in `migration:{name}`".into());
        }
        let has_start = !file.begin.is_empty() || file.lasted.is_some() || file.began.is_some();
        if !has_start || (file.end.is_empty() && !file.in_turn) {
            return Err("an activity needs `begin` and `end`, or an `end` that states how long it `lasted`".into());
        }
        let optional = |text: &Option<String>| text.as_deref().map(Template::parse).transpose();
        let facts = file.facts.iter().map(|(name, text)| Ok((Text::new(name), Template::parse(text)?)));
        let id = Template::parse(&file.id)?;
        Ok(Self {
            glob: id.glob(),
            id,
            source: Text::new(file.source.as_deref().or(file.id.split([':', '{']).next()).unwrap_or_default()),
            pair_by: optional(&file.pair_by)?,
            in_turn: file.in_turn,
            ends_with_log: file.ends_with_log,
            only_in_console: file.only_in_console,
            is_summary: file.is_summary,
            again: file.again,
            lasted: optional(&file.lasted)?,
            without_pulls: optional(&file.without_pulls)?,
            init: optional(&file.init)?,
            began: optional(&file.began)?,
            at: optional(&file.at)?,
            facts: facts.collect::<Result<_, String>>()?,
            built_in: false,
        })
    }

    /// The names that its texts take from a record.
    pub(super) fn holes(&self) -> Vec<String> {
        let optional = [&self.pair_by, &self.lasted, &self.without_pulls, &self.init, &self.began, &self.at];
        let texts = optional.into_iter().flatten().chain([&self.id]).chain(self.facts.iter().map(|(_, text)| text));
        let mut holes: Vec<String> = texts.flat_map(Template::holes).map(str::to_owned).collect();
        holes.sort();
        holes.dedup();
        holes
    }
}
