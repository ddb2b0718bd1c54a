//! A product's cross-sellings, found by their name.

use foldhash::HashMap;

use crate::catalog::{Entity, Id, Place, Reference, Revision, Slot, Value, Work, tables, text};
use crate::channel::{Backend, Lock};
use crate::deputy::blueprint::Layout;
use crate::deputy::edit::Edit;
use crate::deputy::export::{Cells, Sheet};
use crate::deputy::product::numbers_of;
use crate::deputy::register::Register;
use crate::deputy::workset::Workset;
use crate::deputy::{Accepted, Blueprint, Comparison, Context, Effect};
use crate::error::Result;
use crate::mapping::{Cell, Column, Field, Kind, Preset, RowError};

use crate::source::Record;

static FIELDS: &[Field] = &[
    Field::new("cross_selling_name", Kind::Text).stored_in("name").translated().required(),
    Field::new("cross_selling_position", Kind::ANY_INTEGER).stored_in("position").preset(Preset::Int(1)),
    Field::new("cross_selling_active", Kind::Flag).stored_in("active").preset(Preset::Int(1)).required(),
    Field::new("cross_selling_limit", Kind::Integer { min: 1 }).stored_in("limit").preset(Preset::Int(24)),
    Field::new("cross_selling_sort_by", Kind::Choice(&["name", "cheapestPrice", "releaseDate", "productNumber"]))
        .stored_in("sort_by")
        .preset(Preset::Text("cheapestPrice")),
    Field::new("cross_selling_sort_direction", Kind::Choice(&["ASC", "DESC"]))
        .stored_in("sort_direction")
        .preset(Preset::Text("ASC")),
    Field::new("cross_selling_stream", Kind::Reference(Reference::ProductStream)).stored_in("product_stream_id"),
];

pub struct CrossSellings {
    register: Register,
    name: (Column, Place),
    number: Column,
    list: Option<Column>,
    stream: (Option<Column>, Place),
    owner: Place,
    kind: Place,
    position: Place,
    member: Slot,
    member_position: Slot,
}

/// The cross-sellings of some products, with the numbers of their members.
pub struct Page<'a> {
    columns: &'a CrossSellings,
    lists: Workset<'a>,
    by_owner: HashMap<Id, Vec<usize>>,
    numbers: HashMap<Id, String>,
}

impl CrossSellings {
    pub fn new(blueprint: &mut Blueprint) -> Result<Option<Self>> {
        let list = blueprint.column("cross_selling_products").cloned();
        let number = blueprint.required_column("product_number")?;
        blueprint.with_fields(FIELDS, |blueprint| {
            let Some(name) = blueprint.column("cross_selling_name") else { return Ok(None) };
            let mut layout = Layout::new(&tables::CROSS_SELLING, &tables::CROSS_SELLING_TRANSLATION);
            let [owner, kind, position, stream] =
                ["product_id", "type", "position", "product_stream_id"].map(|it| layout.shape.place(it));
            let members = layout.shape.part(&tables::CROSS_SELLING_PRODUCT);
            let [member, member_position] = ["product_id", "position"].map(|it| layout.shape.slot(members, it));
            let (name, stream) =
                ((name.clone(), layout.place(name)), (blueprint.column("cross_selling_stream").cloned(), stream));
            let mut register = Register::new(blueprint, layout)?;
            register.columns.extend(list.clone());
            Ok(Some(Self { register, name, number, list, stream, owner, kind, position, member, member_position }))
        })
    }

    /// Applies these rows, whose product the comparison has found.
    pub fn compare(
        &self,
        records: &[Record],
        rows: &[usize],
        context: Context,
        comparison: &mut Comparison,
        backend: &mut dyn Backend,
    ) -> Result<()> {
        let owner_of =
            |row: usize, comparison: &Comparison| comparison.outcomes[row].as_ref().map_or(Id::NONE, |it| it.entity);
        let mut page = self.load(rows.iter().map(|&row| owner_of(row, comparison)), context.lock, backend)?;
        let members = self.find_members(rows.iter().map(|&row| &records[row]), context, backend)?;
        if context.scene.options.dry_run {
            page.read_numbers(members.values().copied(), backend)?;
        }
        for &row in rows {
            let applied = page.apply(&records[row], owner_of(row, comparison), &members, context);
            let parent = comparison.outcomes[row].as_ref().ok().and_then(|it| it.parent);
            comparison.outcomes[row] = applied.map(|accepted| Accepted { parent, ..accepted });
        }
        for (_, revision) in page.lists.revisions() {
            if !revision.write(&self.register.shape, &mut comparison.changes).is_empty() {
                comparison.touched.push((tables::CROSS_SELLING.name, revision.after.id()));
                comparison.owe_product(work_for(revision), revision.after.get(self.owner).id().unwrap_or_default());
            }
        }
        Ok(())
    }

    /// For an export.
    pub fn page(&self, products: impl Iterator<Item = Id>, backend: &mut dyn Backend) -> Result<Page<'_>> {
        let mut page = self.load(products, Lock::None, backend)?;
        page.read_numbers([], backend)?;
        Ok(page)
    }

    fn load(&self, products: impl Iterator<Item = Id>, lock: Lock, backend: &mut dyn Backend) -> Result<Page<'_>> {
        let (mut lists, mut by_owner) =
            (Workset::new(&self.register.shape, lock, true), HashMap::<_, Vec<_>>::default());
        for index in lists.load("product_id", products.map(Value::from).collect(), backend)? {
            by_owner.entry(lists.get(index).get(self.owner).id().unwrap_or_default()).or_default().push(index);
        }
        Ok(Page { columns: self, lists, by_owner, numbers: HashMap::default() })
    }

    /// The id for each entry of the rows' lists that is a product's number.
    fn find_members<'r>(
        &self,
        records: impl Iterator<Item = &'r Record>,
        context: Context<'r>,
        backend: &mut dyn Backend,
    ) -> Result<HashMap<&'r str, Id>> {
        let (syntax, collation) = (&context.scene.syntax, &context.scene.collation);
        let cells = records.filter_map(|record| self.list.as_ref()?.cell(record).text());
        let entries: Vec<_> =
            cells.flat_map(|cell| syntax.items(cell)).map(|item| (item, syntax.unescape(item))).collect();
        let found = collation.products(entries.iter().map(|(_, number)| &**number).collect(), backend)?;
        Ok(entries.iter().zip(found).filter_map(|((item, _), id)| Some((*item, id?))).collect())
    }

    /// Each product of the list with its row, in order.
    fn members(&self, list: &Entity) -> Vec<(Id, Id)> {
        let mut rows: Vec<Id> = list.keys(self.member.part).collect();
        rows.sort_by_key(|&row| (list.get(self.member_position.at(row)).int(), row));
        rows.into_iter().map(|row| (list.get(self.member.at(row)).id().unwrap_or_default(), row)).collect()
    }

    fn is_list(&self, list: &Entity) -> bool {
        list.get(self.kind).text() == Some("productList")
    }

    fn export_members(&self, list: &Entity, numbers: &HashMap<Id, String>, context: Context, cells: &mut Cells) {
        let Some(column) = self.list.as_ref().filter(|_| self.is_list(list)) else { return };
        for number in self.members(list).iter().filter_map(|(member, _)| numbers.get(member)) {
            cells.append(column, &context.scene.syntax.escape_item(number), &context.scene.syntax);
        }
    }

    fn assign(&self, column: &Column, members: &HashMap<&str, Id>, edit: &mut Edit) -> Result<(), RowError> {
        let stored = self.members(&edit.entity);
        let cell = match edit.cell(column) {
            Cell::Clear if edit.may_remove() => "",
            Cell::Text(cell) if edit.syntax().items(cell).next().is_some() => cell,
            _ => return Ok(()),
        };
        let mut wanted: Vec<Id> =
            stored.iter().filter(|_| !edit.replaces_lists()).map(|(product, _)| *product).collect();
        for item in edit.syntax().items(cell) {
            let product =
                *members.get(item).ok_or_else(|| column.error(item, "is not the number of a product in the shop"))?;
            wanted.extend(Some(product).filter(|product| !wanted.contains(product)));
        }
        if !wanted.iter().eq(stored.iter().map(|(product, _)| product)) {
            edit.entity.clear(self.member.part);
            for (product, position) in wanted.into_iter().zip(1_i64..) {
                let row =
                    stored.iter().find(|(member, _)| *member == product).map_or_else(Id::generate, |(_, row)| *row);
                edit.entity.set(self.member.at(row), product);
                edit.entity.set(self.member_position.at(row), position);
            }
        }
        Ok(())
    }

    /// A list of products and a dynamic group exclude each other. The one that the row gives decides.
    fn choose_kind(&self, edit: &mut Edit) -> Result<(), RowError> {
        let given = |column: &Option<Column>| column.as_ref().is_some_and(|column| edit.cell(column).text().is_some());
        let kind = match (given(&self.list), given(&self.stream.0)) {
            (true, true) => {
                return Err(RowError("it has both cross_selling_products and cross_selling_stream; give one".into()));
            }
            (false, true) => "productStream",
            (false, false) if !edit.is_new && !edit.entity.get(self.stream.1).is_null() => return Ok(()),
            (false, false) if !edit.is_new && self.stream.0.as_ref().is_none_or(|it| edit.cell(it) == Cell::Blank) => {
                return Ok(());
            }
            _ => "productList",
        };
        edit.entity.set(self.kind, kind);
        Ok(())
    }
}

/// A product's first cross-selling moves an inheritance pointer.
pub fn work_for(revision: Revision) -> Work {
    if revision.before.is_none() { Work::Products } else { Work::ProductPages }
}

impl Page<'_> {
    fn read_numbers(&mut self, further: impl IntoIterator<Item = Id>, backend: &mut dyn Backend) -> Result<()> {
        let members = self.lists.iter().flat_map(|list| self.columns.members(list)).map(|(product, _)| product);
        self.numbers = numbers_of(members.chain(further), backend)?;
        Ok(())
    }

    fn apply(
        &mut self,
        record: &Record,
        owner: Id,
        members: &HashMap<&str, Id>,
        context: Context,
    ) -> Result<Accepted, RowError> {
        let (columns, siblings) = (self.columns, self.by_owner.entry(owner).or_default());
        let (column, place) = &columns.name;
        let name = column.key(record)?;
        let cleaned = text::plain(name).map_err(|reason| column.error(name, reason))?.text;
        let named = |same: &dyn Fn(&str) -> bool| -> Vec<usize> {
            siblings
                .iter()
                .copied()
                .filter(|&index| self.lists.get(index).get(*place).text().is_some_and(|it| same(it.trim())))
                .collect()
        };
        let exact = named(&|stored| stored == name);
        let fitting = if exact.is_empty() {
            named(&|stored| stored.to_lowercase() == cleaned.trim().to_lowercase())
        } else {
            exact
        };
        if fitting.len() > 1 {
            return Err(
                column.error(name, format_args!("is ambiguous: the product has {} of this name", fitting.len()))
            );
        }
        if context.scene.options.mode.passes_over(fitting.is_empty()) {
            return Ok(Accepted::skipped());
        }
        let list = fitting.first().map(|&index| self.lists.get(index).clone()).unwrap_or_else(|| {
            let mut list = Entity::blank(&columns.register.shape, Id::generate());
            columns.register.presets.apply(&mut list, false);
            list.set(columns.owner, owner);
            list.set(
                columns.position,
                siblings.iter().filter_map(|&it| self.lists.get(it).get(columns.position).int()).max().unwrap_or(0) + 1,
            );
            list
        });
        let spelling = list.get(*place).clone();
        let mut edit = Edit::new(record, context, list, fitting.is_empty());
        columns.register.facets.apply(&mut edit)?;
        if !edit.is_new {
            edit.entity.set(*place, spelling);
        }
        columns.list.as_ref().map_or(Ok(()), |column| columns.assign(column, members, &mut edit))?;
        columns.choose_kind(&mut edit)?;
        let key = |_: &Entity| format!("{} / {name}", record.get(columns.number.index).trim());
        columns.register.portray(&mut edit, fitting.first().map(|&it| self.lists.get(it)), key, |list, cells| {
            columns.export_members(list, &self.numbers, context, cells)
        });

        let Edit { entity, accepted, .. } = edit;
        let effect = match fitting.first() {
            Some(&index) => {
                if self.lists.replace(index, entity) {
                    Effect::Updated
                } else {
                    Effect::Unchanged
                }
            }
            None => {
                siblings.push(self.lists.add(entity));
                Effect::Created
            }
        };
        Ok(Accepted { effect, ..accepted })
    }

    pub fn export_rows(
        &self,
        product: Id,
        context: Context,
        sheet: &mut Sheet,
        end_row: impl Fn(&mut Sheet) -> Result<()>,
    ) -> Result<()> {
        let columns = self.columns;
        let mut lists: Vec<Entity> =
            self.by_owner.get(&product).into_iter().flatten().map(|&index| self.lists.get(index).clone()).collect();
        lists.sort_by_cached_key(|list| (list.get(columns.position).int(), list.get(columns.name.1).clone()));
        for mut list in lists {
            // The admin leaves behind what the other type had.
            if columns.is_list(&list) {
                list.set(columns.stream.1, Value::Null);
            }
            columns.export_members(&list, &self.numbers, context, sheet);
            columns.register.facets.export(&list, context, sheet);
            end_row(sheet)?;
        }
        Ok(())
    }
}
