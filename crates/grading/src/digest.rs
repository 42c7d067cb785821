use sha2::{Digest as _, Sha256};

/// 32 hexadecimal digits that stand for a value under this version, since another version may mark differently.
pub(crate) fn digest(value: &impl serde::Serialize) -> String {
    let json = serde_json::to_vec(&(env!("CARGO_PKG_VERSION"), value)).expect("the value is plain data");
    hex::encode(&Sha256::digest(json)[..16])
}
