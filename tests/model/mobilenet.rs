//! MobileNet in `tfc`: its output, and the download of its weights.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::common::{shared_data, skip};

fn tfc() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tfc"));
    command.env("NO_PROXY", "127.0.0.1");
    command
}

fn describe_command(pictures: &[PathBuf]) -> Command {
    let mut command = tfc();
    command.args(["describe", "--descriptor", "mobilenet"]).args(pictures);
    command
}

fn rows(text: &str) -> Vec<(&str, Vec<f64>)> {
    let lines = text.lines().map(|line| line.split_once(',').unwrap());
    lines
        .map(|(name, values)| (name, values.split(',').map(|value| value.parse().unwrap()).collect()))
        .collect()
}

#[test]
fn the_embeddings_match_timm() {
    let Some(folder) = shared_data("mobilenet-vectors") else { return };
    let text = fs::read_to_string(folder.join("expected.csv")).unwrap();
    let expected = rows(&text);
    let pictures: Vec<_> = expected.iter().map(|(name, _)| folder.join("images").join(name)).collect();
    let output = describe_command(&pictures).output().unwrap();
    if String::from_utf8_lossy(&output.stderr).contains("could not be downloaded") {
        return skip("a route to huggingface.co");
    }
    let text = String::from_utf8(output.stdout).unwrap();
    let found = rows(&text);
    assert_eq!(found.len(), 5);
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    for ((name, a), (_, b)) in found.iter().zip(&expected) {
        assert_eq!(a.len(), 576);
        assert!(dot(a, b) / (dot(a, a) * dot(b, b)).sqrt() > 0.9995, "{name}");
        assert!((dot(a, a) / dot(b, b) - 1.0).abs() < 0.01, "{name}");
    }
}

/// Starts a local mock of the model hub that serves one response, and returns its URL.
fn mock_hub(response: &'static str) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        BufReader::new(&stream)
            .lines()
            .take_while(|line| line.as_ref().is_ok_and(|line| !line.is_empty()))
            .count();
        stream.write_all(response.as_bytes()).unwrap();
    });
    address
}

#[test]
fn a_failed_download_or_wrong_weights_give_an_error_with_advice() {
    let picture = [Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/screenshot.png")];
    let cache = tempfile::tempdir().unwrap();
    let responses = [
        ("HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n", "403"),
        ("HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nlogin", "checksum"),
    ];
    for (response, cause) in responses {
        let mut command = describe_command(&picture);
        let output = command
            .env_remove("TFC_WEIGHTS")
            .env_remove("HF_HUB_OFFLINE")
            .env("TFC_TOOLS", cache.path())
            .env("HF_ENDPOINT", mock_hub(response))
            .output()
            .unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success());
        assert!(
            ["Downloading", cause, "--weights FILE"].iter().all(|words| message.contains(words)),
            "{message}"
        );
        assert_eq!(fs::read_dir(&cache).unwrap().count(), 0);
    }
    let mut offline = describe_command(&picture);
    offline.env_remove("TFC_WEIGHTS").env("TFC_TOOLS", cache.path()).env("HF_HUB_OFFLINE", "true");
    let output = offline.env("HF_ENDPOINT", mock_hub(responses[0].0)).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(message.contains("HF_HUB_OFFLINE is set") && !message.contains("Downloading"), "{message}");

    let output = describe_command(&picture).arg("--weights").args(&picture).output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("not MobileNet's weights"));
}
