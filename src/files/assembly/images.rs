//! Builds the list of images, with one for each picture and one for each name that matches no picture.

use std::collections::{HashMap, HashSet};

use super::claims::match_pictures;
use super::copies::{self, Content};
use super::gathered::Mention;
use crate::collection::{Image, Picture};
use crate::descriptors::cedd::Cedd;
use crate::files::names::path_index::{Found, Index};
use crate::files::report::Notes;
use crate::files::text::paths;

pub struct Joined {
    pub images: Vec<Image>,
    pub descriptors: Vec<Option<Cedd>>,
    /// The image index of each mention. It is `None` if a side table mentions an image that is not in the collection.
    pub of_mention: Vec<Option<usize>>,
}

/// Joins mentions with pictures. `contents` has an entry for each path in `pictures`, which is `None` if the file was
/// unreadable.
pub fn join(
    mentions: &[Mention],
    pictures: &mut Index,
    contents: &[Option<Content>],
    notes: &mut Notes,
) -> Joined {
    pictures.originals = copies::originals(&pictures.paths, contents);
    let matches = match_pictures(mentions, pictures, notes);
    copies::add_renamed(&mut pictures.originals, contents, &matches.iter().flatten().copied().collect());
    let picture = |index: usize| contents[index].map(|_| Picture { path: pictures.paths[index].clone() });
    let mut groups: Vec<(Option<usize>, Vec<&str>)> = Vec::new();
    let mut positions = HashMap::new();
    let identity = |index: usize| matches[index].ok_or(mentions[index].spelling.as_str());
    for (index, mention) in mentions.iter().enumerate().filter(|(_, mention)| mention.is_tagged) {
        let position = *positions.entry(identity(index)).or_insert_with(|| {
            groups.push((matches[index], Vec::new()));
            groups.len() - 1
        });
        let source = matches[index].filter(|_| mention.is_source).map(|index| &pictures.paths[index]);
        groups[position].1.push(source.map_or(&mention.spelling, |path| paths::file_name(path)));
    }
    let has_rows = !groups.is_empty();
    for (index, &original) in
        pictures.originals.iter().enumerate().filter(|(index, _)| contents[*index].is_some())
    {
        if original != index {
            let [copy, original] = [index, original].map(|index| &pictures.paths[index]);
            notes
                .inform("Identical copies, which count as one picture", format_args!("{copy} is {original}"));
            continue;
        }
        positions.entry(Ok(index)).or_insert_with(|| {
            if has_rows {
                notes.inform("Pictures that no row names", &pictures.paths[index]);
            }
            groups.push((Some(index), Vec::new()));
            groups.len() - 1
        });
    }

    let path = |index: Option<usize>| index.map(|index| pictures.paths[index].as_str());
    let wishes: Vec<_> = groups
        .iter_mut()
        .map(|(index, spellings)| (name(spellings, path(*index), notes), path(*index)))
        .collect();
    let images: Vec<Image> = (unique_names(&wishes).into_iter().zip(&groups))
        .map(|(name, (index, _))| Image { name, picture: index.and_then(picture), ..Image::default() })
        .collect();
    let mut of_mention: Vec<Option<usize>> =
        (0..mentions.len()).map(|index| positions.get(&identity(index)).copied()).collect();
    match_side_tables(mentions, &images, &mut of_mention);
    let descriptors = groups.iter().map(|&(index, _)| Some(contents[index?]?.descriptor)).collect();
    Joined { images, descriptors, of_mention }
}

/// Chooses an image's name among its spellings, preferring the file name and then the shortest. The choice does not
/// depend on the order of the rows.
fn name<'a>(spellings: &mut Vec<&'a str>, path: Option<&'a str>, notes: &mut Notes) -> &'a str {
    let file_name = path.map_or("", paths::file_name);
    spellings.sort_unstable_by_key(|spelling| (*spelling != file_name, spelling.len(), *spelling));
    spellings.dedup();
    if spellings.len() > 1 {
        notes.inform(
            "Spellings merged, since they name one picture",
            spellings[..spellings.len().min(5)].join(" = "),
        );
    }
    spellings.first().copied().unwrap_or(file_name)
}

/// Makes the names unique. If several images have the same name, those with a picture are named by its path.
fn unique_names(wishes: &[(&str, Option<&str>)]) -> Vec<String> {
    let mut counts = HashMap::<&str, usize>::new();
    for (name, _) in wishes.iter() {
        *counts.entry(name).or_default() += 1;
    }
    let mut taken: HashSet<String> = HashSet::new();
    let choose = |&(wish, path): &(&str, Option<&str>)| match path {
        Some(path) if counts[wish] > 1 => {
            let mut name = path.to_owned();
            while counts.contains_key(name.as_str()) || !taken.insert(name.clone()) {
                name.insert_str(0, "./");
            }
            name
        }
        _ => wish.to_owned(),
    };
    wishes.iter().map(choose).collect()
}

/// Matches the remaining mentions by image name, because a table of classes may spell a name differently from the
/// table of tags even if there is no picture.
pub fn match_side_tables(mentions: &[Mention], images: &[Image], of_mention: &mut [Option<usize>]) {
    if of_mention.iter().all(Option::is_some) {
        return;
    }
    let names = Index::new(images.iter().map(|image| image.name.clone()).collect());
    let described: HashSet<(usize, usize)> = mentions
        .iter()
        .zip(&*of_mention)
        .filter_map(|(mention, image)| Some((mention.table, (*image)?)))
        .collect();
    for (mention, image) in mentions.iter().zip(of_mention).filter(|(_, image)| image.is_none()) {
        if let Found::One(index, fit) = names.find(&mention.spelling, "")
            && fit.extension_agrees
            && !(fit.is_elsewhere && images[index].name.contains(['/', '\\']))
            && !described.contains(&(mention.table, index))
        {
            *image = Some(index);
        }
    }
}
