//! Rates, and places that are counted in all and for each network address.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use crate::protocol::Code;
use crate::refusal::Result;
use crate::work::locked;

/// A token bucket.
pub struct Bucket {
    capacity: f64,
    per_second: f64,
    tokens: f64,
    filled_at: Instant,
}

impl Bucket {
    /// A full one.
    pub fn new(capacity: f64, per_second: f64, now: Instant) -> Bucket {
        Bucket { capacity, per_second, tokens: capacity, filled_at: now }
    }

    /// Takes a token, or refuses.
    pub fn take(&mut self, now: Instant) -> Result<()> {
        (self.tokens, self.filled_at) = (self.level(now), now);
        if self.tokens < 1.0 {
            return Err(Code::TooFast.because(format!("that is more than {} a second; slow down", self.per_second)));
        }
        self.tokens -= 1.0;
        Ok(())
    }

    pub(crate) fn is_full(&self, now: Instant) -> bool {
        self.level(now) >= self.capacity
    }

    fn level(&self, now: Instant) -> f64 {
        self.capacity.min(self.tokens + now.duration_since(self.filled_at).as_secs_f64() * self.per_second)
    }
}

/// So many things in all, and so many for one address.
pub(crate) struct Quota {
    things: &'static str,
    in_all: usize,
    per_address: usize,
    held: Mutex<HashMap<IpAddr, usize>>,
}

/// Some of a quota's things, given back when this is dropped.
pub(crate) struct Share {
    quota: Arc<Quota>,
    address: IpAddr,
    count: usize,
}

impl Quota {
    pub(crate) fn new(things: &'static str, in_all: usize, per_address: usize) -> Arc<Quota> {
        Arc::new(Quota { things, in_all, per_address, held: Mutex::default() })
    }

    pub(crate) fn claim(self: &Arc<Self>, address: IpAddr) -> Result<Share> {
        self.claim_many(address, 1)
    }

    pub(crate) fn claim_many(self: &Arc<Self>, address: IpAddr, count: usize) -> Result<Share> {
        let mut held = locked(&self.held);
        let full = |whose: &str, limit: usize| {
            Err(Code::Busy
                .because(format!("{whose} has reached its limit of {limit} {}; try again later", self.things)))
        };
        if held.values().sum::<usize>() + count > self.in_all {
            return full("the server", self.in_all);
        }
        if held.get(&address).unwrap_or(&0) + count > self.per_address {
            return full("your network address", self.per_address);
        }
        *held.entry(address).or_default() += count;
        Ok(Share { quota: Arc::clone(self), address, count })
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        let mut held = locked(&self.quota.held);
        if let Some(count) = held.remove(&self.address).filter(|&count| count > self.count) {
            held.insert(self.address, count - self.count);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_bucket_allows_a_burst_and_then_its_rate() {
        let start = Instant::now();
        let mut bucket = Bucket::new(3.0, 2.0, start);
        let mut taken = |at| (0..10).filter(|_| bucket.take(at).is_ok()).count();
        assert_eq!([0, 1, 60].map(|seconds| taken(start + Duration::from_secs(seconds))), [3, 2, 3]);
    }

    #[test]
    fn one_address_cannot_take_a_whole_quota() {
        let quota = Quota::new("tables", 3, 2);
        let [first, second] = [1, 2].map(|host| IpAddr::from(Ipv4Addr::new(127, 0, 0, host)));
        let mut shares = vec![quota.claim(first).unwrap(), quota.claim(first).unwrap()];
        assert!(quota.claim(first).err().unwrap().mistake.cause.starts_with("your network address"));
        shares.push(quota.claim(second).unwrap());
        assert!(quota.claim(second).err().unwrap().mistake.cause.starts_with("the server"));
        shares.remove(0);
        assert!(quota.claim(first).is_ok());
    }
}
