use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A list of at most `N` items that does not allocate. Unlike an `ArrayVec` it is `Copy`. It can
/// also grow and shrink without a branch, which is faster when the condition is unpredictable.
#[derive(Clone, Copy)]
pub struct Pile<T, const N: usize> {
    items: [T; N],
    len: u8,
}

impl<T, const N: usize> Pile<T, N> {
    #[inline(always)]
    pub fn push(&mut self, item: T) {
        self.push_if(true, item);
    }

    /// Pushes the item if `wanted` is true. There must be room for it in either case.
    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, item: T) {
        let len = self.len;
        self.items[usize::from(len)] = item;
        self.len = len + u8::from(wanted);
    }

    #[inline(always)]
    pub fn drop_last_if(&mut self, unwanted: bool) {
        self.len -= u8::from(unwanted);
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }
}

impl<T: Copy, const N: usize> Pile<T, N> {
    /// Maps the unused slots too, to avoid a branch on the length.
    #[inline(always)]
    pub fn map(mut self, change: impl Fn(T) -> T) -> Self {
        self.items.iter_mut().for_each(|item| *item = change(*item));
        self
    }
}

impl<T: Copy + Default, const N: usize> Default for Pile<T, N> {
    #[inline(always)]
    fn default() -> Self {
        Pile { items: [T::default(); N], len: 0 }
    }
}

impl<T: Copy + Default, const N: usize> FromIterator<T> for Pile<T, N> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut pile = Self::default();
        items.into_iter().for_each(|item| pile.push(item));
        pile
    }
}

impl<T, const N: usize> Deref for Pile<T, N> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items[..usize::from(self.len)]
    }
}

impl<T, const N: usize> DerefMut for Pile<T, N> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[..usize::from(self.len)]
    }
}

// Comparing, hashing and saving ignore the unused slots.

impl<T: PartialEq, const N: usize> PartialEq for Pile<T, N> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Eq, const N: usize> Eq for Pile<T, N> {}

impl<T: Hash, const N: usize> Hash for Pile<T, N> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (**self).hash(hasher);
    }
}

impl<T: fmt::Debug, const N: usize> fmt::Debug for Pile<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (**self).fmt(f)
    }
}

impl<T: Serialize, const N: usize> Serialize for Pile<T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (**self).serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de> + Copy + Default, const N: usize> Deserialize<'de> for Pile<T, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let items = Vec::<T>::deserialize(deserializer)?;
        if items.len() > N {
            return Err(D::Error::custom("too many items"));
        }
        Ok(items.into_iter().collect())
    }
}
