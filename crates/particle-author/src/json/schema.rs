//! The JSON Schema of `system.json`, which is derived from the same declarations as the field table.

use particle_core::model::System;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;

pub fn schema() -> schemars::Schema {
    // Strict validators refuse the number formats, such as "double", that schemars adds.
    let plain = RecursiveTransform(|schema: &mut schemars::Schema| drop(schema.remove("format")));
    SchemaSettings::draft2020_12().with_transform(plain).into_generator().into_root_schema_for::<System>()
}
