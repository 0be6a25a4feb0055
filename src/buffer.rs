//! Large zeroed allocations that can fail without ending the process.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

use crate::error::Error;

const HUGE_PAGE: usize = 2 << 20;

/// A zeroed slice, on huge pages where the system has them: faulting in a 5×5 solve's memory
/// 4 KB at a time would cost about as much as solving.
pub(crate) struct Buffer<T> {
    map: MmapMut,
    len: usize,
    element: PhantomData<T>,
}

impl<T: Pod> Buffer<T> {
    pub(crate) fn zeroed(len: usize) -> Result<Buffer<T>, Error> {
        let bytes = len.saturating_mul(size_of::<T>()).max(1);
        // Linux aligns a mapping to huge pages only if its length is a multiple of them.
        let rounded = bytes.checked_next_multiple_of(HUGE_PAGE).filter(|_| bytes > HUGE_PAGE / 4);
        let map = MmapMut::map_anon(rounded.unwrap_or(bytes))
            .map_err(|_| Error::Memory { needed: bytes as u64, available: None })?;
        // Only a hint: without huge pages all is slower, and nothing else changes.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Buffer { map, len, element: PhantomData })
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.map[..self.len * size_of::<T>()])
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.map[..self.len * size_of::<T>()])
    }
}
