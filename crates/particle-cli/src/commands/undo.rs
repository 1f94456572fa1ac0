use crate::console::Reply;
use crate::draft::{Draft, Start};
use crate::{Context, args, words};
use anyhow::{Result, bail};

/// This many of the operations that are taken back are described.
const DESCRIBED: usize = 5;

#[derive(clap::Args)]
pub struct Undo {
    /// How many commands to take back
    #[arg(value_name = "N", default_value = "1", value_parser = args::whole::<1, { u32::MAX }>)]
    #[arg(allow_negative_numbers = true)]
    count: u32,
}

impl Undo {
    pub fn run(self, context: &mut Context, dry_run: bool) -> Result<Reply> {
        Draft::transact(context, Start::Log, dry_run, |draft| {
            let entries = &draft.log.entries;
            let starts: Vec<_> = (0..entries.len()).filter(|&index| index == 0 || !entries[index].continues).collect();
            let backup =
                Some(draft.config.backup_path()).filter(|path| path.is_file()).map(|path| path.display().to_string());
            let earlier = backup.map_or(String::new(), |path| {
                format!("; the log before the last init or import is {path}: copy it over this one to go back")
            });
            let Some(&keep) = starts.iter().nth_back(self.count as usize - 1) else {
                match starts.len() {
                    0 => bail!("the log is empty, so there is nothing to undo{earlier}"),
                    held => bail!("the log holds only {}; undo {held} empties it", words::counted(held, "command")),
                }
            };
            let verb = if dry_run { "would take back" } else { "took back" };
            let described = super::log::described(&draft.log, &draft.config, keep);
            let lines = described.map(|(number, text)| format!("{verb} operation {number}: {text}"));
            draft.said.extend(lines.take(DESCRIBED));
            let more = (entries.len() - keep).saturating_sub(DESCRIBED);
            draft.said.extend((more > 0).then(|| format!("and {more} more")));
            draft.said.push(format!(
                "the log holds {}{}",
                words::counted(keep, "operation"),
                if keep == 0 { &earlier } else { "" }
            ));
            draft.log.truncate(keep);
            draft.system = draft.log.replay(&draft.config, &mut Vec::new())?;
            Ok(())
        })
    }
}
