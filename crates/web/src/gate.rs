//! What every request passes through: who is asking, whether they may, and the headers of the answer.

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use axum::extract::{ConnectInfo, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, Uri, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use sha2::{Digest, Sha256};
use wardroom_core::BadInput;

use crate::limits;
use crate::protocol::Code;
use crate::rationing::Bucket;
use crate::refusal::{Result, trouble};
use crate::visitor::{COOKIE, Visitor, address_of, cookie};
use crate::work::{locked, secret};

const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; form-action 'self'; \
         frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    // A page's address holds its table's link.
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "private, no-cache"),
];

/// The address at which a proxy offers the server, like `https://games.example.org`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicUrl(String);

impl FromStr for PublicUrl {
    type Err = BadInput;

    fn from_str(typed: &str) -> std::result::Result<PublicUrl, BadInput> {
        let origin = typed.to_lowercase().parse::<Uri>().ok().filter(|url| url.path() == "/").and_then(|url| {
            let usual_port = match url.scheme_str()? {
                "http" => ":80",
                "https" => ":443",
                _ => return None,
            };
            Some(format!("{}://{}", url.scheme_str()?, url.authority()?.as_str().trim_end_matches(usual_port)))
        });
        let mend = "give the scheme and the host with no path, like https://games.example.org";
        origin.map(PublicUrl).ok_or_else(|| BadInput::new(format!("\"{typed}\" is not a site's address")).mend(mend))
    }
}

impl PublicUrl {
    /// Whether the proxy speaks TLS.
    pub fn is_https(&self) -> bool {
        self.0.starts_with("https:")
    }
}

impl std::fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

pub(crate) struct Gate {
    public_url: Option<PublicUrl>,
    is_loopback: bool,
    /// How many requests one address may make at once.
    burst: f64,
    rates: Mutex<HashMap<IpAddr, Bucket>>,
}

impl Gate {
    pub(crate) fn new(public_url: Option<PublicUrl>, is_loopback: bool, per_address: usize) -> Arc<Gate> {
        Arc::new(Gate { public_url, is_loopback, burst: per_address as f64, rates: Mutex::default() })
    }

    /// Forgets the addresses that have been quiet.
    pub(crate) fn tidy(&self, now: Instant) {
        locked(&self.rates).retain(|_, bucket| !bucket.is_full(now));
    }
}

pub(crate) async fn pass(State(gate): State<Arc<Gate>>, request: Request, next: Next) -> Response {
    let mut response = admit(&gate, request, next).await.into_response();
    add_headers(response.headers_mut());
    response
}

/// Adds the headers that every answer has, where it has not set its own.
pub fn add_headers(headers: &mut HeaderMap) {
    for (name, value) in HEADERS {
        headers.entry(name).or_insert(HeaderValue::from_static(value));
    }
}

async fn admit(gate: &Gate, mut request: Request, next: Next) -> Result<Response> {
    let peer = request.extensions().get::<ConnectInfo<SocketAddr>>().ok_or_else(|| trouble("a request has no peer"))?;
    let address = address_of(peer.ip(), request.headers(), gate.public_url.is_some());
    let is_api = request.uri().path().starts_with("/api/");
    if is_api {
        check_origin(request.headers(), gate.public_url.as_ref(), gate.is_loopback)?;
        let (now, at_once) = (Instant::now(), gate.burst);
        locked(&gate.rates).entry(address).or_insert_with(|| Bucket::new(at_once, at_once / 4.0, now)).take(now)?;
    }
    // A page renews the cookie. Its scripts and styles load side by side, and must not each set another.
    let is_page = !is_api && !request.uri().path().contains('.');
    let known = cookie(request.headers(), COOKIE).map(str::to_owned);
    let sets_cookie = is_page || (is_api && known.is_none());
    let (is_new, token) = (known.is_none(), known.map_or_else(secret, Ok)?);
    request.extensions_mut().insert(Visitor { id: hex::encode(&Sha256::digest(&token)[..16]), address, is_new });

    let answer = tokio::time::timeout(limits::REQUEST_TIME, next.run(request)).await;
    let mut response = answer.map_err(|_| Code::Idle.because("the request took too long"))?;
    if sets_cookie {
        let secure = if gate.public_url.as_ref().is_some_and(PublicUrl::is_https) { "; Secure" } else { "" };
        let cookie = format!("{COOKIE}={token}; Path=/; Max-Age=34560000; HttpOnly; SameSite=Lax{secure}");
        response.headers_mut().insert(header::SET_COOKIE, cookie.try_into().map_err(trouble)?);
    }
    Ok(response)
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get_all(name).iter().next_back()?.to_str().ok()
}

/// Refuses a request that a page of another site made with the visitor's cookie.
pub fn check_origin(headers: &HeaderMap, public_url: Option<&PublicUrl>, is_loopback: bool) -> Result<()> {
    let host = text(headers, "host").unwrap_or_default();
    let is_public = |origin: &str| public_url.is_some_and(|url| url.0 == origin);
    let is_own = |origin: &str| origin.split_once("://").is_some_and(|(_, site)| site.eq_ignore_ascii_case(host));
    // Another site can point a name of its own at 127.0.0.1, and would then pass as the same origin.
    let is_rebound = is_loopback && public_url.is_none() && !names_this_machine(host);
    if is_rebound || text(headers, "origin").is_some_and(|origin| !is_public(origin) && !is_own(origin)) {
        return Err(Code::Forbidden.because("this request comes from another site; behind a proxy, set --public-url"));
    }
    Ok(())
}

fn names_this_machine(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host();
        name.rsplit('.').next() == Some("localhost") || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_public_url_is_written_as_browsers_write_an_origin() {
        assert_eq!("https://Games.example:443/".parse(), Ok(PublicUrl("https://games.example".into())));
        for typed in ["games.example", "ftp://games.example", "https://games.example/wardroom"] {
            assert!(typed.parse::<PublicUrl>().is_err(), "{typed}");
        }
    }
}
