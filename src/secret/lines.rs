//! Redacts a log line by line, where what marks a secret stands above it, as in the manifests that `helm --debug` prints.

use std::sync::LazyLock;

use regex::Regex;

use super::{known, redact_line, rules};

/// A line of YAML, of JSON or of Terraform's plan, perhaps in a diff.
static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"^(?<indent>[\s+~-]*)(?:"?(?<key>[\w./-]+)"?(?::|\s+=)(?:\s+|$))?(?<value>.*)"#;
    Regex::new(pattern).expect("the pattern is valid")
});
/// The values below these keys are never saved.
const HIDDEN_KEYS: [&str; 7] = ["data", "stringData", "binaryData", "env", "args", "command", "value"];
/// `helm --debug` prints the values of a release below these, up to its next heading.
const HELM_VALUES: [&str; 2] = ["USER-SUPPLIED VALUES:", "COMPUTED VALUES:"];
const HELM_HEADINGS: [&str; 3] = ["HOOKS:", "MANIFEST:", "NOTES:"];

#[derive(Default)]
pub struct Redactor {
    inside: Option<Block>,
}

/// Lines whose values are all hidden.
#[derive(Clone, Copy)]
enum Block {
    /// What is indented further than the key in this column.
    Below(usize),
    HelmValues,
    PrivateKey,
}

impl Redactor {
    pub fn line(&mut self, line: &str) -> String {
        // This is how a script tells GitHub of a secret.
        if let Some(secret) = line.trim_start().strip_prefix("::add-mask::") {
            known::learn(secret);
            return "::add-mask::…".to_owned();
        }
        let plain = anstream::adapter::strip_str(line).to_string();
        let Some(entry) = ENTRY.captures(&plain) else { return redact_line(line).into_owned() };
        let part = |name| entry.name(name).map_or("", |it| it.as_str());
        let (column, key, value) = (part("indent").len(), part("key"), part("value").trim_end());

        let is_inside = match self.inside {
            None => false,
            Some(Block::Below(key_column)) => line.is_empty() || (column > key_column && line != "---"),
            Some(Block::HelmValues) => !HELM_HEADINGS.contains(&line) && !line.starts_with("Error: "),
            Some(Block::PrivateKey) => key.is_empty() && !value.contains(' '),
        };
        if is_inside {
            // A line of a long value may only look as if it had a key, so the key is redacted too.
            let start = &plain[..plain.len() - part("value").len()];
            let is_secret = value.contains(char::is_alphanumeric) && key != "name";
            return if is_secret { format!("{}…", redact_line(start)) } else { redact_line(line).into_owned() };
        }

        let opens_a_block = matches!(value, "" | "{" | "[" | "|" | "|-" | "|+" | ">" | ">-" | "<<-EOT");
        self.inside = if HELM_VALUES.contains(&line) {
            Some(Block::HelmValues)
        } else if line.contains("-----BEGIN") && line.contains("PRIVATE KEY") && !line.contains("-----END") {
            Some(Block::PrivateKey)
        } else if opens_a_block && !key.is_empty() && (HIDDEN_KEYS.contains(&key) || rules::names_a_secret(key)) {
            Some(Block::Below(column))
        } else {
            None
        };
        redact_line(line).into_owned()
    }
}
