//! Adds to a timeline how its recording ended.

use super::quotes;
use crate::extract::stream::Stream;
use crate::object::Recording;
use crate::text::Text;
use crate::timeline::{FailedProgram, Quote, QuoteKind, Source, Timeline};

pub fn add_its_end(timeline: &mut Timeline, path: &Text, recording: &Recording, streams: &[(&Text, &Stream)]) {
    timeline.forbidden.clone_from(&recording.forbidden);
    timeline.unserved.clone_from(&recording.unserved);
    let Some(failure) = &recording.failure else { return };
    let mut evidence =
        vec![Quote::once(QuoteKind::Status, failure.clone(), Source { path: path.clone(), line: 0, node: None })];
    let console = path.replace("recording.json", "console.log");
    // An installer that failed has said more.
    if timeline.failed_programs.is_empty() && recording.exit_status != Some(0) {
        for (path, stream) in streams.iter().filter(|(path, _)| ***path == *console) {
            quotes::add_last_line(&mut evidence, path, stream, |_| true);
        }
    }
    timeline.failed_programs.push(FailedProgram { name: Text::new("the deploy"), during: None, evidence });
}
