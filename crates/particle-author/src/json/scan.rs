//! Walks JSON text without building anything, which serde cannot do with offsets. It takes any text, and leaves
//! judging the syntax to serde.

use std::ops::ControlFlow;

/// One step from a value to a value inside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step<'a> {
    /// As written, with any escapes.
    Key(&'a str),
    Index(usize),
}

/// Calls `visit` with the path and offset of each value, outermost first, until it breaks.
pub fn scan<'a, B>(text: &'a str, mut visit: impl FnMut(&[Step<'a>], usize) -> ControlFlow<B>) -> Option<B> {
    let bytes = text.as_bytes();
    let mut at = 0;
    let mut path = Vec::new();
    let mut awaiting_key = false;
    while let Some(&byte) = bytes.get(at) {
        let start = at;
        at += 1;
        match byte {
            b' ' | b'\n' | b'\t' | b':' => continue,
            b',' => {
                match path.last_mut() {
                    Some(Step::Index(index)) => *index += 1,
                    step => awaiting_key = step.is_some(),
                }
                continue;
            }
            b']' | b'}' => {
                path.pop();
                awaiting_key = false;
                continue;
            }
            b'"' => {
                while let Some(&byte) = bytes.get(at).filter(|&&byte| byte != b'"') {
                    at += 1 + usize::from(byte == b'\\');
                }
                let end = at.min(bytes.len());
                at = end + 1;
                if let Some(step) = path.last_mut().filter(|_| std::mem::take(&mut awaiting_key)) {
                    *step = Step::Key(&text[start + 1..end]);
                    continue;
                }
            }
            b'[' | b'{' => {}
            _ => at += bytes[at..].iter().take_while(|byte| !matches!(byte, b',' | b']' | b'}' | b'"' | b'\n')).count(),
        }
        if let ControlFlow::Break(result) = visit(&path, start) {
            return Some(result);
        }
        awaiting_key = byte == b'{';
        match byte {
            b'[' => path.push(Step::Index(0)),
            b'{' => path.push(Step::Key("")),
            _ => {}
        }
    }
    None
}

pub fn pointer(path: &[Step]) -> String {
    let step = |step: &Step| match step {
        Step::Key(key) => {
            format!("/{}", key.chars().take(80).collect::<String>().replace('~', "~0").replace('/', "~1"))
        }
        Step::Index(index) => format!("/{index}"),
    };
    path.iter().map(step).collect()
}

/// Gives the lines of offsets that come in order, in one pass over the text.
#[derive(Default)]
pub struct LineCounter {
    offset: usize,
    newlines: usize,
}

impl LineCounter {
    pub fn line_at(&mut self, text: &str, offset: usize) -> usize {
        self.newlines += text.as_bytes()[self.offset..offset].iter().filter(|&&byte| byte == b'\n').count();
        self.offset = offset;
        self.newlines + 1
    }
}
