//! Answers that are files and not JSON.

use std::fs::File;
use std::io::Read;

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};

const CHUNK_BYTES: u64 = 256 << 10;

/// A file to save. Its name is the site's own, and never a user's.
pub(super) fn attachment(name: &str, contents: impl Into<Body>) -> Response {
    let kind = if name.ends_with(".csv") { "text/csv; charset=utf-8" } else { "application/zip" };
    let disposition = format!("attachment; filename=\"{name}\"");
    ([(header::CONTENT_TYPE, kind), (header::CONTENT_DISPOSITION, &disposition)], contents.into()).into_response()
}

/// A body that is read from disk as it is sent.
pub(super) fn streamed(file: File) -> Body {
    Body::from_stream(futures_util::stream::try_unfold(file, async |file| {
        let mut chunk = Vec::new();
        tokio::task::block_in_place(|| (&file).take(CHUNK_BYTES).read_to_end(&mut chunk))?;
        Ok::<_, std::io::Error>((!chunk.is_empty()).then_some((chunk, file)))
    }))
}

/// A file of a report. Reports are made to open from disk, so their scripts and styles are inline. They fetch nothing.
pub(super) fn report_file(path: &str, contents: Vec<u8>) -> Response {
    let policy = "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; \
                  img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
    let kind = wardroom_web::shared::content_type(path);
    ([(header::CONTENT_TYPE, kind.as_str()), (header::CONTENT_SECURITY_POLICY, policy)], contents).into_response()
}
