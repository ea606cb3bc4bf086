//! What a gate holds a run against.

use std::path::{Component, Path, PathBuf};
use std::str::FromStr;

#[derive(Clone)]
pub enum Name {
    History(PathBuf),
    Baseline(PathBuf),
}

impl FromStr for Name {
    type Err = &'static str;
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let path = PathBuf::from(text);
        if text.ends_with(".yaml") || text.ends_with(".yml") {
            return Ok(Self::Baseline(path));
        }
        let is_plain = |part: Component| match part {
            Component::Normal(part) => !part.eq_ignore_ascii_case(".git"),
            part => part == Component::CurDir,
        };
        if path.file_name().is_none() || !path.components().all(is_plain) {
            return Err("give a history's name, as in staging or eu/staging, or a baseline that ends in .yaml");
        }
        Ok(Self::History(path))
    }
}

impl Name {
    /// A baseline has a history too, which its proposals are made of.
    pub fn history(&self) -> PathBuf {
        match self {
            Self::History(name) => name.clone(),
            Self::Baseline(path) => path.with_extension(""),
        }
    }

    pub fn baseline(&self) -> Option<&Path> {
        match self {
            Self::History(_) => None,
            Self::Baseline(path) => Some(path),
        }
    }
}
