use fujin_shuttle::mapping::time::{self, DateOrder, DateStyle};
use fujin_shuttle::mapping::{DecimalMark, NumberStyle, scalar};

use super::Target;

pub const NUMBERS: Target = Target {
    name: "numbers",
    check: numbers,
    samples: &[
        "1.234,50",
        "-1,234.5",
        "1'234’567",
        "5,990E+01",
        "1e-7",
        "€ 1.234,-",
        "12.50 EUR",
        "ja",
        "4006381333931.0",
    ],
};

pub const DATES: Target = Target {
    name: "dates",
    check: dates,
    samples: &["2027-01-31T08:00:00.5+01:00", "31.01.27, 8:00 Uhr", "03/04/2027 1:02:03 PM", "2027/1/31", "9999-12-31"],
};

pub const STYLES: [NumberStyle; 6] = [
    NumberStyle::Stated(DecimalMark::Point),
    NumberStyle::Stated(DecimalMark::Comma),
    NumberStyle::Seen(DecimalMark::Point),
    NumberStyle::Seen(DecimalMark::Comma),
    NumberStyle::Customary,
    NumberStyle::Unsettled,
];

fn numbers(cell: &str) {
    let amount = |style: NumberStyle, cell: &str| style.read_amount(cell, || "EUR");
    let _ = (scalar::check_identifier(cell), scalar::is_grouped(cell));
    for style in STYLES {
        if let (Ok(plain), Ok(styled)) = (amount(NumberStyle::Unsettled, cell), amount(style, cell)) {
            assert_eq!(plain, styled, "what needs no style means the same in each");
        }
        if let (Some(spelled), Ok(meant)) = (style.spelled_out(cell), amount(style, cell)) {
            assert_eq!(amount(NumberStyle::Unsettled, &spelled), Ok(meant), "an error file has it as {spelled:?}");
        }
        let Ok(number) = style.read(cell) else { continue };
        let float = number.float();
        assert!(float.is_finite());
        assert!(float == 0.0 || (float < 0.0) == cell.trim().starts_with('-'), "the sign of {float}");
        if cell.contains(['e', 'E']) {
            assert_eq!(cell.trim().replace(',', ".").parse(), Ok(float), "as Rust reads it");
        } else {
            assert_eq!(float == 0.0, !cell.contains(|c| matches!(c, '1'..='9')), "only zeros give zero");
        }
        if let Ok(decimal) = number.decimal() {
            let exact: f64 = decimal.to_string().parse().unwrap();
            assert!((exact - float).abs() <= float.abs() * 1e-15 + 1e-27, "{decimal} against {float}");
        }
        if let Ok(whole) = style.read_whole(cell) {
            assert_eq!(whole as f64, float);
        }
        if let (Ok(flag), NumberStyle::Unsettled) = (scalar::flag(cell), style) {
            assert_eq!(f64::from(u8::from(flag)), float);
        }
    }
}

fn dates(cell: &str) {
    let orders = [DateOrder::DayFirst, DateOrder::MonthFirst];
    let plain = time::read(cell, DateStyle::Unsettled);
    for style in orders.map(DateStyle::Stated).into_iter().chain(orders.map(DateStyle::Seen)) {
        let Ok(stored) = time::read(cell, style) else { continue };
        assert_eq!(stored.len(), "2027-01-31 08:00:00.000".len(), "{stored}");
        assert_eq!(
            time::read(time::write(&stored), DateStyle::Unsettled).as_ref(),
            Ok(&stored),
            "an export reads back"
        );
        assert!(plain.iter().all(|plain| *plain == stored), "what needs no style means the same in each");
    }
}
