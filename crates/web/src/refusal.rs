//! Refusals as HTTP responses, and requests that turn into them.

use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::de::DeserializeOwned;
use wardroom_core::{BadInput, Illegal, ReplayError};
use wardroom_session::SessionError;
use wardroom_store::StoreError;

use crate::limits;
use crate::protocol::{Code, Refusal};

/// An answer, or a refusal.
pub type Result<T> = std::result::Result<T, Refusal>;

impl Code {
    /// A refusal of this sort.
    pub fn because(self, cause: impl AsRef<str>) -> Refusal {
        Refusal { code: self, mistake: Box::new(BadInput::new(cause)) }
    }
}

/// Tells whoever runs the server what went wrong. A visitor is not shown its paths.
pub fn trouble(error: impl std::fmt::Display) -> Refusal {
    use std::io::Write;
    let _ = writeln!(std::io::stderr(), "error: {error}");
    Code::Trouble.because("something failed on the server; its log says what")
}

impl From<BadInput> for Refusal {
    fn from(mistake: BadInput) -> Refusal {
        Refusal { code: Code::BadInput, mistake: Box::new(mistake) }
    }
}

impl From<Illegal> for Refusal {
    fn from(illegal: Illegal) -> Refusal {
        Code::BadInput.because(illegal.reason)
    }
}

impl From<ReplayError> for Refusal {
    fn from(error: ReplayError) -> Refusal {
        let code = if matches!(error, ReplayError::TooLong(_)) { Code::TooLarge } else { Code::BadInput };
        code.because(error.to_string())
    }
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Refusal {
        trouble(error)
    }
}

impl From<SessionError> for Refusal {
    fn from(error: SessionError) -> Refusal {
        match error {
            SessionError::Input(mistake) => mistake.into(),
            SessionError::Forbidden(why) => Code::Forbidden.because(why),
            other => trouble(other),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self.code {
            Code::BadInput => StatusCode::BAD_REQUEST,
            Code::Unauthorized => StatusCode::UNAUTHORIZED,
            Code::Forbidden => StatusCode::FORBIDDEN,
            Code::Conflict => StatusCode::CONFLICT,
            Code::NotFound => StatusCode::NOT_FOUND,
            Code::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Code::TooFast => StatusCode::TOO_MANY_REQUESTS,
            Code::Busy => StatusCode::SERVICE_UNAVAILABLE,
            Code::Idle => StatusCode::REQUEST_TIMEOUT,
            Code::Trouble => StatusCode::INTERNAL_SERVER_ERROR,
        };
        (status, axum::Json(self)).into_response()
    }
}

/// A request's body, of at most `limit` bytes.
pub async fn body(request: Request, limit: usize) -> Result<axum::body::Bytes> {
    let too_large =
        |_| Code::TooLarge.because(format!("this is larger than the server's limit of {} KiB", limit >> 10));
    axum::body::to_bytes(request.into_body(), limit).await.map_err(too_large)
}

/// What a request's JSON says.
pub fn parsed<T: DeserializeOwned>(json: &[u8]) -> Result<T> {
    serde_json::from_slice(json).map_err(|why| Code::BadInput.because(format!("this request cannot be read: {why}")))
}

/// A JSON body. Unlike axum's own extractor, it is refused as everything else is.
pub struct Posted<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for Posted<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        parsed(&body(request, limits::REQUEST_BYTES).await?).map(Posted)
    }
}
