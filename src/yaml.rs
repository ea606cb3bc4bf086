//! Reading YAML files, with errors that name the line. The only module that calls serde_yaml.

use std::cell::Cell;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Deserialize;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Visitor};
use yaml_rust2::scanner::{Scanner, Token, TokenType};

use crate::limits::{MIB, SCENARIO_BYTES, YAML_DEPTH};
use crate::text::{did_you_mean, shorten};

pub struct Document {
    pub path: PathBuf,
    pub text: String,
}

impl Document {
    pub fn read(path: &Path, most_bytes: u64) -> Result<Self> {
        let unreadable = |cause| anyhow!("{}: cannot read it: {cause}; check the path", path.display());
        let ensure_it_fits = |bytes: u64| {
            let (path, most) = (path.display(), most_bytes / MIB);
            ensure!(
                bytes <= most_bytes,
                "{path}: larger than the limit of {most} MiB; check that it is the right file"
            );
            Ok(())
        };
        let file = File::open(path).map_err(unreadable)?;
        ensure_it_fits(file.metadata().map_err(unreadable)?.len())?;
        // A pipe does not say how long it is.
        let (text, mut bytes) = (DecodeReaderBytesBuilder::new().strip_bom(true).build(file), Vec::new());
        text.take(most_bytes + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        ensure_it_fits(bytes.len() as u64)?;
        Ok(Self { path: path.to_owned(), text: String::from_utf8_lossy(&bytes).into_owned() })
    }

    /// Parses a file of `format` or earlier. `remedy` is said of a mistake that has no better one.
    pub fn parse<T: DeserializeOwned>(&self, format: u32, remedy: &str) -> Result<T> {
        self.check_limits().with_context(|| self.path.display().to_string())?;
        self.parse_unlimited(format, remedy)
    }

    /// The same for a file that is built in. Checking its limits would take as long as parsing it.
    pub fn parse_unlimited<T: DeserializeOwned>(&self, format: u32, remedy: &str) -> Result<T> {
        // A later format is named as such, and not by the first key that is new.
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        let parsed = serde_yaml::from_str(&self.text);
        let plainly_known = parsed.is_ok() && self.text.lines().any(|line| line == format!("format: {format}"));
        if !plainly_known
            && let Ok(Versioned { format: found }) = serde_yaml::from_str(&self.text)
            && found > format
        {
            bail!(
                "{}: has format {found}, and this bootgate reads up to format {format}; upgrade bootgate",
                self.path.display()
            );
        }
        parsed.map_err(|error| self.explain(&error, remedy))
    }

    /// A mistake that parsing could not see, at the first line that holds `word`.
    pub fn mistake(&self, word: &str, cause: impl fmt::Display) -> anyhow::Error {
        self.mistake_after(word, word, cause)
    }

    /// The same at the first line with `word` from the first with `landmark` on.
    pub fn mistake_after(&self, landmark: &str, word: &str, cause: impl fmt::Display) -> anyhow::Error {
        let is_code = |line: &str| !line.trim_start().starts_with('#');
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let holds = |line: &str, word: &str| {
            let whole = |(at, _)| !line[..at].ends_with(is_word) && !line[at + word.len()..].starts_with(is_word);
            line.match_indices(word).any(whole)
        };
        let lines = || self.text.lines().enumerate().filter(|(_, line)| is_code(line));
        let from = lines().find(|(_, line)| holds(line, landmark)).map(|(number, _)| number);
        let line = lines()
            .find(|(number, line)| Some(*number) >= from && holds(line, word))
            .map(|(number, _)| number)
            .or(from);
        anyhow!("{}:{}: {cause}", self.path.display(), line.unwrap_or(0) + 1)
    }

    fn explain(&self, error: &serde_yaml::Error, remedy: &str) -> anyhow::Error {
        let mut cause = error.to_string();
        let mut line = 1;
        if let Some(at) = error.location() {
            line = at.line();
            cause = cause.replacen(&format!(" at line {line} column {}", at.column()), "", 1);
        }
        let mut words = cause.split('`').skip(1).step_by(2);
        let advice = match (cause.split_once(", expected"), words.next()) {
            (Some((unknown, _)), Some(typed)) if unknown.contains("unknown ") => {
                Some(did_you_mean(typed, words)).filter(|hint| !hint.is_empty()).map(|hint| format!("{unknown}{hint}"))
            }
            _ => None,
        };
        // The parser's words for these name nothing that a person can see.
        let typed = self.text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
        let unseen = if typed.trim_start_matches(' ').starts_with('\t') {
            Some("it is indented with a tab; use spaces")
        } else if typed.contains('\u{a0}') {
            Some("it has a no-break space; type a plain one")
        } else if typed.starts_with("```") {
            Some("it has a Markdown fence; delete that line")
        } else {
            None
        };
        let advice = unseen.map(str::to_owned).or(advice);
        let cause = shorten(&cause, 400);
        let said = advice.unwrap_or_else(|| if cause.contains("; ") { cause } else { format!("{cause}; {remedy}") });
        anyhow!("{}:{line}: {said}", self.path.display())
    }

    fn check_limits(&self) -> Result<()> {
        ensure!(!is_too_deep(&self.text), "brackets nest deeper than the limit of {YAML_DEPTH}; close them");
        if self.text.contains('&') {
            let room = Cell::new(Some(SCENARIO_BYTES + self.text.len() as u64));
            let walked = Expanded(&room).deserialize(serde_yaml::Deserializer::from_str(&self.text));
            let repeats = walked.is_err_and(|error| error.to_string().contains("repetition limit"));
            ensure!(
                room.get().is_some() && !repeats,
                "its aliases expand past the limit ({} MiB, or a hundred times the file); write the values out",
                SCENARIO_BYTES / MIB
            );
        }
        Ok(())
    }
}

/// For text that may hold a secret, so a failure comes with no words.
pub fn parse_with<'de, S: DeserializeSeed<'de>>(text: &'de str, seed: S) -> Option<S::Value> {
    if is_too_deep(text) {
        return None;
    }
    seed.deserialize(serde_yaml::Deserializer::from_str(text)).ok()
}

/// Whether brackets nest past the limit. serde_yaml's time grows with the square of their depth, and it shows no tokens.
fn is_too_deep(yaml: &str) -> bool {
    if memchr::memchr2_iter(b'[', b'{', yaml.as_bytes()).nth(YAML_DEPTH).is_none() {
        return false;
    }
    let (mut tokens, mut depth) = (Scanner::new(yaml.chars()), 0_usize);
    for Token(_, token) in tokens.by_ref() {
        match token {
            TokenType::FlowSequenceStart | TokenType::FlowMappingStart if depth == YAML_DEPTH => return true,
            TokenType::FlowSequenceStart | TokenType::FlowMappingStart => depth += 1,
            TokenType::FlowSequenceEnd | TokenType::FlowMappingEnd => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    // The scanner reads ahead, and may meet its own limit first.
    tokens.get_error().is_some_and(|error| error.info().contains("recursion limit"))
}

/// Takes a document's size, with its aliases expanded, from the room that is left. It keeps nothing.
#[derive(Clone, Copy)]
struct Expanded<'a>(&'a Cell<Option<u64>>);

impl Expanded<'_> {
    fn add<E: de::Error>(self, bytes: usize) -> Result<(), E> {
        self.0.set(self.0.get().and_then(|room| room.checked_sub(bytes as u64 + 1)));
        self.0.get().map(drop).ok_or_else(|| E::custom("too large"))
    }
}

impl<'de> DeserializeSeed<'de> for Expanded<'_> {
    type Value = ();
    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($visit:ident: $type:ty),*) => {
        $(fn $visit<E: de::Error>(self, _: $type) -> Result<(), E> { self.add(1) })*
    };
}

impl<'de> Visitor<'de> for Expanded<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("YAML")
    }

    scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_i128: i128, visit_u128: u128, visit_f64: f64);

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.add(1)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.add(text.len())
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(self)?.is_some() {}
        self.add(1)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        while entries.next_entry_seed(self, self)?.is_some() {}
        self.add(1)
    }

    fn visit_enum<A: de::EnumAccess<'de>>(self, tagged: A) -> Result<(), A::Error> {
        de::VariantAccess::newtype_variant_seed(tagged.variant_seed(self)?.1, self)
    }
}
