//! A sparse user × label × image tensor. A label is a tag after step 1 and a topic after step 2.

use serde::{Deserialize, Serialize};

use super::{Matrix, Sparse};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Mode {
    User,
    Label,
    Image,
}

impl Mode {
    pub const ALL: [Self; 3] = [Self::User, Self::Label, Self::Image];
}

/// Stored as fibres: one sparse row over images for each (user, label) that has any entry.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tensor {
    shape: [usize; 3],
    #[serde(with = "super::raw")]
    fibres: Vec<[u32; 2]>,
    cells: Sparse,
}

impl Tensor {
    pub fn with_capacity(shape: [usize; 3], entries: usize) -> Self {
        Self { shape, fibres: Vec::new(), cells: Sparse::with_capacity(shape[2], entries) }
    }

    /// Appends a fibre. Fibres must be sorted by (user, label), and their entries by image.
    pub fn push_fibre(&mut self, user: usize, label: usize, entries: impl IntoIterator<Item = (usize, f64)>) {
        self.fibres.push([user as u32, label as u32]);
        self.cells.push_row(entries);
    }

    pub fn shape(&self) -> [usize; 3] {
        self.shape
    }

    pub fn stored(&self) -> usize {
        self.cells.stored()
    }

    /// The (user, label) of each row of [`Self::cells`].
    pub fn fibres(&self) -> &[[u32; 2]] {
        &self.fibres
    }

    pub fn cells(&self) -> &Sparse {
        &self.cells
    }

    /// The indices in [`Self::fibres`] of one user's fibres.
    pub fn fibres_of(&self, user: usize) -> std::ops::Range<usize> {
        let first_from = |user: usize| self.fibres.partition_point(|fibre| (fibre[0] as usize) < user);
        first_from(user)..first_from(user + 1)
    }

    pub fn get(&self, [user, label, image]: [usize; 3]) -> f64 {
        let fibre = self.fibres.binary_search(&[user as u32, label as u32]);
        fibre.map_or(0.0, |fibre| self.cells.get(fibre, image))
    }

    /// Every ([user, label, image], weight), in that order.
    pub fn entries(&self) -> impl Iterator<Item = ([usize; 3], f64)> + Clone + '_ {
        self.cells.entries().map(|(fibre, image, weight)| {
            let [user, label] = self.fibres[fibre];
            ([user as usize, label as usize, image], weight)
        })
    }

    pub fn mapped(&self, change: impl Fn(f64) -> f64) -> Self {
        Self {
            shape: self.shape,
            fibres: self.fibres.clone(),
            cells: self.cells.mapped(|_, _, weight| change(weight)),
        }
    }

    /// Contracts the user and label modes with each pair of columns, which gives a column of values for the images.
    pub fn contract(&self, users: &Matrix, labels: &Matrix) -> Matrix {
        let columns = users.columns().zip(labels.columns()).flat_map(|(users, labels)| {
            let share = |&[user, label]: &[u32; 2]| users[user as usize] * labels[label as usize];
            self.cells.transposed_times(&self.fibres.iter().map(share).collect::<Vec<_>>())
        });
        Matrix::from_columns(self.shape[2], columns.collect())
    }

    /// Sums the weights over the remaining mode, which gives the paper's term frequencies (tf) between two modes.
    pub fn links(&self, rows: Mode, columns: Mode) -> Sparse {
        let rows = rows as usize;
        let columns = columns as usize;
        let entries = self.entries().map(move |(index, weight)| (index[rows], index[columns], weight));
        Sparse::from_entries(self.shape[rows], self.shape[columns], entries)
    }

    /// The transpose of the mode's unfolding, without its empty rows. Each row is one fibre along the mode.
    pub fn unfolded(&self, mode: Mode) -> Sparse {
        let (along, fixed) = match mode {
            Mode::User => (0, 1),
            Mode::Label => (1, 0),
            Mode::Image => return self.cells.clone(),
        };
        // It is built one slice at a time, so that no third copy of the tensor is needed.
        let mut order: Vec<usize> = (0..self.fibres.len()).collect();
        order.sort_by_key(|&fibre| self.fibres[fibre][fixed]);
        let mut unfolded = Sparse::with_capacity(self.shape[along], self.stored());
        let mut slice = Vec::new();
        for fibres in order.chunk_by(|&a, &b| self.fibres[a][fixed] == self.fibres[b][fixed]) {
            slice.clear();
            for &fibre in fibres {
                let index = self.fibres[fibre][along];
                slice.extend(self.cells.row(fibre).map(|(image, weight)| (image as u32, index, weight)));
            }
            slice.sort_by_key(|entry| entry.0);
            for run in slice.chunk_by(|a, b| a.0 == b.0) {
                unfolded.push_row(run.iter().map(|&(_, index, weight)| (index as usize, weight)));
            }
        }
        unfolded
    }
}
