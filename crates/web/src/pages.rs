//! The client's files, which are carried in the binary.

use std::borrow::Cow;

use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use rust_embed::Embed;
use sha2::{Digest, Sha256};

use crate::protocol::Code;
use crate::refusal::Result;

#[derive(Embed)]
#[folder = "client"]
struct Client;

pub(crate) async fn serve(uri: Uri, headers: HeaderMap) -> Result<Response> {
    client_file(&uri, &headers, "index.html")
}

/// A file by its path. Any path without a file ending gets the file `document`, whose script works out the page.
pub fn client_file(uri: &Uri, headers: &HeaderMap, document: &str) -> Result<Response> {
    let path = uri.path().trim_start_matches('/');
    let path = if path.contains('.') { path } else { document };
    let contents = file(path).ok_or_else(|| Code::NotFound.because("there is nothing at this address"))?;
    let version = format!("\"{}\"", hex::encode(&Sha256::digest(&contents)[..12]));
    // A proxy that compresses makes the tag weak, by putting `W/` before it. A browser may send a list.
    let mut cached = headers.get_all(header::IF_NONE_MATCH).iter().filter_map(|tags| tags.to_str().ok());
    if cached.any(|tags| tags.contains(&version)) {
        return Ok((StatusCode::NOT_MODIFIED, [(header::ETAG, version)]).into_response());
    }
    Ok(([(header::CONTENT_TYPE, content_type(path)), (header::ETAG, version)], contents).into_response())
}

/// The type of a file, by its ending.
pub fn content_type(path: &str) -> String {
    let kind = mime_guess::from_path(path).first_or_octet_stream();
    if kind.type_() == "text" { format!("{kind}; charset=utf-8") } else { kind.to_string() }
}

fn file(path: &str) -> Option<Cow<'static, [u8]>> {
    match path.strip_prefix("viewer/") {
        Some(path) => wardroom_viewer::file(path),
        None => Client::get(path).map(|file| file.data),
    }
}
