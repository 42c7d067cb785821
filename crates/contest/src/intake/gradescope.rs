//! Who is behind each `submission_N` of a Gradescope export.

use std::collections::BTreeMap;
use std::io;

use serde::Deserialize;
use wardroom_core::BadInput;

use super::item::Item;

pub(super) const METADATA: &str = "submission_metadata.yml";
/// The file also holds the autograder's output for every attempt, so it can be large.
const MAX_METADATA_BYTES: u64 = 64 << 20;

/// Ruby wrote the file, so its keys are symbols.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Submitter {
    #[serde(rename = ":name", alias = "name")]
    pub(crate) name: Option<String>,
    #[serde(rename = ":email", alias = "email")]
    pub(crate) email: Option<String>,
    #[serde(rename = ":sid", alias = "sid")]
    pub(crate) student_id: Option<String>,
}

#[derive(Deserialize)]
struct Submission {
    #[serde(rename = ":submitters", alias = "submitters")]
    submitters: Option<Vec<Submitter>>,
}

/// The submitters of each submission, by its folder's name.
pub(super) fn submitters(metadata: &Item) -> Result<BTreeMap<String, Vec<Submitter>>, BadInput> {
    let unusable = |why: String| {
        BadInput::new(why)
            .in_file(METADATA)
            .mend("export the submissions again, or remove this file to use the folders' names")
    };
    let bytes = metadata.read(MAX_METADATA_BYTES).map_err(|error| match error.kind() {
        io::ErrorKind::FileTooLarge => unusable(format!("it is over the limit of {} MiB", MAX_METADATA_BYTES >> 20)),
        _ => unusable(error.to_string()),
    })?;
    let text = wardroom_files::decode(&bytes).map_err(|mistake| unusable(mistake.cause))?;
    let room = MAX_METADATA_BYTES as usize;
    let options = serde_saphyr::options! {
        with_snippet: false,
        budget: serde_saphyr::budget! { max_events: room, max_nodes: room, max_total_scalar_bytes: room },
    };
    let submissions: BTreeMap<String, Submission> =
        serde_saphyr::from_str_with_options(&text, options).map_err(|error| unusable(error.to_string()))?;
    if submissions.is_empty() {
        return Err(unusable("it lists no submissions".into()));
    }
    Ok(submissions.into_iter().map(|(folder, found)| (folder, found.submitters.unwrap_or_default())).collect())
}
