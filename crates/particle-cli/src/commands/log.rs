use crate::console::Reply;
use crate::store::{Config, Log};
use crate::{Context, words};
use serde_json::json;

pub fn run(context: &mut Context) -> anyhow::Result<Reply> {
    let config = Config::load(context)?;
    let log = Log::read(&config.log_path(), &mut context.warnings)?;
    let (mut lines, mut operations) = (Vec::new(), Vec::new());
    for ((number, text), entry) in described(&log, &config, 0).zip(&log.entries) {
        if context.json {
            let operation = &entry.operation;
            operations
                .push(json!({"number": number, "continues": entry.continues, "summary": text, "operation": operation}));
        } else {
            let kind = serde_json::to_value(&entry.operation)?["op"].as_str().unwrap_or_default().replace('_', "-");
            lines.push(format!("{number:>4} {} {kind:<14} {text}", if entry.continues { '+' } else { ' ' }));
        }
    }
    lines.extend(log.entries.is_empty().then(|| "the log is empty".into()));
    Ok(Reply::new(lines, json!({"operations": operations})))
}

/// The number and meaning of each operation after the first `skip`.
pub fn described(log: &Log, config: &Config, skip: usize) -> impl Iterator<Item = (usize, String)> {
    let mut system = config.empty_system();
    log.entries.iter().enumerate().filter_map(move |(index, entry)| {
        let text = match system.apply(&entry.operation) {
            _ if index < skip => return None,
            Ok(()) => words::operation(&entry.operation, &system),
            Err(error) => format!("skipped, as {error}"),
        };
        Some((index + 1, text))
    })
}
