//! A run as its caller sees it: request, progress, stop and report. `docs/engine-interface.md` has the formats.

mod failures;
mod handle;
mod monitor;
mod request;

pub use failures::Failures;
pub use handle::Run;
pub use monitor::{Level, Monitor, Phase, Progress, Report};
pub use request::{ListMode, Options, Request};
