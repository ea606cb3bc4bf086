//! `gh run view --log`: `JOB<tab>STEP<tab>`, before the stamp of GitHub's own log.

use crate::log::cursor::Cursor;
use crate::log::layer::Layer;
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
