//! What a class's site has in common with this server. It serves only the `wardroom` program, and is not promised.

pub use crate::galaxy::embedded::EmbeddedShipyard;
pub use crate::gate::{add_headers, check_origin};
pub use crate::pages::{client_file, content_type};
pub use crate::protocol::{Code, Refusal};
pub use crate::rationing::Bucket;
pub use crate::refusal::{Posted, Result, body, parsed, trouble};
pub use crate::server::serve;
pub use crate::visitor::cookie;
pub use crate::work::{blocking, locked};
