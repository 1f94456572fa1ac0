//! The statements of an OBJ or MTL file. They are bytes, since a name or a comment may be in any encoding.

use crate::files::without_bom;

/// Each statement's keyword, and the rest of its line.
pub fn statements(text: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    without_bom(text).split(|&byte| matches!(byte, b'\n' | b'\r')).map(first_word)
}

/// A text's first word, and what follows it.
pub fn first_word(text: &[u8]) -> (&[u8], &[u8]) {
    let text = text.trim_ascii();
    let (word, rest) = text.split_at(text.iter().position(u8::is_ascii_whitespace).unwrap_or(text.len()));
    (word, rest.trim_ascii_start())
}

/// The words before any comment.
pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).take_while(|word| word[0] != b'#')
}

pub fn parse<T: std::str::FromStr>(word: &[u8]) -> Option<T> {
    str::from_utf8(word).ok()?.parse().ok()
}

/// Joins each line of numbers that ends in a backslash to the next. In any other line, it may be part of a path.
pub fn join_continued_lines(text: &mut [u8]) {
    let mut start = 0;
    for index in 0..text.len() {
        match text[index..] {
            [b'\\', b'\r', b'\n', ..] if matches!(text[start], b'f' | b'v') => text[index..index + 3].fill(b' '),
            [b'\\', b'\n', ..] if matches!(text[start], b'f' | b'v') => text[index..index + 2].fill(b' '),
            [b'\n', ..] => start = index + 1,
            _ => {}
        }
    }
}
