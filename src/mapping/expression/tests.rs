use proptest::prelude::*;

use super::filters::{FILTERS, TESTS};
use super::*;
use crate::catalog::{Id, Shop};
use crate::mapping::time::DateStyle;
use crate::mapping::{DecimalMark, NumberStyle};

const MANUAL: &str = include_str!("../../../docs/mapping.md");

/// In a file with decimal commas. A cell is given as `header=text`.
fn run(source: &str, purpose: Purpose, cells: &[&str]) -> Result<String, String> {
    let shop = Shop { currencies: vec![("EUR".into(), Id::DEFAULT_CURRENCY)], ..Shop::default() };
    let expression = Expression::new(source, purpose)?;
    let cell = |position: usize| {
        let prefix = format!("{}=", expression.headers()[position]);
        let content = Cell::of(cells.iter().find_map(|cell| cell.strip_prefix(&prefix)).expect(&prefix));
        SourceCell { content, numbers: NumberStyle::Seen(DecimalMark::Comma), dates: DateStyle::Unsettled, shop: &shop }
    };
    if purpose == Purpose::Filter {
        return expression.holds(&cell).map(|holds| holds.to_string());
    }
    Ok(match expression.produce(&cell)? {
        Produced::Text(text) | Produced::Number(text) => text.into(),
        Produced::Clear => CLEAR.into(),
        Produced::Blank | Produced::Copy(_) => String::new(),
    })
}

fn check(purpose: Purpose, cases: &[(&str, &[&str], &str)]) {
    for (source, cells, expected) in cases {
        assert_eq!(run(source, purpose, cells).as_deref(), Ok(*expected), "{source} on {cells:?}");
    }
}

#[test]
fn the_manual_shows_each_filter_with_its_true_result() {
    let tables = MANUAL.split("| Expression | Cells | Result |\n|---|---|---|\n").skip(1);
    let mut sources = String::new();
    for line in tables.flat_map(|table| table.lines().take_while(|line| !line.is_empty())) {
        let line = line.replace("\\|", "\0");
        let codes = |column: &str| column.split('`').skip(1).step_by(2).map(|it| it.replace('\0', "|")).collect();
        let columns: Vec<Vec<String>> = line.split('|').skip(1).map(codes).collect();
        let cells = Vec::from_iter(columns[1].iter().map(String::as_str));
        check(Purpose::Text, &[(&columns[0][0], &cells, &columns[2].concat())]);
        sources += &columns[0][0];
    }
    FILTERS.iter().for_each(|it| assert!(sources.contains(&format!("|{}", it.name())), "{}", it.usage));
    TESTS.iter().for_each(|it| assert!(sources.contains(&format!("is {}", it.name())), "{}", it.usage));
}

#[test]
fn cells_are_numbers_where_the_expression_treats_them_so() {
    check(
        Purpose::Text,
        &[
            ("a * 3", &["a=2"], "6"),
            ("a * 2", &["a=1.234"], "2468"),
            ("a + b", &["a=1", "b=2"], "3"),
            ("a ~ b", &["a=01", "b=2"], "012"),
            ("a / 3 * 3", &["a=10"], "10"),
            ("(a / 1.19 * 1.19)|round(2, 'floor')", &["a=10"], "10"),
            ("a|round(2)", &["a=1,005"], "1.01"),
            ("-a // 2 ~ '/' ~ a % 2", &["a=7,5"], "-4/1.5"),
            ("a - b - 1", &["a=5", "b=3"], "1"),
            ("a - (b - 1)", &["a=5", "b=3"], "3"),
            ("a|replace(',', '.') * 2", &["a=1,25"], "2.5"),
            ("a == 19", &["a=19,00"], "1"),
            ("a == 19", &["a=A7"], "0"),
            ("a == '19'", &["a=19,00"], "0"),
            ("a not in [7, 1.5]", &["a=1,50"], "0"),
            ("a == true", &["a=ja"], "1"),
            ("a > 'M'", &["a=Z"], "1"),
            ("'yes' if a else 'no'", &["a=nein"], "no"),
            ("'yes' if a else 'no'", &["a=0,00"], "no"),
            ("a|default(0)", &["a=007"], "007"),
            ("{1: 'one'}[a]", &["a=1"], "one"),
            ("a[:-2] ~ a|slice(-1)", &["a=abcd"], "abd"),
            ("name.de ~ Größe ~ row['a b']", &["name.de=x", "Größe=y", "a b=z"], "xyz"),
        ],
    );
    check(
        Purpose::Number,
        &[
            ("a", &["a=1.234"], "1234"),
            ("a or b", &["a=", "b=1,234"], "1.234"),
            ("a * 2 if b == 'net' else a", &["a=1.234", "b=gross"], "1234"),
            ("a|default('1.125')", &["a="], "1.125"),
            ("'__CLEAR__' if a == 0 else a", &["a=0"], CLEAR),
        ],
    );
}

#[test]
fn a_blank_cell_becomes_neither_zero_nor_no() {
    for purpose in [Purpose::Text, Purpose::Number] {
        check(
            purpose,
            &[
                ("a + b", &["a= ", "b=1"], ""),
                ("(a * b)|round(2) ~ b", &["a=", "b=1"], ""),
                ("a|int", &["a="], ""),
                ("a|length", &["a="], ""),
                ("[a - b, 0]|max", &["a=", "b=1"], ""),
                ("[a, b]|sum", &["a=", "b="], ""),
                ("a > 0 and b > 0", &["a=", "b=1"], ""),
                ("not (a > b)", &["a=", "b=1"], ""),
                ("1 if a == 'x' else 0", &["a="], ""),
                ("a|date > b|date", &["a=", "b=2027-01-01"], ""),
                ("1 if a == 'x'", &["a=y"], ""),
                ("(a * 2)|default(b)", &["a=", "b=3"], "3"),
                ("a|lower", &["a=__CLEAR__"], CLEAR),
            ],
        );
    }
    check(Purpose::Filter, &[("a > 0", &["a="], "false"), ("a > 0 or b == 'x'", &["a=", "b=x"], "true")]);
}

#[test]
fn a_mistake_is_named_before_the_first_row() {
    let (long, deep, chain) = ("a".repeat(2001), "(".repeat(900) + "1" + &")".repeat(900), "1+".repeat(900) + "1");
    for (source, expected) in [
        ("a|uper", r#"there is no filter "uper" (nearest: upper)"#),
        ("1 if a is blank", r#"there is no test "blank""#),
        ("a|replace({'x': 'y'})", "write replace as in replace('old', 'new')"),
        ("a|date('Y-m-d')", "write date as in date('%d.%m.%Y')"),
        ("a|round(2, 'up')", "write round as in"),
        ("a|map('pprint')", "write map as in"),
        ("a ? 1 : 0", "a if condition else b"),
        ("a * 1,19", "decimal point"),
        ("(a * 1,19)|round(2)", "decimal point"),
        ("{{ a }}", "leave out {{ and }}"),
        ("{% include 'a' %}", "is not an expression"),
        ("range(99999)", "there are no functions"),
        ("a.upper()", "use a filter"),
        (&long, "at most 2000 characters"),
        (&deep, "recursion"),
        (&chain, "nested too deeply"),
        (&("-".repeat(1999) + "1"), "nested too deeply"),
    ] {
        let reason = Expression::new(source, Purpose::Text).unwrap_err();
        assert!(reason.contains(expected), "{reason}");
    }
}

#[test]
fn a_row_fails_with_its_cause() {
    let (growth, cell) = ("a".to_owned() + &"|replace('x', a)".repeat(20), "a=".to_owned() + &"x".repeat(100));
    for (source, cells, expected) in [
        ("a * 2", &["a=n/a"][..], r#""n/a" is not a number"#),
        ("a * b", &["a=1", "b=$5"], r#""$5" in b is not a number"#),
        ("a / b", &["a=1", "b=0"], "1 is divided by zero"),
        ("a * a * a", &["a=99999999999999"], "the result is too large"),
        ("a|replace(',', '.') * 2", &["a=1,250"], r#""1.250" can be read with decimals or with thousands; name its"#),
        ("a|parse_date('%Y%m%d')", &["a=20270230"], r#""20270230" is not a date of the form %Y%m%d"#),
        ("a|split(',')", &["a=1,2"], "the expression gives a list"),
        ("a|sum", &["a=x"], r#""x" is not a list"#),
        (&growth, &[&*cell], "the expression handles more than 16 MB"),
    ] {
        let reason = run(source, Purpose::Text, cells).unwrap_err();
        assert!(reason.starts_with(expected), "{reason}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_margin_is_right_to_the_cent(cents in 0..100_000_000_u64, percent in 100..300_u64) {
        let cell = format!("price={},{:02}", cents / 100, cents % 100);
        let source = format!("(price * {}.{:02})|round(2) * 100", percent / 100, percent % 100);
        prop_assert_eq!(run(&source, Purpose::Number, &[&cell]), Ok(((cents * percent + 50) / 100).to_string()));
    }

    #[test]
    fn no_chain_of_filters_panics(picks in prop::collection::vec(0..FILTERS.len(), 1..5), cell in "[0-9,.ä /-]{0,12}") {
        let source = picks.iter().fold("a".to_owned(), |source, &pick| format!("{source}|{}", FILTERS[pick].usage));
        prop_assert!(Expression::new(&source, Purpose::Text).is_ok());
        let _ = run(&source, Purpose::Text, &[&format!("a={cell}")]);
    }
}
