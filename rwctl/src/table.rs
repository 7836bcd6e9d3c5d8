//! Output, for people and for scripts.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Result;
use serde::Serialize;

pub fn print(line: impl Display) -> Result<()> {
    Ok(writeln!(io::stdout(), "{line}")?)
}

pub fn is_closed_output(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    print(serde_json::to_string(value)?)
}

pub fn print_table<const COLUMNS: usize>(
    heading: [&str; COLUMNS],
    rows: impl IntoIterator<Item = [String; COLUMNS]>,
) -> Result<()> {
    let rows: Vec<_> = [heading.map(String::from)].into_iter().chain(rows).collect();
    let widths: [usize; COLUMNS] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    rows.iter().try_for_each(|row| {
        let line: String = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  ")).collect();
        // Cells hold users' text, which must not drive the terminal.
        print(line.trim_end().replace(char::is_control, " "))
    })
}

/// As JSON, or as a table with a row for each.
pub fn print_list<T: Serialize, const COLUMNS: usize>(
    json: bool,
    list: Vec<T>,
    heading: [&str; COLUMNS],
    row: impl Fn(T) -> [String; COLUMNS],
) -> Result<()> {
    if json { print_json(&list) } else { print_table(heading, list.into_iter().map(row)) }
}

/// An enum that has no fields, as JSON and the command line spell it.
pub fn word(value: impl Serialize) -> String {
    serde_plain::to_string(&value).expect("it is an enum with no fields")
}

pub fn or_dash(value: Option<impl Display>) -> String {
    value.map_or("-".into(), |value| value.to_string())
}

pub fn minute(time: jiff::Timestamp) -> String {
    time.strftime("%Y-%m-%d %H:%M").to_string()
}
