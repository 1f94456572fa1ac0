use crate::console::Reply;
use crate::context::Context;
use particle_author::internal::{LoggedOperation, describe_log};
use serde_json::json;

pub fn run(context: &mut Context) -> anyhow::Result<Reply> {
    let config = context.workspace.config()?;
    let log = context.workspace.log(&config)?;
    let operations = describe_log(&log, &config, 0);
    if context.json {
        return Ok(Reply::new([], json!({"operations": Vec::from_iter(operations)})));
    }
    let mut lines = Vec::new();
    for LoggedOperation { number, continues, summary, operation } in operations {
        let kind = serde_json::to_value(operation)?["op"].as_str().unwrap_or_default().replace('_', "-");
        lines.push(format!("{number:>4} {} {kind:<14} {summary}", if continues { '+' } else { ' ' }));
    }
    lines.extend(lines.is_empty().then(|| "the log is empty".into()));
    Ok(Reply::new(lines, serde_json::Value::Null))
}
