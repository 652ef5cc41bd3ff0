//! Writes CSV that a spreadsheet takes as text and numbers, never as formulas.

/// Makes Excel read a file as UTF-8.
pub const MARK: &str = "\u{feff}";

/// Some spreadsheets take the full-width signs for the plain ones.
const FORMULA: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub fn row<T: AsRef<str>>(cells: impl IntoIterator<Item = T>) -> String {
    Vec::from_iter(cells.into_iter().map(|text| cell(text.as_ref()))).join(",") + "\r\n"
}

pub fn cell(text: &str) -> String {
    let is_formula =
        text.trim_start().starts_with(FORMULA) && !text.parse().is_ok_and(f64::is_finite);
    // Quoting a semicolon or a tab keeps it whole where that is the delimiter.
    if !is_formula && !text.contains([',', ';', '"', '\t', '\r', '\n']) {
        return text.to_owned();
    }
    format!("\"{}{}\"", if is_formula { "'" } else { "" }, text.replace('"', "\"\""))
}

/// A figure as a spreadsheet reads it, and its margin: "53% ± 7" is 53% and 7%, and "<0.1%" is 0% and 0.1%.
fn numbers(text: &str) -> Option<(String, Option<String>)> {
    let (value, margin) = text
        .split_once('±')
        .map_or((text, None), |(value, margin)| (value.trim(), Some(margin.trim())));
    let (value, percent) = value.strip_suffix('%').map_or((value, ""), |value| (value, "%"));
    let plain = |text: &str| {
        let is_a_number = text.chars().all(|c| c.is_ascii_digit() || "+-.,".contains(c))
            && text.split(',').skip(1).all(|group| group.len() >= 3);
        Some(text.trim_start_matches('+').replace(',', ""))
            .filter(|text| is_a_number && text.parse::<f64>().is_ok())
    };
    let (value, margin) = match (value.strip_prefix('<'), value.strip_prefix('>')) {
        (Some(bound), _) => ("0".to_owned(), Some(plain(bound)?)),
        (_, Some(bound)) if !percent.is_empty() => {
            let places = bound.split_once('.').map_or(0, |(_, decimals)| decimals.len());
            ("100".to_owned(), Some(format!("{:.places$}", 100.0 - bound.parse::<f64>().ok()?)))
        }
        _ => (plain(value)?, margin.map_or(Some(None), |margin| plain(margin).map(Some))?),
    };
    Some((value + percent, margin.map(|margin| margin + percent)))
}

/// A table as the page shows it, with each margin in a column of its own. Its first row heads it.
pub fn table(rows: &[Vec<String>]) -> String {
    let has_margins = |at: usize| {
        rows.iter().skip(1).any(|row| row.get(at).and_then(|text| numbers(text)?.1).is_some())
    };
    let has_margins =
        Vec::from_iter((0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(has_margins));
    let line = |(nth, cells): (usize, &Vec<String>)| {
        row(cells.iter().zip(&has_margins).flat_map(|(text, has_margins)| {
            let (value, margin) = match numbers(text).filter(|_| nth > 0) {
                Some((value, margin)) => (value, margin.unwrap_or_default()),
                None => (
                    text.clone(),
                    if nth == 0 { format!("{text} ±").trim().to_owned() } else { String::new() },
                ),
            };
            [value].into_iter().chain(has_margins.then_some(margin))
        }))
    };
    rows.iter().enumerate().map(line).fold(MARK.to_owned(), |text, line| text + &line)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_tables_figures_are_numbers() {
        let rows = [
            ["", "Exact", "Rolled"],
            ["Wins", "1,250.5", "53% ± 7"],
            ["1,2", "<0.001%", ">99.5%"],
            ["Gain", "+3.0", "gap"],
        ];
        assert_eq!(
            super::table(&rows.map(|row| row.map(str::to_owned).to_vec())),
            "\u{feff},Exact,Exact ±,Rolled,Rolled ±\r\nWins,1250.5,,53%,7%\r\n\"1,2\",0%,0.001%,100%,0.5%\r\nGain,3.0,,gap,\r\n"
        );
    }

    #[test]
    fn a_formula_is_text_and_a_number_is_not() {
        assert_eq!(
            super::row(["=1+1", " @x", "-3", "a;=b", "6\" gun"]),
            "\"'=1+1\",\"' @x\",-3,\"a;=b\",\"6\"\" gun\"\r\n"
        );
        assert_eq!(super::row(["-inf", "+NaN", "＝1"]), "\"'-inf\",\"'+NaN\",\"'＝1\"\r\n");
    }
}
