//! Splits a script into words as a POSIX shell would, but expands nothing. It is not a library's work because a
//! quoted word may span lines, and errors must name the line that their command starts on.

use crate::error::{Error, Result};

/// No command has this many words.
const WORDS: usize = 1000;

/// Each command's first line and its words.
pub fn commands(text: &str) -> impl Iterator<Item = (usize, Result<Vec<String>>)> {
    let mut reader = Reader { chars: text.chars().peekable(), line: 1 };
    std::iter::from_fn(move || {
        while reader.chars.peek().is_some() {
            let line = reader.line;
            let words = reader.words();
            if !words.as_ref().is_ok_and(Vec::is_empty) {
                return Some((line, words));
            }
        }
        None
    })
}

struct Reader<'a> {
    chars: std::iter::Peekable<std::str::Chars<'a>>,
    line: usize,
}

impl Reader<'_> {
    /// Gives `\n` for any line ending.
    fn next(&mut self) -> Option<char> {
        match self.next_quoted()? {
            '\r' => {
                self.line += 1;
                Some('\n')
            }
            c => Some(c),
        }
    }

    /// Between quotes, a carriage return with no line feed after it is text, as it is to a shell.
    fn next_quoted(&mut self) -> Option<char> {
        let c = self.chars.next()?;
        let c = self.chars.next_if(|&after| c == '\r' && after == '\n').unwrap_or(c);
        self.line += usize::from(c == '\n');
        Some(c)
    }

    /// The words up to the end of a line that is not continued.
    fn words(&mut self) -> Result<Vec<String>> {
        let mut words = Vec::new();
        let mut word = None::<String>;
        while let Some(c) = self.next().filter(|&c| c != '\n') {
            match c {
                '#' if word.is_none() => while self.chars.next_if(|c| !matches!(c, '\n' | '\r')).is_some() {},
                '\\' if self.only_blanks_follow() => while self.next().is_some_and(|c| c != '\n') {},
                '\\' => word.get_or_insert_default().extend(self.next()),
                '\'' | '"' => self.quoted(c, word.get_or_insert_default())?,
                '‘' | '“' if word.is_none() => {
                    return Err(Error::usage(format!("{c} is a curly quote; type a straight one")));
                }
                c if c.is_whitespace() => words.extend(word.take()),
                c => word.get_or_insert_default().push(c),
            }
            if words.len() > WORDS {
                return Err(Error::usage(format!("the command has over {WORDS} words")));
            }
        }
        words.extend(word);
        Ok(words)
    }

    /// Editors leave spaces after a backslash where they cannot be seen.
    fn only_blanks_follow(&self) -> bool {
        self.chars.clone().find(|c| !matches!(c, ' ' | '\t')).is_none_or(|c| matches!(c, '\n' | '\r'))
    }

    fn quoted(&mut self, quote: char, word: &mut String) -> Result<()> {
        loop {
            match self.next_quoted().ok_or_else(|| Error::usage(format!("a {quote} quote is never closed")))? {
                c if c == quote => return Ok(()),
                '\\' if quote == '"' && matches!(self.chars.peek(), Some('"' | '\\' | '$' | '`' | '\n' | '\r')) => {
                    word.extend(self.next().filter(|&c| c != '\n'));
                }
                c => word.push(c),
            }
        }
    }
}
