//! How to cite the software and the method. A test keeps this in step with `CITATION.cff`.

/// The references to the software and to the paper. Each experiment states the version that ran it.
pub const REFERENCES: [&str; 2] = [
    "The TFC Workbench developers. TFC Workbench [computer software], in the version that is given with each experiment.",
    "Dimitrios Rafailidis and Petros Daras. The TFC Model: Tensor Factorization and Tag Clustering for Item \
         Recommendation in Social Tagging Systems. IEEE Transactions on Systems, Man, and Cybernetics: Systems, 2013.",
];
