//! Turns a field's snake-case name into its camel-case JSON key, at compile time.

pub(crate) const fn camel_case_length(name: &str) -> usize {
    let mut length = 0;
    let mut at = 0;
    while at < name.len() {
        length += (name.as_bytes()[at] != b'_') as usize;
        at += 1;
    }
    length
}

pub(crate) const fn camel_case<const LENGTH: usize>(name: &str) -> [u8; LENGTH] {
    let mut key = [0; LENGTH];
    let mut letters = name.as_bytes();
    let mut at = 0;
    while at < LENGTH {
        (key[at], letters) = match letters {
            [b'_', letter, rest @ ..] => (letter.to_ascii_uppercase(), rest),
            [letter, rest @ ..] => (*letter, rest),
            [] => break,
        };
        at += 1;
    }
    key
}
