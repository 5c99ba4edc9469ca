//! Sends a large draft to the disk while it grows.
//!
//! Before ext4 lets a file replace another, it sends all of it, and the run would wait behind that.

use std::fs::File;
use std::io::{self, Write};

const BYTES_PER_SENDING: u64 = 2 << 20;

pub(crate) struct Streamed<'f> {
    file: &'f mut File,
    /// A draft that replaces nothing makes no run wait, so the system may send it at leisure.
    replaces: bool,
    written: u64,
    /// `None` while nothing is to be sent.
    sent: Option<u64>,
}

impl<'f> Streamed<'f> {
    /// `file` is empty.
    pub(super) fn new(file: &'f mut File, replaces: bool) -> Self {
        Self { file, replaces, written: 0, sent: None }
    }

    /// Nothing is sent before this, since a draft that is dropped need never reach the disk.
    pub(crate) fn mark_as_kept(&mut self) {
        if self.replaces {
            self.sent.get_or_insert(0);
        }
    }
}

impl Write for Streamed<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.file.write(bytes)?;
        self.written += count as u64;
        if let Some(sent) = self.sent.filter(|sent| self.written - sent >= BYTES_PER_SENDING) {
            start_sending(self.file, sent);
            self.sent = Some(self.written);
        }
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// The advice starts the writing and does not wait for it. It drops only pages that are on the disk already.
#[cfg(target_os = "linux")]
fn start_sending(file: &File, from: u64) {
    let _ = rustix::fs::fadvise(file, from, None, rustix::fs::Advice::DontNeed);
}

#[cfg(not(target_os = "linux"))]
fn start_sending(_: &File, _: u64) {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_kept_replacement_is_sent_early_and_all_bytes_arrive() {
        let mut bytes = vec![0; BYTES_PER_SENDING as usize * 5 / 2];
        fastrand::Rng::with_seed(1).fill(&mut bytes);
        for (replaces, is_kept, sent) in
            [(true, true, Some(2 * BYTES_PER_SENDING)), (false, true, None), (true, false, None)]
        {
            let mut draft = tempfile::NamedTempFile::new().unwrap();
            let mut stream = Streamed::new(draft.as_file_mut(), replaces);
            if is_kept {
                stream.mark_as_kept();
            }
            bytes.chunks(1 << 16).for_each(|chunk| stream.write_all(chunk).unwrap());
            assert_eq!(stream.sent, sent);
            assert!(std::fs::read(draft.path()).unwrap() == bytes);
        }
    }
}
