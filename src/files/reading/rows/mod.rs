//! Reads a table's rows according to the roles of its columns.

mod diagnostics;

use std::collections::{BTreeMap, HashMap};

use crate::Result;
use crate::collection::{Interner, Row};
use crate::files::report::Notes;
use crate::files::sources::rows::{Mention, NO_TAG, ParsedRows, Spellings};
use crate::files::sources::tables::PLACEHOLDER;
use crate::files::table::times::TimeReader;
use crate::files::table::{GridRow, SelectedTable, TableKind, is_named_as_held_out};
use crate::files::text::{cells, lists, paths};
use crate::files::{Role, limits};

pub struct RowReader<'a> {
    parsed: ParsedRows,
    users: Interner,
    tags: Interner,
    albums: Interner,
    selected: &'a SelectedTable<'a>,
    times: &'a TimeReader,
    pub notes: &'a mut Notes,
    columns: [Option<usize>; Role::Ignore as usize],
    /// The columns that hold tags, each with its heading if that names a picture.
    tag_columns: Vec<(usize, Role, Option<&'a str>)>,
    spellings: HashMap<String, u32>,
    /// The number of cells that look like lists but were read as one tag.
    unsplit: usize,
    has_split: bool,
    /// The unused columns, including any beyond the header, each with the first line on which it has a value.
    unused: BTreeMap<usize, Option<u32>>,
    /// The kinds of corrupted cell that were found, each with its first example.
    corrupted: BTreeMap<&'static str, String>,
}

impl<'a> RowReader<'a> {
    pub fn new(selected: &'a SelectedTable, times: &'a TimeReader, notes: &'a mut Notes) -> Self {
        let layout = &selected.layout;
        let mut columns = [None; Role::Ignore as usize];
        let mut tag_columns = Vec::new();
        let mut unused = BTreeMap::new();
        let is_read = |column, role| match role {
            Role::Time | Role::Day | Role::Month | Role::Year => times.uses(column),
            Role::Expert | Role::Album => selected.traits.kind == TableKind::Taggings,
            Role::Feature | Role::Split | Role::Rank | Role::Score | Role::Model | Role::Ignore => false,
            _ => true,
        };
        for (column, &role) in layout.roles.iter().enumerate() {
            let heading = layout.headings.get(column).map_or("", String::as_str);
            match role {
                Role::Tag | Role::Tags | Role::Words => tag_columns.push((column, role, None)),
                Role::TagId if !layout.has_tags() => tag_columns.push((column, role, None)),
                Role::Picture => tag_columns.push((column, role, Some(heading))),
                _ if is_read(column, role) && (role == Role::Time || columns[role as usize].is_none()) => {}
                _ => {
                    unused.insert(column, None);
                    continue;
                }
            }
            columns[role as usize].get_or_insert(column);
        }
        let spellings = match layout.column(Role::Image).and_then(|column| layout.headings.get(column)) {
            _ if layout.has(Role::Picture) => Spellings::Headings,
            Some(heading) if paths::is_one_of(heading, "SourceFile") => Spellings::SourcePaths,
            _ => Spellings::Names,
        };
        Self {
            parsed: ParsedRows { spellings, ..ParsedRows::default() },
            users: Interner::default(),
            tags: Interner::default(),
            albums: Interner::default(),
            selected,
            times,
            notes,
            columns,
            tag_columns,
            spellings: HashMap::new(),
            unsplit: 0,
            has_split: false,
            unused,
            corrupted: BTreeMap::new(),
        }
    }

    pub fn into_rows(self) -> ParsedRows {
        ParsedRows {
            users: self.users.names,
            tags: self.tags.names,
            albums: self.albums.names,
            ..self.parsed
        }
    }

    fn cell<'r>(&self, row: GridRow<'r>, role: Role) -> &'r str {
        self.columns[role as usize].map_or("", |column| row.cell(column))
    }

    /// Reads a row, and returns the reason if it was dropped.
    pub fn read(&mut self, row: GridRow) -> Result<Option<&'static str>> {
        let SelectedTable { table, layout, traits } = self.selected;
        let mut end = layout.roles.len();
        if layout.roles.last() == Some(&Role::Tags) {
            // In a worksheet, a cell that is separated from the list by an empty cell is a comment.
            end += (end..row.width)
                .take_while(|&column| !table.is_sheet() || !row.cell(column).is_empty())
                .count();
        }
        for column in (end..row.width).filter(|&column| !row.cell(column).is_empty()) {
            if !table.is_sheet() {
                return Ok(Some("more cells than the header has; put text with a separator in quotes"));
            }
            self.unused.entry(column).or_default();
        }
        for (_, line) in
            self.unused.range_mut(..row.width).filter(|(column, _)| !row.cell(**column).is_empty())
        {
            line.get_or_insert(row.line);
        }
        for role in [Role::User, Role::Image] {
            if self.is_error(self.cell(row, role), row) {
                return Ok(Some("a spreadsheet's error in place of the user or image"));
            }
        }
        let is_long = |role| self.cell(row, role).len() as u64 > limits::NAME_BYTES.max;
        if [Role::User, Role::Tag, Role::Image, Role::Class, Role::Album].into_iter().any(is_long) {
            return Ok(Some("a name or tag is longer than 2,000 bytes"));
        }
        match traits.kind {
            TableKind::TagNames => {
                let [id, name] = [Role::TagId, Role::Tag].map(|role| self.cell(row, role).to_owned());
                self.parsed.tag_names.push((id, name));
            }
            _ if layout.has(Role::Image) && self.cell(row, Role::Image).is_empty() => {
                return Ok(Some("no image"));
            }
            TableKind::Images if !layout.has(Role::Title) && self.cell(row, Role::Class).is_empty() => {
                return Ok(Some("no class"));
            }
            TableKind::Images => _ = self.mention(self.cell(row, Role::Image), row),
            TableKind::Pairs if self.cell(row, Role::User).is_empty() => return Ok(Some("no user")),
            TableKind::Pairs => self.add_pair(row),
            TableKind::Taggings => {
                let dropped = self.read_taggings(row, end)?;
                if dropped == Some(NO_TAG) && traits.has_user && is_named_as_held_out(&table.name) {
                    self.add_pair(row);
                }
                return Ok(dropped);
            }
        }
        Ok(None)
    }

    fn add_pair(&mut self, row: GridRow) {
        let [user, image] = [Role::User, Role::Image].map(|role| self.cell(row, role).to_owned());
        self.parsed.pairs.extend((!image.is_empty()).then_some((user, image)));
    }

    /// Reads the taggings of a row. A list of tags may continue up to the column `end`.
    fn read_taggings(&mut self, row: GridRow, end: usize) -> Result<Option<&'static str>> {
        let SelectedTable { table, layout, traits } = self.selected;
        let user = match traits.has_user {
            true => self.cell(row, Role::User),
            false if layout.has(Role::Picture) => &format!("{PLACEHOLDER} {}", row.line),
            false => PLACEHOLDER,
        };
        if user.is_empty() {
            return Ok(Some("no user"));
        }
        let expert = self.expert(row);
        let time = self.times.read(&table.name, row, self.notes);
        let album = self.cell(row, Role::Album);
        let album = (!album.is_empty() && !self.is_error(album, row))
            .then(|| self.albums.intern(&album.split_whitespace().collect::<Vec<_>>().join(" ")));
        let before = self.parsed.rows.len();
        let overflow = (layout.roles.len()..end).map(|column| (column, Role::Tags, None));
        for (column, role, picture) in self.tag_columns.clone().into_iter().chain(overflow) {
            let cell = row.cell(column);
            let spelling = picture.unwrap_or(self.cell(row, Role::Image));
            if self.is_error(cell, row) {
                continue;
            }
            let tags = lists::tags(cell, role);
            self.has_split |= tags.len() > 1;
            let looks_like_list =
                if role == Role::Tag { cell.contains(lists::SEPARATORS) } else { cell.contains(' ') };
            self.unsplit += usize::from(tags.len() == 1 && tags[0] == cell && looks_like_list);
            for tag in tags.iter().map(AsRef::as_ref).filter(|_| !spelling.is_empty()) {
                let image = self.mention(spelling, row);
                let Self { users, tags, parsed: ParsedRows { rows, .. }, .. } = self;
                let known = (users.names.len() as u32, tags.names.len() as u32);
                let (user_index, tag_index) = (users.intern(user), tags.intern(tag));
                rows.push(Row { user: user_index, tag: tag_index, image, expert, typed: false, time, album });
                limits::ROWS.check(&table.name, rows.len() as u64)?;
                if user_index == known.0 {
                    self.check_name(user, Role::User, row);
                }
                if tag_index == known.1 {
                    self.check_name(tag, Role::Tag, row);
                }
            }
        }
        Ok((self.parsed.rows.len() == before).then_some(NO_TAG))
    }

    fn mention(&mut self, spelling: &str, row: GridRow) -> u32 {
        let [class, title] = [Role::Class, Role::Title].map(|role| self.cell(row, role));
        let class = if self.is_error(class, row) { "" } else { class };
        let index = self.spellings.get(spelling).copied().unwrap_or_else(|| {
            if self.parsed.spellings != Spellings::Headings {
                self.check_name(spelling, Role::Image, row);
            }
            let mentions = &mut self.parsed.mentions;
            mentions.push(Mention { spelling: spelling.into(), ..Mention::default() });
            *self.spellings.entry(spelling.into()).or_insert(mentions.len() as u32 - 1)
        });
        let mention = &mut self.parsed.mentions[index as usize];
        // A few classes are enough to report a conflict.
        if !class.is_empty()
            && mention.classes.len() < 8
            && !mention.classes.iter().any(|known| known == class)
        {
            mention.classes.push(class.into());
        }
        if !title.is_empty() {
            mention.title.get_or_insert_with(|| title.into());
        }
        index
    }

    fn expert(&mut self, row: GridRow) -> bool {
        let cell = self.cell(row, Role::Expert);
        cells::boolean(cell).unwrap_or_else(|| {
            let location = format_args!("{} line {}: {cell}", self.selected.table.name, row.line);
            self.notes.warn("Expert marks that are neither yes nor no, read as no", location);
            false
        })
    }
}
