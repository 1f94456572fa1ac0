//! Takes back commands: operations off the log's end, and checkpoints from its history.

use super::transaction::Transaction;
use crate::describe::describe_log;
use crate::draft::Draft;
use crate::error::{Result, bail};
use crate::store::{Checkpoint, Replaced};
use crate::words;

/// This many of the operations that are taken back are described.
const DESCRIBED: usize = 5;

pub fn undo(transaction: &mut Transaction, wanted: usize) -> Result<()> {
    let verb = if transaction.is_dry() { "would take back" } else { "took back" };
    let mut taken = 0;
    while taken < wanted {
        let checkpoint = transaction.last_checkpoint();
        let floor = checkpoint.as_ref().map_or(0, |checkpoint| checkpoint.length);
        taken += take_operations(&mut transaction.draft, floor, wanted - taken, verb)?;
        match checkpoint {
            _ if taken == wanted => {}
            Some(checkpoint) => {
                take_checkpoint(transaction, checkpoint, verb)?;
                taken += 1;
            }
            None if taken == 0 => {
                bail!("the log is empty, so there is nothing to undo{}", backup(&transaction.draft))
            }
            None => bail!("only {} can be taken back; undo {taken} does that", words::counted(taken, "command")),
        }
    }
    let draft = &mut transaction.draft;
    draft.said.push(format!("the log holds {}", words::counted(draft.log.entries.len(), "operation")));
    Ok(())
}

/// Takes up to `commands` off the end of the log, but none of its first `floor` operations. Gives how many it took.
fn take_operations(draft: &mut Draft, floor: usize, commands: usize, verb: &str) -> Result<usize> {
    let entries = &draft.log.entries;
    let starts = (floor..entries.len()).filter(|&index| index == floor || !entries[index].continues);
    let starts: Vec<_> = starts.rev().take(commands).collect();
    let Some(&keep) = starts.last() else { return Ok(0) };
    describe(draft, keep, verb);
    draft.log.truncate(keep);
    draft.system = draft.log.replay(&draft.config, &mut Vec::new())?;
    Ok(starts.len())
}

fn take_checkpoint(transaction: &mut Transaction, checkpoint: Checkpoint, verb: &str) -> Result<()> {
    let (keep, what) = match checkpoint.replaced {
        Replaced::Nothing(length) => (length, "the change of settings"),
        Replaced::Log | Replaced::Absent => (0, "the start of this log"),
    };
    describe(&mut transaction.draft, keep, verb);
    let made_config = checkpoint.revision.as_ref().is_some_and(|revision| revision.before.is_none());
    transaction.revert(checkpoint)?;
    let draft = &mut transaction.draft;
    let config = draft.config.path.display();
    draft.said.push(match made_config && draft.config.revision().is_some_and(|revision| revision.after.is_none()) {
        true => format!("{verb} {what}, and with it {config}, which that command created"),
        false => format!("{verb} {what}"),
    });
    let emitters = words::counted(draft.system.emitters.len(), "emitter");
    draft.said.push(format!("the effect has {emitters} in {}", words::setting(&draft.system)));
    Ok(())
}

/// Says what the operations after the first `keep` did.
fn describe(draft: &mut Draft, keep: usize, verb: &str) {
    let described = describe_log(&draft.log, &draft.config, keep);
    let lines = described.map(|it| format!("{verb} operation {}: {}", it.number, it.summary));
    draft.said.extend(lines.take(DESCRIBED));
    let more = draft.log.entries.len().saturating_sub(keep + DESCRIBED);
    draft.said.extend((more > 0).then(|| format!("and {more} more")));
}

/// Points to the log's backup, which serves where there is no history.
fn backup(draft: &Draft) -> String {
    let path = Some(draft.config.backup_path()).filter(|path| path.is_file());
    path.map_or(String::new(), |path| {
        format!("; an earlier log is in {}: copy it over this one to go back", path.display())
    })
}
