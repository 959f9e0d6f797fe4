//! The words of a `tfc evaluate` command, as reports show them.

/// Joins words into a command for a POSIX shell.
pub fn join(words: &[String]) -> String {
    let quote = |word: &String| {
        let is_plain =
            !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_=.,/%".contains(c));
        if is_plain { word.clone() } else { format!("'{}'", word.replace('\'', r"'\''")) }
    };
    words.iter().map(quote).collect::<Vec<_>>().join(" ")
}

/// The last component of a Unix or Windows path. The folders above a file can identify its owner.
pub fn file_name(path: &str) -> String {
    let name = path.rsplit(['/', '\\']).find(|name| !name.is_empty()).unwrap_or(".");
    // A home folder is usually named after its owner.
    let is_home = std::env::home_dir().is_some_and(|home| home.ends_with(name));
    if is_home { ".".into() } else { name.into() }
}

/// Removes the folders from every path among the arguments of `tfc evaluate`, which start with the data.
///
/// The reader's flags, such as `--skip`, need no change, because they accept only paths inside the data.
pub fn without_folders(arguments: &[String]) -> Vec<String> {
    let mut words = arguments.to_vec();
    for path in words.iter_mut().take_while(|word| !word.starts_with("--")) {
        let name = file_name(path);
        // The prefix keeps a name such as `-tags.csv` from being read as a flag.
        *path = if name.starts_with('-') { format!("./{name}") } else { name };
    }
    for index in (1..words.len()).filter(|index| arguments[index - 1] == "--ranking") {
        if let Some((name, file)) = arguments[index].split_once('=') {
            words[index] = format!("{name}={}", file_name(file));
        }
    }
    words
}
