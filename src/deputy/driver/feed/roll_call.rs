//! Reads the key of each row of the file, also of those that never reach a batch.

use parking_lot::Mutex;

use super::super::Driver;
use super::super::rewriting::batches;
use crate::channel::Backend;
use crate::error::{Error, Result};
use crate::feed::Roll;
use crate::mapping::Conventions;
use crate::run::Patience;
use crate::source::{Record, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Regular,
    Misshapen,
    /// The mapping fails on it.
    Unmapped,
    Filtered,
}

impl Driver<'_> {
    pub(super) fn call_roll(&self, regular: &[Span]) -> Result<Roll> {
        let misshapen = Vec::from_iter(self.source.misshapen_rows());
        let [unmapped, filtered] = self.rewritten.map(|it| it.left_out(regular)).unwrap_or_default();
        let kinds = [
            (Kind::Regular, regular),
            (Kind::Misshapen, &misshapen),
            (Kind::Unmapped, &unmapped),
            (Kind::Filtered, &filtered),
        ];
        let of_kind = |(kind, spans)| batches(spans, 1000).into_iter().map(move |batch| (kind, batch));
        let roll = Mutex::new(Roll::default());
        self.crew().spread(&Vec::from_iter(kinds.into_iter().flat_map(of_kind)), |&(kind, spans), backend| {
            let more = Patience::insist(self.monitor, || self.roll_of(kind, spans, backend))?;
            roll.lock().append(more);
            Ok(())
        })?;
        if self.monitor.is_stopping() { Err(Error::Stopped) } else { Ok(roll.into_inner()) }
    }

    fn roll_of(&self, kind: Kind, spans: &[Span], backend: &mut dyn Backend) -> Result<Roll> {
        let mut records = if kind == Kind::Regular { self.spool() } else { &self.source.spool }.read(spans)?;
        let mut unreadable = Vec::new();
        if kind == Kind::Misshapen {
            unreadable.extend(records.extract_if(.., |record| !self.keeps_its_key(record)).map(|record| record.row));
        } else if let Some(rewritten) = self.rewritten.filter(|_| kind != Kind::Regular) {
            let (syntax, shop) = self.scene.paths();
            let conventions = Conventions { styles: &self.source.styles, syntax, shop };
            records.iter_mut().for_each(|it| *it = rewritten.rewrite.rewrite(it, conventions, &mut |_, _| {}));
        }
        let mut roll = self.deputy.roll(&records, self.scene, backend)?;
        roll.unreadable.append(&mut unreadable);
        Ok(if kind == Kind::Filtered { roll.into_mentions() } else { roll })
    }

    /// Where cells have slipped, only the first is sure to be in place. The row may also have swallowed another.
    fn keeps_its_key(&self, record: &Record) -> bool {
        let columns = self.source.width();
        let may_be_several = record.width() + 1 >= 2 * columns || record.cells().any(|cell| cell.contains('\n'));
        record.width() == columns || !may_be_several && self.deputy.keys(record).0 == record.get(0).trim()
    }
}
