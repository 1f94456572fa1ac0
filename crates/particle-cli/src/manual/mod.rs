//! What the tools say of themselves: the guide, brief help, the search, and the built-in sprites.

pub mod brief;
pub mod builtins;
pub mod guide;
pub mod search;

/// The columns that help fills.
const WIDTH: usize = 120;

/// Joins items into lines that fit, and indents those after the first.
fn wrapped(start: &str, items: impl IntoIterator<Item = String>, separator: &str, indent: usize) -> String {
    let mut lines = vec![start.to_owned()];
    for (index, item) in items.into_iter().enumerate() {
        let last = lines.len() - 1;
        if index > 0 {
            lines[last] += separator;
        }
        if lines[last].chars().count() + item.chars().count() + separator.len() > WIDTH {
            lines[last] = lines[last].trim_end().into();
            lines.push(" ".repeat(indent) + &item);
        } else {
            lines[last] += &item;
        }
    }
    lines.join("\n") + "\n"
}
