//! Finds the file that a name in a table refers to, allowing for differences in spelling.

use std::collections::HashMap;

use percent_encoding::percent_decode_str;

use crate::files::text::paths;

/// An index of paths by their suffixes, ignoring case and extension.
#[derive(Default)]
pub struct PathIndex {
    pub paths: Vec<String>,
    folded: Vec<String>,
    suffixes: HashMap<String, Vec<usize>>,
    /// The paths whose file names have an upload prefix, keyed by the rest of the name.
    uploads: HashMap<String, Vec<usize>>,
    /// For each path, the index of the file that it duplicates, or its own index.
    pub originals: Vec<usize>,
}

/// How well a name matches a path. Greater is better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct MatchQuality {
    /// This is false if only one of the two has an upload prefix.
    pub name_matches: bool,
    /// This is false if the picture was converted to another format after the table was written.
    pub extension_matches: bool,
    /// The number of trailing path components that are equal.
    pub parts: usize,
    /// Whether the name has folders, and its parent folder differs from the file's.
    pub folder_differs: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum PathMatch {
    Nothing,
    One(usize, MatchQuality),
    /// The name is ambiguous. This holds up to four of the candidates.
    Several(Vec<usize>),
}

pub fn split_extension(path: &str) -> (&str, Option<&str>) {
    match path.rsplit_once('.').filter(|_| paths::is_picture_name(path)) {
        Some((stem, extension)) => (stem, Some(extension)),
        None => (path, None),
    }
}

/// Iterates over the path's suffixes of up to eight components, longest first.
fn suffixes(path: &str) -> impl Iterator<Item = &str> {
    let starts: Vec<usize> =
        path.rmatch_indices('/').map(|(offset, _)| offset + 1).chain([0]).take(8).collect();
    starts.into_iter().rev().map(|start| &path[start..])
}

/// Returns the file name without the id that a server prefixed to it, as in `0a1b2c37-cat.png`.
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

impl PathIndex {
    pub fn new(paths: Vec<String>) -> Self {
        let folded: Vec<String> =
            paths.iter().map(|path| paths::fold_case(&paths::normalise(path))).collect();
        let mut index = HashMap::<String, Vec<usize>>::new();
        let mut uploads = index.clone();
        for (position, path) in folded.iter().enumerate() {
            for suffix in suffixes(split_extension(path).0) {
                index.entry(suffix.into()).or_default().push(position);
            }
            if let Some(name) = without_prefix(paths::file_name(path)) {
                uploads.entry(name.into()).or_default().push(position);
            }
        }
        Self { originals: (0..paths.len()).collect(), paths, folded, suffixes: index, uploads }
    }

    pub fn is_empty(&self) -> bool {
        self.paths.is_empty()
    }

    pub fn has_match(&self, spelling: &str) -> bool {
        self.find(spelling, "") != PathMatch::Nothing
    }

    /// Finds the path that `spelling` refers to. Pictures in the table's `folder` take precedence over others with
    /// the same name.
    pub fn find(&self, spelling: &str, folder: &str) -> PathMatch {
        if self.is_empty() {
            return PathMatch::Nothing;
        }
        let mut path = paths::normalise(spelling);
        let mut found = self.find_path(&path, folder);
        if found == PathMatch::Nothing && spelling.contains(['%', '?']) {
            let address = spelling.split('?').next().unwrap_or(spelling);
            path = paths::normalise(&percent_decode_str(address).decode_utf8_lossy());
            found = self.find_path(&path, folder);
        }
        // The file name may be a query parameter, as in `show?file=cat.png`.
        if let Some((_, file)) =
            spelling.rsplit_once('=').filter(|_| found == PathMatch::Nothing && spelling.contains('?'))
            && paths::is_picture_name(file)
        {
            found = self.find(file, folder);
        }
        if found == PathMatch::Nothing { self.find_upload(paths::file_name(&path), folder) } else { found }
    }

    /// Matches a name and a file of which only one has an upload prefix. Different prefixes mean different uploads.
    fn find_upload(&self, name: &str, folder: &str) -> PathMatch {
        let quality =
            MatchQuality { name_matches: false, extension_matches: true, parts: 1, folder_differs: false };
        // Servers also replace spaces with underscores.
        let rest = without_prefix(name).filter(|rest| paths::is_picture_name(rest));
        let spellings = rest.into_iter().flat_map(|rest| [rest.into(), rest.replace('_', " ")]);
        match spellings.map(|rest| self.find_path(&rest, folder)).find(|found| *found != PathMatch::Nothing) {
            Some(PathMatch::One(index, loose)) => {
                PathMatch::One(index, MatchQuality { name_matches: false, ..loose })
            }
            Some(several @ PathMatch::Several(_)) => several,
            _ => self.one_of(self.uploads.get(&paths::fold_case(name)).map_or(&[], Vec::as_slice), quality),
        }
    }

    fn one_of(&self, candidates: &[usize], quality: MatchQuality) -> PathMatch {
        match *candidates {
            [] => PathMatch::Nothing,
            [first, ..] if candidates.iter().all(|&other| self.originals[other] == self.originals[first]) => {
                PathMatch::One(first, quality)
            }
            _ => PathMatch::Several(candidates.iter().copied().take(4).collect()),
        }
    }

    fn find_path(&self, spelling: &str, folder: &str) -> PathMatch {
        let folded = paths::fold_case(spelling);
        let (stem, extension) = split_extension(&folded);
        for extension_matches in [true, false] {
            for suffix in suffixes(stem) {
                let agrees = |&index: &usize| {
                    extension.is_none() || extension == split_extension(&self.folded[index]).1
                };
                let all = self.suffixes.get(suffix).into_iter().flatten().copied();
                let mut candidates: Vec<usize> =
                    all.filter(|index| agrees(index) == extension_matches).collect();
                let name = paths::file_name(spelling);
                let beside_table = paths::normalise(&format!("{folder}/{spelling}"));
                self.prefer(&mut candidates, |path| path == beside_table);
                self.prefer(&mut candidates, |path| paths::is_inside(path, folder));
                // Case distinguishes two files only if they are in the same folder.
                if candidates
                    .windows(2)
                    .all(|pair| paths::folder(&self.paths[pair[0]]) == paths::folder(&self.paths[pair[1]]))
                {
                    self.prefer(&mut candidates, |path| {
                        paths::file_name(path) == name || paths::stem(path) == name
                    });
                }
                let parts = suffix.split('/').count();
                let folder_differs = parts == 1 && stem.contains('/');
                if !candidates.is_empty() {
                    return self.one_of(
                        &candidates,
                        MatchQuality { name_matches: true, extension_matches, parts, folder_differs },
                    );
                }
            }
        }
        PathMatch::Nothing
    }

    fn prefer(&self, candidates: &mut Vec<usize>, is_better: impl Fn(&str) -> bool) {
        if candidates.len() > 1 && candidates.iter().any(|&index| is_better(&self.paths[index])) {
            candidates.retain(|&index| is_better(&self.paths[index]));
        }
    }
}
