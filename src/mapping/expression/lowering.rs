//! Rewrites an expression for MiniJinja, where `"9" > "10"` and `"2" * 3` is `"222"`. Each cell is read as its place in
//! the expression asks, and unknown names are refused before the first row.

use minijinja::Value;
use minijinja::machinery::ast::{self, BinOpKind, CallArg, Expr, UnaryOpKind};
use rust_decimal::Decimal;

use super::filters::{FILTERS, Signature, Sort, TESTS};
use super::{Purpose, amount};
use crate::mapping::names::nearest;
use crate::mapping::time::DateStyle;
use crate::mapping::{CLEAR, NumberStyle, quote, time};

/// Bounds the recursion here and in MiniJinja's compiler.
const MAX_DEPTH: usize = 100;

/// A variable of the rewritten expression. Cells go by their position among the headers.
#[derive(Debug)]
pub enum Input {
    Constant(Value),
    Text(usize),
    Number(usize),
    NumberOrText(usize),
    Time(usize),
}

#[derive(Debug, Default)]
pub struct Lowered {
    pub headers: Vec<String>,
    pub inputs: Vec<Input>,
    /// Whether the author says what a blank cell should give.
    pub asks_for_blanks: bool,
    pub may_clear: bool,
}

#[derive(Default)]
struct Lowering {
    result: Lowered,
    /// In a filter, a comparison with a blank does not hold. In a column, it leaves the result blank.
    is_filter: bool,
    depth: usize,
}

/// A variable, something in brackets, or a chain of filters on these: it needs no brackets as an operand.
type Code = Result<String, String>;

pub fn lower(expression: &Expr, purpose: Purpose) -> Result<(String, Lowered), String> {
    let mut lowering = Lowering { is_filter: purpose == Purpose::Filter, ..Lowering::default() };
    let code = match purpose {
        Purpose::Text => lowering.value(expression),
        Purpose::Number => lowering.number(expression),
        Purpose::Filter => lowering.condition(expression),
    };
    Ok((code?, lowering.result))
}

impl Lowering {
    fn nested(&mut self, lower: impl FnOnce(&mut Self) -> Code) -> Code {
        self.depth += 1;
        let code = if self.depth > MAX_DEPTH { Err("the expression is nested too deeply".into()) } else { lower(self) };
        self.depth -= 1;
        code
    }

    fn input(&mut self, input: Input) -> Code {
        self.result.inputs.push(input);
        Ok(format!("v{}", self.result.inputs.len() - 1))
    }

    fn cell(&mut self, header: String, read_as: fn(usize) -> Input) -> Code {
        let headers = &mut self.result.headers;
        let position = headers.iter().position(|known| *known == header).unwrap_or_else(|| {
            headers.push(header);
            headers.len() - 1
        });
        self.input(read_as(position))
    }

    /// Ends the evaluation with a blank result if the value is unknown.
    fn known(&self, code: String) -> Code {
        Ok(if self.is_filter { code } else { code + "|_known" })
    }

    fn value(&mut self, expression: &Expr) -> Code {
        if let Some(header) = header_of(expression) {
            return self.cell(header, Input::Text);
        }
        self.nested(|this| match expression {
            Expr::Const(constant) => this.constant(&constant.value),
            _ if is_condition(expression) => this.condition(expression),
            _ if sort_of(expression) == Sort::Number => this.number(expression).and_then(|code| this.known(code)),
            Expr::BinOp(concat) if matches!(concat.op, BinOpKind::Concat) => {
                Ok(format!("({} ~ {})", this.value(&concat.left)?, this.value(&concat.right)?))
            }
            Expr::Filter(filter) if filter.name != "default" => this.filter(filter),
            Expr::List(list) => this.list(&list.items, Self::value),
            Expr::Tuple(_) => Err("write numbers with a decimal point, and lists between [ and ]".into()),
            Expr::Map(table) => {
                // Cells are text, so the keys must be.
                let entry = |(key, value)| Ok(format!("({} ~ ''): {}", this.value(key)?, this.value(value)?));
                let entries: Result<Vec<_>, String> = table.keys.iter().zip(&table.values).map(entry).collect();
                Ok(format!("{{{}}}", entries?.join(", ")))
            }
            Expr::GetItem(item) => Ok(format!("({})[{}]", this.value(&item.expr)?, this.value(&item.subscript_expr)?)),
            Expr::Slice(slice) if slice.step.is_none() => {
                let whole = this.value(&slice.expr)?;
                let [start, stop] = [&slice.start, &slice.stop].map(|it| it.as_ref().map(|it| this.number(it)));
                let [start, stop] = [start.transpose()?, stop.transpose()?].map(Option::unwrap_or_default);
                Ok(format!("({whole})[{start}:{stop}]"))
            }
            Expr::Call(_) => Err("there are no functions or methods; use a filter, as in name|upper".into()),
            _ => this.choice(expression, Self::value).unwrap_or_else(|| Err("this form is not supported".into())),
        })
    }

    fn constant(&mut self, value: &Value) -> Code {
        self.result.may_clear |= value.as_str() == Some(CLEAR);
        let constant = match value.is_number() {
            true => amount::value(value.to_string().parse::<Decimal>().map_err(|_| format!("{value} is too large"))?),
            false if value.is_none() => Value::UNDEFINED,
            false => value.clone(),
        };
        self.input(Input::Constant(constant))
    }

    /// An expression that picks one of its operands, which are lowered alike.
    fn choice(&mut self, expression: &Expr, lower: fn(&mut Self, &Expr) -> Code) -> Option<Code> {
        let mut code = || {
            Ok(Some(match expression {
                Expr::IfExpr(choice) => {
                    let (chosen, condition) = (lower(self, &choice.true_expr)?, self.condition(&choice.test_expr)?);
                    let other = choice.false_expr.as_ref().map(|other| lower(self, other)).transpose()?;
                    format!("({chosen} if {condition}{})", other.map(|it| format!(" else {it}")).unwrap_or_default())
                }
                Expr::BinOp(or) if matches!(or.op, BinOpKind::ScOr) && !is_condition(expression) => {
                    format!("({} or {})", self.maybe_blank(&or.left, lower)?, lower(self, &or.right)?)
                }
                Expr::Filter(ast_filter) if ast_filter.name == "default" => {
                    let (_, input, arguments) = parts(ast_filter)?;
                    format!("{}|default({})", self.maybe_blank(input, lower)?, self.maybe_blank(arguments[0], lower)?)
                }
                _ => return Ok(None),
            }))
        };
        code().transpose()
    }

    fn maybe_blank(&mut self, expression: &Expr, lower: fn(&mut Self, &Expr) -> Code) -> Code {
        self.result.asks_for_blanks = true;
        if sort_of(expression) == Sort::Number { self.number(expression) } else { lower(self, expression) }
    }

    fn number(&mut self, expression: &Expr) -> Code {
        if let Some(header) = header_of(expression) {
            return self.cell(header, Input::Number);
        }
        self.nested(|this| match expression {
            Expr::Const(constant) => match constant.value.as_str().map(read_literal) {
                Some(Ok(number)) => this.input(Input::Constant(number)),
                _ => this.constant(&constant.value),
            },
            Expr::UnaryOp(minus) if matches!(minus.op, UnaryOpKind::Neg) => {
                Ok(format!("(0)|_calculate('-', {})", this.number(&minus.expr)?))
            }
            Expr::BinOp(power) if matches!(power.op, BinOpKind::Pow) => Err("** is not supported".into()),
            Expr::BinOp(operation) if sort_of(expression) == Sort::Number => {
                let (left, right) = (this.number(&operation.left)?, this.number(&operation.right)?);
                Ok(format!("{left}|_calculate('{}', {right})", sign_of(operation.op)))
            }
            Expr::Filter(filter) if sort_of(expression) == Sort::Number => this.filter(filter),
            _ => this.choice(expression, Self::number).unwrap_or_else(|| Ok(this.value(expression)? + "|number")),
        })
    }

    /// `max` passes over a blank cell, but `[stock - 5, 0]|max` must not make it 0.
    fn term(&mut self, expression: &Expr) -> Code {
        let code = self.number(expression)?;
        if header_of(expression).is_some() { Ok(code) } else { self.known(code) }
    }

    fn time(&mut self, expression: &Expr) -> Code {
        match header_of(expression) {
            Some(header) => self.cell(header, Input::Time),
            None => Ok(self.value(expression)? + "|_time"),
        }
    }

    fn list(&mut self, items: &[Expr], lower: fn(&mut Self, &Expr) -> Code) -> Code {
        let items: Result<Vec<_>, _> = items.iter().map(|item| lower(self, item)).collect();
        Ok(format!("[{}]", items?.join(", ")))
    }

    fn filter(&mut self, filter: &ast::Filter) -> Code {
        let (signature, input, arguments) = parts(filter)?;
        check_literals(signature, &arguments)?;
        let input = match (signature.takes, input) {
            (Sort::Number, _) if filter.name == "number" && !arguments.is_empty() => self.value(input)?,
            (Sort::Number, _) => self.number(input)?,
            (Sort::Numbers, Expr::List(list)) => self.list(&list.items, Self::term)?,
            (Sort::Time, _) => self.time(input)?,
            _ => self.value(input)?,
        };
        let arguments = arguments.iter().map(|it| self.value(it)).collect::<Result<Vec<_>, _>>()?;
        Ok(match (filter.name, &arguments[..]) {
            // As in Twig. Jinja's makes columns of a list.
            ("slice", [start]) => format!("({input})[{start}:]"),
            ("slice", [start, length]) => format!("({input})[{start}:][:{length}]"),
            ("join", _) => format!("{input}|_filled|join({})", arguments.concat()),
            (name, _) => format!("{input}|{name}({})", arguments.join(", ")),
        })
    }

    fn condition(&mut self, expression: &Expr) -> Code {
        self.nested(|this| match expression {
            Expr::UnaryOp(not) if matches!(not.op, UnaryOpKind::Not) => {
                Ok(format!("(not {})", this.condition(&not.expr)?))
            }
            Expr::BinOp(both) if matches!(both.op, BinOpKind::ScAnd | BinOpKind::ScOr) => {
                Ok(format!("({} {} {})", this.condition(&both.left)?, sign_of(both.op), this.condition(&both.right)?))
            }
            Expr::BinOp(among) if matches!(among.op, BinOpKind::In) => this.among(&among.left, &among.right),
            Expr::BinOp(pair) if is_condition(expression) => this.comparison(&pair.left, sign_of(pair.op), &pair.right),
            Expr::Compare(_) => Err("join comparisons with and, as in 1 < a and a < 5".into()),
            Expr::Test(test) => {
                let (_, arguments) = signature("test", TESTS, test.name, &test.args)?;
                Ok(match arguments[..] {
                    [argument] => format!("({} is {}({}))", this.value(&test.expr)?, test.name, this.value(argument)?),
                    _ => format!("({} is empty)", this.maybe_blank(&test.expr, Self::value)?),
                })
            }
            _ => {
                this.result.asks_for_blanks |= header_of(expression).is_some();
                Ok(this.value(expression)? + "|_holds")
            }
        })
    }

    fn among(&mut self, item: &Expr, list: &Expr) -> Code {
        match list {
            Expr::List(list) if list.items.iter().chain([item]).any(|it| sort_of(it) == Sort::Number) => {
                let item = self.number_or_text(item).and_then(|code| self.known(code))?;
                Ok(format!("({item} in {})", self.list(&list.items, Self::number_or_text)?))
            }
            _ => Ok(format!("({} in {})", self.value(item)?, self.value(list)?)),
        }
    }

    /// `code == 12` is false for `A7`, where `code > 12` is an error.
    fn number_or_text(&mut self, expression: &Expr) -> Code {
        match header_of(expression) {
            Some(header) => self.cell(header, Input::NumberOrText),
            None => self.number(expression),
        }
    }

    fn comparison(&mut self, left: &Expr, sign: &str, right: &Expr) -> Code {
        let either = |is: &dyn Fn(&Expr) -> bool| is(left) || is(right);
        let is_literal = |fits: fn(&str) -> bool| either(&|side| literal(side).is_some_and(fits));
        let is_equality = matches!(sign, "==" | "!=");
        let lower = match () {
            () if either(&|side| sort_of(side) == Sort::Time) => Self::time,
            () if is_equality && either(&is_flag) => Self::condition,
            () if is_equality && either(&|side| sort_of(side) == Sort::Number) => Self::number_or_text,
            () if is_equality => {
                self.result.asks_for_blanks |= is_literal(str::is_empty);
                return Ok(format!("({} {sign} {})", self.value(left)?, self.value(right)?));
            }
            () if is_literal(|text| time::read(text, DateStyle::Unsettled).is_ok()) => Self::time,
            () if is_literal(|text| read_literal(text).is_err()) => Self::value,
            () => Self::number,
        };
        let code = format!("{}|_compare('{sign}', {})", lower(self, left)?, lower(self, right)?);
        self.known(code)
    }
}

/// `price`, `name.de` or `row['Preis (netto)']`
fn header_of(expression: &Expr) -> Option<String> {
    let is_row = |expression: &Expr| matches!(expression, Expr::Var(variable) if variable.id == "row");
    match expression {
        Expr::Var(variable) => Some(variable.id.into()),
        Expr::GetAttr(field) if is_row(&field.expr) => Some(field.name.into()),
        Expr::GetAttr(field) => Some(format!("{}.{}", header_of(&field.expr)?, field.name)),
        Expr::GetItem(item) if is_row(&item.expr) => literal(&item.subscript_expr).map(Into::into),
        _ => None,
    }
}

fn literal<'a>(expression: &'a Expr) -> Option<&'a str> {
    if let Expr::Const(constant) = expression { constant.value.as_str() } else { None }
}

fn read_literal(text: &str) -> Result<Value, &'static str> {
    Ok(amount::value(NumberStyle::Customary.read(text)?.decimal()?))
}

fn sign_of(operator: BinOpKind) -> &'static str {
    match operator {
        BinOpKind::Eq => "==",
        BinOpKind::Ne => "!=",
        BinOpKind::Lt => "<",
        BinOpKind::Lte => "<=",
        BinOpKind::Gt => ">",
        BinOpKind::Gte => ">=",
        BinOpKind::In => "in",
        BinOpKind::ScAnd => "and",
        BinOpKind::ScOr => "or",
        BinOpKind::Add => "+",
        BinOpKind::Sub => "-",
        BinOpKind::Mul => "*",
        BinOpKind::Div => "/",
        BinOpKind::FloorDiv => "//",
        BinOpKind::Rem => "%",
        BinOpKind::Pow => "**",
        BinOpKind::Concat => "~",
    }
}

fn is_flag(expression: &Expr) -> bool {
    matches!(expression, Expr::Const(constant) if constant.value.kind() == minijinja::value::ValueKind::Bool)
}

fn is_condition(expression: &Expr) -> bool {
    match expression {
        Expr::Compare(_) | Expr::Test(_) => true,
        Expr::UnaryOp(operation) => matches!(operation.op, UnaryOpKind::Not),
        Expr::BinOp(or) if matches!(or.op, BinOpKind::ScOr) => is_condition(&or.left) || is_condition(&or.right),
        Expr::BinOp(operation) => sort_of(expression) == Sort::Any && !matches!(operation.op, BinOpKind::Concat),
        _ => false,
    }
}

fn sort_of(expression: &Expr) -> Sort {
    use BinOpKind::{Add, Div, FloorDiv, Mul, Pow, Rem, Sub};

    match expression {
        Expr::Const(constant) if constant.value.is_number() => Sort::Number,
        Expr::UnaryOp(operation) if matches!(operation.op, UnaryOpKind::Neg) => Sort::Number,
        Expr::BinOp(operation) if matches!(operation.op, Add | Sub | Mul | Div | FloorDiv | Rem | Pow) => Sort::Number,
        Expr::Filter(filter) if filter.name == "date" && filter.args.is_empty() => Sort::Time,
        Expr::Filter(filter) => FILTERS.iter().find(|it| it.name() == filter.name).map_or(Sort::Any, |it| it.gives),
        _ => Sort::Any,
    }
}

fn parts<'a, 's>(filter: &'a ast::Filter<'s>) -> Result<(&'static Signature, &'a Expr<'s>, Vec<&'a Expr<'s>>), String> {
    let (signature, arguments) = signature("filter", FILTERS, filter.name, &filter.args)?;
    Ok((signature, filter.expr.as_ref().ok_or("a filter needs a value before it")?, arguments))
}

fn signature<'a, 's>(
    noun: &str,
    known: &'static [Signature],
    name: &str,
    given: &'a [CallArg<'s>],
) -> Result<(&'static Signature, Vec<&'a Expr<'s>>), String> {
    let signature = known.iter().find(|it| it.name() == name).ok_or_else(|| {
        let names = known.iter().map(Signature::name);
        match nearest(name, names.clone()) {
            Some(nearest) => format!("there is no {noun} {} (nearest: {nearest})", quote(name)),
            None => format!("there is no {noun} {}, only {}", quote(name), Vec::from_iter(names).join(", ")),
        }
    })?;
    let positional = |argument: &'a CallArg<'s>| if let CallArg::Pos(value) = argument { Some(value) } else { None };
    let arguments: Option<Vec<_>> = given.iter().map(positional).collect();
    let arguments = arguments.filter(|arguments| signature.arguments.contains(&arguments.len()));
    Ok((signature, arguments.ok_or_else(|| format!("write {name} as in {}", signature.usage))?))
}

/// The arguments that choose how a filter works.
fn check_literals(signature: &Signature, arguments: &[&Expr]) -> Result<(), String> {
    let is_among = |words: &[&str], argument: &Expr| literal(argument).is_some_and(|word| words.contains(&word));
    let fits = match (signature.name(), arguments) {
        ("number", [mark]) => is_among(&[",", "."], mark),
        ("round", [_, method]) => is_among(&["common", "ceil", "floor"], method),
        ("date" | "parse_date", [format]) => literal(format).is_some_and(|format| format.contains('%')),
        ("map", [name, ..]) => is_among(&["trim", "lower", "upper", "title", "capitalize", "replace", "pad"], name),
        _ => true,
    };
    if fits { Ok(()) } else { Err(format!("write {} as in {}", signature.name(), signature.usage)) }
}
