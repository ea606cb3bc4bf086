//! The durations that Go programs state in their lines.

use crate::log::{Cursor, number};
use crate::scenario::Rule;
use crate::time::Elapsed;

/// The first, such as `191.693µs` or `1m0s`, soon after the rule's literal.
pub fn duration_after(rule: &Rule, text: &[u8]) -> Option<Elapsed> {
    const SOON: usize = 120;
    let literal = rule.literal.as_ref()?;
    let rest = &text[literal.find(text)? + literal.needle().len()..];
    let follows_a_gap = |at: usize| at == 0 || matches!(rest[at - 1], b' ' | b'"' | b'(' | b'=' | b':');
    let mut starts = (0..rest.len().min(SOON)).filter(|&at| rest[at].is_ascii_digit() && follows_a_gap(at));
    starts.find_map(|at| go_duration(Cursor(&rest[at..])))
}

fn go_duration(mut text: Cursor) -> Option<Elapsed> {
    let mut seconds = 0.0;
    while let Some(whole) = text.all(|byte| byte.is_ascii_digit()) {
        let fraction = text.skip(".").and_then(|()| text.all(|byte| byte.is_ascii_digit())).unwrap_or_default();
        let fraction = &fraction[..fraction.len().min(6)];
        let unit = match text.all(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii())? {
            b"h" => 3600.0,
            b"m" => 60.0,
            b"s" => 1.0,
            b"ms" => 1e-3,
            b"us" | b"\xc2\xb5s" => 1e-6,
            b"ns" => 1e-9,
            _ => return None,
        };
        seconds += unit * (number(whole)? as f64 + number(fraction)? as f64 / 10_u32.pow(fraction.len() as u32) as f64);
    }
    Some(Elapsed::from_secs_f64(seconds))
}

#[test]
fn reads_go_durations() {
    let millis = |text: &str| go_duration(Cursor(text.as_bytes())).map(|time| time.as_micros() / 1000);
    assert_eq!(
        ["159.005ms\"", "1m2.5s)", "1900µs", "12", "5members"].map(millis),
        [Some(159), Some(62_500), Some(2), None, None]
    );
}
