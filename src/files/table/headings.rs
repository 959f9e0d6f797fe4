//! Maps column headings to roles.

use std::collections::BTreeSet;

use super::grid::{Grid, GridRow};
use crate::files::Role;
use crate::files::text::paths::{self, is_one_of};

/// The known headings. If several columns could have the same role, the earliest entry here takes precedence.
const NAMES: [(Role, &str); 26] = [
    (Role::User, "user"),
    (Role::User, "users userid uid"),
    (
        Role::User,
        "username student person participant annotator tagger respondent rater worker member reviewer \
        pupil benutzer nutzer utilisateur usuario usuário utente gebruiker пользователь 用户 ユーザー 사용자",
    ),
    (Role::User, "author owner subject who login nickname taggedby account yourname whatisyourname fullname"),
    (Role::Tag, "tag"),
    (
        Role::Tag,
        "tagname tagvalue tagtext keyword hashtag schlagwort stichwort motclé etiqueta étiquette тег 标签 タグ 태그",
    ),
    (
        Role::Tags,
        "tags taglist keywords hashtags yourtags schlagwörter schlagworte stichwörter motsclés etiquetas теги",
    ),
    (Role::Tag, "annotation word term"),
    (Role::Tags, "annotations words terms labels"),
    (Role::TagId, "tagid"),
    (Role::Image, "image"),
    (Role::Image, "filename imagefile imagefilename imagename imagepath photofile picturefile"),
    (
        Role::Image,
        "images picture pictures photo photos img pic file filepath path sourcefile sourcepath bild foto imagen imagem immagine \
        afbeelding datei dateiname fichier изображение 图片 画像 이미지",
    ),
    (
        Role::Image,
        "item items resource movie movies artist artists bookmark bookmarks track book product object document",
    ),
    (Role::Class, "class"),
    (
        Role::Class,
        "classes classlabel imageclass category categories klasse kategorie classe catégorie clase categoría categoria",
    ),
    (Role::Class, "genre"),
    (Role::Title, "title movietitle itemtitle"),
    (Role::Expert, "expert isexpert experte"),
    (Role::Time, "timestamp datetime createdat taggedat completiontime zeitstempel"),
    (Role::Time, "date time"),
    (Role::Time, "ts unixtime unixtimestamp epoch datum zeit uhrzeit fecha hora heure"),
    (Role::Day, "day dateday"),
    (Role::Month, "month datemonth"),
    (Role::Year, "year dateyear"),
    (Role::Album, "album albumname albumtitle albumid álbum"),
];

/// Headings that get a role only if no heading in [`NAMES`] has it. Earlier entries take precedence.
const FALLBACKS: [(Role, &str); 5] = [
    (Role::User, "name"),
    (Role::User, "email emailaddress"),
    (Role::Tag, "label"),
    (Role::Image, "imageurl photourl pictureurl"),
    (Role::Image, "url"),
];

/// Further headings for ranked lists, including those of LensKit, Surprise and PyTerrier. Earlier entries take
/// precedence.
const LIST_NAMES: [(Role, &str); 9] = [
    (Role::Split, "split splitid"),
    (Role::Split, "fold part partition repeat"),
    (Role::Rank, "rank ranking position pos"),
    (Role::Score, "score scores"),
    (Role::Score, "prediction pred predicted predictedrating predictedscore est probability similarity"),
    (Role::Model, "model modelname algorithm algo method recommender system runid runname"),
    (Role::User, "qid queryid"),
    (Role::Tag, "query querytag"),
    (Role::Image, "iid docno docid itemids recommendation recommendations recs recommendeditem"),
];
/// Headings of distances, which order a list that has no ranks or scores. Lower is better.
const DISTANCES: &str = "distance dist";
const IDS: &str = "id ids key name fname uuid";
const ROW_INDEXES: &str = "index idx level0 unnamed0 unnamed01 row rowid rownames rownumber";
/// Headings of numeric metadata, which are not features of an image's content.
const METADATA: &str = "width height size filesize bytes channels target split fold cluster";

/// The words that make up other time headings, such as "date_added" and "DateTimeOriginal".
const TIME_WORDS: &str = "time stamp date ts epoch when created added tagged posted submitted uploaded taken";
const TIME_QUALIFIERS: &str = "at on of in day unix posix utc gmt local iso s ms us ns sec secs seconds millis tag \
    tagging event create creation insert inserted upload post submit submission annotation annotated interaction \
    review rating original recorded start end update updated modified";

/// Headings that denote owners or captions as often as users.
const AMBIGUOUS_USERS: &str = "name owner author subject account email emailaddress";
const TAG_WORDS: &str = "tag tags keyword keywords hashtag hashtags";
/// The words that distinguish several tag columns, as in "Second tag".
const TAG_QUALIFIERS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth st nd rd th main \
    primary secondary other another more extra additional further optional own my your";

/// Normalises a heading by removing case, punctuation and RecBole's `:type` suffix.
pub fn key(heading: &str) -> String {
    let name =
        heading.rsplit_once(':').filter(|(_, kind)| is_one_of(kind, "token token_seq float float_seq"));
    paths::fold_case(name.map_or(heading, |(name, _)| name)).replace(|c: char| !c.is_alphanumeric(), "")
}

/// Returns a heading's role, and its rank among the headings for that role. Lower is better.
fn look_up(key: &str) -> Option<(Role, usize)> {
    let find = |names: &[(Role, &str)], key: &str| {
        names
            .iter()
            .enumerate()
            .find(|(_, (_, names))| is_one_of(key, names))
            .map(|(rank, (role, _))| (*role, rank))
    };
    let qualified = || {
        let (suffix, base) =
            ["id", "name"].iter().enumerate().find_map(|(n, end)| Some((n, key.strip_suffix(end)?)))?;
        let (role, rank) =
            find(&NAMES, base).filter(|(role, _)| matches!(role, Role::User | Role::Image | Role::Class))?;
        Some((role, (1 + suffix) * NAMES.len() + rank))
    };
    let agent = || {
        let verbs = ["taggedby", "labelledby", "labeledby", "annotatedby", "submittedby"];
        verbs.iter().any(|verb| key.starts_with(verb)).then_some((Role::User, NAMES.len()))
    };
    let fallback = || find(&FALLBACKS, key).map(|(role, rank)| (role, 3 * NAMES.len() + rank));
    let time = || is_compound_time(key, false).then_some((Role::Time, 4 * NAMES.len()));
    find(&NAMES, key).or_else(qualified).or_else(agent).or_else(fallback).or_else(time)
}

/// Returns whether `key` consists of time words and qualifiers, with at least one time word here or before it.
fn is_compound_time(key: &str, has_time_word: bool) -> bool {
    let continues = |words: &str, has_time_word| {
        words
            .split(' ')
            .any(|word| key.strip_prefix(word).is_some_and(|rest| is_compound_time(rest, has_time_word)))
    };
    match key.len() {
        0 => has_time_word,
        1..=30 => continues(TIME_WORDS, true) || continues(TIME_QUALIFIERS, has_time_word),
        _ => false,
    }
}

/// Returns whether the heading only suggests a time, as "added" does.
pub fn is_ambiguous_time(heading: &str) -> bool {
    let key = key(heading);
    is_compound_time(&key, false) && !key.contains("timestamp") && rank(heading) >= NAMES.len()
}

/// Returns the heading's rank among the headings for its role. Lower is better.
pub fn rank(heading: &str) -> usize {
    candidate("", heading, false).map_or(usize::MAX, |(_, rank)| rank)
}

/// Returns the role of a numbered heading, such as "Tag 2" or "picture_03".
pub fn numbered(heading: &str) -> Option<Role> {
    let key = key(heading);
    let base = key.trim_end_matches(|c: char| c.is_ascii_digit());
    look_up(base).filter(|_| base.len() < key.len()).map(|(role, _)| role)
}

pub fn role_of(heading: &str) -> Option<Role> {
    look_up(&key(heading)).map(|(role, _)| role)
}

pub fn is_ambiguous_user(heading: &str) -> bool {
    is_one_of(&key(heading), AMBIGUOUS_USERS)
}

/// Returns whether a heading is empty or a placeholder, such as "Unnamed: 3".
pub fn is_blank(heading: &str) -> bool {
    let key = key(heading);
    let word = key.trim_end_matches(|c: char| c.is_ascii_digit());
    word.is_empty() || is_one_of(word, "unnamed column response openendedresponse")
}

pub fn is_id(heading: &str) -> bool {
    is_one_of(&key(heading), IDS)
}

pub fn is_row_index(heading: &str) -> bool {
    is_one_of(&key(heading), ROW_INDEXES)
}

pub fn is_distance(heading: &str) -> bool {
    is_one_of(&key(heading), DISTANCES)
}

/// Returns whether numbers under this heading are something other than features.
pub fn is_metadata(heading: &str) -> bool {
    role_of(heading).is_some()
        || is_id(heading)
        || words(heading).any(|word| is_one_of(word, "id"))
        || is_one_of(&key(heading), METADATA)
}

/// Returns each column's role in a table of ranked lists.
pub fn list_roles(header: &[&str]) -> Vec<Role> {
    let kept = |role| match role {
        Role::User | Role::Image => role,
        Role::Tag | Role::Tags | Role::TagId => Role::Tag,
        _ => Role::Ignore,
    };
    let mut roles: Vec<Role> = roles("", header).into_iter().map(kept).collect();
    let keys: Vec<String> = header.iter().map(|heading| key(heading)).collect();
    for (role, names) in LIST_NAMES.into_iter().chain([(Role::Rank, DISTANCES)]) {
        let is_taken = roles.contains(&role) || (names == DISTANCES && roles.contains(&Role::Score));
        for (own, _) in roles.iter_mut().zip(&keys).filter(|(_, key)| !is_taken && is_one_of(key, names)) {
            *own = role;
        }
    }
    roles
}

fn words(heading: &str) -> impl Iterator<Item = &str> {
    heading.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

pub fn mentions_tags(heading: &str) -> bool {
    words(heading).any(|word| is_one_of(word, TAG_WORDS))
}

/// Returns the role of an additional tag column, such as "Keywords", "Tag 2" or "Second tag".
fn additional_tag_role(heading: &str) -> Option<Role> {
    let mut named = words(heading).filter(|word| !is_one_of(word, TAG_QUALIFIERS));
    let plain = named.next().filter(|word| named.next().is_none() && is_one_of(word, TAG_WORDS));
    plain.and_then(role_of).or(numbered(heading)).filter(|role| base_role(*role) == Role::Tag)
}

fn candidate(file: &str, heading: &str, has_bare_id: bool) -> Option<(Role, usize)> {
    if heading.len() > 100 {
        return None;
    }
    let last = 4 * NAMES.len();
    // A form's question may carry a hint, as in "Tags (with commas between them)".
    let key = key(heading.split_once(" (").map_or(heading, |(name, _)| name));
    // The name of a side table such as `tags.dat` or `artists.dat` says what its rows are about.
    let side_table = if has_bare_id { role_of(paths::stem(file)) } else { None };
    let found = match (key.as_str(), side_table) {
        ("id", Some(Role::Tags)) => Some((Role::TagId, last)),
        ("name" | "value", Some(Role::Tags)) => Some((Role::Tag, last)),
        ("id", Some(Role::Image | Role::Class)) => Some((Role::Image, last)),
        ("name", Some(Role::Image)) => Some((Role::Title, last)),
        ("url" | "pictureurl", Some(_)) => None,
        _ => look_up(&key),
    };
    match (found, heading.ends_with(":token_seq")) {
        (Some((Role::Tag | Role::Tags | Role::TagId, rank)), true) => Some((Role::Words, rank)),
        (Some((Role::Class, _)), true) => None,
        _ => found,
    }
}

fn base_role(role: Role) -> Role {
    if matches!(role, Role::Tags | Role::Words) { Role::Tag } else { role }
}

fn candidates(file: &str, header: &[&str]) -> Vec<Option<(Role, usize)>> {
    let has = |name: &str| header.iter().any(|cell| cell.eq_ignore_ascii_case(name));
    let is_side_table = has("id")
        && !header
            .iter()
            .any(|cell| matches!(candidate(file, cell, false), Some((Role::Tag | Role::Tags, _))));
    header.iter().map(|heading| candidate(file, heading, is_side_table)).collect()
}

/// Returns each column's role. Two columns get the same role if their headings have equal rank.
pub fn roles(file: &str, header: &[&str]) -> Vec<Role> {
    let found = candidates(file, header);
    let ranked_roles: BTreeSet<(Role, usize)> =
        found.iter().flatten().map(|&(role, rank)| (base_role(role), rank)).collect();
    let role = |(found, heading): (&Option<(Role, usize)>, &&str)| match *found {
        // All time columns are kept, because their cells decide among them and the date and time of day may be
        // separate.
        Some((Role::Time, _)) => Role::Time,
        Some((role, rank))
            if ranked_roles.range((base_role(role), 0)..(base_role(role), rank)).next().is_none() =>
        {
            role
        }
        _ => additional_tag_role(heading).unwrap_or(Role::Ignore),
    };
    found.iter().zip(header).map(role).collect()
}

/// Returns the first row with the most known roles, if it has at least two, and that number of roles.
pub fn best_row<'a>(file: &str, head: &'a Grid) -> Option<(GridRow<'a>, usize)> {
    let known = |row: GridRow<'a>| {
        let roles: BTreeSet<Role> = roles(file, &row.to_vec())
            .into_iter()
            .map(base_role)
            .filter(|role| *role != Role::Ignore)
            .collect();
        (row, roles.len())
    };
    let rows = head.rows().take(50).filter(|row| row.width > 1).map(known).filter(|(_, known)| *known > 1);
    rows.min_by_key(|(_, known)| std::cmp::Reverse(*known))
}
