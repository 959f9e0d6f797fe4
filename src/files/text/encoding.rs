//! Decodes text as UTF-8, unless a byte-order mark or the user specifies another encoding.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use oem_cp::code_table::DECODING_TABLE_CP_MAP;

use crate::files::{Stop, TableQuestion};
use crate::{Error, Result};

const TABLE_ENCODINGS: &str = "windows-1252 macintosh cp850 windows-1250 windows-1251 windows-1253 windows-1254 gbk big5 shift_jis euc-kr utf-16le";
/// The encodings offered for names in a zip, which Windows writes in a DOS code page.
const NAME_ENCODINGS: &str = "cp850 cp437 cp852 cp866 cp737 cp857 gbk big5 shift_jis euc-kr windows-1252";

pub struct Text {
    /// The decoded text, with U+FFFD for malformed bytes.
    pub content: String,
    /// The encoding that the user specified, if it was needed.
    pub other_encoding: Option<String>,
    /// A question to ask before the content is used. It is deferred so that an unused file raises no question.
    pub doubt: Option<TableQuestion>,
}

/// Returns the text, the encoding's canonical name, and whether any bytes were malformed.
fn decode_as<'a>(label: &str, bytes: &'a [u8]) -> Result<(Cow<'a, str>, String, bool)> {
    if let Some(encoding) = Encoding::for_label_no_replacement(label.as_bytes()) {
        let (text, used, is_malformed) = encoding.decode(bytes);
        return Ok((text, used.name().into(), is_malformed));
    }
    let number = label.trim_start_matches(char::is_alphabetic).parse().ok();
    let table =
        number.and_then(|number| DECODING_TABLE_CP_MAP.get(&number)).ok_or_else(|| Error::BadValue {
            name: "The encoding".into(),
            value: label.into(),
            expected: format!("a name such as {}", TABLE_ENCODINGS.replace(' ', ", ")),
        })?;
    Ok((table.decode_string_lossy(bytes).into(), label.into(), false))
}

/// Decodes a file. `named` applies only if the file is not UTF-8, so one option works for a folder of mixed
/// encodings.
pub fn decode(file: &str, bytes: &[u8], named: Option<&str>) -> Result<Text> {
    named.map(|label| decode_as(label, &[])).transpose()?;
    // UTF-16 without a byte-order mark can be valid UTF-8, with a NUL beside each letter.
    let is_utf8 = str::from_utf8(bytes).is_ok() && !bytes.iter().take(2).any(|&byte| byte == 0);
    let named = named.filter(|_| !is_utf8 && Encoding::for_bom(bytes).is_none());
    let (content, used, is_malformed) = decode_as(named.unwrap_or(UTF_8.name()), bytes)?;
    let is_doubtful = is_malformed || content.chars().take(2).any(|character| character == '\0');
    let doubt = is_doubtful.then(|| {
        let line = 1 + line_ends(&content[..content.find('\u{FFFD}').unwrap_or(0)]);
        question(file, Some(line), first_invalid_text(bytes), TABLE_ENCODINGS)
    });
    Ok(Text { content: content.into_owned(), other_encoding: named.map(|_| used), doubt })
}

/// Decodes a name in a zip that is not UTF-8, or asks how to.
pub fn decode_name(zip: &str, name: &[u8], named: Option<&str>) -> std::result::Result<String, Stop> {
    match named.map(|label| decode_as(label, name)).transpose()? {
        Some((name, _, false)) => Ok(name.into_owned()),
        _ => Err(Stop::Ask(question(zip, None, name, NAME_ENCODINGS))),
    }
}

/// Returns the part of the line around the first byte that is not UTF-8.
fn first_invalid_text(bytes: &[u8]) -> &[u8] {
    let invalid_offset = Encoding::utf8_valid_up_to(bytes) % bytes.len();
    let is_line_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
    let start = bytes[..invalid_offset]
        .iter()
        .rposition(is_line_end)
        .map_or(0, |end| end + 1)
        .max(invalid_offset.saturating_sub(60));
    bytes[start..bytes.len().min(start + 120)].split(is_line_end).next().unwrap_or_default()
}

fn question(file: &str, line: Option<u32>, sample: &[u8], offered: &str) -> TableQuestion {
    let reading = |label: &str| Some((label.to_owned(), decode_as(label, sample).ok()?.0.into_owned()));
    TableQuestion::Encoding {
        file: file.into(),
        line,
        readings: offered.split(' ').filter_map(reading).collect(),
    }
}

/// Returns whether the bytes begin with so many control characters that no encoding would make text of them.
pub fn is_binary(bytes: &[u8]) -> bool {
    // Some programs pad the end with NULs.
    let length = bytes.iter().rposition(|&byte| byte != 0).map_or(bytes.len(), |last| last + 1);
    let start = &bytes[..length.min(512)];
    let is_control = |byte: &&u8| matches!(byte, 0..=8 | 14..=25);
    let is_wide_letter = |pair: &&[u8]| matches!(pair, [0, 9..=126] | [9..=126, 0]);
    let is_utf16 = start.chunks(2).filter(is_wide_letter).count() * 6 > start.len();
    Encoding::for_bom(bytes).is_none()
        && !is_utf16
        && start.iter().filter(is_control).count() > (start.len() / 16).min(7)
}

/// Counts LF, CR LF and a lone CR once each.
pub fn line_ends(text: &str) -> u32 {
    let bytes = text.as_bytes();
    let ends_line = |&index: &usize| {
        bytes[index] == b'\n' || (bytes[index] == b'\r' && bytes.get(index + 1) != Some(&b'\n'))
    };
    (0..bytes.len()).filter(ends_line).count() as u32
}
