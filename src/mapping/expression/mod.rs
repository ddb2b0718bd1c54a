//! Expressions over a row's cells. MiniJinja parses and runs them, on a budget and without any template to load.

mod amount;
mod filters;
mod lowering;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock};

use minijinja::value::{Object, ValueKind};
use minijinja::{Environment, Error, ErrorKind, Value};

use super::rewrite::{Produced, SourceCell};
use super::{CLEAR, Cell, quote};
use lowering::{Input, Lowered};

const MAX_CHARACTERS: usize = 2000;
/// One unit of fuel is an instruction, or 64 bytes that are read or made.
const FUEL: u64 = (16 << 20) / 64;

static ENVIRONMENT: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut environment = Environment::empty();
    environment.set_fuel(Some(FUEL));
    filters::register(&mut environment);
    environment
});

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Text,
    Number,
    Filter,
}

#[derive(Debug, Clone)]
pub struct Expression(Arc<(minijinja::Expression<'static, 'static>, Lowered)>);

/// The values of the variables `v0`, `v1`, … for one row.
#[derive(Debug)]
struct Variables(Vec<Value>);

impl Object for Variables {
    fn get_value_by_str(self: &Arc<Self>, name: &str) -> Option<Value> {
        self.0.get(name.get(1..)?.parse::<usize>().ok()?).cloned()
    }
}

impl Expression {
    pub fn new(source: &str, purpose: Purpose) -> Result<Self, String> {
        if source.chars().count() > MAX_CHARACTERS {
            return Err(format!("an expression may have at most {MAX_CHARACTERS} characters"));
        }
        let parsed = minijinja::machinery::parse_expr(source).map_err(|error| misspelt(source, &error))?;
        let (program, lowered) = lowering::lower(&parsed, purpose)?;
        let compiled = ENVIRONMENT.compile_expression_owned(program).map_err(|error| reason(&error))?;
        Ok(Self(Arc::new((compiled, lowered))))
    }

    /// The methods below take the cells of these, by position.
    pub fn headers(&self) -> &[String] {
        &self.0.1.headers
    }

    /// The headers that it calculates with.
    pub fn operands(&self) -> impl Iterator<Item = &String> {
        let position = |input: &Input| if let Input::Number(position) = input { Some(*position) } else { None };
        self.0.1.inputs.iter().filter_map(position).map(|position| &self.headers()[position])
    }

    /// Whether a cell's text may get into the result, with whatever decimal mark it has.
    pub fn quotes_cells(&self) -> bool {
        self.0.1.inputs.iter().any(|input| matches!(input, Input::Text(_)))
    }

    pub fn holds<'a>(&self, cell: &dyn Fn(usize) -> SourceCell<'a>) -> Result<bool, String> {
        Ok(self.evaluate(cell)?.is_true())
    }

    pub fn produce<'a>(&self, cell: &dyn Fn(usize) -> SourceCell<'a>) -> Result<Produced<'a>, String> {
        let Lowered { headers, asks_for_blanks, may_clear, .. } = &self.0.1;
        let cells = || (0..headers.len()).map(|position| cell(position).content);
        if !headers.is_empty() && cells().all(|cell| cell.text().is_none()) {
            if cells().all(|cell| cell == Cell::Clear) {
                return Ok(Produced::Clear);
            } else if !asks_for_blanks {
                return Ok(Produced::Blank);
            }
        }
        let value = self.evaluate(cell)?;
        Ok(match (value.as_str(), amount::of(&value)) {
            (Some(CLEAR), _) if *may_clear => Produced::Clear,
            (Some(text), _) => Produced::Text(text.to_owned().into()),
            (_, Some(number)) => Produced::Number(amount::settled(number).to_string().into()),
            _ if filters::is_blank(&value) => Produced::Blank,
            _ => match value.kind() {
                ValueKind::Seq | ValueKind::Iterable => {
                    return Err("the expression gives a list; end it with |join('|') or |first".into());
                }
                _ => return Err("the expression gives a table; pick an entry with […]".into()),
            },
        })
    }

    fn evaluate<'a>(&self, cell: &dyn Fn(usize) -> SourceCell<'a>) -> Result<Value, String> {
        let (compiled, Lowered { headers, inputs, .. }) = &*self.0;
        // MiniJinja raises a value's error only if the variable is used.
        let read = |position: usize, parse: &dyn Fn(&str, SourceCell) -> Result<Value, &'static str>| {
            let cell = cell(position);
            let Some(text) = cell.content.text().map(str::trim) else { return Value::UNDEFINED };
            parse(text, cell).unwrap_or_else(|reason| {
                let place = if headers.len() > 1 { format!(" in {}", headers[position]) } else { String::new() };
                filters::refusal(format!("{}{place} {reason}", quote(text))).into()
            })
        };
        let value = |input: &Input| match *input {
            Input::Constant(ref value) => value.clone(),
            Input::Text(position) => cell(position).content.text().unwrap_or_default().trim().into(),
            Input::Number(position) => read(position, &amount::read),
            Input::NumberOrText(position) => read(position, &amount::read_if_number),
            Input::Time(position) => read(position, &|text, cell| Ok(super::time::read(text, cell.dates)?.into())),
        };
        match compiled.eval(Value::from_object(Variables(inputs.iter().map(value).collect()))) {
            Err(error) if error.kind() == ErrorKind::UndefinedError => Ok(Value::UNDEFINED),
            result => result.map_err(|error| reason(&error)),
        }
    }
}

fn reason(error: &Error) -> String {
    match (error.kind(), error.detail()) {
        (ErrorKind::OutOfFuel, _) => "the expression handles more than 16 MB for this row".into(),
        (_, Some(detail)) => detail.into(),
        (kind, None) => kind.to_string(),
    }
}

/// With a hint for those who know Twig.
fn misspelt(source: &str, error: &Error) -> String {
    let hints = [
        ("{{", "leave out {{ and }}, and join text with ~"),
        ("??", "write a|default(b)"),
        ("?", "write a condition as: a if condition else b"),
        ("&&", "write and"),
        ("||", "write or"),
        (" = ", "compare with =="),
        (".-", "write a header with spaces or signs as row['Art.-Nr.']"),
        ("0,0", "numbers have a decimal point"),
    ];
    let shape = source.replace(|c: char| c.is_ascii_digit(), "0");
    let hint = hints.iter().find(|(sign, _)| shape.contains(sign)).map(|(_, hint)| format!("; {hint}"));
    format!("{} is not an expression: {}{}", quote(source), reason(error), hint.unwrap_or_default())
}
