//! Writes the site's public address into the page.

use sandtable_words::escape_html;

use crate::tools::{Done, replace};

/// `home` is where the site will be published, if that is known.
pub(crate) fn with_home(page: &str, home: &str) -> Done<String> {
    if home.is_empty() {
        return replace(page, "<!-- home -->", "");
    }
    if !(home.starts_with("https://") || home.starts_with("http://"))
        || home.contains(['#', '?', ' '])
    {
        return Err(format!("SANDTABLE_URL must be a folder’s address, such as https://example.org/sandtable/, not {home}").into());
    }
    let home =
        escape_html(&format!("{}/", home.trim_end_matches("index.html").trim_end_matches('/')));
    let tags = format!(
        r#"<meta name="sandtable-home" content="{home}" /><meta property="og:image" content="{home}preview.png" />"#
    );
    replace(page, "<!-- home -->", &tags)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_public_address_is_checked_and_written() {
        let tags = with_home("<!-- home -->", "https://example.org/a&b/index.html").unwrap();
        assert!(
            tags.contains(r#""sandtable-home" content="https://example.org/a&amp;b/""#)
                && tags.contains("b/preview.png")
        );
        assert!(with_home("<!-- home -->", "example.org").is_err());
    }
}
