//! Writes CSV that a spreadsheet takes as text and numbers, never as formulas.

/// Makes Excel read a file as UTF-8.
pub const MARK: &str = "\u{feff}";

pub fn row<T: AsRef<str>>(cells: impl IntoIterator<Item = T>) -> String {
    Vec::from_iter(cells.into_iter().map(|text| cell(text.as_ref()))).join(",") + "\r\n"
}

pub fn cell(text: &str) -> String {
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err();
    // Quoting a semicolon or a tab keeps it whole where that is the delimiter.
    if !is_formula && !text.contains([',', ';', '"', '\t', '\r', '\n']) {
        return text.to_owned();
    }
    format!("\"{}{}\"", if is_formula { "'" } else { "" }, text.replace('"', "\"\""))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_formula_is_text_and_a_number_is_not() {
        assert_eq!(
            super::row(["=1+1", " @x", "-3", "a;=b", "6\" gun"]),
            "\"'=1+1\",\"' @x\",-3,\"a;=b\",\"6\"\" gun\"\r\n"
        );
    }
}
