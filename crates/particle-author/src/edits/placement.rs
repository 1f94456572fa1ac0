use crate::draft::Draft;
use crate::error::{Error, Result, ensure};
use crate::flags::Fields;
use particle_core::model::Mounting;
use particle_core::ops::Operation;

#[derive(clap::Args)]
pub struct SetPlacement {
    #[command(flatten)]
    fields: Fields<Mounting>,
}

impl SetPlacement {
    pub fn change(self, draft: &mut Draft) -> Result<()> {
        let mut given = Mounting::default();
        self.fields.write(&mut given, &draft.system)?;
        if given == Mounting::default() {
            return Err(Error::usage("name a part of the placement to set, such as --world-space; unset clears one"));
        }
        ensure!(given.forward != Some([0.0; 3]), "--forward must have a length, such as 0,1");
        draft.record(Operation::set_placement(given))
    }
}
