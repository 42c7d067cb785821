//! How much a NATS account lets a contest store.

use serde_json::Value;

/// What a stream asks for, besides room for the entries, where it must say.
const STREAM_BYTES: i64 = 64 << 20;

/// An account's limits on the size of a stream. Most accounts have none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct AccountLimits {
    /// The most that one of a contest's streams may take, if each must name its size.
    ceiling: Option<i64>,
}

impl AccountLimits {
    /// Reads the answer to `$JS.API.INFO`, where a limit that is not set is 0 or -1.
    pub(crate) fn of(account: &Value) -> AccountLimits {
        // An account with tiers has its limits by the number of replicas.
        let limits = account.pointer("/tiers/R1/limits").unwrap_or(&account["limits"]);
        let limit = |name: &str| limits[name].as_i64().filter(|&limit| limit > 0).unwrap_or(i64::MAX);
        // The server reserves a stream's whole size, and a contest has three streams.
        let ceiling = limit("storage_max_stream_bytes").min(limit("max_storage") / 4);
        AccountLimits { ceiling: (limits["max_bytes_required"] == true).then_some(ceiling) }
    }

    /// The size for a stream that must also hold `entries` bytes, if it has to name one.
    pub(crate) fn max_bytes(self, entries: usize) -> Option<i64> {
        self.ceiling.map(|ceiling| ceiling.min(STREAM_BYTES + 2 * entries as i64))
    }
}
