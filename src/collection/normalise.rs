//! Normalises tags, so that different spellings of a tag become equal.

use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategoryGroup as Group, UnicodeEmoji, UnicodeGeneralCategory};

/// The list is short because the usual lists would remove real tags, such as "up" and "fire".
const STOP_WORDS: [&str; 17] = [
    "a", "an", "and", "are", "as", "at", "be", "by", "for", "in", "is", "of", "on", "or", "the", "to", "with",
];

const JOINER: char = '\u{200D}';
const EMOJI_STYLE: char = '\u{FE0F}';
const KEYCAP: char = '\u{20E3}';

/// Returns the normalised tag, or `None` if it is empty after normalisation or is a stop word.
///
/// ```
/// use tfc_workbench::collection::normalise_tag;
/// assert_eq!(normalise_tag(" Hip-Hop! ").as_deref(), Some("hiphop"));
/// assert_eq!(normalise_tag("C++").as_deref(), Some("c++"));
/// assert_eq!(normalise_tag("The"), None);
/// ```
pub fn normalise_tag(tag: &str) -> Option<String> {
    let lower = tag.nfkc().collect::<String>().to_lowercase();
    let words: Vec<String> =
        lower.split_whitespace().map(strip_word).filter(|word| !word.is_empty()).collect();
    let normal: String = words.join(" ").nfkc().collect();
    (!normal.is_empty() && !STOP_WORDS.contains(&normal.as_str())).then_some(normal)
}

fn is_emoji(character: char) -> bool {
    !character.is_ascii() && character.is_emoji_char()
}

fn strip_word(word: &str) -> String {
    let mut kept = String::new();
    let mut trailing_symbols = String::new();
    for (offset, character) in word.char_indices() {
        let after_emoji = kept.ends_with(|last| is_emoji(last) || last == EMOJI_STYLE);
        let is_kept = match character {
            '#' | '*' => word[offset + 1..].trim_start_matches(EMOJI_STYLE).starts_with(KEYCAP),
            JOINER => after_emoji,
            // These characters encode the region of a flag emoji.
            '\u{E0020}'..='\u{E007F}' => true,
            _ => {
                is_emoji(character)
                    || matches!(
                        character.general_category_group(),
                        Group::Letter | Group::Number | Group::Mark
                    )
            }
        };
        if is_kept {
            kept.push(character);
            trailing_symbols.clear();
        } else if matches!(character, '+' | '#') && !kept.is_empty() {
            trailing_symbols.push(character);
        }
    }
    kept + &trailing_symbols
}
