//! How strict to be. Policy acts at the verdict, so changing it needs no old logs.

use std::collections::BTreeMap;
use std::str::FromStr;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::SPAN;
use super::file::{Drift, PolicyFile};
use super::value::Percent;
use crate::id::{Glob, Id};
use crate::text::Text;
use crate::time::{Day, Elapsed, Instant};
use crate::yaml::Document;

/// With fewer runs the limits stay wide; with many more, an old deploy outvotes today's.
const USUAL_KEEP: usize = 20;

#[derive(Clone, Debug)]
pub struct Policy {
    pub ignore: Vec<Glob>,
    optional: Vec<Glob>,
    pub required: Vec<Glob>,
    merge: Vec<(Glob, Id)>,
    waits: Vec<(Glob, Vec<Glob>)>,
    pub deadlines: Vec<(Glob, Elapsed)>,
    pub span_deadline: Option<Elapsed>,
    pub deploy_deadline: Option<Elapsed>,
    waivers: Vec<Waiver>,
    tolerances: Vec<(Glob, Tolerance)>,
    pub floor: Option<Elapsed>,
    pub false_alarms: f64,
    pub notes: Vec<Downgrade>,
    /// None for the default: a drift is a note at first, and fails once the time has doubled.
    pub drift: Option<Drift>,
    pub keep: usize,
    control_plane: Vec<Glob>,
    random_waits: Vec<(Glob, RandomWait)>,
    /// The globs that a user wrote, with their keys, so that one that matches nothing can be named.
    pub written: Vec<(&'static str, Glob)>,
}

/// A finding that policy may turn into a note. Missing data is not among them.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Downgrade {
    Slower,
    Added,
    Missing,
    Restarted,
    Failed,
}

/// The keys are described at `WaiverFile`.
#[derive(Clone, Debug)]
pub struct Waiver {
    glob: Glob,
    pub reason: Text,
    pub until: Day,
}

impl Waiver {
    /// The run's own date counts, so that its verdict never changes. A run with no date has no waiver.
    pub fn holds_at(&self, started_at: Option<Instant>) -> bool {
        started_at.is_some_and(|at| Day::from(at) <= self.until)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Tolerance {
    Share(Percent),
    Time(Elapsed),
}

impl Tolerance {
    pub fn limit(self, usual: Elapsed) -> Elapsed {
        match self {
            Self::Share(share) => usual.times(1.0 + share.0),
            Self::Time(time) => usual + time,
        }
    }
}

impl FromStr for Tolerance {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        let amount = text.trim_start_matches('+');
        (amount.parse().map(Self::Share).or_else(|_| amount.parse().map(Self::Time)))
            .map_err(|_| format!("`{text}` is not a tolerance; write it as in 50% or 30s"))
    }
}

#[derive(Clone, Debug)]
pub struct RandomWait {
    pub up_to: Elapsed,
    pub setting: Option<String>,
    pub with_several_nodes: u8,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            ignore: Vec::new(),
            optional: Vec::new(),
            required: Vec::new(),
            merge: Vec::new(),
            waits: Vec::new(),
            deadlines: Vec::new(),
            span_deadline: None,
            deploy_deadline: None,
            waivers: Vec::new(),
            tolerances: Vec::new(),
            floor: None,
            false_alarms: 0.01,
            notes: Vec::new(),
            drift: None,
            keep: USUAL_KEEP,
            control_plane: Vec::new(),
            random_waits: Vec::new(),
            written: Vec::new(),
        }
    }
}

impl Policy {
    /// Lists grow, and single values replace those of the scenario that is extended.
    pub(super) fn extend(&mut self, file: PolicyFile, document: &Document) -> Result<()> {
        if file.keep.is_some_and(|keep| !(USUAL_KEEP..=1000).contains(&keep)) {
            return Err(document.mistake("keep", format!("`keep` is out of range; give {USUAL_KEEP} to 1000 runs")));
        }
        if file.false_alarms.as_ref().is_some_and(|rate| !(1e-6..=0.25).contains(&rate.0.0)) {
            return Err(document.mistake("false_alarms", "`false_alarms` is out of range; give 0.0001% to 25%"));
        }
        self.keep = file.keep.unwrap_or(self.keep);
        self.false_alarms = file.false_alarms.map_or(self.false_alarms, |rate| rate.0.0);
        self.floor = file.floor.map(|floor| floor.0).or(self.floor);
        self.drift = file.drift.or(self.drift);
        for (text, time) in &file.deadlines {
            self.set_deadline(text, time.0);
        }
        for waiver in file.waivers {
            if waiver.reason.trim().is_empty() {
                return Err(document.mistake_after(
                    &waiver.id,
                    "reason",
                    "this waiver has no reason; say why it may fail",
                ));
            }
            self.waivers.push(Waiver {
                glob: Glob::new(&waiver.id),
                reason: waiver.reason.into(),
                until: waiver.until.0,
            });
        }
        self.notes.extend(file.notes);

        let written = &mut self.written;
        let mut glob = |key, text: &String| {
            written.push((key, Glob::new(text)));
            Glob::new(text)
        };
        self.ignore.extend(file.ignore.iter().map(|text| glob("ignore", text)));
        self.optional.extend(file.optional.iter().map(|text| glob("optional", text)));
        self.required.retain(|earlier| !file.optional.iter().any(|text| text == earlier.as_str()));
        self.required.extend(file.required.iter().map(|text| Glob::new(text)));
        self.control_plane.extend(file.control_plane.iter().map(|text| glob("control_plane", text)));
        for (id, names) in &file.merge {
            self.merge.extend(names.iter().map(|name| (glob("merge", name), Id::new(id))));
        }
        for (text, firsts) in &file.waits {
            self.waits.push((glob("waits", text), firsts.iter().map(|first| glob("waits", first)).collect()));
        }

        replace(&mut self.tolerances, file.tolerances, |text, tolerance| (glob("tolerances", text), tolerance.0));
        replace(&mut self.random_waits, file.random_waits, |text, wait| {
            let with_several_nodes = wait.with_several_nodes.unwrap_or(1);
            (glob("random_waits", text), RandomWait { up_to: wait.up_to.0, setting: wait.setting, with_several_nodes })
        });
        Ok(())
    }

    pub fn set_deadline(&mut self, text: &str, time: Elapsed) {
        match text {
            SPAN => self.span_deadline = Some(time),
            "deploy" => self.deploy_deadline = Some(time),
            _ => {
                self.deadlines.retain(|(glob, _)| glob.as_str() != text);
                self.deadlines.push((Glob::new(text), time));
            }
        }
    }

    /// Of those for any of the `names`, the one that lasts longest. It may have run out.
    pub fn waiver<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Option<&Waiver> {
        let matching = names.into_iter().flat_map(|name| self.waivers.iter().filter(move |it| it.glob.matches(name)));
        matching.max_by_key(|waiver| waiver.until)
    }

    /// The id under which a milestone is judged, or none if it is ignored.
    pub fn name(&self, id: &Id) -> Option<Id> {
        let name = closest(&self.merge, id).unwrap_or(id);
        (!any(&self.ignore, id) && !any(&self.ignore, name)).then(|| name.clone())
    }

    /// An id that `name` was merged from, which tells its rule when its own spelling does not.
    pub fn merged_from(&self, name: &Id) -> Option<&str> {
        self.merge.iter().find(|(_, merged)| merged == name).map(|(glob, _)| glob.as_str())
    }

    pub fn is_optional(&self, id: &str) -> bool {
        any(&self.optional, id) && !self.is_required(id)
    }

    /// Where `optional` and `required` both match, the glob that spells more of the id wins.
    pub fn is_required(&self, id: &str) -> bool {
        let spelled = |globs: &[Glob]| globs.iter().filter(|glob| glob.matches(id)).map(Glob::spelled).max();
        spelled(&self.required).is_some() && spelled(&self.required) >= spelled(&self.optional)
    }

    /// It is required, or has a deadline of its own.
    pub fn demands(&self, id: &str) -> bool {
        self.is_required(id) || self.deadlines.iter().any(|(glob, _)| glob.as_str() == id)
    }

    pub fn is_control_plane(&self, id: &str) -> bool {
        any(&self.control_plane, id)
    }

    pub fn waits_for(&self, id: &str) -> impl Iterator<Item = &Glob> {
        self.waits.iter().filter(move |(glob, _)| glob.matches(id)).flat_map(|(_, firsts)| firsts)
    }

    pub fn deadline(&self, id: &str) -> Option<Elapsed> {
        closest(&self.deadlines, id).copied()
    }

    pub fn tolerance(&self, id: &str) -> Option<Tolerance> {
        closest(&self.tolerances, id).copied()
    }

    /// A glob must name a kind, as `release:*` does, to hold for activities. A bare `*` is for milestones.
    pub fn activity_tolerance(&self, id: &str) -> Option<Tolerance> {
        closest_with_kind(&self.tolerances, id)
    }

    pub fn activity_deadline(&self, id: &str) -> Option<Elapsed> {
        closest_with_kind(&self.deadlines, id)
    }

    pub fn random_wait(&self, id: &str) -> Option<&RandomWait> {
        closest(&self.random_waits, id)
    }
}

fn any(globs: &[Glob], id: &str) -> bool {
    globs.iter().any(|glob| glob.matches(id))
}

fn closest<'a, T>(entries: &'a [(Glob, T)], id: &str) -> Option<&'a T> {
    entries.iter().filter(|(glob, _)| glob.matches(id)).max_by_key(|(glob, _)| glob.spelled()).map(|(_, value)| value)
}

fn closest_with_kind<T: Copy>(entries: &[(Glob, T)], id: &str) -> Option<T> {
    let matching = entries.iter().filter(|(glob, _)| glob.prefix().contains(':') && glob.matches(id));
    matching.max_by_key(|(glob, _)| glob.spelled()).map(|(_, value)| *value)
}

fn replace<A, B>(
    entries: &mut Vec<(Glob, B)>,
    new: BTreeMap<String, A>,
    mut make: impl FnMut(&String, A) -> (Glob, B),
) {
    entries.retain(|(glob, _)| !new.contains_key(glob.as_str()));
    entries.extend(new.into_iter().map(|(text, value)| make(&text, value)));
}
