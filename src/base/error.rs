//! Why a call was refused.

/// The kind of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A value is NaN, infinite, negative or otherwise outside its meaning.
    InvalidArgument,
    /// An id is null, was removed, or belongs to another world or kind of thing.
    StaleId,
    /// A value or a count is past one of the [`limits`](crate::limits), or a range is past a limit of work.
    LimitExceeded,
}

/// A refused call. The world is as it was before the call.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}`{argument}` {cause}", .item.map(|item| format!("item {item}: ")).unwrap_or_default())]
pub struct Error {
    kind: ErrorKind,
    argument: &'static str,
    cause: String,
    item: Option<usize>,
}

impl Error {
    /// What kind of fault it was.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The name of the argument or field at fault.
    pub fn argument(&self) -> &str {
        self.argument
    }

    /// What is wrong with it, as the rest of a sentence that starts with its name.
    pub fn detail(&self) -> &str {
        &self.cause
    }

    /// In a batch, the index of the item at fault.
    pub fn item(&self) -> Option<usize> {
        self.item
    }

    #[cold]
    pub(crate) fn invalid(argument: &'static str, cause: impl Into<String>) -> Self {
        Self { kind: ErrorKind::InvalidArgument, argument, cause: cause.into(), item: None }
    }

    #[cold]
    pub(crate) fn stale(argument: &'static str, noun: &str) -> Self {
        Self { kind: ErrorKind::StaleId, ..Self::invalid(argument, format!("is not a living {noun} of this world")) }
    }

    #[cold]
    pub(crate) fn past_limit(argument: &'static str, cause: impl Into<String>) -> Self {
        Self { kind: ErrorKind::LimitExceeded, ..Self::invalid(argument, cause) }
    }

    pub(crate) fn past_work_limit(argument: &'static str) -> Self {
        Self::past_limit(argument, "takes in more than one search may cover")
    }

    pub(crate) fn in_item(self, item: usize) -> Self {
        Self { item: Some(item), ..self }
    }
}

pub(crate) type Result<T> = std::result::Result<T, Error>;
