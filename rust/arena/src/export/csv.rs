//! Rows of numbers as lines of CSV.

use std::io::Write;

/// A line for each row of `values`. A column with `labels` holds indices into them, and they are
/// written as they are, so the caller must have quoted them.
pub fn csv_lines(values: &[i64], labels: &[Option<Vec<String>>]) -> Vec<u8> {
    let mut text = Vec::new();
    for row in values.chunks_exact(labels.len()) {
        for (&value, labels) in row.iter().zip(labels) {
            match labels {
                Some(labels) => text.extend(labels[value as usize].as_bytes()),
                None => write!(text, "{value}").expect("a `Vec` takes any write"),
            }
            text.push(b',');
        }
        text.pop();
        text.push(b'\n');
    }
    text
}
