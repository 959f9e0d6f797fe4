//! Finds MobileNet's weights: at a path that was given, in the user's cache, or on Hugging Face.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use sha2::{Digest, Sha256};
use tfc_workbench::descriptors::mobilenet::{Network, SOURCE, Source};
use tfc_workbench::{Error, Result};
use ureq::tls::{RootCerts, TlsConfig};

use crate::write::replace_file;

/// The download limit, which is twice the size of the published file.
const MAX_BYTES: u64 = 20_000_000;

#[derive(clap::Args)]
pub struct WeightsArgs {
    /// MobileNet's model.safetensors. Without this it is downloaded once, into the user's cache
    #[arg(long, value_name = "FILE", env = "TFC_WEIGHTS")]
    weights: Option<PathBuf>,
}

/// Returns the cache folder, which `scripts/tools/shell.js` also uses.
fn cache() -> Option<PathBuf> {
    let named = |name| std::env::var_os(name).map(PathBuf::from);
    let base =
        || named("XDG_CACHE_HOME").or(named("LOCALAPPDATA")).or(Some(std::env::home_dir()?.join(".cache")));
    named("TFC_TOOLS").or_else(|| Some(base()?.join("tfc-workbench")))
}

/// Reads `HF_HUB_OFFLINE` as Hugging Face's own client does.
fn is_offline() -> bool {
    let value = std::env::var("HF_HUB_OFFLINE").unwrap_or_default().to_uppercase();
    ["1", "ON", "YES", "TRUE"].contains(&value.as_str())
}

#[allow(deprecated, reason = "ring builds far sooner than aws-lc, and the file is public and has a checksum")]
fn download(url: &str) -> std::result::Result<Vec<u8>, ureq::Error> {
    // The system's certificates are used, because a campus proxy may require them.
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let config = ureq::config::Config::builder()
        .tls_config(tls.build())
        .timeout_connect(Some(Duration::from_secs(15)))
        .timeout_global(Some(Duration::from_secs(600)));
    config.build().new_agent().get(url).call()?.body_mut().with_config().limit(MAX_BYTES).read_to_vec()
}

impl WeightsArgs {
    pub fn network(&self) -> Result<Network> {
        let source: Source = serde_json::from_str(SOURCE).expect("source.json is a source");
        let hub = std::env::var("HF_ENDPOINT").unwrap_or("https://huggingface.co".into());
        let url = format!("{}/{}", hub.trim_end_matches('/'), source.path);
        let has_valid_checksum = |file: &Vec<u8>| {
            Sha256::digest(file).iter().map(|byte| format!("{byte:02x}")).collect::<String>() == source.sha256
        };
        if let Some(path) = &self.weights {
            let file = fs::read(path).map_err(|error| Error::file(path.display(), error))?;
            if !has_valid_checksum(&file) {
                let reason =
                    format!("These are not MobileNet's weights, or the file is incomplete. Get {url}");
                return Err(Error::file(path.display(), reason));
            }
            return Network::new(&file);
        }
        let cached = cache().map(|folder| folder.join(&source.cached));
        if let Some(file) = cached.as_ref().and_then(|path| fs::read(path).ok()).filter(has_valid_checksum) {
            return Network::new(&file);
        }

        let failure = |cause: String| {
            Error::Unusable(format!(
                "MobileNet's weights could not be downloaded ({cause}). Get {url} by other means and pass \
                 --weights FILE, or use the descriptor cedd."
            ))
        };
        if is_offline() {
            return Err(failure("HF_HUB_OFFLINE is set".into()));
        }
        message!("Downloading MobileNet's weights (10 MB) from {url}. None of your data is sent.");
        let file = download(&url).map_err(|error| failure(error.to_string()))?;
        if !has_valid_checksum(&file) {
            return Err(failure("the downloaded file has the wrong checksum".into()));
        }
        match cached.map(|path| (replace_file(&path, || Ok(&file)), path)) {
            Some((Ok(()), path)) => message!("The weights are cached at {}.", path.display()),
            _ => {
                message!("The weights could not be cached. Set TFC_TOOLS to a folder that can be written to.")
            }
        }
        Network::new(&file)
    }
}
