//! Linear relations among elements of the quotient, found one element at a time.

use crate::algebra::groebner::domain::Domain;
use crate::{Control, Result};

/// Independent elements in echelon form. Each row is a combination of the elements inserted so
/// far: its coordinates, followed by the weights of that combination.
#[derive(Clone)]
pub(super) struct Echelon<D: Domain> {
    domain: D,
    /// The column of each row's first entry, and the row.
    rows: Vec<(usize, Vec<D::Scalar>)>,
    /// The rows that are not [forgotten](Self::forget_weights).
    counted: usize,
}

impl<D: Domain> Echelon<D> {
    pub(super) fn new(domain: D) -> Self {
        Self {
            domain,
            rows: Vec::new(),
            counted: 0,
        }
    }

    /// Adds `vector` if it is independent. If not, returns the weights with which the earlier
    /// elements and then `vector` itself add up to zero.
    pub(super) fn insert(
        &mut self,
        vector: &[D::Scalar],
        control: &Control,
    ) -> Result<Option<Vec<D::Scalar>>> {
        let (domain, dimension) = (self.domain, vector.len() - 1);
        let mut row = vector[1..].to_vec();
        row.resize(dimension + self.counted, D::Scalar::default());
        row.push(vector[0].clone());
        for (column, pivot) in &self.rows {
            if domain.is_zero(&row[*column]) {
                continue;
            }
            control.check()?;
            let (scale, factor) = domain.cofactors(&row[*column], &pivot[*column]);
            domain.scale(&mut row, &scale);
            for (entry, value) in row.iter_mut().zip(pivot).skip(*column) {
                if !domain.is_zero(value) {
                    domain.add_product(entry, &factor, value);
                }
            }
            if !domain.is_one(&scale) {
                domain.normalise(&mut row);
            }
        }
        let Some(column) = row[..dimension].iter().position(|it| !domain.is_zero(it)) else {
            return Ok(Some(row.split_off(dimension)));
        };
        domain.normalise(&mut row);
        self.rows.push((column, row));
        self.counted += 1;
        Ok(None)
    }

    /// From now on the elements so far count as zero.
    pub(super) fn forget_weights(&mut self, dimension: usize) {
        for (_, row) in &mut self.rows {
            row.truncate(dimension);
        }
        self.counted = 0;
    }
}
