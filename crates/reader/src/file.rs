//! A visitor's file, read a slice at a time.

use std::io::{self, Read, Seek, SeekFrom};

use js_sys::Uint8Array;
use web_sys::{Blob, FileReaderSync};

pub(crate) struct BlobFile {
    blob: Blob,
    at: f64,
}

impl BlobFile {
    pub(crate) fn new(blob: Blob) -> Self {
        Self { blob, at: 0.0 }
    }
}

impl Read for BlobFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let slice = self.blob.slice_with_f64_and_f64(self.at, self.at + buffer.len() as f64);
        let bytes = slice.and_then(|slice| FileReaderSync::new()?.read_as_array_buffer(&slice));
        let bytes = Uint8Array::new(
            &bytes.map_err(|_| io::Error::other("it has changed or gone, or is a folder"))?.into(),
        );
        let count = bytes.length() as usize;
        bytes.copy_to(&mut buffer[..count]);
        self.at += count as f64;
        Ok(count)
    }
}

impl Seek for BlobFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.at = match to {
            SeekFrom::Start(at) => at as f64,
            SeekFrom::End(by) => self.blob.size() + by as f64,
            SeekFrom::Current(by) => self.at + by as f64,
        };
        Ok(self.at as u64)
    }
}
