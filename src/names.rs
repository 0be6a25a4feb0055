//! Values that are written as text: in options, in JSON and in messages.

use crate::error::{Error, ErrorKind, excerpt};

/// Declares an enum whose values have names, with `ALL`, `name`, `Display` and `Serialize`. An enum
/// that is `for` an option also gets `FromStr`.
macro_rules! named_enum {
    ($(#[$meta:meta])* $type:ident $(for $option:literal)? {
        $($(#[$value_meta:meta])* $value:ident = $name:literal,)+
    }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $(#[$meta])*
        pub enum $type {
            $($(#[$value_meta])* $value,)+
        }

        impl $type {
            /// Every value, in order.
            pub const ALL: &[$type] = &[$($type::$value),+];

            /// The value's name in options and in JSON.
            pub const fn name(self) -> &'static str {
                match self {
                    $($type::$value => $name,)+
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        $crate::names::serialize_as_text!($type);

        $(
            /// Letter case is ignored, and an underscore or a space may stand for a dash.
            impl std::str::FromStr for $type {
                type Err = $crate::Error;

                fn from_str(text: &str) -> Result<$type, $crate::Error> {
                    let name = text.trim().replace(['_', ' '], "-").to_ascii_lowercase();
                    let values = $type::ALL.iter().copied();
                    let unknown = || $crate::names::unknown($option, text, values.clone());
                    values.clone().find(|value| value.name() == name).ok_or_else(unknown)
                }
            }
        )?
    };
}

/// Implements `Serialize` for types whose JSON is the string that their `Display` writes.
macro_rules! serialize_as_text {
    ($($type:ty),+) => {$(
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    )+};
}

pub(crate) use named_enum;
pub(crate) use serialize_as_text;

/// Refuses a value that an option does not have, and suggests the nearest of its `choices`.
pub(crate) fn unknown(
    option: &'static str,
    given: &str,
    choices: impl IntoIterator<Item = impl ToString>,
) -> Error {
    let choices: Vec<_> = choices.into_iter().map(|choice| choice.to_string()).collect();
    unknown_among(option, given, &choices)
}

fn unknown_among(option: &'static str, given: &str, choices: &[String]) -> Error {
    let given = excerpt(given);
    let guess = (choices.iter())
        .map(|name| (strsim::jaro(&given.to_ascii_lowercase(), name), name))
        .filter(|&(likeness, _)| likeness > 0.75)
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map_or(String::new(), |(_, name)| format!("did you mean {name}? "));
    let mend = format!("{guess}For {{{option}}}, choose from {}", choices.join(", "));
    Error::new(ErrorKind::Rules, format!("{option} has no value {given:?}"), mend).blaming(option)
}

/// A small number as a word.
pub(crate) fn spelled(count: usize) -> String {
    let words = ["none", "one", "two", "three", "four", "five", "six", "seven", "eight"];
    words.get(count).map_or_else(|| count.to_string(), |&word| word.to_owned())
}
