//! The ages that kubectl prints in place of dates.

use serde_json::{Value, json};

use crate::time::{Elapsed, Instant};

/// For `2m10s`, the stamp of that long before `Instant::UNDATED`.
pub fn ago(age: &str) -> Value {
    let seconds = |unit: char| match unit {
        'y' => 365 * 86_400,
        'd' => 86_400,
        'h' => 3600,
        'm' => 60,
        _ => 1,
    };
    let parts = age.split_inclusive(char::is_alphabetic).filter_map(|part| {
        Some(i64::from(part.trim_end_matches(char::is_alphabetic).parse::<u16>().ok()?) * seconds(part.chars().last()?))
    });
    json!(Instant::UNDATED - Elapsed::seconds(parts.take(3).sum::<i64>().min(seconds('y'))))
}
