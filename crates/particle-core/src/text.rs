//! Text files as people really save them. An error gives the cause and the cure.

/// Decodes UTF-8 or UTF-16, and drops a byte-order mark.
pub fn decode(bytes: Vec<u8>) -> Result<String, String> {
    let mut text = match bytes[..] {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => return Err("it is UTF-32; save it as UTF-8".into()),
        [0xff, 0xfe, ..] | [1..=127, 0, ..] => utf16(&bytes, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=127, ..] => utf16(&bytes, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes).map_err(|error| {
            let before = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            let line = before.iter().filter(|&&byte| byte == b'\n').count() + 1;
            format!("line {line} is not UTF-8 text; if it is in an older encoding, such as Latin-1, save it as UTF-8")
        })?,
    };
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    Ok(text)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, rest) = bytes.as_chunks();
    let text: Option<String> = char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok).collect();
    text.filter(|_| rest.is_empty()).ok_or_else(|| "it starts as UTF-16 but is not; save it as UTF-8".into())
}
