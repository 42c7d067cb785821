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

/// A file by its path. Any path without a file ending is a page, and the client works out which.
pub(crate) async fn serve(uri: Uri, headers: HeaderMap) -> Result<Response> {
    let path = uri.path().trim_start_matches('/');
    let path = if path.contains('.') { path } else { "index.html" };
    let contents = file(path).ok_or_else(|| Code::NotFound.because("there is nothing at this address"))?;
    let version = format!("\"{}\"", hex::encode(&Sha256::digest(&contents)[..12]));
    // A proxy that compresses makes the tag weak, by putting `W/` before it. A browser may send a list.
    let mut cached = headers.get_all(header::IF_NONE_MATCH).iter().filter_map(|tags| tags.to_str().ok());
    if cached.any(|tags| tags.contains(&version)) {
        return Ok((StatusCode::NOT_MODIFIED, [(header::ETAG, version)]).into_response());
    }
    let kind = mime_guess::from_path(path).first_or_octet_stream();
    let charset = if kind.type_() == "text" { "; charset=utf-8" } else { "" };
    Ok(([(header::CONTENT_TYPE, format!("{kind}{charset}")), (header::ETAG, version)], contents).into_response())
}

fn file(path: &str) -> Option<Cow<'static, [u8]>> {
    match path.strip_prefix("viewer/") {
        Some(path) => wardroom_viewer::file(path),
        None => Client::get(path).map(|file| file.data),
    }
}
