//! Has a file read by a worker of its own, whose code is fetched only now.

use js_sys::{Array, Promise};
use sandtable_runtime::{FileJob, FileReply};
use sandtable_words::Problem;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, MessageEvent, Worker};

use super::boot::start_worker;
use crate::state::File;

pub(crate) const NO_READER: &str = "The part of Sandtable that reads files could not be loaded.";

/// News of its download is passed over.
async fn next_message(worker: &Worker) -> Result<JsValue, JsValue> {
    loop {
        let event = Promise::new(&mut |heard, failed| {
            worker.set_onmessage(Some(&heard));
            worker.set_onerror(Some(&failed));
        });
        let data = JsFuture::from(event).await?.unchecked_into::<MessageEvent>().data();
        if data != "Loading" {
            return Ok(data);
        }
    }
}

async fn start() -> Result<Worker, JsValue> {
    let worker = start_worker("reader")?;
    // Its first word is that it is ready.
    next_message(&worker).await.inspect_err(|_| worker.terminate())?;
    Ok(worker)
}

async fn ask(
    worker: &Worker,
    job: &FileJob,
    file: &File,
) -> Result<Result<FileReply, Problem>, JsValue> {
    let blob = file.0.downcast_ref::<Blob>().ok_or("it is no file")?;
    worker.post_message(&Array::of2(&serde_wasm_bindgen::to_value(job)?, blob))?;
    Ok(serde_wasm_bindgen::from_value(next_message(worker).await?)?)
}

pub(crate) async fn read(job: &FileJob, file: &File) -> Result<FileReply, Problem> {
    let worker = start().await.map_err(|_| {
        Problem::new(NO_READER).hint("Check your connection, and try the file again.")
    })?;
    let reply = ask(&worker, job, file).await;
    worker.terminate();
    reply.unwrap_or_else(|_| {
        Err(Problem::new("It could not be read, and may be damaged.")
            .hint("Save it again, as CSV if it is a workbook."))
    })
}

/// A file's text, in any of the encodings that editors save.
pub(crate) async fn read_text(file: &File, most_bytes: u32) -> Result<String, Problem> {
    match read(&FileJob::Text(most_bytes), file).await? {
        FileReply::Text(text, _) => Ok(text),
        _ => Err(Problem::new("It is not text.")),
    }
}
