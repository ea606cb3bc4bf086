//! Reads a live cluster. Nothing here changes one.

mod kubectl;
mod list_file;
pub mod logs;
pub mod objects;

pub use kubectl::Kubectl;
pub use list_file::ListFile;
