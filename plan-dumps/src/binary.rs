//! The binary form: a magic word, the format version, a checksum, and the plan in `bincode`, as [`layout`] has it.
//!
//! `bincode` is no longer kept up, so no other module names it.

mod layout;

use bincode::config::standard;
use bincode::error::DecodeError;
use nullrtc_ir::{Plan, Trace};
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use self::layout::{Body, Details};
use crate::FORMAT_VERSION;
use crate::error::{PlanError, require_known_format};

/// No text starts with its first byte.
pub(crate) const MAGIC: &[u8] = b"\x89nullrtc";

/// The decoder charges a number at its full width, however short it is stored.
const MOST_CHARGED_PER_BYTE: usize = 8;
const SMALL_LIMIT: usize = 1 << 20;
const MEDIUM_LIMIT: usize = 1 << 26;
const LARGE_LIMIT: usize = u32::MAX as usize;

pub(crate) fn write(plan: &Plan) -> Vec<u8> {
    let (body, details) = layout::split(plan.clone());
    let body = if details.is_blank() { encode(&body) } else { encode(&(body, details)) };
    [MAGIC, &FORMAT_VERSION.to_le_bytes(), &xxh3_64(&body).to_le_bytes(), &body].concat()
}

/// Without the magic word, so that it is never taken for a plan.
pub(crate) fn write_trace(trace: &Trace) -> Vec<u8> {
    encode(trace)
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    bincode::serde::encode_to_vec(value, standard()).expect("every list and map knows its length")
}

/// `bytes` are what follows the magic word.
pub(crate) fn read(name: &str, bytes: &[u8]) -> Result<Plan, PlanError> {
    let damaged = |what: &str| PlanError::damaged(name, what);
    let (format, rest) = bytes.split_first_chunk().ok_or_else(|| damaged("its header is incomplete"))?;
    require_known_format(name, u32::from_le_bytes(*format).into())?;
    let (checksum, body) = rest.split_first_chunk().ok_or_else(|| damaged("its header is incomplete"))?;
    if u64::from_le_bytes(*checksum) != xxh3_64(body) {
        return Err(damaged("its checksum is wrong"));
    }
    // The limit must be a constant, so it follows the size of the input in steps.
    let decoded = match body.len().saturating_mul(MOST_CHARGED_PER_BYTE) {
        ..SMALL_LIMIT => decode::<SMALL_LIMIT>(body),
        SMALL_LIMIT..MEDIUM_LIMIT => decode::<MEDIUM_LIMIT>(body),
        _ => decode::<LARGE_LIMIT>(body),
    };
    match decoded {
        Ok((plan, length)) if length == body.len() => Ok(plan),
        Ok(_) => Err(damaged("it goes on after its end")),
        Err(DecodeError::OtherString(reason)) => Err(damaged(&reason)),
        Err(_) => Err(damaged("its contents are no plan")),
    }
}

fn decode<const LIMIT: usize>(bytes: &[u8]) -> Result<(Plan, usize), DecodeError> {
    let config = standard().with_limit::<LIMIT>();
    let (body, length) = bincode::serde::decode_from_slice::<Body, _>(bytes, config)?;
    let (details, more) = match &bytes[length..] {
        [] => (Details::default(), 0),
        rest => bincode::serde::decode_from_slice(rest, config)?,
    };
    Ok((layout::join(body, details), length + more))
}
