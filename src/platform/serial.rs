//! The parts of rayon that the library uses, run on the calling thread.
//!
//! A browser's worker has one thread. Rayon would work there too, but it would make up a fifth of
//! the engine that every visitor downloads.

use std::slice::{Chunks, ChunksMut, Iter};

pub(crate) mod prelude {
    pub(crate) use super::{IntoSerial, SerialIterator, SerialSlice};
}

pub(crate) fn current_num_threads() -> usize {
    1
}

pub(crate) fn current_thread_index() -> Option<usize> {
    Some(0)
}

pub(crate) fn join<A, B>(a: impl FnOnce() -> A, b: impl FnOnce() -> B) -> (A, B) {
    (a(), b())
}

pub(crate) trait IntoSerial: IntoIterator + Sized {
    fn into_par_iter(self) -> Self::IntoIter {
        self.into_iter()
    }
}

impl<I: IntoIterator> IntoSerial for I {}

pub(crate) trait SerialSlice<T> {
    fn par_iter(&self) -> Iter<'_, T>;
    fn par_chunks(&self, len: usize) -> Chunks<'_, T>;
    fn par_chunks_mut(&mut self, len: usize) -> ChunksMut<'_, T>;
}

impl<T> SerialSlice<T> for [T] {
    fn par_iter(&self) -> Iter<'_, T> {
        self.iter()
    }

    fn par_chunks(&self, len: usize) -> Chunks<'_, T> {
        self.chunks(len)
    }

    fn par_chunks_mut(&mut self, len: usize) -> ChunksMut<'_, T> {
        self.chunks_mut(len)
    }
}

pub(crate) trait SerialIterator: Iterator + Sized {
    fn par_bridge(self) -> Self {
        self
    }

    fn with_max_len(self, _: usize) -> Self {
        self
    }

    fn flat_map_iter<I: IntoIterator>(
        self,
        map: impl FnMut(Self::Item) -> I,
    ) -> impl Iterator<Item = I::Item> {
        self.flat_map(map)
    }

    fn try_for_each_init<S, E>(
        mut self,
        init: impl FnOnce() -> S,
        work: impl Fn(&mut S, Self::Item) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut state = init();
        self.try_for_each(|item| work(&mut state, item))
    }
}

impl<I: Iterator> SerialIterator for I {}
