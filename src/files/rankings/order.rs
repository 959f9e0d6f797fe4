//! Sorts each of a model's lists, and rejects lists whose rows contradict each other.

use std::collections::{HashMap, HashSet};

use super::entries::{Entries, Entry};
use super::stored::{RankedList, RankedLists, is_padding};
use crate::Error;
use crate::files::Role;
use crate::files::table::TableLayout;

pub enum Doubt {
    /// A more likely layout, and the reason for suggesting it.
    Ask(Box<TableLayout>, String),
    Refuse(Error),
}

pub fn lists(
    path: &str,
    layout: &TableLayout,
    Entries { images, lists }: Entries,
) -> Result<RankedLists, Doubt> {
    let unpadded: Vec<Vec<&Entry>> =
        lists.values().map(|list| without_padding(list, &images.names)).collect();
    check_one_list_per_query(path, layout, &unpadded)?;
    let (by_score, warning) = choose_order(layout, &unpadded)?;

    let key = |entry: &Entry| match by_score {
        true => entry.score.map_or(f64::INFINITY, |score| -score),
        false => entry.rank.unwrap_or(f64::INFINITY),
    };
    let list = |((split, user, tag), mut entries): ((u32, &str, &str), Vec<Entry>)| {
        entries.sort_by(|a, b| key(a).total_cmp(&key(b)));
        // Scripts give a score of minus infinity to the images that they leave out.
        entries.retain(|entry| key(entry) < f64::INFINITY);
        let ties = (1..entries.len()).filter(|&index| key(&entries[index]) == key(&entries[index - 1]));
        RankedList {
            split,
            user: user.into(),
            tag: tag.into(),
            ties: ties.map(|index| index as u32).collect(),
            images: entries.iter().map(|entry| entry.image).collect(),
        }
    };
    let lists = lists.into_iter().map(list).collect();
    Ok(RankedLists { id: None, images: images.names, lists, warnings: Vec::from_iter(warning) })
}

/// Removes padding entries. An image that is repeated at the end of a list also counts as padding.
fn without_padding<'a, 'b>(list: &'a [Entry<'b>], names: &[String]) -> Vec<&'a Entry<'b>> {
    let padding_image =
        list.last_chunk().filter(|[before, last]| before.image == last.image).map(|[_, last]| last.image);
    list.iter()
        .filter(|entry| Some(entry.image) != padding_image && !is_padding(&names[entry.image as usize]))
        .collect()
}

fn with_role(layout: &TableLayout, column: usize, role: Role) -> Box<TableLayout> {
    let mut guess = Box::new(layout.clone());
    guess.roles[column] = role;
    guess
}

/// Returns whether two entries in the same `group` have the same rank or, if there are no ranks, the same image.
fn has_duplicates<'a>(list: &[&Entry<'a>], group: impl Fn(&Entry<'a>) -> &'a str) -> bool {
    let mut seen = HashSet::new();
    !list.iter().all(|entry| seen.insert((group(entry), entry.rank.map_or(entry.image.into(), f64::to_bits))))
}

/// Returns whether a list has duplicates that ties cannot explain: a rank with two scores, or an image with two
/// ranks.
fn is_contradictory(list: &[&Entry]) -> bool {
    let mut scores = HashMap::new();
    let mut positions = HashMap::new();
    let mut contradicts = |entry: &&Entry| {
        let score = entry.rank.map(|rank| *scores.entry(rank.to_bits()).or_insert(entry.score));
        let position = entry.rank.or(entry.score);
        score.is_some_and(|score| score != entry.score)
            || *positions.entry(entry.image).or_insert(position) != position
    };
    has_duplicates(list, |_| "") && list.iter().any(&mut contradicts)
}

/// Rejects a table in which the lists of several models or splits were concatenated under the same queries.
fn check_one_list_per_query(path: &str, layout: &TableLayout, lists: &[Vec<&Entry>]) -> Result<(), Doubt> {
    let with_duplicates: Vec<&Vec<&Entry>> =
        lists.iter().filter(|list| has_duplicates(list, |_| "")).collect();
    let separates = |&column: &usize| {
        let values: HashSet<&str> =
            with_duplicates.iter().copied().flatten().map(|entry| entry.row.cell(column)).collect();
        // A row index or a title also separates the rows, but into groups that are too small to be lists.
        let is_coarse = with_duplicates.iter().all(|list| 2 * values.len() <= list.len());
        is_coarse && with_duplicates.iter().all(|list| !has_duplicates(list, |entry| entry.row.cell(column)))
    };
    if !with_duplicates.is_empty()
        && !layout.is_assigned
        && let Some(column) = layout.columns(Role::Ignore).find(separates)
    {
        let reason = format!(
            "Queries have several lists, which differ under \"{}\". That column may hold the model or the split.",
            layout.heading(column)
        );
        return Err(Doubt::Ask(with_role(layout, column, Role::Model), reason));
    }
    let contradictory: Vec<_> = with_duplicates.into_iter().filter(|list| is_contradictory(list)).collect();
    if 10 * contradictory.len() > lists.len() {
        let reason = format!(
            "{} of {} queries seem to have several lists, such as that of line {}. If the file joins several \
             models or splits, add a column called model or split.",
            contradictory.len(),
            lists.len(),
            contradictory[0][0].row.line
        );
        return Err(Doubt::Refuse(Error::file(path, reason)));
    }
    Ok(())
}

/// Returns whether to sort by score, and a warning if the scores and the ranks disagree.
fn choose_order(layout: &TableLayout, lists: &[Vec<&Entry>]) -> Result<(bool, Option<String>), Doubt> {
    let Some(rank_column) = layout.column(Role::Rank) else { return Ok((layout.has(Role::Score), None)) };
    let (mut scored, mut reversed, mut mixed, mut saved_by_score) = (0, 0, 0, 0);
    for list in lists {
        let mut pairs: Vec<(f64, f64)> =
            list.iter().filter_map(|entry| entry.rank.zip(entry.score)).collect();
        let is_saved_by_score = pairs.is_sorted_by(|a, b| a.1 >= b.1);
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let rises = pairs.windows(2).any(|pair| pair[0].1 < pair[1].1);
        let falls = pairs.windows(2).any(|pair| pair[0].1 > pair[1].1);
        scored += usize::from(rises || falls);
        reversed += usize::from(rises && !falls);
        mixed += usize::from(rises);
        saved_by_score += usize::from(rises && !falls && is_saved_by_score);
    }
    let finding = format!("Rank 1 has the lowest score in {reversed} of {scored} lists");
    if mixed == 0 {
        Ok((false, None))
    } else if 2 * reversed <= scored {
        Ok((
            false,
            Some(format!(
                "In {mixed} of {scored} lists the ranks don't follow the scores. The ranks are used."
            )),
        ))
    } else if saved_by_score == reversed {
        // The rows are sorted by descending score, so the ranks come from pandas' rank(), which is ascending.
        Ok((true, Some(format!("{finding}, whose rows are sorted by score. The ranks are ignored."))))
    } else {
        let reason = format!(
            "{finding}. Ignore the ranks if high scores are best, or the scores if they are distances."
        );
        Err(Doubt::Ask(with_role(layout, rank_column, Role::Ignore), reason))
    }
}
