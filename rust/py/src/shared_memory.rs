//! Memory that a worker process shares with its parent, which can still read it if the worker dies.

use std::fs::OpenOptions;
use std::io::{Result, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU8, AtomicU64, Ordering};

use memmap2::{MmapOptions, MmapRaw};

/// Some 64-bit words, followed by some bytes.
pub struct SharedMemory {
    map: MmapRaw,
    words: usize,
}

impl SharedMemory {
    /// Maps a file, which the first to open it fills with zeros. With no file, it is not shared.
    pub fn open(path: Option<&Path>, words: usize, bytes: usize) -> Result<SharedMemory> {
        let size = 8 * words + bytes;
        let Some(path) = path else {
            return Ok(SharedMemory {
                map: MmapOptions::new().len(size).map_anon()?.into(),
                words,
            });
        };
        let mut file = OpenOptions::new().read(true).write(true).open(path)?;
        if file.metadata()?.len() < size as u64 {
            // Not a sparse file: on a full disk, touching a hole in a mapping kills the process.
            file.write_all(&vec![0; size])?;
        }
        Ok(SharedMemory { map: MmapOptions::new().len(size).map_raw(&file)?, words })
    }

    #[allow(unsafe_code)]
    #[inline]
    fn word(&self, index: usize) -> &AtomicU64 {
        // SAFETY: a mapping is aligned to a page, starts with this many words and lives as long as
        // `self`. Both processes touch it only through atomics.
        &(unsafe { std::slice::from_raw_parts(self.map.as_ptr().cast(), self.words) })[index]
    }

    #[allow(unsafe_code)]
    #[inline]
    fn bytes(&self) -> &[AtomicU8] {
        let start = 8 * self.words;
        // SAFETY: as above, for the rest of the mapping.
        unsafe {
            std::slice::from_raw_parts(self.map.as_ptr().add(start).cast(), self.map.len() - start)
        }
    }

    #[inline]
    pub fn get(&self, word: usize) -> u64 {
        self.word(word).load(Ordering::Acquire)
    }

    #[inline]
    pub fn set(&self, word: usize, value: u64) {
        self.word(word).store(value, Ordering::Release);
    }

    #[inline]
    pub fn write(&self, start: usize, bytes: &[u8]) {
        for (place, &byte) in self.bytes()[start..start + bytes.len()].iter().zip(bytes) {
            place.store(byte, Ordering::Relaxed);
        }
    }

    pub fn read(&self, start: usize, length: usize) -> Vec<u8> {
        self.bytes()[start..].iter().take(length).map(|byte| byte.load(Ordering::Relaxed)).collect()
    }
}
