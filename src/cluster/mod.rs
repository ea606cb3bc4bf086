//! Reads a live cluster. Nothing here changes one.

mod kubectl;
pub mod logs;
pub mod objects;

pub use kubectl::Kubectl;
