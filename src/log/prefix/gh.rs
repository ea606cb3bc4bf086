//! `gh run view --log`: `JOB<tab>STEP<tab>`, before the stamp of GitHub's own log.

use super::Layer;
use crate::log::cursor::Cursor;
use crate::log::stamp::Stamp;

pub fn peel(line: &[u8]) -> Option<Layer<'_>> {
    let mut text = Cursor(line);
    let job = text.until(b'\t')?;
    text.until(b'\t')?;
    // Each step's log was a file of its own, which began with a byte order mark.
    text.skip("\u{feff}");
    Stamp::iso(&mut text.clone())?.zone()?;
    Some(Layer { text: text.0.into(), label: job.into(), ..Layer::default() })
}

#[test]
fn the_job_is_the_label() {
    let line = "deploy (small)\tSet up job\t\u{feff}2026-01-02T03:04:05.6Z up";
    assert_eq!(crate::log::wrapper::shown(&[line]), ["timestamps+gh||deploy (small)|5|up"]);
}
