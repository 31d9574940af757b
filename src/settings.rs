//! Options that have bounds. Each is checked once, when it is made, so no code further in can meet a bad one.

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, Setting};
use crate::limits;

macro_rules! bounded {
    ($(#[$doc:meta])* $name:ident($number:ty) from $least:expr, to $most:expr, usually $default:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize)]
        pub struct $name($number);

        impl $name {
            pub const LEAST: $number = $least;
            pub const MOST: $number = $most;

            /// # Errors
            /// If the value is outside [`Self::LEAST`] to [`Self::MOST`].
            pub fn new(value: $number) -> Result<Self> {
                if (Self::LEAST..=Self::MOST).contains(&value) {
                    return Ok(Self(value));
                }
                Err(Error::OutOfRange { setting: Setting::$name, least: Self::LEAST as f64, most: Self::MOST as f64 })
            }

            pub fn get(self) -> $number {
                self.0
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self($default)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::new(<$number>::deserialize(deserializer)?).map_err(serde::de::Error::custom)
            }
        }
    };
}

bounded! {
    /// How many settings the `original` recipe's search tries.
    Trials(usize) from 1, to limits::TRIALS, usually 500
}
bounded! {
    /// How many safe variants of each row to learn from as well.
    VariantsPerRow(usize) from 0, to limits::VARIANTS_PER_LEARNED_ROW, usually 0
}
bounded! {
    /// The chance that a word with synonyms stays.
    Keep(f64) from 0.0, to 1.0, usually 0.5
}
bounded! {
    /// A class's size as a multiple of the largest other class. The limit on new rows binds long before the bound.
    Ratio(f64) from 1e-6, to 1e6, usually 1.0
}

impl Keep {
    /// Copies texts as they are.
    pub const ALL: Self = Self(1.0);
    pub const MOST_WORDS: Self = Self(0.8);
    pub const HALF: Self = Self(0.5);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_out_of_bounds_cannot_be_made_or_decoded() {
        assert_eq!(Trials::new(0).unwrap_err().to_string(), "trials must be 1 to 5000");
        assert!(Keep::new(f64::NAN).is_err() && Ratio::new(-1.0).is_err());
        assert!(serde_json::from_str::<Keep>("1.5").is_err());
        assert_eq!(serde_json::from_str::<Keep>("0.8").unwrap(), Keep::MOST_WORDS);
    }
}
