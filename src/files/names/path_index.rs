//! Finds the file that a table means, however it spells the name.

use std::collections::HashMap;

use percent_encoding::percent_decode_str;

use crate::files::text::paths;

/// Paths, by each of their endings without case or extension.
#[derive(Default)]
pub struct Index {
    pub paths: Vec<String>,
    folded: Vec<String>,
    endings: HashMap<String, Vec<usize>>,
    /// The paths whose file names have an upload's prefix, by what follows it.
    uploads: HashMap<String, Vec<usize>>,
    /// For each path, the one that it is a copy of, or itself.
    pub originals: Vec<usize>,
}

/// How well a spelling fits a path: greater is better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fit {
    /// False if only one of the two has an upload's prefix.
    pub name_agrees: bool,
    /// False for a picture that was converted after the table was written.
    pub extension_agrees: bool,
    /// How many trailing parts of the two agree.
    pub parts: usize,
    /// The spelling has folders, and the nearest is not the file's.
    pub is_elsewhere: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Found {
    Nothing,
    One(usize, Fit),
    /// Some of the candidates.
    Several(Vec<usize>),
}

pub fn split_extension(path: &str) -> (&str, Option<&str>) {
    match path.rsplit_once('.').filter(|_| paths::is_picture_name(path)) {
        Some((stem, extension)) => (stem, Some(extension)),
        None => (path, None),
    }
}

/// The path's endings of up to eight parts, longest first.
fn endings(path: &str) -> impl Iterator<Item = &str> {
    let starts: Vec<usize> = path.rmatch_indices('/').map(|(at, _)| at + 1).chain([0]).take(8).collect();
    starts.into_iter().rev().map(|start| &path[start..])
}

/// The file name without the id that a server put before it, as in `0a1b2c37-cat.png`.
fn without_prefix(name: &str) -> Option<&str> {
    const UUID: usize = 36;
    let is_id = |id: &str| {
        id.len() >= 6
            && (id.len() >= 8 || id.contains(|c: char| c.is_ascii_digit()))
            && id.chars().all(|c| c.is_ascii_hexdigit() || c == '-')
    };
    let is_uuid = name.get(..UUID).is_some_and(|id| is_id(id) && id.matches('-').count() == 4);
    let end = if is_uuid { UUID } else { name.find(['-', '_'])? };
    name[end..].strip_prefix(['-', '_']).filter(|rest| is_id(&name[..end]) && !rest.is_empty())
}

impl Index {
    pub fn new(paths: Vec<String>) -> Self {
        let folded: Vec<String> = paths.iter().map(|path| paths::fold(&paths::tidy(path))).collect();
        let mut index = HashMap::<String, Vec<usize>>::new();
        let mut uploads = index.clone();
        for (position, path) in folded.iter().enumerate() {
            for ending in endings(split_extension(path).0) {
                index.entry(ending.into()).or_default().push(position);
            }
            if let Some(name) = without_prefix(paths::file_name(path)) {
                uploads.entry(name.into()).or_default().push(position);
            }
        }
        Self { originals: (0..paths.len()).collect(), paths, folded, endings: index, uploads }
    }

    pub fn is_empty(&self) -> bool {
        self.paths.is_empty()
    }

    pub fn knows(&self, spelling: &str) -> bool {
        self.find(spelling, "") != Found::Nothing
    }

    /// `folder` is that of the table, whose own pictures go before others of the same name.
    pub fn find(&self, spelling: &str, folder: &str) -> Found {
        if self.is_empty() {
            return Found::Nothing;
        }
        let mut path = paths::tidy(spelling);
        let mut found = self.find_path(&path, folder);
        if found == Found::Nothing && spelling.contains(['%', '?']) {
            let address = spelling.split('?').next().unwrap_or(spelling);
            path = paths::tidy(&percent_decode_str(address).decode_utf8_lossy());
            found = self.find_path(&path, folder);
        }
        // As in `show?file=cat.png`.
        if let Some((_, file)) =
            spelling.rsplit_once('=').filter(|_| found == Found::Nothing && spelling.contains('?'))
            && paths::is_picture_name(file)
        {
            found = self.find(file, folder);
        }
        if found == Found::Nothing { self.find_upload(paths::file_name(&path), folder) } else { found }
    }

    /// Either the name or the file may have the prefix, but two different prefixes are two uploads.
    fn find_upload(&self, name: &str, folder: &str) -> Found {
        let fit = Fit { name_agrees: false, extension_agrees: true, parts: 1, is_elsewhere: false };
        // Servers also put underscores in place of spaces.
        let rest = without_prefix(name).filter(|rest| paths::is_picture_name(rest));
        let spellings = rest.into_iter().flat_map(|rest| [rest.into(), rest.replace('_', " ")]);
        match spellings.map(|rest| self.find_path(&rest, folder)).find(|found| *found != Found::Nothing) {
            Some(Found::One(index, loose)) => Found::One(index, Fit { name_agrees: false, ..loose }),
            Some(several @ Found::Several(_)) => several,
            _ => self.one_of(self.uploads.get(&paths::fold(name)).map_or(&[], Vec::as_slice), fit),
        }
    }

    fn one_of(&self, candidates: &[usize], fit: Fit) -> Found {
        match *candidates {
            [] => Found::Nothing,
            [first, ..] if candidates.iter().all(|&other| self.originals[other] == self.originals[first]) => {
                Found::One(first, fit)
            }
            _ => Found::Several(candidates.iter().copied().take(4).collect()),
        }
    }

    fn find_path(&self, spelling: &str, folder: &str) -> Found {
        let folded = paths::fold(spelling);
        let (stem, extension) = split_extension(&folded);
        for extension_agrees in [true, false] {
            for ending in endings(stem) {
                let agrees = |&index: &usize| {
                    extension.is_none() || extension == split_extension(&self.folded[index]).1
                };
                let all = self.endings.get(ending).into_iter().flatten().copied();
                let mut candidates: Vec<usize> =
                    all.filter(|index| agrees(index) == extension_agrees).collect();
                let name = paths::file_name(spelling);
                let beside_table = paths::tidy(&format!("{folder}/{spelling}"));
                self.prefer(&mut candidates, |path| path == beside_table);
                self.prefer(&mut candidates, |path| paths::is_inside(path, folder));
                // Letter case tells two files apart only within one folder.
                if candidates
                    .windows(2)
                    .all(|pair| paths::folder(&self.paths[pair[0]]) == paths::folder(&self.paths[pair[1]]))
                {
                    self.prefer(&mut candidates, |path| {
                        paths::file_name(path) == name || paths::stem(path) == name
                    });
                }
                let parts = ending.split('/').count();
                let is_elsewhere = parts == 1 && stem.contains('/');
                if !candidates.is_empty() {
                    return self.one_of(
                        &candidates,
                        Fit { name_agrees: true, extension_agrees, parts, is_elsewhere },
                    );
                }
            }
        }
        Found::Nothing
    }

    fn prefer(&self, candidates: &mut Vec<usize>, is_better: impl Fn(&str) -> bool) {
        if candidates.len() > 1 && candidates.iter().any(|&index| is_better(&self.paths[index])) {
            candidates.retain(|&index| is_better(&self.paths[index]));
        }
    }
}
