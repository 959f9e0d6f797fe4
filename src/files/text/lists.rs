//! Parses a cell that holds a list, either typed by hand or printed by a program.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::cells::{feature, is_number};
use super::paths::is_one_of;
use crate::files::Role;

/// The list separators, including the commas of Chinese, Japanese, Arabic, Armenian, Ethiopic and Burmese.
pub const SEPARATORS: [char; 18] =
    [',', ';', '|', '\n', '\r', '\t', '，', '；', '｜', '、', '､', '﹐', '﹑', '،', '؛', '՝', '፣', '၊'];
/// The names that may precede a list's opening bracket, as in R's `c("a", "b")`.
const CONSTRUCTORS: &str =
    "c list array set frozenset tuple vector wrappedarray arraybuffer arrayseq string @";
const TAG_FIELDS: &str = "tag tags label labels keyword keywords choices name value";

/// How likely a list element is to be a tag, most likely first. Only the elements with the best priority are tags.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    /// The element is in a plain list, or in a field such as `tags`.
    Certain,
    InOtherList,
    OtherField,
    /// The element is the key of a number, as in `{"cat": 0.9}`.
    Key,
}

struct Element<'a> {
    text: Cow<'a, str>,
    priority: Priority,
    is_quoted: bool,
}

/// Splits a cell into tags. In a column of single tags, a cell is split only if it is unmistakably a list.
pub fn tags(cell: &str, role: Role) -> Vec<Cow<'_, str>> {
    let is_single = matches!(role, Role::Tag | Role::TagId);
    let is_clear = |elements: &Vec<Element>| {
        elements.iter().any(|element| element.is_quoted) || (elements.len() != 1 && !cell.starts_with('('))
    };
    let are_hashtags = cell.starts_with('#')
        && cell.contains(' ')
        && cell.split_whitespace().all(|word| word.starts_with('#'));
    let bracketed = (cell.ends_with([']', '}', ')']) && opening(cell).is_some())
        .then(|| scan(cell, true, !cell.contains(char::is_alphabetic)));
    let elements = match bracketed.flatten().filter(|elements| !is_single || is_clear(elements)) {
        Some(elements) => elements,
        None if cell.is_empty() || cell == "character(0)" => return Vec::new(),
        None if is_single && !are_hashtags => return vec![cell.into()],
        None => scan(cell, false, role == Role::Words || are_hashtags).unwrap_or_default(),
    };
    let best = elements.iter().map(|element| element.priority).min();
    let is_tag = |element: &Element| Some(element.priority) == best && !element.text.is_empty();
    elements.into_iter().filter(is_tag).map(|element| element.text).collect()
}

/// Reads a cell with two or more numbers, such as "[1, 2]", "tensor([[1., 2.]])" or "1 2".
/// Values that NumPy left out as "..." are NaN.
pub fn numbers(cell: &str) -> Option<Vec<f32>> {
    let is_wrapper = |element: &str| {
        element.is_empty()
            || element.starts_with("np.")
            || is_one_of(element, CONSTRUCTORS)
            || is_one_of(element, "tensor")
    };
    // Named arguments, such as dtype=float32, follow the numbers.
    let elements = cell
        .split(|c: char| c.is_whitespace() || "[](){},;|".contains(c))
        .take_while(|element| !element.contains('='));
    let value = |element: &str| if element == "..." { Some(f32::NAN) } else { feature(element) };
    let values: Vec<f32> =
        elements.filter(|element| !is_wrapper(element)).map(value).collect::<Option<_>>()?;
    (values.len() > 1 && feature(cell).is_none()).then_some(values)
}

/// If `text` opens a list, returns the matching closing bracket and the text after the opening one.
fn opening(text: &str) -> Option<(char, &str)> {
    let inside = text.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '@');
    let constructor = &text[..text.len() - inside.len()];
    let (_, closer) =
        [('[', ']'), ('{', '}'), ('(', ')')].into_iter().find(|pair| inside.starts_with(pair.0))?;
    (constructor.is_empty() || is_one_of(constructor, CONSTRUCTORS)).then(|| (closer, &inside[1..]))
}

/// Splits text into elements. Returns `None` if `is_bracketed` is true and the text is not one bracketed list.
fn scan(mut rest: &str, is_bracketed: bool, by_spaces: bool) -> Option<Vec<Element<'_>>> {
    let separates = |c: char| SEPARATORS.contains(&c) || (by_spaces && c.is_whitespace());
    let priority = |field: &str, other| if is_one_of(field, TAG_FIELDS) { Priority::Certain } else { other };
    // For each open bracket, this holds its closing bracket and, within an object, the priority of its contents.
    let mut open: Vec<(char, Option<Priority>)> = Vec::new();
    let mut elements = Vec::new();
    let mut key = None::<Cow<str>>;
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || separates(c));
        let (closer, within) = open.last().map_or((None, None), |&(closer, within)| (Some(closer), within));
        if rest.is_empty() {
            return open.is_empty().then_some(elements);
        } else if is_bracketed && let Some((closer, inside)) = opening(rest) {
            if key.is_some() {
                // An object around an empty list has no tags, whatever its keys are.
                elements.push(Element { text: "".into(), priority: Priority::OtherField, is_quoted: true });
            }
            open.push((closer, key.take().map(|key| priority(&key, Priority::InOtherList)).or(within)));
            rest = inside;
            continue;
        } else if let Some(after) = closer.and_then(|closer| rest.strip_prefix(closer)) {
            open.pop();
            if open.is_empty() && !after.is_empty() {
                return None;
            }
            rest = after;
            continue;
        }
        let found = quoted(rest, is_bracketed);
        let is_quoted = found.is_some();
        let (text, after) = found.unwrap_or_else(|| {
            let end = rest.find(|c| separates(c) || Some(c) == closer).unwrap_or(rest.len());
            let end =
                rest[..end].find(": ").filter(|&offset| offset > 0 && closer == Some('}')).unwrap_or(end);
            (rest[..end].trim().into(), &rest[end..])
        });
        rest = after.trim_start();
        if closer == Some('}')
            && let Some(value) = rest.strip_prefix(':').or(rest.strip_prefix("=>"))
        {
            (key, rest) = (Some(text), value);
            continue;
        }
        let is_bare = is_bracketed && !is_quoted;
        let is_null = is_bare && (is_one_of(&text, "null none nil nan false") || text.starts_with("dtype="));
        let is_amount = is_bare && (is_number(&text) || is_one_of(&text, "true"));
        let (text, priority) = match (key.take(), within) {
            _ if is_null => continue,
            (Some(key), _) if is_amount => (key, Priority::Key),
            (Some(key), _) => (text, priority(&key, Priority::OtherField)),
            (None, Some(Priority::InOtherList)) if is_amount => continue,
            (None, within) => (text, within.unwrap_or(Priority::Certain)),
        };
        elements.push(Element { text, priority, is_quoted });
    }
}

/// Returns the quoted string at the start of `text`, and the rest. Outside brackets, `'` is an apostrophe.
fn quoted(text: &str, is_bracketed: bool) -> Option<(Cow<'_, str>, &str)> {
    // Python 2 writes u'cat'.
    let text = text.strip_prefix(['u', 'b']).filter(|_| is_bracketed).unwrap_or(text);
    let quote = text.chars().next().filter(|&c| c == '"' || (is_bracketed && c == '\''))?;
    // The string is rewritten as JSON, so that the JSON parser handles its escapes.
    let mut json = String::from('"');
    let mut characters = text.char_indices().skip(1).peekable();
    let end = loop {
        match characters.next()? {
            (_, '\\') => match characters.next()?.1 {
                '\'' => json.push('\''),
                'x' => json.push_str("\\u00"),
                escaped => json.extend(['\\', escaped]),
            },
            (offset, c) if c == quote && characters.next_if(|next| next.1 == quote).is_none() => {
                break offset;
            }
            (_, '"') => json.push_str("\\\""),
            (_, c) => json.push(c),
        }
    };
    let after = &text[end + 1..];
    let ends_element = |c: char| SEPARATORS.contains(&c) || "]}):=\"'".contains(c);
    if !after.trim_start().chars().next().is_none_or(ends_element) {
        return None;
    }
    let unescaped = serde_json::from_str::<String>(&(json + "\""));
    Some((
        unescaped.map_or(text[1..end].trim().into(), |tag| tag.trim().nfc().collect::<String>().into()),
        after,
    ))
}
