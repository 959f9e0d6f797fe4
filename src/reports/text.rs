//! Escapes users' text, so that it is never read as markup.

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

/// Escapes text for LaTeX.
pub fn latex(text: &str) -> String {
    let text = printable(text);
    let mut escaped = String::new();
    // After the `\\` that ends a row, LaTeX would read these as arguments.
    if text.trim_start().starts_with(['[', '*']) {
        escaped += "{}";
    }
    for character in text.chars() {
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
