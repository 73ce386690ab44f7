//! Grids as the tab-separated text that spreadsheets copy and paste.

use std::ops::RangeInclusive;

use greenroom_engine::names::normal_form;

use super::sheet::{Position, Sheet};
use crate::ui::widgets::NumberFormat;

pub fn whole(sheet: &Sheet) -> String {
    let heading = std::iter::once(sheet.corner().into())
        .chain(sheet.columns.iter().map(|name| as_text(name)))
        .collect();
    let rows = sheet.rows.iter().enumerate().map(|(row, name)| {
        let values = (0..sheet.columns.len()).map(|column| sheet.value([row, column]).to_string());
        std::iter::once(as_text(name)).chain(values).collect()
    });
    write(std::iter::once(heading).chain(rows))
}

pub fn part(sheet: &Sheet, [rows, columns]: [RangeInclusive<usize>; 2]) -> String {
    let cell = |position| sheet.value(position).to_string();
    write(rows.map(|row| columns.clone().map(|column| cell([row, column])).collect()))
}

fn write(rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut writer = csv::WriterBuilder::new().delimiter(b'\t').from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).expect("rows of one length can be written to memory");
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

/// An apostrophe in front keeps a spreadsheet from taking a name for a formula, a number or a date.
fn as_text(name: &str) -> String {
    let is_plain = name.starts_with(char::is_alphabetic)
        && !name.contains(char::is_numeric)
        && !["true", "false"].contains(&&*name.to_lowercase());
    if is_plain { name.into() } else { format!("'{name}") }
}

fn find(names: &[String], text: &str) -> Option<usize> {
    let position =
        |text: &str| names.iter().position(|name| normal_form(name) == normal_form(text));
    let unmarked = text.strip_prefix('\'').and_then(position);
    unmarked.or_else(|| position(text)).or_else(|| position(text.trim()))
}

/// A cell's number, if it is one that a Trait can have.
pub fn read_value(text: &str) -> Result<f32, String> {
    NumberFormat::BOUNDED.parse(text).map(|number| number as f32)
}

/// One record for each line. A blank line is a blank cell, which the CSV reader would skip.
fn records(text: &str) -> Result<Vec<csv::StringRecord>, String> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let lines: Vec<_> = text.lines().map(|line| if line.is_empty() { " " } else { line }).collect();
    let text = lines.join("\n");
    let mut reader = csv::ReaderBuilder::new();
    let reader =
        reader.delimiter(b'\t').has_headers(false).flexible(true).from_reader(text.as_bytes());
    reader.into_records().collect::<Result<_, _>>().map_err(|error| error.to_string())
}

/// The values in pasted text. They go by its names if it has any, and else from the cursor on.
/// Blank cells change nothing, and one cell that cannot be placed refuses the whole.
pub fn read(sheet: &Sheet, text: &str, cursor: Position) -> Result<Vec<(Position, f32)>, String> {
    let mut lines = records(text)?;
    let is_blank = |cell: &str| cell.trim().is_empty();
    let any_number = NumberFormat { range: f64::MIN..=f64::MAX, ..NumberFormat::BOUNDED };
    let is_name = |cell: &str| {
        !is_blank(cell) && any_number.parse(cell.trim().trim_end_matches('%')).is_err()
    };
    let is_heading = |line: &csv::StringRecord| {
        line.iter().skip(1).any(is_name)
            || (line.len() == 1 && is_name(&line[0]))
            || (line.len() > 1
                && line[0].trim() == sheet.corner()
                && find(&sheet.rows, &line[0]).is_none())
    };
    let first = lines.iter().position(|line| !line.iter().all(is_blank));
    let heading = first.filter(|&first| is_heading(&lines[first]));
    let heading = heading.and_then(|first| lines.drain(..=first).next_back());
    let has_corner =
        heading.as_ref().is_some_and(|line| is_blank(&line[0]) || line[0].trim() == sheet.corner());
    let has_names = has_corner || lines.iter().any(|line| line.len() > 1 && is_name(&line[0]));

    let mut values = Vec::new();
    for (down, line) in lines.iter().enumerate() {
        let cells = line.iter().enumerate().skip(usize::from(has_names));
        for (across, cell) in cells.filter(|(_, cell)| !is_blank(cell)) {
            let row = match has_names {
                true => find(&sheet.rows, &line[0])
                    .ok_or_else(|| format!("no row is called “{}”", &line[0]))?,
                false => cursor[0] + down,
            };
            let column =
                match heading.as_ref().map(|heading| heading.get(across).unwrap_or_default()) {
                    Some(name) => find(&sheet.columns, name)
                        .ok_or_else(|| format!("no column is called “{name}”"))?,
                    None if has_names => across - 1,
                    None => cursor[1] + across,
                };
            if row >= sheet.rows.len() || column >= sheet.columns.len() {
                return Err("the table would run over the edge of the grid".into());
            }
            let value = read_value(cell)
                .map_err(|why| format!("for {}, {why}", sheet.describe([row, column])))?;
            values.push(([row, column], value));
        }
    }
    if values.is_empty() { Err("it holds no numbers".into()) } else { Ok(values) }
}
