//! CSV in which people's text stays text.

use std::io;

fn never_a_formula(cell: String) -> String {
    let is_formula = cell.starts_with(['\t', '\r', '\n']) || cell.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{cell}") } else { cell }
}

pub fn to_csv<const COLUMNS: usize>(rows: impl IntoIterator<Item = [String; COLUMNS]>) -> io::Result<Vec<u8>> {
    let mut style = csv::WriterBuilder::new();
    let mut writer =
        style.quote_style(csv::QuoteStyle::Always).terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    rows.into_iter().try_for_each(|row| writer.write_record(row.map(never_a_formula)))?;
    writer.into_inner().map_err(|error| error.into_error())
}
