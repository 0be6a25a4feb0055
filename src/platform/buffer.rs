//! Large zeroed allocations that can fail without ending the process.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

use super::target::{Bytes, Pages};
use crate::error::Error;

pub(crate) struct Buffer<T> {
    pages: Pages,
    len: usize,
    element: PhantomData<T>,
}

impl<T: Pod> Buffer<T> {
    pub(crate) fn zeroed(len: usize) -> Result<Buffer<T>, Error> {
        let bytes = len.saturating_mul(size_of::<T>());
        let pages = Pages::zeroed(bytes).ok_or_else(|| out_of_memory(bytes))?;
        Ok(Buffer { pages, len, element: PhantomData })
    }
}

impl Buffer<u8> {
    /// Makes the buffer read-only. The result may be longer, with zeros at the end.
    pub(crate) fn freeze(self) -> Result<Bytes, Error> {
        self.pages.freeze().ok_or_else(|| out_of_memory(self.len))
    }
}

fn out_of_memory(bytes: usize) -> Error {
    Error::Memory { needed: bytes as u64, available: None }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.pages.bytes()[..self.len * size_of::<T>()])
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.pages.bytes_mut()[..self.len * size_of::<T>()])
    }
}
