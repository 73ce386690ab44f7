//! Hashes that are the same on every machine, for naming worlds and for telling that a save is intact.

use crate::saving::Json;
use crate::story::Snapshot;

/// Sixteen hexadecimal digits.
pub(crate) fn digest(bytes: impl AsRef<[u8]>) -> String {
    format!("{:016x}", fnv(FNV_START, bytes.as_ref()))
}

impl Snapshot {
    /// A digest, by which to tell that it has not been altered.
    pub(crate) fn checksum(&self) -> String {
        format!("{:016x}", hash_json(&self.0))
    }
}

const FNV_START: u64 = 0xcbf2_9ce4_8422_2325;

/// FNV-1a.
pub(super) fn fnv(hash: u64, bytes: &[u8]) -> u64 {
    bytes.iter().fold(hash, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

/// It does not depend on how the JSON is laid out, or on the order of its keys.
pub(super) fn hash_json(json: &Json) -> u64 {
    let join = |hash, json| fnv(hash, &hash_json(json).to_le_bytes());
    match json {
        Json::Null => 0,
        Json::Bool(truth) => 1 + u64::from(*truth),
        Json::Number(number) => {
            let bits = number.as_u64().or(number.as_i64().map(i64::cast_unsigned));
            bits.map_or(3, |bits| bits.wrapping_add(4))
        }
        Json::String(text) => fnv(FNV_START, text.as_bytes()),
        Json::Array(entries) => entries.iter().fold(FNV_START, join),
        Json::Object(fields) => (fields.iter())
            .map(|(key, value)| join(fnv(FNV_START, key.as_bytes()), value))
            .fold(5, u64::wrapping_add),
    }
}
