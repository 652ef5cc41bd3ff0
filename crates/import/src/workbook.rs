//! The sheets of an .xlsx or .ods file, read by `calamine` within limits on their size.

use std::fmt::Display;
use std::io::{self, BufReader, Cursor, Read};

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xlsx};
use quick_xml::events::{BytesStart, Event};
use sandtable_words::Problem;
use zip::ZipArchive;

use crate::problems::refusal;
use crate::row::tidied;
use crate::{File, MAX_COLUMNS, Row};

pub(crate) const MAX_BYTES: u64 = 20 << 20;
const MAX_UNPACKED: u64 = 100 << 20;
/// A roster's 10,000 rows of 200 columns fit, with their titles.
const MAX_CELLS: u64 = 2_100_000;
const MAX_TEXT: u64 = 32 << 20;
const SAVE_AS_CSV: &str = "Save the sheet that you want as CSV.";

pub struct Sheet {
    pub name: String,
    pub(crate) rows: Vec<Row>,
}

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

fn damaged(cause: impl Display) -> Problem {
    let cause = String::from_iter(cause.to_string().chars().filter(|c| !c.is_control()).take(120));
    refusal(
        format!("It is a damaged workbook ({cause})."),
        "Save it again, or copy its cells and paste them.",
    )
}

/// The cells and the text so far, in all the sheets.
#[derive(Default)]
struct Size {
    cells: u64,
    text: u64,
}

impl Size {
    fn add(&mut self, cells: u64, text: u64) -> Result<(), Problem> {
        (self.cells, self.text) =
            (self.cells.saturating_add(cells), self.text.saturating_add(text));
        match (self.cells > MAX_CELLS, self.text > MAX_TEXT) {
            (false, false) => Ok(()),
            (true, _) => {
                Err(refusal("It is over the limit of 2,100,000 cells in a workbook.", SAVE_AS_CSV))
            }
            (_, true) => {
                Err(refusal("It is over the limit of 32 MB of text in a workbook.", SAVE_AS_CSV))
            }
        }
    }
}

impl Sheet {
    /// Cells come row by row, and count from 0.
    fn put(
        &mut self,
        (row, column): (u32, u32),
        value: &Data,
        size: &mut Size,
    ) -> Result<(), Problem> {
        let text = match value {
            // A date is a number underneath, and must not be taken for a count.
            Data::DateTime(date) => {
                let (year, month, day, hour, minute, ..) = date.to_ymd_hms_milli();
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}")
            }
            other => tidied(&other.to_string()),
        };
        if text.is_empty() {
            return Ok(());
        }
        let (number, last) = (row.saturating_add(1), self.rows.last().map_or(0, |row| row.number));
        if number != last {
            self.rows.push(Row { number, follows_a_gap: number != last + 1, ..Row::default() });
        }
        // One place past the limit is enough for the table to refuse the sheet, if it is the one wanted.
        let (at, last) = ((column as usize).min(MAX_COLUMNS), self.rows.len() - 1);
        let cells = &mut self.rows[last].cells;
        size.add((at + 1).saturating_sub(cells.len()) as u64, text.len() as u64)?;
        cells.resize(cells.len().max(at + 1), String::new());
        cells[at] = text;
        Ok(())
    }
}

pub(crate) fn read(mut file: Box<dyn File>) -> Result<(Vec<Sheet>, &'static str), Problem> {
    let mut bytes = vec![];
    file.read_to_end(&mut bytes)?;
    let mut archive = ZipArchive::new(Cursor::new(&bytes[..])).map_err(damaged)?;
    check_unpacked(&mut archive)?;
    let has = |name: &str| archive.index_for_name(name).is_some();
    let (mut sheets, format) = if has("xl/workbook.xml") {
        (read_xlsx(&bytes)?, "an .xlsx workbook")
    } else if has("content.xml") {
        check_repeats(&mut archive)?;
        (read_ods(&bytes)?, "an .ods workbook")
    } else {
        return Err(refusal(
            "It is a packed file, but no .xlsx or .ods workbook.",
            "Unpack it, or copy its cells and paste them.",
        ));
    };
    sheets.retain(|sheet| !sheet.rows.is_empty());
    for sheet in &mut sheets {
        // In a workbook every row is as wide as the sheet.
        let width = sheet.rows.iter().take(100).map(|row| row.cells.len()).max().unwrap_or(0);
        sheet.rows.iter_mut().take(100).for_each(|row| row.cells.resize(width, String::new()));
    }
    Ok((sheets, format))
}

/// Unpacks every part, because a size that a file declares may be false. That checks their checksums too.
fn check_unpacked(archive: &mut Archive) -> Result<(), Problem> {
    let mut left = MAX_UNPACKED + 1;
    for at in 0..archive.len() {
        left -= io::copy(&mut archive.by_index(at).map_err(damaged)?.take(left), &mut io::sink())
            .map_err(damaged)?;
        if left == 0 {
            return Err(refusal(
                "It is over the limit of 100 MB for a workbook once unpacked.",
                SAVE_AS_CSV,
            ));
        }
    }
    Ok(())
}

fn shown_sheets<'a>(workbook: &impl Reader<Cursor<&'a [u8]>>) -> Vec<Sheet> {
    let shown = workbook
        .sheets_metadata()
        .iter()
        .filter(|it| it.visible == SheetVisible::Visible && it.typ == SheetType::WorkSheet);
    shown.map(|it| Sheet { name: it.name.clone(), rows: vec![] }).collect()
}

fn read_xlsx(bytes: &[u8]) -> Result<Vec<Sheet>, Problem> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let (mut sheets, mut size) = (shown_sheets(&workbook), Size::default());
    for sheet in &mut sheets {
        let mut cells = workbook.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            sheet.put(cell.get_position(), &cell.get_value().clone().into(), &mut size)?;
        }
    }
    Ok(sheets)
}

fn read_ods(bytes: &[u8]) -> Result<Vec<Sheet>, Problem> {
    let mut workbook = Ods::new(Cursor::new(bytes)).map_err(damaged)?;
    let (mut sheets, mut size) = (shown_sheets(&workbook), Size::default());
    for sheet in &mut sheets {
        let range = workbook.worksheet_range(&sheet.name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            sheet.put((top + row as u32, left + column as u32), value, &mut size)?;
        }
    }
    Ok(sheets)
}

/// An .ods file may repeat a cell or a row any number of times, and `calamine` lays them all out.
fn check_repeats(archive: &mut Archive) -> Result<(), Problem> {
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(
        archive.by_name("content.xml").map_err(damaged)?,
    ));
    let attribute =
        |tag: &BytesStart, name| Some(tag.try_get_attribute(name).ok()??.value.into_owned());
    let times = |tag: &BytesStart, name| {
        attribute(tag, name).and_then(|it| it.parse::<u32>().ok()).map_or(1, u64::from)
    };
    let (mut size, mut buffer) = (Size::default(), vec![]);
    let (mut rows, mut columns, mut row_times, mut cell_times, mut extent) = (0, 0, 1, 1, (0, 0));
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Eof => return Ok(()),
            Event::Text(text) => size
                .add(0, (text.len() as u64).saturating_mul(row_times).saturating_mul(cell_times))?,
            Event::End(tag) if tag.local_name().as_ref() == "table" => {
                size.add(u64::saturating_mul(extent.0, extent.1), 0)?;
                (rows, row_times, cell_times, extent) = (0, 1, 1, (0, 0));
            }
            Event::Start(tag) | Event::Empty(tag) => match tag.local_name().as_ref() {
                "table-row" => {
                    row_times = times(&tag, "table:number-rows-repeated");
                    (rows, columns) = (rows + row_times, 0);
                }
                "table-cell" | "covered-table-cell" => {
                    cell_times = times(&tag, "table:number-columns-repeated");
                    columns += cell_times;
                    if tag.attributes().flatten().any(|it| {
                        it.key.as_ref().contains("value") || it.key.as_ref() == "table:formula"
                    }) {
                        extent = (rows, columns.max(extent.1));
                    }
                }
                _ => {}
            },
            _ => {}
        }
    }
}
