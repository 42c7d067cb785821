//! Who sent a request: their cookie, and their network address.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, header};

use crate::protocol::Refusal;
use crate::refusal::{Result, trouble};

pub(crate) const COOKIE: &str = "wardroom_visitor";

/// Whoever sent a request. The gate finds out, and a handler takes one as an argument.
#[derive(Clone, Debug)]
pub(crate) struct Visitor {
    /// A hash of the secret in their cookie, so that the database holds nothing that takes a seat.
    pub(crate) id: String,
    pub(crate) address: IpAddr,
    /// Whether they brought no cookie, and so have just been given their id.
    pub(crate) is_new: bool,
}

impl Visitor {
    /// What they queue under. A program that keeps no cookie is a new visitor each time, and so goes by its address.
    pub(crate) fn queue_name(&self) -> String {
        if self.is_new { self.address.to_string() } else { self.id.clone() }
    }
}

impl<S: Sync> FromRequestParts<S> for Visitor {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Visitor> {
        parts.extensions.get().cloned().ok_or_else(|| trouble("a request has not passed the gate"))
    }
}

/// The secret in the cookie of this name. Other sites on the same host add cookies of their own, in any bytes.
pub fn cookie<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    let cookies = headers.get_all(header::COOKIE).iter().flat_map(|line| line.as_bytes().split(|&byte| byte == b';'));
    let mut tokens =
        cookies.filter_map(|cookie| str::from_utf8(cookie).ok()?.trim().strip_prefix(name)?.strip_prefix('='));
    tokens.find(|token| token.len() == 32 && token.bytes().all(|digit| digit.is_ascii_hexdigit()))
}

/// The address that limits are counted by. Only the last in `X-Forwarded-For` is the proxy's own word.
pub(crate) fn address_of(peer: IpAddr, headers: &HeaderMap, is_behind_a_proxy: bool) -> IpAddr {
    let forwarded = || {
        let list = headers.get_all("x-forwarded-for").iter().next_back().filter(|_| is_behind_a_proxy)?;
        let last = str::from_utf8(list.as_bytes().rsplit(|&byte| byte == b',').next()?).ok()?.trim();
        // Some proxies add the port.
        last.parse().map(|with_port: SocketAddr| with_port.ip()).or_else(|_| last.trim_matches(['[', ']']).parse()).ok()
    };
    match forwarded().unwrap_or(peer).to_canonical() {
        // One subscriber has a whole /64.
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

#[cfg(test)]
mod tests {
    use axum::http::{HeaderName, HeaderValue};

    use super::*;

    fn headers(name: &'static str, value: &[u8]) -> HeaderMap {
        HeaderMap::from_iter([(HeaderName::from_static(name), HeaderValue::from_bytes(value).unwrap())])
    }

    #[test]
    fn a_forwarded_address_counts_only_behind_a_proxy_with_or_without_its_port() {
        let address = |list: &str, is_proxied| {
            address_of([127, 0, 0, 1].into(), &headers("x-forwarded-for", list.as_bytes()), is_proxied).to_string()
        };
        assert_eq!(address("127.0.0.2, 127.0.0.3", false), "127.0.0.1");
        assert_eq!(["é, 127.0.0.3", "127.0.0.3:5000"].map(|list| address(list, true)), ["127.0.0.3"; 2]);
        assert_eq!(["fd00::7", "[fd00::7]", "[fd00::7]:5000"].map(|list| address(list, true)), ["fd00::"; 3]);
    }

    #[test]
    fn another_sites_cookie_does_not_hide_ours() {
        let token = "0123456789abcdef".repeat(2);
        let line = [b"name=Zo\xeb; town=K\xc3\xb6ln; ", COOKIE.as_bytes(), b"=", token.as_bytes()].concat();
        assert_eq!(cookie(&headers("cookie", &line), COOKIE), Some(token.as_str()));
    }
}
