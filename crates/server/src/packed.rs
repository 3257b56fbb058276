//! How JSON is stored: compressed with LZ4, or as its difference from other JSON.

use std::cell::RefCell;

use serde::Serialize;
use serde::de::DeserializeOwned;
use zstd::bulk::Compressor;
use zstd::zstd_safe::{self, CParameter, DCtx};

use crate::error::{Error, Result};

thread_local! {
    // Making a Zstandard context costs more than writing or reading a small frame.
    static COMPRESSOR: RefCell<Compressor<'static>> = RefCell::default();
    static DECOMPRESSOR: RefCell<DCtx<'static>> = RefCell::default();
}

pub(crate) fn encode(value: &impl Serialize) -> Result<Vec<u8>> {
    Ok(compress(&serde_json::to_vec(value).map_err(Error::internal)?))
}

pub(crate) fn decode<T: DeserializeOwned>(column: &[u8]) -> Result<T> {
    serde_json::from_slice(&decompress(column)?).map_err(Error::internal)
}

pub(crate) fn compress(json: &[u8]) -> Vec<u8> {
    lz4_flex::compress_prepend_size(json)
}

pub(crate) fn decompress(column: &[u8]) -> Result<Vec<u8>> {
    lz4_flex::decompress_size_prepended(column).map_err(Error::internal)
}

/// A Zstandard frame that refers back into `base`, and so is tiny where the two are alike.
pub(crate) fn difference(base: &[u8], json: &[u8]) -> Result<Vec<u8>> {
    let written = COMPRESSOR.with_borrow_mut(|compressor| {
        compressor.set_parameter(CParameter::CompressionLevel(1))?;
        compressor.include_checksum(true)?;
        // The usual matcher prefers what is near, and would miss the one long match at the far end of a large base.
        compressor.long_distance_matching(!base.is_empty())?;
        compressor.compress_with_prefix(json, base)
    });
    written.map_err(Error::internal)
}

pub(crate) fn apply_difference(base: &[u8], column: &[u8]) -> Result<Vec<u8>> {
    let size = zstd_safe::get_frame_content_size(column).ok().flatten().unwrap_or_default();
    let mut json = Vec::new();
    json.try_reserve_exact(size as usize).map_err(Error::internal)?;
    let read = DECOMPRESSOR.with_borrow_mut(|context| context.decompress_using_dict(&mut json, column, base));
    read.map_err(|code| Error::internal(zstd_safe::get_error_name(code)))?;
    Ok(json)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_change_to_a_large_state_is_a_small_difference_which_needs_its_own_base() {
        let state = |seq: u32| {
            let figure = |n: u64| format!(r#"{{"id":"figure-{n}","x":{},"y":{}}}"#, n * 7919 % 2400, n * n % 2399);
            format!(r#"{{"seq":{seq},"figures":[{}]}}"#, Vec::from_iter((0..30_000).map(figure)).join(","))
        };
        let (before, after) = (state(9), state(10));
        let column = difference(before.as_bytes(), after.as_bytes()).unwrap();
        let with_no_base = difference(&[], after.as_bytes()).unwrap();
        assert_eq!(apply_difference(&[], &with_no_base).unwrap(), after.as_bytes(), "the last base is forgotten");
        assert!(before.len() > 1_000_000 && column.len() < 500, "{} bytes", column.len());
        assert_eq!(apply_difference(before.as_bytes(), &column).unwrap(), after.as_bytes());
        assert!(apply_difference(before.replace("figure-77", "figure-88").as_bytes(), &column).is_err());
        assert!(apply_difference(before.as_bytes(), &column[..column.len() - 1]).is_err());
    }
}
