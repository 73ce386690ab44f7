//! The `.csv` that a proofreader corrects in a spreadsheet.

use csv::{QuoteStyle, ReaderBuilder, StringRecord, WriterBuilder};
use greenroom_engine::names::normal_form;
use greenroom_engine::{Program, World};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::files::new_mistake;
use super::texts::texts_by_line;
use super::{Text, TextAddress, set_texts};

const SEPARATORS: [u8; 4] = *b",;\t|";

pub(super) fn write(program: &Program) -> Vec<u8> {
    // Without a byte-order mark, Excel does not take the file for UTF-8.
    let file = Vec::from("\u{feff}");
    let mut table = WriterBuilder::new().quote_style(QuoteStyle::Always).from_writer(file);
    let texts = texts_by_line(program).into_iter().filter(Text::is_written);
    let rows =
        texts.map(|it| [it.id.clone(), guard(&it.category), guard(&it.text), checksum(&it.text)]);
    for row in std::iter::once(["id", "chapter", "text", "checksum"].map(String::from)).chain(rows)
    {
        table.write_record(row).expect("memory can always be written");
    }
    table.into_inner().expect("memory can always be written")
}

/// It begins with a letter, so that no spreadsheet takes it for a number.
fn checksum(text: &str) -> String {
    let mut crc = flate2::Crc::new();
    crc.update(text.as_bytes());
    format!("k{:08x}", crc.sum())
}

fn is_checksum(cell: &str) -> bool {
    cell.strip_prefix('k').is_some_and(|it| it.len() == 8 && u32::from_str_radix(it, 16).is_ok())
}

/// Whether a spreadsheet could take a text for a formula, a number, a date or a truth value.
fn needs_guard(text: &str) -> bool {
    let longer_words = text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 2);
    text.trim_start().starts_with(['=', '+', '-', '@', '#', '\''])
        || text.starts_with(char::is_whitespace)
        || (text.contains(|c: char| c.is_ascii_digit()) && longer_words.count() <= 1)
        || ["true", "false"].iter().any(|it| text.trim().eq_ignore_ascii_case(it))
}

fn guard(text: &str) -> String {
    if needs_guard(text) { format!("'{text}") } else { text.into() }
}

/// The text in a cell. Some spreadsheets keep the apostrophe in front, and some drop it.
fn unguard(cell: &str, before: &str) -> String {
    let was_guarded = needs_guard(before) && !before.starts_with('\'');
    let rest = cell.strip_prefix('\'').filter(|rest| was_guarded || needs_guard(rest));
    let text = rest.unwrap_or(cell).replace("\r\n", "\n").replace('\r', "\n");
    if before.trim() == before { text.trim().into() } else { text }
}

struct TableRow {
    /// As a spreadsheet numbers it, unless the file has empty lines.
    number: usize,
    id: String,
    cell: Option<String>,
    checksum: String,
}

/// The rows of a table, wherever its header is and whatever separates its cells.
fn rows(source: &str) -> Option<Vec<TableRow>> {
    SEPARATORS.into_iter().find_map(|separator| {
        let mut reader = ReaderBuilder::new();
        let reader = reader.delimiter(separator).has_headers(false).flexible(true);
        let records: Vec<_> =
            reader.from_reader(source.as_bytes()).into_records().flatten().collect();
        let columns = |record: &StringRecord| {
            let find = |name| record.iter().position(|it| it.trim().eq_ignore_ascii_case(name));
            Some([find("id")?, find("text")?, find("checksum")?])
        };
        let (header, [id, text, checksum]) =
            (1..).zip(&records).find_map(|(at, it)| Some((at, columns(it)?)))?;
        let rows = (1..).zip(&records).map(|(number, record)| TableRow {
            number,
            id: record.get(id).unwrap_or_default().trim().into(),
            cell: record.get(text).map(String::from),
            checksum: record.get(checksum).unwrap_or_default().trim().to_lowercase(),
        });
        // Sorting can put rows above the header, where a title may be too.
        let rows = rows.filter(|row| row.number > header || is_checksum(&row.checksum));
        let is_blank = |row: &TableRow| {
            row.id.is_empty() && row.cell.as_ref().is_none_or(|cell| cell.trim().is_empty())
        };
        Some(rows.filter(|row| !is_blank(row) && row.checksum != "checksum").collect())
    })
}

/// What a corrected table changes.
#[derive(Debug, Default)]
pub struct Corrections {
    changes: IndexMap<TextAddress, String>,
    /// Why each row that cannot be applied cannot, as a sentence.
    pub refusals: Vec<String>,
    /// How many rows were corrected and are not in the world, whether or not they can be applied.
    pub(super) outstanding: usize,
}

impl Corrections {
    /// Compares a table with a world. It gives `None` if the table has no header.
    pub(super) fn read(program: &Program, source: &str) -> Option<Self> {
        let texts = texts_by_line(program);
        let by_id: FxHashMap<_, _> =
            texts.iter().map(|it| (normal_form(it.id.trim()), it)).collect();
        let (mut corrections, mut accepted) = (Self::default(), IndexMap::<_, Vec<_>>::new());
        for row in rows(source)? {
            let text = by_id.get(&normal_form(&row.id));
            let unknown = "the world has no such text. It may have been renamed or deleted";
            let outcome =
                text.ok_or(unknown.into()).and_then(|text| correction(program, text, &row));
            let cell = row.cell.as_deref().unwrap_or_default();
            let is_untouched = [cell, cell.strip_prefix('\'').unwrap_or(cell)].map(checksum);
            corrections.outstanding +=
                usize::from(outcome != Ok(None) && !is_untouched.contains(&row.checksum));
            match (outcome, text) {
                (Err(why), _) => corrections.refuse(&row, &why),
                (Ok(Some(new)), Some(text)) => {
                    accepted.entry(&text.address).or_default().push((row, new))
                }
                _ => {}
            }
        }
        for (address, mut rivals) in accepted {
            rivals.dedup_by(|a, b| a.1 == b.1);
            if let [(_, new)] = &mut rivals[..] {
                corrections.changes.insert(address.clone(), std::mem::take(new));
            } else {
                let why = "another row corrects the same text differently";
                rivals.iter().for_each(|(row, _)| corrections.refuse(row, why));
            }
        }
        Some(corrections)
    }

    fn refuse(&mut self, row: &TableRow, why: &str) {
        let id: String = row.id.chars().take(100).collect();
        self.refusals.push(format!("Row {} ({id}): {why}.", row.number));
    }

    /// How many texts it changes.
    pub fn count(&self) -> usize {
        self.changes.len()
    }

    pub fn apply(&self, world: &mut World) {
        set_texts(world, self.changes.clone());
    }
}

/// The new wording that a row gives a text, if any, or why it is refused.
fn correction(program: &Program, text: &Text, row: &TableRow) -> Result<Option<String>, String> {
    let (old, cell) = (&text.text, row.cell.as_deref().ok_or("it has no cell for its text")?);
    let new = unguard(cell, old);
    let loosely = |text: &str| normal_form(text.trim()).replace("\r\n", "\n");
    // Saved in an encoding that lacks some letters, or opened in the wrong one.
    let gains = |marks: &str| new.matches(marks).count() > old.matches(marks).count();
    let is_garbled = (gains("?") && new.is_ascii() && !old.is_ascii() && is_masked(old, &new))
        || ["\u{fffd}", "â€", "Ã©", "Ã¤", "Ã¶", "Ã¼"].into_iter().any(gains);
    let why = match &*row.checksum {
        _ if loosely(&new) == loosely(old) || cell == old => return Ok(None),
        sum if !is_checksum(sum) => "its checksum is missing or damaged",
        sum if sum != checksum(old) => {
            "this text has changed in the world since the table was made"
        }
        _ if new.trim().is_empty() => "its text is empty. To delete a text, use the editor",
        _ if is_garbled => "some of its letters were lost in saving. Save the table as CSV UTF-8",
        _ => return new_mistake(program, text, &new).map_or(Ok(Some(new)), Err),
    };
    Err(why.into())
}

/// Whether `new` has gained a question mark for each of the letters beyond ASCII that `old` has.
fn is_masked(old: &str, new: &str) -> bool {
    new.matches('?').count() >= old.matches(|c: char| c == '?' || !c.is_ascii()).count()
}
