//! What is wrong with a line.

use std::fmt;

#[derive(Debug)]
pub struct Fault {
    /// The script's key, unless the line as a whole is at fault.
    key: Option<String>,
    /// The rest of a sentence that starts with the key.
    cause: String,
}

pub type Result<T> = std::result::Result<T, Fault>;

impl Fault {
    pub fn new(key: &str, cause: impl Into<String>) -> Self {
        Self { key: Some(key.into()), cause: cause.into() }
    }

    pub fn of_line(cause: impl Into<String>) -> Self {
        Self { key: None, cause: cause.into() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", self.key.as_ref().map_or("the line".into(), |key| format!("`{key}`")), self.cause)
    }
}

impl From<navi::Error> for Fault {
    fn from(error: navi::Error) -> Self {
        let key = match error.argument() {
            "position" => "at",
            "rotation" => "rot",
            "ignored" => "ignore",
            "max_cost" => "cost",
            "stopping_distance" => "stop",
            same => same,
        };
        Self::new(key, error.detail())
    }
}
