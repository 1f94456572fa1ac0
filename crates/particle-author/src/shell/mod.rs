//! Words as a shell reads them, and text that is safe to show in a terminal.

mod split;

pub use split::commands;

/// A word as a shell, and `commands`, read it back.
pub fn quote(word: &str) -> String {
    let plain = !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_.,/:@+=".contains(c));
    // Quotes between a carriage return and a line feed keep the two from being read as one line ending.
    if plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''").replace("\r\n", "\r''\n")) }
}

/// `flag` with a name as its value. A name that starts with a dash is joined on, or it would be read as a flag.
pub fn named(flag: &str, name: &str) -> String {
    format!("{flag}{}{}", if name.starts_with('-') { '=' } else { ' ' }, quote(name))
}

/// Escapes control characters, so that a name in a file cannot drive the terminal.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() && c != '\n' { safe.extend(c.escape_default()) } else { safe.push(c) }
    }
    safe
}
