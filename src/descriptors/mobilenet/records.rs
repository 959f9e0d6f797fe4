//! The binary format in which embeddings are passed between workers, downloaded and stored.

use half::f16;

use super::LENGTH;
use crate::keyed::encode;
use crate::{Error, Result};

/// A picture's descriptor before centring. It is in half precision to save storage and download size.
pub type Embedding = Vec<f16>;

/// Encodes a picture's path and embedding as one record.
pub fn record(path: &str, embedding: &Embedding) -> Vec<u8> {
    encode(&(path, serde_bytes::Bytes::new(bytemuck::cast_slice(embedding))))
}

/// Decodes any number of concatenated records.
pub fn records(mut bytes: &[u8]) -> Result<Vec<(String, Embedding)>> {
    let mut all = Vec::new();
    while !bytes.is_empty() {
        let next = postcard::take_from_bytes::<(String, &[u8])>(bytes).ok();
        let ((path, values), rest) = next
            .filter(|((_, values), _)| values.len() == LENGTH * size_of::<f16>())
            .ok_or_else(|| Error::Unusable("The pictures' MobileNet features are damaged.".into()))?;
        all.push((path, bytemuck::pod_collect_to_vec(values)));
        bytes = rest;
    }
    Ok(all)
}
