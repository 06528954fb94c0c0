//! The little linear algebra that ratings need: symmetric matrices with a row for each bot.

pub(super) struct Matrix(pub Vec<Vec<f64>>);

impl Matrix {
    pub fn zero(size: usize) -> Matrix {
        Matrix(vec![vec![0.0; size]; size])
    }

    /// Adds the term `weight * (x[a] - x[b])²` to the quadratic form.
    #[inline(always)]
    pub fn link(&mut self, a: usize, b: usize, weight: f64) {
        self.0[a][a] += weight;
        self.0[b][b] += weight;
        self.0[a][b] -= weight;
        self.0[b][a] -= weight;
    }

    pub fn map(&self, change: impl Fn(f64) -> f64) -> Matrix {
        Matrix(self.0.iter().map(|row| row.iter().copied().map(&change).collect()).collect())
    }

    pub fn times(&self, vector: &[f64]) -> Vec<f64> {
        self.0.iter().map(|row| dot(row, vector)).collect()
    }

    /// The inverse on vectors that sum to zero. The matrix must be built from links that connect
    /// all rows.
    pub fn inverse(&self) -> Matrix {
        // Links do not constrain the mean. Adding a constant to every element does, and makes the
        // matrix positive definite, so that Gauss–Jordan elimination needs no pivoting.
        let size = self.0.len();
        let pin = (0..size).map(|at| self.0[at][at]).sum::<f64>() / (size * size) as f64;
        let mut rows = self.map(|element| element + pin).0;
        for at in 0..size {
            let mut pivot_row = std::mem::take(&mut rows[at]);
            let pivot = std::mem::replace(&mut pivot_row[at], 1.0);
            pivot_row.iter_mut().for_each(|element| *element /= pivot);
            for row in rows.iter_mut().filter(|row| !row.is_empty()) {
                let factor = std::mem::take(&mut row[at]);
                row.iter_mut().zip(&pivot_row).for_each(|(element, own)| *element -= factor * own);
            }
            rows[at] = pivot_row;
        }
        Matrix(rows)
    }

    /// `self * filling * self`.
    pub fn sandwich(&self, filling: &Matrix) -> Matrix {
        Matrix(self.0.iter().map(|row| self.times(&filling.times(row))).collect())
    }
}

pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
