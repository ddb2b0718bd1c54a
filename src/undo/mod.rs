//! Takes back what a job did, as far as nobody has changed it or built on it since. `docs/undo.md` has the rules.
//!
//! It compares before it writes, as an import does, so after a stop or a crash it can simply run again.

mod account;
mod agenda;
mod case;
mod categories;
mod debts;
mod journal;
mod layout;
mod likeness;
mod present;
mod recorder;
mod reversal;
mod ruling;
mod shop;
mod uses;

use account::Account;
use agenda::{Agenda, Group};
use present::Present;
pub use recorder::Recorder;
use ruling::{Reason, Ruling};
use shop::Shop;

use crate::catalog::{Changes, Id, Owed};
use crate::channel::{Backend, Connector, Lock, Request};
use crate::error::{Error, Result, Setback};
use crate::feed;
use crate::indexer::{Indexer, Outcome, Sweep};
use crate::run::{self, Crew, Monitor, Patience, Phase};

struct Undo<'a> {
    request: &'a run::Request,
    monitor: &'a Monitor,
    shop: Shop,
    indexer: Option<&'a Indexer>,
    account: Account<'a>,
}

pub fn undo(request: &run::Request, job: Id, connector: &dyn Connector, monitor: &Monitor) -> Result<()> {
    let backend = &mut *connector.connect()?;
    let (shop, mut agenda) = (Shop::load(job, backend)?, Agenda::default());
    let indexer = request.derive.as_ref().map(|it| Indexer::load(it, &request.shop.html, backend)).transpose()?;
    let steps = journal::steps(job, backend)?;
    monitor
        .stage("read", || steps.iter().try_for_each(|&step| Patience::insist(monitor, || agenda.add(step, backend))))?;
    monitor.count_rows(agenda.entities(), 0);

    monitor.enter(Phase::Importing);
    let account = Account::new(monitor, request.error_file.as_deref());
    let mut undo = Undo { request, monitor, shop, indexer: indexer.as_ref(), account };
    let crew = Crew { connector, monitor, concurrency: 1 };
    monitor.stage("write", || {
        agenda.turns().try_for_each(|turn| {
            let groups = Patience::insist(monitor, || agenda.groups(turn, backend))?;
            crew.persevere(groups, backend, |groups, backend| undo.attempt(groups, backend).map(|()| Vec::new()))
        })
    })?;
    if let Some(indexer) = &indexer {
        monitor.stage("derive", || Sweep::new(indexer, request, connector, monitor).catch_up())?;
        monitor.note_derived(indexer.summary());
    }
    Patience::insist(monitor, || feed::take_back(job, backend))?;
    // What was left may go another time, as when a later job has been undone first.
    if undo.account.is_clean && !monitor.is_stopping() {
        agenda.steps.iter().try_for_each(|&step| Patience::insist(monitor, || journal::discard(step, backend)))?;
    }
    monitor.close_count();
    Ok(())
}

impl Undo<'_> {
    /// A group that the database refuses stays as it is.
    fn attempt(&mut self, groups: &[Group], backend: &mut dyn Backend) -> Result<()> {
        match self.transaction(groups, None, backend) {
            Err(Error::Database(Setback::Refused | Setback::TargetGone, cause)) if groups.len() == 1 => {
                backend.send(Request::Rollback)?;
                self.transaction(groups, Some(Reason::Refused(cause)), backend)
            }
            result => result,
        }
    }

    fn transaction(&mut self, groups: &[Group], refusal: Option<Reason>, backend: &mut dyn Backend) -> Result<()> {
        backend.send(Request::Begin)?;
        let lock = if groups.len() > 1 { Lock::UpdateOrFail } else { Lock::Update };
        let cases = Vec::from_iter(groups.iter().flat_map(|group| group.iter().rev()));
        let present = Present::load(&cases, &self.shop.pointers, lock, backend)?;
        let mut rulings = Vec::from_iter(cases.iter().map(|case| Ruling::new(case, &present, &self.shop.since)));
        let derived = match refusal {
            None => self.write(&mut rulings, lock, backend)?,
            Some(refusal) => {
                rulings.iter_mut().for_each(|it| (it.moves, it.reasons) = (Vec::new(), [refusal.clone()].into()));
                Default::default()
            }
        };
        let remarks = account::remarks(&rulings, backend)?;
        run::commit(self.request.job.as_ref(), self.monitor, backend)?;
        derived.into_iter().filter_map(|it| self.indexer.zip(it)).for_each(|(indexer, it)| indexer.adopt(it));
        self.account.add(&rulings, remarks)
    }

    fn write(&self, rulings: &mut [Ruling], lock: Lock, backend: &mut dyn Backend) -> Result<[Option<Outcome>; 2]> {
        // First the former values, since what the job itself has pointed at a new row is no use of it.
        let (plain, others): (Vec<_>, Vec<_>) = rulings.iter().partition(|ruling| ruling.plain_work().is_some());
        backend.send(Request::Write(reversal::restorations(others.into_iter())))?;
        let mut owed = Owed::default();
        plain.iter().filter_map(|it| it.plain_work().zip(it.case.id())).for_each(|(work, id)| owed.add(work, id));
        let restored = self.complete(reversal::restorations(plain.into_iter()), owed, lock, backend)?;

        uses::keep_what_is_in_use(rulings, &self.shop, backend)?;
        reversal::deactivate_ordered(rulings, backend)?;
        let (mut changes, mut owed) = Default::default();
        categories::settle(rulings, &mut changes, &mut owed, backend)?;
        debts::owe(rulings, &self.shop, &mut owed, backend)?;
        reversal::removals(rulings, &mut changes);
        backend.send(Request::Write(changes))?;
        Ok([restored, self.complete(Changes::default(), owed, lock, backend)?])
    }

    /// Writes with the derived data, and with what is then still owed.
    fn complete(
        &self,
        mut changes: Changes,
        mut owed: Owed,
        lock: Lock,
        backend: &mut dyn Backend,
    ) -> Result<Option<Outcome>> {
        let derived = self.indexer.map(|it| it.complete(&mut changes, &mut owed, lock, backend)).transpose()?;
        self.request.owner.iter().for_each(|owner| owed.record(owner, &mut changes));
        backend.send(Request::Write(changes)).map(|()| derived)
    }
}
