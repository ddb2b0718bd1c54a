use std::io::{BufWriter, Write};

use serde::de::IgnoredAny;

use super::{Flaw, Output, Value, Writer, literal};
use crate::mapping::{Column, Kind, ListSyntax};
use crate::source::Role;

/// One object a line, without the blank cells.
pub struct JsonLines<'a> {
    output: BufWriter<Output>,
    columns: &'a [Column],
    syntax: ListSyntax,
}

impl<'a> JsonLines<'a> {
    pub fn new(output: Output, columns: &'a [Column], syntax: ListSyntax) -> Self {
        Self { output: BufWriter::with_capacity(1 << 16, output), columns, syntax }
    }

    fn value(&mut self, column: &Column, Value { text, is_number }: &Value) -> Result<(), Flaw> {
        let (kind, output) = (column.field.kind, &mut self.output);
        let is_json = || {
            let has_objects = text.starts_with('{') || text.starts_with("[{");
            has_objects && !text.contains('\n') && serde_json::from_str::<IgnoredAny>(text).is_ok()
        };
        match column.field.role() {
            _ if *is_number && kind == Kind::Flag => serde_json::to_writer(output, &(text != "0"))?,
            _ if *is_number => output.write_all(text.as_bytes())?,
            // A custom field may hold text that only looks like JSON.
            Role::Json if !matches!(kind, Kind::CustomField | Kind::Key) && is_json() => {
                output.write_all(text.as_bytes())?
            }
            Role::List => serde_json::to_writer(output, &Vec::from_iter(self.syntax.entries(&literal(text))))?,
            _ => serde_json::to_writer(output, &literal(text))?,
        }
        Ok(())
    }
}

impl Writer for JsonLines<'_> {
    fn row(&mut self, values: &[Value]) -> Result<(), Flaw> {
        self.output.write_all(b"{")?;
        let filled = self.columns.iter().filter(|column| !values[column.index].text.is_empty());
        for (count, column) in filled.enumerate() {
            self.output.write_all(if count > 0 { b"," } else { b"" })?;
            serde_json::to_writer(&mut self.output, &column.header)?;
            self.output.write_all(b":")?;
            self.value(column, &values[column.index])?;
        }
        Ok(self.output.write_all(b"}\n")?)
    }

    fn finish(mut self: Box<Self>) -> Result<(), Flaw> {
        Ok(self.output.flush()?)
    }
}
