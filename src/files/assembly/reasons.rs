//! Explains in a sentence why one file is not used. The report lists such files under a heading instead.

use crate::files::own_steps::UNUSABLE_STEP;
use crate::files::report::Notes;

/// The start of each heading, and the sentence for a file under it. The first match applies.
const SENTENCES: &[(&str, &str)] = &[
    ("Archives that were not opened", "It is an archive that must be unpacked first."),
    ("Arrays that were not read; to use them, call", "To use it as features, call it features.npz."),
    ("Arrays that were not read", "Its format is not read. The report says how to save it as features."),
    ("Empty files", "It is empty."),
    ("Empty zips", "It has no files in it."),
    ("Files that hold neither", "It holds neither tags nor pictures."),
    (
        "Files that may hold features",
        "It may hold features. To use them, call it features.csv or features.npz.",
    ),
    ("Files that were not understood", "It was not understood as a table of tags."),
    ("Held-out tables", "A published split needs one table called train and one called test."),
    ("Output of tfc fit", "It is output of tfc fit. To get the fitted model, open model.tfc."),
    ("Project files inside a zip", "It is a project file inside a zip. Unpack it first."),
    ("Rows dropped", "All of its rows were dropped. The report says why."),
    ("Tables left out in favour", "It was left out in favour of a table that is no longer used."),
    ("Tables left out on request", "It was left out on request."),
    ("Tables left out, since a published split", "A published split is trained on its train table alone."),
    ("Tables left out, since they are derived", "It is derived from another table."),
    ("Tables left out, since they only count", "It only counts or lists tags."),
    ("Tables that have a header but no rows", "It has a header but no rows."),
    ("Tables without tags", "It is a table without tags."),
    ("Zips left out on request", "It was left out on request."),
    ("Zips left out, since their unpacked", "Its unpacked folder was opened too."),
];
const OTHERWISE: &str = "It holds nothing that can be used. The report has the details.";

fn sentence(heading: &str) -> Option<&'static str> {
    SENTENCES.iter().find(|(start, _)| heading.starts_with(start)).map(|(_, sentence)| *sentence)
}

pub fn from_heading(heading: &str) -> String {
    sentence(heading).unwrap_or(OTHERWISE).into()
}

/// Returns the reason that a file's notes give, preferring warnings, or `None` if it has no notes.
pub fn from_notes(notes: &Notes) -> Option<String> {
    let note = notes.0.iter().min_by_key(|note| (sentence(&note.text).is_none(), !note.warning))?;
    let own_reason =
        note.examples.first().filter(|_| note.text == UNUSABLE_STEP).and_then(|text| text.split_once(": "));
    Some(own_reason.map_or_else(|| from_heading(&note.text), |(_, reason)| reason.into()))
}
