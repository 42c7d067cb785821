use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::BadInput;

/// The size of a board, written `WIDTHxHEIGHT`. Each game has its own limits on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Size {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
}

impl FromStr for Size {
    type Err = BadInput;

    fn from_str(typed: &str) -> Result<Size, BadInput> {
        let side = |text: &str| text.trim().parse().ok().filter(|&length| length > 0);
        typed
            .split_once(['x', 'X', '×'])
            .and_then(|(width, height)| Some(Size { width: side(width)?, height: side(height)? }))
            .ok_or_else(|| BadInput::new(format!("\"{typed}\" is not a size")).mend("write WIDTHxHEIGHT, like 10x8"))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_is_width_first() {
        for typed in ["10x8", "10X8", " 10 × 8 "] {
            assert_eq!(typed.parse(), Ok(Size { width: 10, height: 8 }));
        }
        for typed in ["", "10", "0x8", "-1x8", "10x8x2", "99999999999999999999999x1"] {
            assert!(typed.parse::<Size>().is_err(), "{typed}");
        }
    }
}
