//! An allocator that prints an error and exits with code 1 when memory runs out. Rust's default
//! would abort.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};

use crate::signals;

struct ExitOnFailure;

#[global_allocator]
static ALLOCATOR: ExitOnFailure = ExitOnFailure;

fn exit_if_null(memory: *mut u8) -> *mut u8 {
    if memory.is_null() {
        signals::exit_at_once(
            "error: the system refused more memory: close other programs, or raise the memory limit\n",
        );
    }
    memory
}

// SAFETY: every call goes to the system's allocator unchanged, and none unwinds.
unsafe impl GlobalAlloc for ExitOnFailure {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller meets the requirements of `GlobalAlloc`, which `System` shares.
        exit_if_null(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        exit_if_null(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        exit_if_null(unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(memory, layout) }
    }
}
