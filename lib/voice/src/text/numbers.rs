//! Figures in English words: sums, times, years, telephone numbers and the rest.

use std::sync::LazyLock;

use num2words::Num2Words;
use regex::{Captures, Regex};

use super::english::spelled;

type Reading = fn(&Captures) -> String;

/// The first pattern that matches the whole word reads it. `N` stands for a number such as 1,200.5.
const RULES: &[(&str, Reading)] = &[
    (r"([$£€¥])(N)(k|m|bn)", |c| format!("{} {} {}", number(&c[2]), scale(&c[3]), currency(&c[1]).many)),
    (r"([$£€¥])(N)", |c| money(&c[1], &c[2])),
    (r"([$£€¥])(N)-[$£€¥]?(N)", |c| format!("{} to {}", number(&c[2]), money(&c[1], &c[3]))),
    (r"([0-9]{1,2})p", |c| money("£", &format!("0.{:0>2}", &c[1]))),
    (r"(N)([$£€¥])", |c| money(&c[2], &c[1])),
    (r"([0-9]{1,2})(?:[:.]([0-5][0-9]))?([ap])\.?m", |c| {
        let minutes = c.get(2).map(|minutes| minutes.as_str()).filter(|&minutes| minutes != "00");
        format!("{} {}-M", minutes.map_or_else(|| number(&c[1]), |minutes| time(&c[1], minutes)), c[3].to_uppercase())
    }),
    (r"([0-9]{1,2}):([0-5][0-9])", |c| time(&c[1], &c[2])),
    (r"([0-9]{1,9})(?:st|nd|rd|th)", |c| ordinal(whole(&c[1]))),
    (r"((?:1[0-9]|20)?[0-9]0)'?s", |c| plural(&number(&c[1]))),
    (r"911|999", |c| digits(&c[0])),
    (r"(?:[0-9]{1,3}-)*[0-9]{3}-[0-9]{4}", |c| c[0].split('-').map(digits).collect::<Vec<_>>().join(", ")),
    (r"24/7", |_| "twenty-four seven".to_owned()),
    (r"([1-9])/([2-9]|10)", |c| fraction(whole(&c[1]), whole(&c[2]))),
    (r"([0-9]+) ([1-9]/[2-9])", |c| format!("{} and {}", number(&c[1]), read(&c[2]).replace("one ", "a "))),
    (r"([0-9]{4})-([0-9]{2})-([0-9]{2})", |c| date(&c[2], &c[3], &c[1])),
    (r"([0-9]{1,2})/([0-9]{1,2})/([0-9]{4})", |c| match (whole(&c[1]), whole(&c[2])) {
        (13.., _) => date(&c[2], &c[1], &c[3]),
        (_, 13..) => date(&c[1], &c[2], &c[3]),
        // Which is the month depends on the writer's country.
        (first, second) => format!("{}, {}, {}", cardinal(first), cardinal(second), number(&c[3])),
    }),
    (r"([1-9])'([0-9]|1[01])", |c| format!("{} foot {}", number(&c[1]), number(&c[2]))),
    (r"(N)[x×](N)", |c| format!("{} by {}", number(&c[1]), number(&c[2]))),
    (r"(N)[x×]", |c| format!("{} times", number(&c[1]))),
    (r"(N)-(N)", |c| format!("{} {}{}", number(&c[1]), if c[1] == c[2] { "" } else { "to " }, number(&c[2]))),
    (r"#(N)", |c| format!("number {}", number(&c[1]))),
    (r"-(N.*)", |c| format!("minus {}", read(&c[1]))),
    (r"(N)k", |c| format!("{} thousand", number(&c[1]))),
    (r"N", |c| number(&c[0])),
];

#[rustfmt::skip]
const MONTHS: [&str; 12] =
    ["January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November", "December"];

/// A number after one of these is a label, not an amount.
const LABELLED: [&str; 7] = ["room", "flight", "apartment", "suite", "route", "highway", "extension"];

const NUMBER: &str = r"(?:(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+)?|\.[0-9]+)";

static PATTERNS: LazyLock<Vec<Regex>> =
    LazyLock::new(|| RULES.iter().map(|(rule, _)| pattern(&format!("^(?i:{rule})$"))).collect());
static PIECES: LazyLock<Regex> = LazyLock::new(|| pattern(r"(N)|[^0-9:/,.#$£€¥-]+"));

fn pattern(rule: &str) -> Regex {
    Regex::new(&rule.replace('N', NUMBER)).expect("the patterns are constants")
}

/// Reads a word that has a digit in it.
pub(super) fn read(word: &str) -> String {
    if let Some((found, (_, reading))) =
        PATTERNS.iter().zip(RULES).find_map(|(pattern, rule)| Some((pattern.captures(word)?, rule)))
    {
        return reading(&found);
    }
    // A mixture, such as "R2-D2", "5kg" or "9-year-old".
    let mut last_number = None;
    let pieces = PIECES.captures_iter(word).map(|piece| {
        let text = piece.get_match().as_str();
        let quantity = std::mem::replace(&mut last_number, piece.get(1).map(|_| text));
        match quantity.and_then(|quantity| unit(&text.to_lowercase(), quantity == "1")) {
            Some(unit) => unit,
            None if piece.get(1).is_some() => number(text),
            None if text.len() <= 3 && text.chars().all(|c| c.is_ascii_uppercase()) => spelled(text),
            None => text.to_owned(),
        }
    });
    pieces.collect::<Vec<_>>().join(" ")
}

/// Reads a number that the word before it changes: "June 5", "Room 101".
pub(super) fn read_after(before: &str, word: &str) -> Option<String> {
    let value: i64 = word.parse().ok().filter(|_| word.bytes().all(|byte| byte.is_ascii_digit()))?;
    match value {
        1..=31 if MONTHS.contains(&before) => Some(ordinal(value)),
        100..=9999 if LABELLED.contains(&before.to_lowercase().as_str()) => Some(in_pairs(value / 100, value % 100)),
        _ => None,
    }
}

/// The reading of a unit that follows a number.
pub(super) fn unit(short: &str, singular: bool) -> Option<String> {
    let (one, many) = match short {
        "am" | "a.m" => ("A-M", "A-M"),
        "pm" | "p.m" => ("P-M", "P-M"),
        "%" => ("percent", "percent"),
        "¢" => ("cent", "cents"),
        "°" => ("degree", "degrees"),
        "°c" => ("degree Celsius", "degrees Celsius"),
        "°f" => ("degree Fahrenheit", "degrees Fahrenheit"),
        "kg" => ("kilogram", "kilograms"),
        "km" => ("kilometer", "kilometers"),
        "cm" => ("centimeter", "centimeters"),
        "mm" => ("millimeter", "millimeters"),
        "ml" => ("milliliter", "milliliters"),
        "lb" | "lbs" => ("pound", "pounds"),
        "oz" => ("ounce", "ounces"),
        "ft" => ("foot", "feet"),
        "mph" => ("mile an hour", "miles an hour"),
        "min" | "mins" => ("minute", "minutes"),
        _ => return None,
    };
    Some(if singular { one } else { many }.to_owned())
}

/// "$2.5" as it is read before "million": "two point five", and "dollars".
pub(super) fn amount_and_currency(sum: &str) -> Option<(String, &'static str)> {
    let sign = sum.matches(['$', '£', '€', '¥']).next()?;
    let amount = PIECES.captures_iter(sum).find_map(|piece| piece.get(1))?;
    Some((number(amount.as_str()), currency(sign).many))
}

struct Currency {
    one: &'static str,
    many: &'static str,
    small: [&'static str; 2],
}

fn currency(sign: &str) -> Currency {
    match sign {
        "£" => Currency { one: "pound", many: "pounds", small: ["penny", "pence"] },
        "€" => Currency { one: "euro", many: "euros", small: ["cent", "cents"] },
        "¥" => Currency { one: "yen", many: "yen", small: ["sen", "sen"] },
        _ => Currency { one: "dollar", many: "dollars", small: ["cent", "cents"] },
    }
}

fn money(sign: &str, amount: &str) -> String {
    let Currency { one, many, small } = currency(sign);
    let (units, hundredths) = amount.split_once('.').unwrap_or((amount, "00"));
    if hundredths.len() != 2 || units.len() > 19 {
        return format!("{} {many}", number(amount));
    }
    let (units, hundredths) = (whole(units), whole(hundredths));
    let large = format!("{} {}", cardinal(units), if units == 1 { one } else { many });
    let small = format!("{} {}", cardinal(hundredths), small[usize::from(hundredths != 1)]);
    match (units, hundredths) {
        (_, 0) => large,
        (0, _) => small,
        _ => format!("{large} and {small}"),
    }
}

fn scale(letter: &str) -> &'static str {
    match letter {
        "k" | "K" => "thousand",
        "m" | "M" => "million",
        _ => "billion",
    }
}

fn time(hours: &str, minutes: &str) -> String {
    let (hours, minutes) = (whole(hours), whole(minutes));
    match minutes {
        0 if (1..=12).contains(&hours) => format!("{} o'clock", cardinal(hours)),
        _ => in_pairs(hours, minutes),
    }
}

fn in_pairs(first: i64, second: i64) -> String {
    match second {
        0 => format!("{} hundred", cardinal(first)),
        1..=9 => format!("{} oh {}", cardinal(first), cardinal(second)),
        _ => format!("{} {}", cardinal(first), cardinal(second)),
    }
}

fn date(month: &str, day: &str, year: &str) -> String {
    match MONTHS.get((whole(month) - 1) as usize) {
        Some(month) => format!("{month} {}, {}", ordinal(whole(day)), number(year)),
        None => [month, day, year].map(number).join(", "),
    }
}

fn fraction(above: i64, below: i64) -> String {
    let part = match below {
        2 if above > 1 => "halve".to_owned(),
        2 => "half".to_owned(),
        4 => "quarter".to_owned(),
        _ => ordinal(below),
    };
    format!("{} {part}{}", cardinal(above), if above > 1 { "s" } else { "" })
}

fn number(text: &str) -> String {
    match text.split_once('.') {
        Some(("", decimals)) => format!("point {}", digits(decimals)),
        Some((units, decimals)) => format!("{} point {}", number(units), digits(decimals)),
        None if text.len() > 19
            || (text.len() > 1 && text.starts_with('0'))
            || (text.len() > 7 && !text.contains(',')) =>
        {
            digits(text)
        }
        None if text.len() == 4 && (1100..2100).contains(&whole(text)) => in_words(Num2Words::new(whole(text)).year()),
        None => cardinal(whole(text)),
    }
}

fn digits(text: &str) -> String {
    let names = text
        .chars()
        .filter_map(|c| c.to_digit(10))
        .map(|digit| if digit == 0 { "oh".to_owned() } else { cardinal(digit.into()) });
    names.collect::<Vec<_>>().join(" ")
}

fn plural(words: &str) -> String {
    words.strip_suffix('y').map_or_else(|| format!("{words}s"), |stem| format!("{stem}ies"))
}

fn whole(text: &str) -> i64 {
    text.replace(',', "").parse().unwrap_or(0)
}

pub(super) fn cardinal(number: i64) -> String {
    in_words(Num2Words::new(number))
}

pub(super) fn ordinal(number: i64) -> String {
    in_words(Num2Words::new(number).ordinal())
}

fn in_words(number: Num2Words) -> String {
    number.to_words().unwrap_or_default()
}
