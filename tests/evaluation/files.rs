//! The files that `tfc` writes, when something fails or two runs overlap.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;
use tfc_workbench::files::export::write_tags;
use tfc_workbench::reports::HtmlReport;
use walkdir::WalkDir;

use crate::command::{shell_in, tags_alone};

const EVALUATE: &str = "tfc evaluate tags.csv --model popular --repeats 1 --report r.html";
/// Makes a write fail after a file's first block, as a full disk would.
const FULL_DISK: &str = "trap '' XFSZ; ulimit -f 1;";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::with_prefix("private-folder").unwrap());
        write_tags(File::create(folder.path("tags.csv")).unwrap(), &tags_alone()).unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn run(&self, line: &str) -> Result<String, String> {
        shell_in(self.0.path(), line)
    }

    /// The content of every file, hidden ones included. A folder has none.
    fn contents(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let paths = WalkDir::new(&self.0).into_iter().map(|entry| entry.unwrap().into_path());
        paths.map(|path| (path.clone(), fs::read(path).ok())).collect()
    }

    fn assert_fails_and_changes_nothing(&self, line: &str, cause: &str) {
        let before = self.contents();
        let message = self.run(line).unwrap_err();
        assert!(message.contains(cause), "{line}: {message}");
        assert!(self.contents() == before, "{line} changed the folder");
    }

    fn experiments(&self) -> usize {
        let (report, is_edited) =
            HtmlReport::read("r.html", &fs::read(self.path("r.html")).unwrap()).unwrap();
        assert!(!is_edited);
        report.records.len()
    }
}

#[test]
fn a_full_disk_leaves_the_previous_files_whole() {
    let folder = Folder::new();
    for line in
        [EVALUATE, "tfc fit tags.csv --out fitted", "tfc split tags.csv --protocol paper --out splits"]
    {
        folder.run(line).unwrap();
        folder
            .assert_fails_and_changes_nothing(&format!("{FULL_DISK} {line} --set seed=1"), "File too large");
    }
}

#[test]
fn a_failure_at_the_last_file_restores_the_earlier_ones() {
    let folder = Folder::new();
    folder.run("tfc split tags.csv --protocol paper --repeats 2 --out splits").unwrap();
    fs::write(folder.path("splits/3"), "A file stands where the third split needs a folder.").unwrap();
    folder.assert_fails_and_changes_nothing(
        "tfc split tags.csv --protocol new-images --repeats 3 --out splits",
        "splits/3",
    );
}

#[test]
fn fewer_splits_replace_all_the_old_ones_and_nothing_else() {
    let folder = Folder::new();
    folder.run("tfc split tags.csv --protocol paper --repeats 3 --out splits").unwrap();
    fs::write(folder.path("splits/2/notes.txt"), "mine").unwrap();
    folder.run("tfc split tags.csv --protocol new-images --repeats 1 --out splits").unwrap();
    let names = ["1/train.csv", "2/notes.txt", "2/train.csv", "3"];
    assert_eq!(names.map(|name| folder.path("splits").join(name).exists()), [true, true, false, false]);
}

#[test]
fn a_file_that_tfc_did_not_write_is_never_overwritten() {
    let folder = Folder::new();
    fs::create_dir(folder.path("1")).unwrap();
    for name in ["topics.csv", "1/train.csv", "r.html"] {
        fs::write(folder.path(name), "mine").unwrap();
    }
    folder.assert_fails_and_changes_nothing("tfc fit tags.csv --out .", "topics.csv");
    folder.assert_fails_and_changes_nothing("tfc split tags.csv --protocol paper --out .", "train.csv");
    folder.assert_fails_and_changes_nothing(EVALUATE, "not a TFC Workbench report");
}

#[test]
fn concurrent_runs_all_keep_their_experiments() {
    let folder = Folder::new();
    let runs: String = (1..=8).map(|seed| format!("{EVALUATE} --set seed={seed} & ")).collect();
    folder.run(&format!("{runs} wait")).unwrap();
    assert_eq!(folder.experiments(), 8);
    assert_eq!(folder.contents().len(), 3, "only the folder, the data and the report remain");
}

#[test]
fn closed_streams_do_not_stop_the_files_being_written() {
    let folder = Folder::new();
    let lines = [
        (EVALUATE, "r.html"),
        ("tfc fit tags.csv --out fitted --set seed=random", "fitted/summary.json"),
        ("tfc split tags.csv --protocol paper --out splits", "splits/splits.json"),
        ("tfc rerun r.html tags.csv", "r.html"),
        ("tfc recommend tags.csv --user u01", "tags.csv"),
    ];
    for (line, file) in lines {
        let closed = || Stdio::from(std::io::pipe().unwrap().1);
        let mut command = Command::new(env!("CARGO_BIN_EXE_tfc"));
        command.args(line.split(' ').skip(1)).current_dir(&folder.0).stdout(closed()).stderr(closed());
        assert!(command.status().unwrap().success() && folder.path(file).exists(), "{line}");
    }
}

#[cfg(unix)]
#[test]
fn a_report_keeps_its_permissions_and_its_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new();
    folder.run(EVALUATE).unwrap();
    fs::set_permissions(folder.path("r.html"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("r.html", folder.path("link.html")).unwrap();
    folder.run("tfc evaluate tags.csv --model popular --report link.html").unwrap();
    assert_eq!(folder.experiments(), 2);
    assert_eq!(fs::metadata(folder.path("r.html")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn added_text_fails_a_rerun_and_is_never_erased() {
    let folder = Folder::new();
    folder.run(EVALUATE).unwrap();
    let html = fs::read_to_string(folder.path("r.html")).unwrap();
    fs::write(folder.path("r.html"), html.replace("</body>", "<p>My conclusion.</p></body>")).unwrap();
    folder.assert_fails_and_changes_nothing("tfc rerun r.html tags.csv", "has been changed");
    folder.assert_fails_and_changes_nothing(EVALUATE, "has been edited");
}

#[test]
fn a_report_names_no_folder_and_can_be_rerun_elsewhere() {
    let author = Folder::new();
    let method = "--protocol paper --repeats 1";
    author.run(&format!("tfc split tags.csv {method} --out .splits")).unwrap();
    let test = fs::read_to_string(author.path(".splits/1/test.csv")).unwrap();
    let lists: String = test.lines().skip(1).map(|row| format!("1,1,{row}\n")).collect();
    fs::write(author.path(".splits/mine.csv"), format!("split,rank,user,tag,image\n{lists}")).unwrap();
    for data in ["\"$PWD/tags.csv\"", "\"../${PWD##*/}/tags.csv\"", "\"$HOME\""] {
        let flags = "--ranking \"mine=$PWD/.splits/mine.csv\" --report \"$PWD/.splits/r.html\" \
                     --encoding \"$PWD/.splits/mine.csv=utf-8\" --header-line \"${PWD##*/}/.splits/mine.csv=1\"";
        author.run(&format!("export HOME=$PWD; tfc evaluate {data} {method} {flags}")).unwrap();
        let html = fs::read_to_string(author.path(".splits/r.html")).unwrap();
        assert!(html.contains("--ranking mine=mine.csv") && !html.contains("private-folder"), "{data}");

        let referee = Folder::new();
        fs::write(referee.path("r.html"), html).unwrap();
        referee.run("tfc rerun r.html tags.csv").unwrap();
    }
    author.run("tfc rerun .splits/r.html tags.csv").unwrap();
}

#[test]
fn a_report_of_version_0_2_0_is_rerun_and_extended() {
    let folder = Folder::new();
    fs::write(folder.path("tags.csv"), include_str!("../fixtures/report-0.2.0.csv")).unwrap();
    fs::write(folder.path("r.html"), include_str!("../fixtures/report-0.2.0.html")).unwrap();
    for _ in 0..2 {
        // Every mean agrees. Two experiments had p-values that were too small for their few users.
        let rows = folder.run("tfc rerun r.html tags.csv || true").unwrap();
        let differing: Vec<&str> = rows.lines().filter(|row| row.contains(",differs,")).collect();
        assert_eq!(differing.iter().map(|row| &row[..1]).collect::<String>(), "222233", "{rows}");
        assert!(differing[4].ends_with(",p (t),0.019,0.062"), "{rows}");
        assert!(
            rows.contains("\n1,Recall@10,agree,3,")
                && rows.contains("\n1,Recall@10,\"earlier method, not compared\",3,")
        );
        let message = folder.run("tfc rerun r.html tags.csv").unwrap_err();
        assert!(
            message.contains("run by version 0.2.0") && !message.contains("has been changed"),
            "{message}"
        );
        folder.run(EVALUATE).unwrap();
    }
    assert_eq!(folder.experiments(), 7);
    assert!(!fs::read_to_string(folder.path("r.html")).unwrap().contains("private-folder"));
}
