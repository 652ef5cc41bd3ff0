//! Playtest files and their notes, kept in IndexedDB, which has room for them.

use std::rc::Rc;

use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, IdbDatabase, IdbObjectStore, IdbRequest, IdbTransactionMode};

use super::window;
use crate::state::{Action, File, FileEffect, Notes};

/// They are apart, so that a change to the notes does not write a large file again.
const STORES: [&str; 2] = ["notes", "files"];

async fn result_of(request: &IdbRequest) -> Result<JsValue, JsValue> {
    JsFuture::from(Promise::new(&mut |done, failed| {
        request.set_onsuccess(Some(&done));
        request.set_onerror(Some(&failed));
    }))
    .await?;
    request.result()
}

/// The two stores, in one transaction.
async fn open() -> Result<[IdbObjectStore; 2], JsValue> {
    let request = window().indexed_db()?.ok_or("no IndexedDB")?.open("sandtable.playtests")?;
    let create = Closure::<dyn Fn() -> Result<(), JsValue>>::new({
        let request = request.clone();
        move || {
            STORES.iter().try_for_each(|name| {
                request
                    .result()?
                    .unchecked_into::<IdbDatabase>()
                    .create_object_store(name)
                    .map(drop)
            })
        }
    });
    request.set_onupgradeneeded(Some(create.as_ref().unchecked_ref()));
    let database: IdbDatabase = result_of(&request).await?.unchecked_into();
    let names = Array::from_iter(STORES.map(JsValue::from));
    let transaction =
        database.transaction_with_str_sequence_and_mode(&names, IdbTransactionMode::Readwrite)?;
    database.close();
    Ok([transaction.object_store(STORES[0])?, transaction.object_store(STORES[1])?])
}

/// A full disk shows only when the transaction ends.
async fn commit(store: &IdbObjectStore) -> Result<(), JsValue> {
    let ended = Promise::new(&mut |done, failed| {
        store.transaction().set_oncomplete(Some(&done));
        store.transaction().set_onabort(Some(&failed));
    });
    JsFuture::from(ended).await.map(drop)
}

pub(crate) fn carry_out(effect: FileEffect, act: yew::Callback<Action>) {
    wasm_bindgen_futures::spawn_local(async move {
        match effect {
            FileEffect::Read(job, file) => {
                act.emit(Action::SourceRead(super::read(&job, &file).await))
            }
            FileEffect::FetchAll => {
                act.emit(Action::SourcesFetched(fetch().await.unwrap_or_default()))
            }
            FileEffect::Keep(notes, file) => {
                if keep(&notes, file.as_ref()).await.is_err() && file.is_some() {
                    let text = format!(
                        "This browser would not store {}, so a reload will clear it.",
                        notes.name
                    );
                    act.emit(Action::Notify(Some(text)));
                }
            }
            FileEffect::Drop(key) => _ = delete(&key).await,
        }
    });
}

async fn keep(notes: &Notes, file: Option<&File>) -> Result<(), JsValue> {
    let ([all_notes, files], key) = (open().await?, JsValue::from(&notes.key));
    all_notes.put_with_key(&serde_wasm_bindgen::to_value(notes)?, &key)?;
    if let Some(blob) = file.and_then(|file| file.0.downcast_ref::<Blob>()) {
        files.put_with_key(blob, &key)?;
    }
    commit(&files).await
}

async fn delete(key: &str) -> Result<(), JsValue> {
    open().await?.iter().try_for_each(|store| store.delete(&key.into()).map(drop))
}

/// Oldest first.
async fn fetch() -> Result<Vec<(Notes, File)>, JsValue> {
    let ([all_notes, files], mut all) = (open().await?, vec![]);
    let stored = Array::from(&result_of(&all_notes.get_all()?).await?);
    for notes in
        stored.iter().filter_map(|notes| serde_wasm_bindgen::from_value::<Notes>(notes).ok())
    {
        if let Ok(blob) =
            result_of(&files.get(&notes.key.as_str().into())?).await?.dyn_into::<Blob>()
        {
            all.push((notes, File(Rc::new(blob))));
        }
    }
    Ok(all)
}
