//! Bytes, as the compiler takes and gives them.

use bytemuck::Pod;

use crate::error::{HRESULT, HassleError, Result};

/// Bytes, aligned for any number.
#[derive(Clone)]
pub struct DxcBlob {
    storage: Vec<u64>,
    size: usize,
}

impl DxcBlob {
    pub(crate) fn new(bytes: &[u8]) -> Self {
        let mut blob = Self {
            storage: vec![0; bytes.len().div_ceil(size_of::<u64>())],
            size: bytes.len(),
        };
        blob.as_mut_slice().copy_from_slice(bytes);
        blob
    }

    /// As many whole values as it holds.
    pub fn as_slice<T: Pod>(&self) -> &[T] {
        let bytes: &[u8] = bytemuck::cast_slice(&self.storage);
        bytemuck::cast_slice(&bytes[..self.size_of_whole::<T>()])
    }

    /// The same, to be changed.
    pub fn as_mut_slice<T: Pod>(&mut self) -> &mut [T] {
        let size = self.size_of_whole::<T>();
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut self.storage);
        bytemuck::cast_slice_mut(&mut bytes[..size])
    }

    /// A copy of those values.
    pub fn to_vec<T: Pod>(&self) -> Vec<T> {
        self.as_slice().to_vec()
    }

    fn size_of_whole<T>(&self) -> usize {
        self.size - self.size % size_of::<T>()
    }
}

impl AsRef<[u8]> for DxcBlob {
    fn as_ref(&self) -> &[u8] {
        self.as_slice()
    }
}

impl AsMut<[u8]> for DxcBlob {
    fn as_mut(&mut self) -> &mut [u8] {
        self.as_mut_slice()
    }
}

/// Bytes that may be text.
pub struct DxcBlobEncoding(pub(crate) DxcBlob);

impl DxcBlobEncoding {
    pub(crate) fn new(bytes: impl AsRef<[u8]>) -> Self {
        Self(DxcBlob::new(bytes.as_ref()))
    }
}

impl From<DxcBlobEncoding> for DxcBlob {
    fn from(blob: DxcBlobEncoding) -> Self {
        blob.0
    }
}

/// Makes and reads blobs.
#[derive(Clone)]
pub struct DxcLibrary(pub(crate) ());

impl DxcLibrary {
    /// A copy of `data`. Never fails.
    pub fn create_blob_with_encoding(&self, data: &[u8]) -> Result<DxcBlobEncoding> {
        Ok(DxcBlobEncoding::new(data))
    }

    /// A copy of `text`. Never fails.
    pub fn create_blob_with_encoding_from_str(&self, text: &str) -> Result<DxcBlobEncoding> {
        Ok(DxcBlobEncoding::new(text))
    }

    /// Its text, if it is UTF-8.
    pub fn get_blob_as_string(&self, blob: &DxcBlob) -> Result<String> {
        String::from_utf8(blob.to_vec()).map_err(|_| HassleError::Win32Error(HRESULT::FAIL))
    }
}
