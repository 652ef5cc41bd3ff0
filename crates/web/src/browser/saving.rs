//! Makes files, and hands them to the browser to download.

use gloo_timers::callback::Timeout;
use js_sys::Array;
use sandtable_words::{csv, escape_html};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Blob, BlobPropertyBag, CanvasRenderingContext2d, Element, HtmlAnchorElement, HtmlCanvasElement,
    HtmlElement, HtmlImageElement, Response, Url,
};

use super::{own_source, window};

/// A picture is saved at twice its size, to stay sharp.
const PNG_SCALE: u32 = 2;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Download {
    pub(crate) name: String,
    /// For a PNG, the address that holds it.
    pub(crate) text: String,
}

impl Download {
    /// `title` may be anything: only its letters and digits go into the name.
    pub(crate) fn new(title: &str, extension: &str, text: String) -> Self {
        let words = Vec::from_iter(
            title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(10),
        );
        let stem =
            if words.is_empty() { "sandtable".to_owned() } else { words.join("-").to_lowercase() };
        Self { name: format!("{stem}.{extension}"), text }
    }

    pub(crate) fn is_png(&self) -> bool {
        self.name.ends_with(".png")
    }

    pub(crate) async fn png(title: &str, svg: &str) -> Result<Self, JsValue> {
        let image = HtmlImageElement::new()?;
        image.set_src(&format!(
            "data:image/svg+xml;charset=utf-8,{}",
            String::from(js_sys::encode_uri_component(svg))
        ));
        JsFuture::from(image.decode()).await?;
        let canvas: HtmlCanvasElement = create("canvas")?;
        canvas.set_width(image.width() * PNG_SCALE);
        canvas.set_height(image.height() * PNG_SCALE);
        let context: CanvasRenderingContext2d =
            canvas.get_context("2d")?.ok_or("no canvas")?.unchecked_into();
        context.draw_image_with_html_image_element_and_dw_and_dh(
            &image,
            0.0,
            0.0,
            canvas.width().into(),
            canvas.height().into(),
        )?;
        Ok(Self::new(title, "png", canvas.to_data_url()?))
    }

    /// A frame may refuse it without a word.
    pub(crate) fn start(&self) -> Result<(), JsValue> {
        let link: HtmlAnchorElement = create("a")?;
        link.set_download(&self.name);
        if self.is_png() {
            link.set_href(&self.text);
        } else {
            let options = BlobPropertyBag::new();
            options.set_type("application/octet-stream");
            let blob = Blob::new_with_str_sequence_and_options(
                &Array::of1(&self.text.as_str().into()),
                &options,
            )?;
            let address = Url::create_object_url_with_blob(&blob)?;
            link.set_href(&address);
            Timeout::new(60_000, move || drop(Url::revoke_object_url(&address))).forget();
        }
        link.click();
        Ok(())
    }
}

fn create<T: JsCast>(tag: &str) -> Result<T, JsValue> {
    Ok(window().document().ok_or("no document")?.create_element(tag)?.unchecked_into())
}

/// The whole tool, set to open on this fragment. `None` if it cannot be fetched.
pub(crate) async fn single_file(fragment: &str) -> Option<String> {
    let source = match own_source() {
        Some(source) => source,
        None => {
            let response: Response = JsFuture::from(window().fetch_with_str("sandtable.html"))
                .await
                .ok()?
                .unchecked_into();
            JsFuture::from(response.text().ok().filter(|_| response.ok())?).await.ok()?
        }
    };
    const TAG: &str = r#"<meta name="sandtable-link" content=""#;
    let source = source.as_string()?;
    let (before, rest) = source.split_once(TAG)?;
    Some(format!("{before}{TAG}{}\"{}", escape_html(fragment), rest.split_once('"')?.1))
}

/// The words of the table within an element, as the reader sees them.
pub(crate) fn table_as_csv(holder: &Element) -> String {
    let all = |within: &Element, selector: &str| {
        let found = within.query_selector_all(selector).into_iter();
        Vec::from_iter(
            found
                .flat_map(|list| (0..list.length()).filter_map(move |at| list.get(at)))
                .map(JsCast::unchecked_into::<HtmlElement>),
        )
    };
    let words = |cell: &HtmlElement| {
        Vec::from_iter(cell.inner_text().trim().replace('−', "-").lines()).join("; ")
    };
    let cells = |row: &HtmlElement| Vec::from_iter(all(row, "th, td:not(.act)").iter().map(words));
    csv::table(&Vec::from_iter(all(holder, "tr").iter().map(cells)))
}
