//! Tells when a Kubernetes bootstrap got slower or lost a step, from its logs.
//!
//! The `bootgate` command is the main way to use this. As a library it lets a test snapshot a run's
//! [`Timeline`], or assert its [`Verdict`] against a [`Baseline`]:
//!
//! ```
//! use bootgate::{Baseline, Verdict};
//!
//! let baseline = Baseline::load("baselines/sample.yaml")?;
//! let judgement = baseline.judge(&baseline.extract("samples/healthy")?);
//! assert_eq!(judgement.verdict(), Verdict::Pass, "{judgement}");
//! # Ok::<(), bootgate::Error>(())
//! ```

#![warn(missing_docs)]

mod api;
mod baseline;
mod blame;
mod cli;
mod cluster;
mod digest;
mod extract;
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzz;
mod git;
mod graph;
mod health;
mod id;
mod input;
mod json;
mod judge;
mod learn;
mod limits;
mod log;
mod object;
mod profile;
mod report;
mod scenario;
mod secret;
mod stats;
mod text;
mod time;
mod timeline;
mod trend;
mod tuning;
mod upkeep;
mod yaml;

pub use api::{Baseline, Error, Judgement, Timeline};
#[doc(hidden)]
pub use cli::main as command_line;
pub use judge::Verdict;
