//! What marks a secret.
//!
//! A pattern with the group `secret` hides that group. Any other hides the value that follows its match.
//! A match of the group `harmless` is passed over.

use std::sync::{LazyLock, OnceLock};

use regex::Regex;

use super::value;

pub struct Rule {
    hint: Hint,
    pattern: &'static str,
    compiled: OnceLock<Regex>,
}

/// A quick test that every match passes. Compiling the patterns takes longer than reading a small run.
enum Hint {
    AnyOf(&'static [&'static str]),
    Token,
}

const fn rule(hints: &'static [&'static str], pattern: &'static str) -> Rule {
    Rule { hint: Hint::AnyOf(hints), pattern, compiled: OnceLock::new() }
}

const fn token(pattern: &'static str) -> Rule {
    Rule { hint: Hint::Token, pattern, compiled: OnceLock::new() }
}

/// `SECRET_WORD` in a pattern.
const SECRET_WORD: &str = r"(?: token | passw(?:or)?d | passphrase | secret | credential | (?:\b|_)(?:pass|pwd) | _key | _dsn
    | (?:api|access|account|private|signing|encryption|license|master|auth|client|certificate)[.-]?key )";
const SECRET_WORDS: &[&str] = &["token", "pass", "secret", "credential", "pwd", "key", "_dsn"];
pub const WEBHOOK_WORDS: &[&str] = &["hook", "telegram", "hc-ping", "pagerduty"];
/// `GO_TYPE` in a pattern: what Go prints before a map or a list, as in `map[string][]uint8`, `[]core.EnvVar` or `map`.
const GO_TYPE: &str = r"(?: (?:map\[string\]|\[\])+ (?:interface\ \{\}|[\w.]+) | map )?";

pub static SECRETS: [Rule; 17] = [
    rule(&["-----begin"], r"-----BEGIN\ [\w\ ]*KEY(?:\ BLOCK)?----- (?<secret>ANY+)"),
    rule(&["authorization", "cookie"], r#"(?:authorization|cookie) \\*["']? \ *[=:]\ * (?<secret>ANY+)"#),
    // A Secret's data, a container's environment and its command, where a controller prints a whole object.
    rule(
        &["data", "env", "args", "command"],
        r#"\b(?:(?:string|binary)?data|env|args|command) \\*["']? \ ?[:=]\ ? GO_TYPE (?<value>) (?u:[\[{…])
         | \b(?:string)?data: \s+ [\w.-]+: \s (?<secret>ANY+)"#,
    ),
    // One variable of an environment. Go may leave out the quotes, and then it ends at the next field.
    rule(&["value:"], r#"\bvalue: (?<secret>(?u:[^"\\\s][^"\\]*?)) (?:,ValueFrom: | \](?:\ map\[|\]))"#),
    rule(
        &["value"],
        r#"(?: \bname:\ ?\S+,?\s+ | [{\[,+-]\s* | ["'] ) value \\*["']? :\ ?
         | (?: \b(?:string)?data[.\[]\S+ | \benv\[\d+\]\S* ) :\ invalid\ value:\ "#,
    ),
    // The JSON parser of Kubernetes quotes the bytes around an error.
    rule(&["...|"], r"\.\.\.\| (?<secret>ANY+)"),
    // The password of a URL or of a database's address may have an @ of its own.
    rule(&["://"], r#":// (?<secret> [\w.%-]* : (?u:[^\s0-9/"][^\s"]*) | (?u:[^/\s"])+ ) @"#),
    rule(&["@tcp(", "@unix("], r"\b(?<secret>[\w.-]+ : (?u:[^\s/])*) @(?:tcp|unix)\("),
    rule(
        &["sig=", "signature=", "key=", "code=", "auth=", "jwt=", "credential="],
        r#"[?&;](?:sig|signature|key|code|auth|jwt|x-[\w-]+-(?:signature|credential))= (?<secret>(?u:[^\s&"'\\])+)"#,
    ),
    // Whoever has a webhook's path can post to it. An admission webhook's path is short.
    rule(
        WEBHOOK_WORDS,
        r#"(?: \bhooks\.[\w.-]+ | webhook\.office\.com | /api/webhooks | api\.telegram\.org | hc-ping\.com | pagerduty\.com/integration )
           / (?<secret>(?u:[^\s"'\\])+)
         | ://[\w.:/-]*/(?:web)?hooks?/ (?<token>[\w./-]*\w{16}(?u:[^\s"'\\])*)"#,
    ),
    rule(&["bearer ", "basic "], r"\b(?:bearer|basic)\ + (?<secret>[\w.~+/=-]{6,})"),
    // A name with a word for a secret in it. Prose has such words too, so before a colon it must look like a name.
    rule(
        SECRET_WORDS,
        r#"(?<harmless> /[\w.-]+:\w | SECRET_WORD s? :(?:v?\d+\.\d|latest\b)
             | SECRET_WORD [\w.-]*? (?:name|ref|file|path|dir|ttl|ed|ing|ive) \\*["']? \ *[=:]
             | SECRET_WORD [\w.-]* :\ (?:FAILURE) (?:[\ ,:;.]|["']$|$) )
         | SECRET_WORD (?:s|[_.-]?(?:key|id|data|value|hash|base64|access[_.-]?key))? \\*["']? \ * (?:=>|:=|=|:) \ *
         | SECRET_WORD (?: [\w.-]* (?:=|\\*["']\ *:\ *) | (?:_\w+|(?-i:[A-Z0-9])\w*) \ *[:=]\ * )
         | (?:token|password|passwd|passphrase)\ (?:is\ )? (?<value>) \\*["']
         | \b password\ is\ + | <(?:password|secret|token)> (?<secret>(?u:[^<])+)"#,
    ),
    // With only a space between them, the value must look like no word of a sentence.
    rule(
        &["token ", "password ", "passphrase ", "apikey "],
        r"(?:^|[\s:]) (?:token|password|passphrase|apikey)\ + (?<secret> [a-z_.+=-]+[0-9][\w.+/=-]* | [0-9]+[a-z][\w.+/=-]{4,} | [\w.+=-]{20,} )",
    ),
    rule(&["identified by"], r"\bidentified\ by\ +"),
    // A command's arguments that are known to be secrets.
    rule(
        &[" -", "--"],
        r#"(?<harmless> --[\w.-]+\ (?:PROSE) | --[\w.-]*(?:name|file|path|dir|ttl|stdin)\b )
         | --[\w.-]*? SECRET_WORD [\w.-]* \ + (?<value>) (?u:[^-\s])
         | \b(?:login|sshpass|mysql\w*|mariadb|mongo\w*)\b (?u:[^|;&])*? \ (?-i:-p)\ ?
         | \b(?:curl\b (?u:[^|;&])*? \ (?:-u|--user) | redis-cli\b (?u:[^|;&])*? \ -a) \ ?
         | --from-literal[=\ ][\w.-]+="#,
    ),
    // What is piped into a command may be its password.
    rule(&["|", "<<<"], r"\b(?:echo|printf)\ +(?:-[ne]\ +)? (?<secret>(?u:[^|])*?(?u:[^|\s])) \ *\|(?u:[^|]) | <<<\ *"),
    // Bootstrap tokens, JWTs, keys in base64, and the tokens that say whose they are.
    token(
        r"\b(?<secret> [a-z0-9]{6}\.[a-z0-9]{16}\b | K10[0-9a-f]{32,}::[\w:.-]+ | sk-[\w-]*\w{20}[\w-]*
         | (?: gh[pousr]_ | github_pat_ | gl(?:pat|rt|dt|ptt|cbt|agent|oas)- | xox[a-z]- | xapp- | hv[sbr]\. | [sr]k_(?:live|test)_
             | whsec_ | npm_ | pypi-AgE | hf_ | dckr_(?:pat|oat)_ | do[opr]_v1_ | shp(?:at|ss|ca|pa)_ | gl(?:sa|c)_ | ya29\. | tskey-
             | sha256~ | lin_api_ | sq0(?:atp|csp)- | dp\.(?:pt|st)\. | \w{14}\.atlasv1\. | age-secret-key- ) [\w.-]{16,}
         | (?-i: eyJ[\w.-]{16,} | LS0tLS1[\w+/=]{16,} | A[KS]IA[A-Z0-9]{16} | AIza[\w-]{30,} | SG\.[\w-]{16,}\.[\w-]{16,}
             | ATATT[\w=-]{16,} | GOCSPX-[\w-]{16,} | (?:dapi|pul-|key-|SK)[0-9a-f]{32,} | \d{8,10}:AA[\w-]{30,} ) )",
    ),
];

pub static ARGUMENTS: [Rule; 3] = [
    rule(
        &["--", " -p", " -u"],
        r"(?<harmless> --[\w.-]+\ (?:PROSE) | --(?:PLAIN_FLAG)[=\ ] ) | --[\w.-]+= | (?: --[\w.-]+\ + | \ -[pu]\ ? ) (?<value>) (?u:[^-\s])",
    ),
    rule(
        &["argument ", "command ", "got [", "args"],
        r#"(?:argument\ |command\ |got\ \[|args[=:\ ]{1,2}\[) (?<secret>"(?u:[^"])*" (?:[,\ ]+"(?u:[^"])*")*)"#,
    ),
    // The second is a line of a key in PEM, which a slash may cut up.
    token(r"\b(?<secret>[\w+=]{40,}) | (?:^|\s)(?<token>[a-z0-9+/]{64})$"),
];

/// An error about a flag names it in a sentence.
const PROSE: &str = r"(?:is|are|was|has|must|can|cannot|should|requires|flag|and|or|not|to|in|when)\b";

/// Go joins an error to its cause with a colon, as in `failed to get token: connection refused`. Causes begin so.
const FAILURE: &str = r"(?: connection | context | dial | read | open | rpc | http | tls | x509 | oauth2 | eof | get | post | put | exit
    | no | not | none | is | the | must | cannot | could | unable | failed | error | timed | timeout | too | bad | wrong | access
    | permission | expired | invalid | missing | empty | required | unset | unknown | unexpected | unauthorized | unauthenticated
    | forbidden | denied | refused | revoked | malformed | unbound | undefined | operation | request | server | secrets?\ \S+\ not )";
/// What follows these flags of Helm and kubectl says what is deployed, and is never a secret.
const PLAIN_FLAG: &str = "install|namespace|create-namespace|wait|atomic|debug|timeout|for";

/// Whether a variable or a key of that name holds a secret.
pub fn names_a_secret(name: &str) -> bool {
    let setting = format!("{name}=value");
    super::redact(&setting) != setting
}

/// The length of what stands before Terraform's word on a resource's progress. Zero for any other line.
pub fn terraform_address(line: &str) -> usize {
    static PROGRESS: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r#"(?x) ^ (?: \x1b\[[0-9;]*m | \d\d:[0-9:.]+ | STDOUT | \[[\w./-]+\] | (?:tofu|terraform): | \  )*
            [\w-]+\.[\w.\[\]"/:-]+ (?:\ \(deposed\ object\ \w+\))? :\ (?:\x1b\[[0-9;]*m)*
            (?: (?:Creating|Modifying|Destroying|Reading|Still\ \w+|Refreshing\ state)\.\.\. | \w+\ complete\ after )"#;
        Regex::new(pattern).expect("the pattern is valid")
    });
    let may_be_progress = line.contains("...") || line.contains(" complete after ");
    let progress = if may_be_progress { PROGRESS.find(line) } else { None };
    progress.map_or(0, |found| found.end())
}

/// Whether it may hold a token of a well-known shape. Dashes or slashes may cut a random token into short words, but
/// such a token has capitals, which the names of Kubernetes lack.
pub fn may_hold_a_token(text: &str) -> bool {
    const LONG: usize = 16;
    let ends_a_word = |byte: &u8| !byte.is_ascii_alphanumeric() && *byte != b'_';
    let is_of_a_token = |word: &[u8]| {
        word.len() >= LONG || matches!(word, [b'x', b'o', b'x', _] | b"xapp" | b"glpat" | b"tskey" | b"ya29")
    };
    let stretches = text.as_bytes().split(|byte| ends_a_word(byte) && !matches!(byte, b'-' | b'.' | b'+' | b'/'));
    let mut long_ones = stretches.filter(|stretch| stretch.len() >= LONG);
    long_ones.any(|it| it.iter().any(u8::is_ascii_uppercase) || it.split(ends_a_word).any(is_of_a_token))
}

impl Rule {
    pub fn may_match(&self, text: &str, lower_case: &str) -> bool {
        match self.hint {
            Hint::AnyOf(hints) => hints.iter().any(|hint| lower_case.contains(hint)),
            Hint::Token => may_hold_a_token(text),
        }
    }

    /// None if it hides nothing. Where a pattern has to look at the start of the value, the empty group `value` marks that.
    pub fn apply(&self, text: &str) -> Option<String> {
        let (mut redacted, mut copied, mut searched) = (String::new(), 0, 0);
        while let Some(found) = self.regex().captures_at(text, searched) {
            let whole = found.get_match();
            searched = whole.end();
            if found.name("harmless").is_some() {
                continue;
            }
            let secret = match found.name("secret").or(found.name("token")) {
                Some(group) => group.range(),
                None => {
                    let start = found.name("value").map_or(whole.end(), |mark| mark.start());
                    start..start + value::length(&text[start..])
                }
            };
            // Such as `***`, or what is hidden already.
            let hidden = &text[secret.clone()];
            if !hidden.contains(char::is_alphanumeric) || hidden.starts_with('…') {
                continue;
            }
            redacted += &text[copied..secret.start];
            // After a key of JSON it is a string, so that a log in JSON can still be read.
            redacted += if redacted.trim_end().ends_with("\":") && !redacted.trim_end().ends_with("\\\":") {
                "\"…\""
            } else {
                "…"
            };
            (copied, searched) = (secret.end, secret.end);
        }
        (!redacted.is_empty()).then(|| redacted + &text[copied..])
    }

    fn regex(&self) -> &Regex {
        self.compiled.get_or_init(|| {
            let parts = [
                ("SECRET_WORD", SECRET_WORD),
                ("GO_TYPE", GO_TYPE),
                ("PROSE", PROSE),
                ("FAILURE", FAILURE),
                ("PLAIN_FLAG", PLAIN_FLAG),
                ("ANY", "(?su:.)"),
            ];
            let pattern =
                parts.iter().fold(self.pattern.to_owned(), |pattern, (name, part)| pattern.replace(name, part));
            Regex::new(&format!("(?xi-u){}", pattern.replace(r"\S", r"(?u:\S)"))).expect("the pattern is valid")
        })
    }
}

#[test]
fn every_pattern_compiles() {
    assert!(SECRETS.iter().chain(&ARGUMENTS).all(|rule| !rule.regex().is_match("")));
}
