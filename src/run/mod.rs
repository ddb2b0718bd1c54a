//! A run as its caller sees it: request, progress, stop and report. `docs/engine-interface.md` has the formats.

mod commit;
mod crew;
mod failures;
mod handle;
mod inspection;
mod ledger;
mod mailbox;
mod monitor;
mod request;
mod stored;
mod strategy;

pub use commit::commit;
pub use crew::{Crew, Patience, with_threads};
pub use failures::Failures;
pub use handle::Run;
pub use inspection::Inspection;
pub use ledger::{Ledger, Pass};
pub use mailbox::misfit;
pub use monitor::{Level, Monitor, Phase, Progress, Report};
pub use request::{
    ExportOptions, HostSettings, Job, ListMode, Options, Request, ShopSettings, Slice, StockMode, parse,
};
pub use strategy::{MatchBy, Mode, Origin};
