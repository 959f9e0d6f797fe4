//! Escapes users' text, so that it is never read as markup.

use unicode_normalization::UnicodeNormalization;

/// Replaces the characters that XML and LaTeX reject or that a terminal would act on.
/// Line breaks and tabs become spaces.
pub fn printable(text: &str) -> String {
    let replace = |character: char| match character {
        '\n' | '\r' | '\t' => ' ',
        '\u{FFFE}' | '\u{FFFF}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(replace).collect()
}

/// Escapes text for HTML or SVG, both between tags and inside a quoted attribute.
pub fn html(text: &str) -> String {
    html_escape::encode_quoted_attribute(&printable(text)).into()
}

/// Escapes text for a line of Markdown, including GitHub's tables, automatic links, mentions and mathematics.
///
/// Punctuation that cannot be markup where it stands is left alone, as in `user_rank` and `Recall@10`.
pub fn markdown(text: &str) -> String {
    let text = printable(text);
    let mut escaped = String::new();
    for (index, character) in text.char_indices() {
        let (before, after) = (&text[..index], &text[index + character.len_utf8()..]);
        let is_inside_word =
            before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
        match character {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '\\' | '`' | '*' | '[' | ']' | '|' | '~' | '$' | '#' | '^' | '{' | '}' => {
                escaped.extend(['\\', character])
            }
            '_' if !is_inside_word => escaped += r"\_",
            '@' if !is_inside_word || !after.starts_with(|next: char| next.is_ascii_digit()) => {
                escaped += r"\@"
            }
            ':' if !after.starts_with(' ') => escaped += r"\:",
            '.' if before
                .get(index.saturating_sub(3)..)
                .is_some_and(|end| end.eq_ignore_ascii_case("www")) =>
            {
                escaped += r"\.";
            }
            _ => escaped.push(character),
        }
    }
    escaped
}

/// Escapes text for a Markdown paragraph, whose start could otherwise open a list or a code block.
pub fn markdown_paragraph(text: &str) -> String {
    let mut escaped = markdown(text).trim_start().to_owned();
    let digits = escaped.chars().take_while(char::is_ascii_digit).count();
    if escaped[digits..].starts_with(['-', '+', '.', ')']) {
        escaped.insert(digits, '\\');
    }
    escaped
}

/// Spells a character in ASCII, if pdfLaTeX cannot set it without further packages and [`latex`] has no command for it.
/// Cyrillic is transliterated, an accent is dropped, and anything else is given as its code point.
pub(super) fn romanised(character: char) -> Option<String> {
    const SUPPORTED: &str = "ĆćČčĎďĚěĞğİıŁłŃńŇňŐőŒœŘřŚśŞşŠšŤťŮůŰűŹźŻżŽž–—‘’“”…·±°αβγλ\u{FFFD}";
    /// The letters from а to я.
    const CYRILLIC: &str = "a b v g d e zh z i j k l m n o p r s t u f kh ts ch sh shch ' y ' e yu ya";
    let is_latin_1 = matches!(character, 'À'..='ÿ') && !"ÐðÞþ".contains(character);
    if character.is_ascii() || is_latin_1 || SUPPORTED.contains(character) {
        return None;
    }
    let base = character.nfkd().next().unwrap_or(character);
    Some(match base.to_lowercase().next().unwrap_or(base) {
        _ if base.is_ascii_alphanumeric() || base == ' ' => base.into(),
        letter @ 'а'..='я' => {
            let spelling = CYRILLIC.split(' ').nth(letter as usize - 'а' as usize).unwrap_or_default();
            if letter == base { spelling.into() } else { spelling[..1].to_uppercase() + &spelling[1..] }
        }
        _ => format!("(U+{:04X})", u32::from(character)),
    })
}

/// Escapes text for LaTeX. XeLaTeX and LuaLaTeX get every script as it is, and pdfLaTeX gets an ASCII spelling.
pub fn latex(text: &str) -> String {
    let text = printable(text);
    let mut escaped = String::new();
    // After the `\\` that ends a row, LaTeX would read these as arguments.
    if text.trim_start().starts_with(['[', '*']) {
        escaped += "{}";
    }
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        if let Some(mut spelling) = romanised(character) {
            let mut original = String::from(character);
            while let Some(more) = characters.peek().copied().and_then(romanised) {
                original.extend(characters.next());
                spelling += &more;
            }
            escaped += &format!(r"\ifdefined\Umathchar {original}\else{{}}{spelling}\fi{{}}");
            continue;
        }
        match character {
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => escaped.extend(['\\', character]),
            '\\' => escaped += r"\textbackslash{}",
            '~' => escaped += r"\textasciitilde{}",
            '^' => escaped += r"\textasciicircum{}",
            '`' => escaped += r"\textasciigrave{}",
            '<' | '>' | '|' => escaped.extend(['$', character, '$']),
            // Doubled, these would be set as a dash or a quotation mark.
            '-' | '\'' if escaped.ends_with(character) => escaped.extend(['{', '}', character]),
            '–' => escaped += "--",
            'α' => escaped += r"$\alpha$",
            'β' => escaped += r"$\beta$",
            'γ' => escaped += r"$\gamma$",
            'λ' => escaped += r"$\lambda$",
            '×' => escaped += r"$\times$",
            char::REPLACEMENT_CHARACTER => escaped += "?",
            _ => escaped.push(character),
        }
    }
    escaped
}
