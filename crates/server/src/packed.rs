//! How JSON is stored: compressed with LZ4, or as its difference from other JSON.

use std::io::{self, Read, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};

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
    let write = || -> io::Result<Vec<u8>> {
        let mut encoder = zstd::Encoder::with_ref_prefix(Vec::new(), 1, base)?;
        encoder.set_pledged_src_size(Some(json.len() as u64))?;
        encoder.include_checksum(true)?;
        // The usual matcher prefers what is near, and would miss the one long match at the far end of a large base.
        encoder.long_distance_matching(!base.is_empty())?;
        encoder.write_all(json)?;
        encoder.finish()
    };
    write().map_err(Error::internal)
}

pub(crate) fn apply_difference(base: &[u8], column: &[u8]) -> Result<Vec<u8>> {
    let mut json = Vec::with_capacity(base.len());
    let decoder = zstd::Decoder::with_ref_prefix(column, base);
    decoder.and_then(|mut decoder| decoder.read_to_end(&mut json)).map_err(Error::internal)?;
    Ok(json)
}
