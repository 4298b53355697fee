//! Every read and write of the caller's memory.
//!
//! Making one of these types is unsafe, as it takes the caller's word for the pointer. Using it is then safe.

use std::marker::PhantomData;

use super::status::{Failure, NAVI_ERROR_BUFFER_TOO_SMALL, NAVI_ERROR_LIMIT_EXCEEDED, NAVI_ERROR_NULL_POINTER, Result};

/// Items in one batch.
pub const NAVI_MAX_BATCH: u32 = 1 << 22;

/// No struct will grow this large, so a larger size was never set.
const MAX_STRUCT_SIZE: usize = 1024;

#[inline]
fn require<T>(name: &str, pointer: *const T) -> Result {
    if pointer.is_null() { Err(Failure::new(NAVI_ERROR_NULL_POINTER, name, "must not be null")) } else { Ok(()) }
}

#[inline]
pub(super) fn check_count(name: &str, count: usize, most: usize) -> Result {
    if count > most {
        let cause = format_args!("would number {count}, past the limit of {most}");
        return Err(Failure::new(NAVI_ERROR_LIMIT_EXCEEDED, name, cause));
    }
    Ok(())
}

/// # Safety
/// `pointer` is null or points to a `T`.
#[inline]
pub(super) unsafe fn read<T: Copy>(name: &str, pointer: *const T) -> Result<T> {
    require(name, pointer)?;
    // SAFETY: not null, so valid by the contract.
    Ok(unsafe { pointer.read_unaligned() })
}

/// A count past `most` is refused before the pointer is trusted.
///
/// # Safety
/// `pointer` is null or points to `count` values that stay unchanged for `'a`.
pub(super) unsafe fn slice<'a, T>(name: &str, pointer: *const T, count: u32, most: usize) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check_count(name, count as usize, most)?;
    require(name, pointer)?;
    if !pointer.is_aligned() {
        return Err(Failure::invalid(name, format_args!("must be aligned to {} bytes", align_of::<T>())));
    }
    // SAFETY: not null and aligned, so valid by the contract.
    Ok(unsafe { std::slice::from_raw_parts(pointer, count as usize) })
}

/// A struct that later versions may add fields to.
///
/// # Safety
/// It starts with a `u32` size, has no padding, and any bytes are a value of it.
pub(super) unsafe trait Growable: Copy {
    /// Its size in the first version that had it. This never changes.
    const FIRST_SIZE: usize;
}

/// An array of [`Growable`] structs as some version of the header laid it out.
#[derive(Clone, Copy)]
pub(super) struct Items<T> {
    bytes: *const u8,
    stride: usize,
    count: usize,
    item: PhantomData<T>,
}

impl<T: Growable> Items<T> {
    /// # Safety
    /// `pointer` is null or points to `count` structs, each as large as the first says, for as long as this is used.
    #[inline]
    pub(super) unsafe fn new(name: &str, pointer: *const T, count: u32) -> Result<Self> {
        let mut items = Self { bytes: pointer.cast(), stride: 0, count: count as usize, item: PhantomData };
        if count > 0 {
            check_count(name, items.count, NAVI_MAX_BATCH as usize)?;
            // SAFETY: the struct starts with its size.
            items.stride = unsafe { read(name, pointer.cast::<u32>()) }? as usize;
            if !(T::FIRST_SIZE..=MAX_STRUCT_SIZE).contains(&items.stride) {
                return Err(wrong_size(items.stride));
            }
        }
        Ok(items)
    }

    pub(super) fn len(self) -> usize {
        self.count
    }

    /// Fields that the caller's version lacks are zero. Those that this version lacks must be zero.
    #[inline]
    fn get(self, index: usize) -> Result<T> {
        assert!(index < self.count);
        // SAFETY: `new` was promised `count` structs of `stride` bytes, which start with their size.
        let (start, size) = unsafe {
            let start = self.bytes.add(index * self.stride);
            (start, start.cast::<u32>().read_unaligned() as usize)
        };
        if size != self.stride {
            return Err(wrong_size(size));
        }
        // Both cases end in one read, so that the usual one takes each field straight from the caller, with no copy.
        let resized: T;
        let whole = if size == size_of::<T>() {
            start.cast::<T>()
        } else {
            // SAFETY: the item has `size` bytes, all set, as no version of it has padding.
            resized = from_other_version(unsafe { std::slice::from_raw_parts(start, size) })?;
            &raw const resized
        };
        // SAFETY: either is a whole `T`.
        Ok(unsafe { whole.read_unaligned() })
    }

    /// Appends every item, converted. A failure names its item.
    pub(super) fn convert_into<U>(self, converted: &mut Vec<U>, mut convert: impl FnMut(T) -> Result<U>) -> Result {
        converted.clear();
        for index in 0..self.count {
            converted.push(self.get(index).and_then(&mut convert).map_err(|failure| failure.in_item(index))?);
        }
        Ok(())
    }
}

#[cold]
fn from_other_version<T: Growable>(bytes: &[u8]) -> Result<T> {
    let (known, unknown) = bytes.split_at(bytes.len().min(size_of::<T>()));
    if unknown.iter().any(|&byte| byte != 0) {
        return Err(Failure::invalid("struct_size", "covers fields that are set, but newer than this library"));
    }
    // SAFETY: any bytes are a `T`, and `known` is no longer than one.
    unsafe {
        let mut value: T = std::mem::zeroed();
        (&raw mut value).cast::<u8>().copy_from_nonoverlapping(known.as_ptr(), known.len());
        Ok(value)
    }
}

#[cold]
fn wrong_size(size: usize) -> Failure {
    Failure::invalid("struct_size", format_args!("must be the size of its struct, but is {size}: it was not set up"))
}

/// # Safety
/// `pointer` is null or points to a struct as large as it says.
#[inline]
pub(super) unsafe fn read_growable<T: Growable>(name: &str, pointer: *const T) -> Result<T> {
    // SAFETY: an array of one.
    unsafe { Items::new(name, pointer, 1) }?.get(0)
}

/// Null gives the defaults, which are all zero.
///
/// # Safety
/// As for [`read_growable`].
pub(super) unsafe fn read_options<T: Growable>(pointer: *const T) -> Result<T> {
    // SAFETY: the same contract.
    if pointer.is_null() { from_other_version(&[]) } else { unsafe { read_growable("options", pointer) } }
}

/// Where one result goes. Make it before an edit, so that a null pointer changes nothing.
pub(super) struct Out<T>(*mut T);

impl<T> Out<T> {
    /// # Safety
    /// `pointer` is null or may be written for as long as this is used.
    #[inline]
    pub(super) unsafe fn new(name: &str, pointer: *mut T) -> Result<Self> {
        require(name, pointer).map(|()| Self(pointer))
    }

    /// For a result that the caller may do without.
    ///
    /// # Safety
    /// As for [`new`](Self::new).
    pub(super) unsafe fn optional(pointer: *mut T) -> Self {
        Self(pointer)
    }

    #[inline]
    pub(super) fn write(self, value: T) -> Result {
        if !self.0.is_null() {
            // SAFETY: promised when this was made.
            unsafe { self.0.write_unaligned(value) };
        }
        Ok(())
    }
}

/// Where an array of results goes.
pub(super) struct Buffer<T> {
    name: &'static str,
    pointer: *mut T,
    capacity: usize,
}

impl<T> Buffer<T> {
    /// # Safety
    /// `pointer` is null, or `capacity` values may be written there for as long as this is used.
    #[inline]
    pub(super) unsafe fn new(name: &'static str, pointer: *mut T, capacity: u32) -> Result<Self> {
        if capacity > 0 {
            require(name, pointer)?;
        }
        Ok(Self { name, pointer, capacity: capacity as usize })
    }

    /// Writes those of `count` values that fit, and fails if that is not all.
    #[inline]
    pub(super) fn fill(self, count: usize, values: impl Iterator<Item = T>) -> Result {
        for (index, value) in values.take(self.capacity).enumerate() {
            // SAFETY: within the promised capacity.
            unsafe { self.pointer.add(index).write_unaligned(value) };
        }
        if count > self.capacity {
            let cause = format_args!("has room for {}, but {count} are needed", self.capacity);
            return Err(Failure::new(NAVI_ERROR_BUFFER_TOO_SMALL, self.name, cause));
        }
        Ok(())
    }

    #[inline]
    pub(super) fn fill_from<'a, U: 'a>(self, values: &'a [U]) -> Result
    where
        T: From<&'a U>,
    {
        self.fill(values.len(), values.iter().map(T::from))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A struct that has grown by one field since its first version.
    #[repr(C)]
    #[derive(Clone, Copy)]
    struct Grown {
        struct_size: u32,
        first: u32,
        added: u32,
    }

    // SAFETY: three `u32`s, the size first.
    unsafe impl Growable for Grown {
        const FIRST_SIZE: usize = 8;
    }

    fn fields(words: &[u32], count: u32) -> Result<Vec<[u32; 2]>> {
        let mut read = Vec::new();
        // SAFETY: each test passes `count` whole items.
        let items = unsafe { Items::<Grown>::new("items", words.as_ptr().cast(), count) }?;
        items.convert_into(&mut read, |item| Ok([item.first, item.added]))?;
        Ok(read)
    }

    #[test]
    fn an_older_caller_gets_defaults_for_added_fields() {
        assert_eq!(fields(&[8, 1, 8, 2], 2).unwrap(), [[1, 0], [2, 0]]);
    }

    #[test]
    fn a_newer_caller_is_served_unless_it_sets_an_unknown_field() {
        assert_eq!(fields(&[16, 1, 2, 0, 16, 3, 4, 0], 2).unwrap(), [[1, 2], [3, 4]]);
        assert!(fields(&[16, 1, 2, 9], 1).is_err());
    }
}
