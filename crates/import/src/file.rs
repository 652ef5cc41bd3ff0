//! A visitor's file, and the limits on its size.

use std::io::{self, Read, Seek, SeekFrom};

use sandtable_words::Problem;

use crate::problems::over_the_limit;

pub const MAX_COLUMNS: usize = 200;

pub trait File: Read + Seek {}

impl<T: Read + Seek> File for T {}

pub(crate) fn start_of(file: &mut dyn File) -> io::Result<Vec<u8>> {
    let mut start = vec![];
    file.take(512).read_to_end(&mut start)?;
    file.rewind().map(|()| start)
}

pub(crate) fn check_size(file: &mut dyn File, most_bytes: u64) -> Result<(), Problem> {
    if file.seek(SeekFrom::End(0))? > most_bytes {
        return Err(over_the_limit(&match most_bytes >> 20 {
            0 => format!("{} KB", most_bytes >> 10),
            megabytes => format!("{megabytes} MB"),
        }));
    }
    Ok(file.rewind()?)
}
