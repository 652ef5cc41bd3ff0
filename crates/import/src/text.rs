//! Bytes to text. A byte-order mark or `chardetng` names the encoding, and `encoding_rs` decodes it.

use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use sandtable_words::Problem;

use crate::File;
use crate::file::{check_size, start_of};
use crate::problems::refusal;

const CHUNK: u64 = 1 << 16;
/// The detector is slow past the first letter that is not ASCII, and needs no more than this.
const CHUNKS_TO_JUDGE: u32 = 8;
const COPY_IT: &str = "Copy its text and paste that, or save it as text.";

pub struct Text {
    pub text: String,
    pub encoding: &'static str,
}

/// A small file, whole.
pub fn read_text(mut file: Box<dyn File>, most_bytes: u64) -> Result<Text, Problem> {
    check_size(&mut file, most_bytes)?;
    let (mut text, (mut decoded, encoding)) = (String::new(), decode(file)?);
    decoded.read_to_string(&mut text)?;
    refuse_zeros(&text)?;
    Ok(Text { text, encoding: encoding.name() })
}

pub(crate) fn decode(mut file: Box<dyn File>) -> Result<(impl Read, &'static Encoding), Problem> {
    let start = start_of(&mut file)?;
    let encoding = match Encoding::for_bom(&start) {
        Some((encoding, _)) => encoding,
        None => refuse_other_formats(&start).and_then(|()| detect(&mut file))?,
    };
    Ok((
        DecodeReaderBytesBuilder::new().encoding(Some(encoding)).strip_bom(true).build(file),
        encoding,
    ))
}

fn detect(file: &mut dyn File) -> Result<&'static Encoding, Problem> {
    let (mut detector, mut chunk, mut judged) =
        (EncodingDetector::new(Iso2022JpDetection::Deny), vec![], 0);
    while judged < CHUNKS_TO_JUDGE {
        chunk.clear();
        let is_last = file.take(CHUNK).read_to_end(&mut chunk)? < CHUNK as usize;
        judged += u32::from(detector.feed(&chunk, is_last));
        if is_last {
            break;
        }
    }
    file.rewind()?;
    Ok(detector.guess(None, Utf8Detection::Allow))
}

fn refuse_other_formats(start: &[u8]) -> Result<(), Problem> {
    match start {
        [0xd0, 0xcf, 0x11, 0xe0, ..] => Err(refusal(
            "It is an old .xls workbook, or one with a password.",
            "Save it as .xlsx, .ods or CSV, with no password.",
        )),
        [b'P', b'K', 3, 4, ..] => {
            Err(refusal("It is a workbook, or some other packed file.", COPY_IT))
        }
        _ if start.starts_with(b"%PDF")
            || start.starts_with(b"{\\rtf")
            || start.iter().any(|byte| (1..=6).contains(byte)) =>
        {
            Err(refusal("It is not plain text.", COPY_IT))
        }
        _ => Ok(()),
    }
}

pub(crate) fn refuse_zeros(text: &str) -> Result<(), Problem> {
    if !text.contains('\0') {
        return Ok(());
    }
    Err(refusal(
        "It has zero bytes in it, so it is damaged, or is UTF-16 with no byte-order mark.",
        "Open it in an editor, and save it as UTF-8.",
    ))
}
