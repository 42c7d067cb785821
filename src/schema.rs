//! The JSON schemas that each command offers to `wardroom schema`.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema};

/// A schema and the name that asks for it. A command's report goes by the command's words, like `galaxy odds`.
pub(crate) type Named = (String, Schema);

/// The schema of what `T` serialises to.
pub(crate) fn of<T: JsonSchema>(name: impl Into<String>) -> Named {
    (name.into(), SchemaSettings::default().for_serialize().into_generator().into_root_schema_for::<T>())
}
