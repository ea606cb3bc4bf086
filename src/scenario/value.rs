//! The values that people type in a scenario: versions, percentages and regular expressions.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;
use std::sync::OnceLock;

use regex::bytes::{Regex, RegexBuilder};
use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Hir, HirKind};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, de};

/// A value parsed from its text while the YAML parser still knows the line.
#[derive(Clone, Debug)]
pub struct Typed<T>(pub T);

impl<'de, T: FromStr<Err = String>> Deserialize<'de> for Typed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Parse<T>(PhantomData<T>);
        impl<T: FromStr<Err = String>> de::Visitor<'_> for Parse<T> {
            type Value = Typed<T>;
            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("text; put it in single quotes")
            }
            fn visit_str<E: de::Error>(self, text: &str) -> Result<Typed<T>, E> {
                text.parse().map(Typed).map_err(E::custom)
            }
        }
        deserializer.deserialize_str(Parse(PhantomData))
    }
}

impl<T> JsonSchema for Typed<T> {
    fn inline_schema() -> bool {
        true
    }
    fn schema_name() -> Cow<'static, str> {
        String::schema_name()
    }
    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        String::json_schema(generator)
    }
}

/// Major and minor. Wordings do not change with a patch release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(u32, u32);

impl FromStr for Version {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        let mut numbers = text.trim().trim_start_matches('v').split(['.', '-', '+']).map(str::parse);
        match (numbers.next(), numbers.next()) {
            (Some(Ok(major)), Some(Ok(minor))) => Ok(Self(major, minor)),
            _ => Err(format!("`{text}` is not a version; write it as in 1.27")),
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.0, self.1)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct VersionRange {
    from: Option<Version>,
    below: Option<Version>,
}

impl VersionRange {
    pub fn contains(self, version: Version) -> bool {
        self.from.is_none_or(|from| version >= from) && self.below.is_none_or(|below| version < below)
    }
}

impl FromStr for VersionRange {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        let mut range = Self::default();
        for bound in text.split(',').map(str::trim) {
            match (bound.strip_prefix(">="), bound.strip_prefix('<')) {
                (Some(from), _) => range.from = Some(from.parse()?),
                (_, Some(below)) => range.below = Some(below.parse()?),
                _ => return Err(format!("`{text}` is not a range of versions; write it as in \">=1.27, <1.35\"")),
            }
        }
        Ok(range)
    }
}

/// A share, where 1.0 is 100%.
#[derive(Clone, Copy, Debug)]
pub struct Percent(pub f64);

impl FromStr for Percent {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().strip_suffix('%').map(|number| number.trim().parse::<f64>()) {
            Some(Ok(number)) if number.is_finite() && number >= 0.0 => Ok(Self(number / 100.0)),
            _ => Err(format!("`{text}` is not a percentage; write it as in 0.5%")),
        }
    }
}

/// A regular expression. It is compiled when it is first used, since most never are, and all take longer than a run.
#[derive(Clone, Debug)]
pub struct Pattern {
    text: String,
    /// The longest text that every match holds, which is what the scan searches for.
    pub required_text: Vec<u8>,
    compiled: OnceLock<Option<Regex>>,
}

impl Pattern {
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// None if it is too large, which is a mistake in a scenario.
    pub fn regex(&self) -> Option<&Regex> {
        self.compiled
            .get_or_init(|| RegexBuilder::new(&self.text).unicode(needs_unicode(&self.text)).build().ok())
            .as_ref()
    }

    pub fn is_match(&self, text: &[u8]) -> bool {
        self.regex().is_some_and(|regex| regex.is_match(text))
    }
}

/// Unicode classes take far longer to compile than a run takes to read.
fn needs_unicode(pattern: &str) -> bool {
    !pattern.is_ascii() || pattern.contains(r"\p")
}

fn longest_literal(hir: &Hir) -> &[u8] {
    match hir.kind() {
        HirKind::Literal(literal) => &literal.0,
        HirKind::Capture(capture) => longest_literal(&capture.sub),
        HirKind::Concat(parts) => parts.iter().map(longest_literal).max_by_key(|it| it.len()).unwrap_or_default(),
        _ => &[],
    }
}

impl FromStr for Pattern {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        let mut parser = ParserBuilder::new().utf8(false).unicode(needs_unicode(text)).build();
        let hir = parser.parse(text).map_err(|error| {
            let error = error.to_string();
            let cause = error.lines().last().unwrap_or_default().trim_start_matches("error: ");
            format!("`{text}` is not a regular expression: {cause}; correct it, or use `literal` for plain text")
        })?;
        Ok(Self { text: text.to_owned(), required_text: longest_literal(&hir).to_vec(), compiled: OnceLock::new() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_compare_by_number() {
        let range: VersionRange = ">=1.27, <1.35".parse().unwrap();
        let within = ["v1.9.0", "1.27.0", "v1.31.8+k3s1", "1.35.0-rc.0"].map(|v| range.contains(v.parse().unwrap()));
        assert_eq!(within, [false, true, true, false]);
    }

    #[test]
    fn required_text_is_in_every_match() {
        let required = |regex: &str| String::from_utf8(regex.parse::<Pattern>().unwrap().required_text).unwrap();
        assert_eq!(required(r"^chart (?<name>\S+) is installed"), " is installed");
        assert_eq!(required("(?i)ready"), "");
        assert_eq!(required("up|down"), "");
    }
}
