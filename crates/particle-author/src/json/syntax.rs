//! Turns serde's errors into the likely cause and its cure.

use super::scan::{Step, pointer};
use serde::de::DeserializeOwned;
use serde_json::Error;
use serde_path_to_error::Segment;

/// The offset of the character that the parser stopped at.
pub fn offset(text: &str, error: &Error) -> usize {
    let line: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    text.floor_char_boundary((line + error.column()).saturating_sub(1))
}

pub fn failing_pointer<T: DeserializeOwned>(text: &str) -> String {
    let error = serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(text)).err();
    let steps = error.iter().flat_map(|error| error.path()).filter_map(|segment| match segment {
        Segment::Seq { index } => Some(Step::Index(*index)),
        Segment::Map { key } => Some(Step::Key(key)),
        _ => None,
    });
    pointer(&steps.collect::<Vec<_>>())
}

pub fn explain(text: &str, offset: usize, error: &Error) -> String {
    let said = error.to_string();
    let said = said.rsplit_once(" at line ").map_or(&*said, |(said, _)| said);
    let (before, rest) = text.split_at(offset);
    let after_digit_and_comma = before.strip_suffix(',').is_some_and(|it| it.ends_with(|c: char| c.is_ascii_digit()));
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| rest.starts_with(prefix));
    let cause = if text.trim().is_empty() {
        "the file is empty"
    } else if error.is_eof() {
        "the file ends early, as if it was cut off; restore the rest, or close its brackets and quotes"
    } else if error.is_data() && said.contains("trailing") || said == "trailing characters" && starts(&[","]) {
        "there are too many values here; if one has a decimal comma, write 1.5 rather than 1,5"
    } else if error.is_data() {
        return said
            .replace("f64", "a number")
            .replace("struct ", "")
            .replace("a sequence", "a list")
            .chars()
            .take(300)
            .collect();
    } else if starts(&["]", "}"]) && before.trim_end().ends_with(',') {
        "JSON allows no trailing comma; remove the comma before the closing bracket"
    } else if after_digit_and_comma && rest.starts_with(|c: char| c.is_ascii_digit()) {
        "this looks like a decimal comma; write 1.5 rather than 1,5"
    } else if starts(&["//", "/*", "#"]) {
        "JSON allows no comments; remove this one"
    } else if starts(&["'", "‘", "’", "“", "”"]) {
        "JSON text needs straight double quotes, as in \"name\""
    } else if starts(&["```"]) {
        "this is a Markdown code fence; remove the lines that start with ```"
    } else if starts(&["NaN", "Infinity"]) || said.contains("out of range") {
        "numbers must be finite"
    } else if starts(&["True", "False", "None"]) {
        "JSON spells these true, false and null"
    } else if starts(&["<<<<<<<", "=======", ">>>>>>>"]) {
        "this is a merge conflict marker; resolve the conflict"
    } else if rest.starts_with(|c: char| !c.is_ascii() && (c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'))) {
        "there is an invisible character here, such as a no-break space; retype the spaces on this line"
    } else if said.contains("invalid escape") {
        "a backslash in JSON text must be doubled; in a path, / works everywhere"
    } else {
        return format!("this is not JSON: {said}");
    };
    cause.into()
}
