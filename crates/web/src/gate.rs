//! What every request passes through: who is asking, whether they may, and the headers of the answer.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::str::FromStr;
use std::sync::Arc;
use std::time::Instant;

use axum::extract::{ConnectInfo, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, Uri, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use sha2::{Digest, Sha256};
use wardroom_core::BadInput;

use crate::house::House;
use crate::limits;
use crate::protocol::Code;
use crate::rationing::Bucket;
use crate::refusal::{Result, trouble};
use crate::work::{locked, secret};

const COOKIE: &str = "wardroom_visitor=";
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

impl std::fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

/// Whoever sent a request.
#[derive(Clone, Debug)]
pub(crate) struct Visitor {
    /// A hash of the secret in their cookie, so that the database holds nothing that takes a seat.
    pub(crate) id: String,
    pub(crate) address: IpAddr,
}

pub(crate) async fn pass(State(house): State<Arc<House>>, request: Request, next: Next) -> Response {
    let mut response = admit(&house, request, next).await.into_response();
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

async fn admit(house: &House, mut request: Request, next: Next) -> Result<Response> {
    let peer = request.extensions().get::<ConnectInfo<SocketAddr>>().ok_or_else(|| trouble("a request has no peer"))?;
    let address = address_of(peer.ip(), request.headers(), house.public_url.is_some());
    let is_api = request.uri().path().starts_with("/api/");
    if is_api {
        check_origin(house, request.headers())?;
        let (now, at_once) = (Instant::now(), house.limits.per_address as f64);
        locked(&house.rates).entry(address).or_insert_with(|| Bucket::new(at_once, at_once / 4.0, now)).take(now)?;
    }
    // A page renews the cookie. Its scripts and styles load side by side, and must not each set another.
    let is_page = !is_api && !request.uri().path().contains('.');
    let known = cookie(request.headers()).map(str::to_owned);
    let sets_cookie = is_page || (is_api && known.is_none());
    let token = known.map_or_else(secret, Ok)?;
    request.extensions_mut().insert(Visitor { id: hex::encode(&Sha256::digest(&token)[..16]), address });

    let answer = tokio::time::timeout(limits::REQUEST_TIME, next.run(request)).await;
    let mut response = answer.map_err(|_| Code::Idle.because("the request took too long"))?;
    if sets_cookie {
        let secure =
            if house.public_url.as_ref().is_some_and(|url| url.0.starts_with("https")) { "; Secure" } else { "" };
        let cookie = format!("{COOKIE}{token}; Path=/; Max-Age=34560000; HttpOnly; SameSite=Lax{secure}");
        response.headers_mut().insert(header::SET_COOKIE, cookie.try_into().map_err(trouble)?);
    }
    Ok(response)
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get_all(name).iter().next_back()?.to_str().ok()
}

fn cookie(headers: &HeaderMap) -> Option<&str> {
    let token = text(headers, "cookie")?.split(';').find_map(|cookie| cookie.trim().strip_prefix(COOKIE))?;
    (token.len() == 32 && token.bytes().all(|digit| digit.is_ascii_hexdigit())).then_some(token)
}

/// The address that limits are counted by. Only the last in `X-Forwarded-For` is the proxy's own word.
fn address_of(peer: IpAddr, headers: &HeaderMap, is_behind_a_proxy: bool) -> IpAddr {
    let forwarded = text(headers, "x-forwarded-for").filter(|_| is_behind_a_proxy);
    match forwarded.and_then(|list| list.rsplit(',').next()?.trim().parse().ok()).unwrap_or(peer).to_canonical() {
        // One subscriber has a whole /64.
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

/// Refuses a request that a page of another site made with the visitor's cookie.
fn check_origin(house: &House, headers: &HeaderMap) -> Result<()> {
    let host = text(headers, "host").unwrap_or_default();
    let is_public = |origin: &str| house.public_url.as_ref().is_some_and(|url| url.0 == origin);
    let is_own = |origin: &str| origin.split_once("://").is_some_and(|(_, site)| site.eq_ignore_ascii_case(host));
    // Another site can point a name of its own at 127.0.0.1, and would then pass as the same origin.
    let is_rebound = house.is_loopback && house.public_url.is_none() && !names_this_machine(host);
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

    #[test]
    fn a_forwarded_address_counts_only_behind_a_proxy() {
        let [peer, forwarded] = ["127.0.0.1", "127.0.0.3"].map(|address| address.parse::<IpAddr>().unwrap());
        let claim = (HeaderName::from_static("x-forwarded-for"), HeaderValue::from_static("127.0.0.2, 127.0.0.3"));
        let headers = HeaderMap::from_iter([claim]);
        assert_eq!([false, true].map(|is_proxied| address_of(peer, &headers, is_proxied)), [peer, forwarded]);
    }
}
