//! Every public item of each release, with its signature, traits and constness. A change that stops
//! these modules compiling has broken a released program, so nothing is ever taken out of them.

use std::panic::{RefUnwindSafe, UnwindSafe};

use teeko::{Error, InputError};

type Read<T> = Result<T, Error>;
type Parsed<T> = Result<T, InputError>;

trait Unwinds: UnwindSafe + RefUnwindSafe {}
impl<T: UnwindSafe + RefUnwindSafe> Unwinds for T {}

/// Each type has the traits in brackets, as well as `Debug`, `Send`, `Sync` and `Unpin`.
macro_rules! implements {
    ([$($bounds:tt)+] $($type:ty),+) => {
        const _: () = {
            const fn check<T: $($bounds)+ + Debug + Send + Sync + Unpin>() {}
            $(check::<$type>();)+
        };
    };
}

/// Each function or constant has the type after the arrow.
macro_rules! signatures {
    ($($($function:expr),+ => $signature:ty;)+) => {
        $(const _: () = {
            type Signature = $signature;
            $(let _: Signature = $function;)+
        };)+
    };
}

/// Each struct has these public fields.
macro_rules! fields {
    ($($type:ty { $($field:ident: $field_type:ty),+ })+) => {
        $($(const _: fn($type) -> $field_type = |whole| whole.$field;)+)+
    };
}

/// The enum has these variants, with these fields.
macro_rules! variants {
    ($type:ident: $($variant:ident { $($field:ident: $field_type:ty),* })+) => {
        $(const _: fn($type) = |error| {
            if let $type::$variant { $($field,)* .. } = error {
                $(let _: $field_type = $field;)*
            }
        };)+
    };
}

/// The variants have the numbers 0, 1, 2 and so on. With `listed` they also begin the enum's `ALL`,
/// and with `closed` a `match` on them needs no other arm.
macro_rules! in_order {
    ($type:ident: $($variant:ident)+) => {
        assert!([$($type::$variant as usize),+].into_iter().zip(0..).all(|(a, b)| a == b));
    };
    (listed $type:ident: $($variant:ident)+) => {
        in_order!($type: $($variant)+);
        assert!($type::ALL.starts_with(&[$($type::$variant),+]));
    };
    (closed $type:ident: $($variant:ident)+) => {
        in_order!($type: $($variant)+);
        let _ = |value: $type| match value { $($type::$variant => ()),+ };
    };
}

// A module can use only the macros above it.
mod release_1;
mod release_2;
