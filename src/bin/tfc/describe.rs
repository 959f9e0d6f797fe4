//! `tfc describe` prints the descriptors of pictures.

use std::path::PathBuf;

use rayon::prelude::*;
use tfc_workbench::descriptors::cedd;
use tfc_workbench::files::export::Cell;
use tfc_workbench::files::{limits, picture};
use tfc_workbench::{Error, Result};

use crate::open::read_within;
use crate::output::{counter, print_csv};
use crate::weights::WeightsArgs;

#[derive(clap::Args)]
pub struct DescribeArgs {
    #[arg(required = true, value_name = "PICTURE")]
    pictures: Vec<PathBuf>,
    /// CEDD has 144 values, and MobileNet 576
    #[arg(long, default_value = "cedd", value_parser = ["cedd", "mobilenet"])]
    descriptor: String,
    #[command(flatten)]
    weights: WeightsArgs,
}

impl DescribeArgs {
    /// Writes a line for each picture that can be read, and then fails if any could not.
    pub fn run(&self) -> Result<()> {
        let network = (self.descriptor == "mobilenet").then(|| self.weights.network()).transpose()?;
        let bar = counter("Describing pictures", self.pictures.len());
        let row = |path: &PathBuf| -> Result<Vec<Cell>> {
            let bytes = read_within(limits::PICTURE_BYTES, path)?;
            let pixels = picture::decode(&bytes).map_err(|reason| Error::file(path.display(), reason))?;
            let mut cells = vec![Cell::from(&*path.file_name().unwrap_or_default().to_string_lossy())];
            match &network {
                Some(network) => {
                    cells.extend(network.describe(&pixels).iter().map(|value| value.to_f64().into()))
                }
                None => cells.extend(cedd::describe(&pixels).0.map(|value| u32::from(value).into())),
            }
            bar.inc(1);
            Ok(cells)
        };
        let rows: Vec<_> = self.pictures.par_iter().map(row).collect();
        bar.finish_and_clear();
        let errors: Vec<String> =
            rows.iter().filter_map(|row| Some(row.as_ref().err()?.to_string())).collect();
        print_csv(&[], rows.into_iter().flatten())?;
        if errors.is_empty() { Ok(()) } else { Err(Error::Unusable(errors.join("\n"))) }
    }
}
