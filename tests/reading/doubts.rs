//! Tests implausible readings: the page asks, and the command line warns or stops.

use tfc_workbench::files::{Choice, ReadOptions, Role, TableQuestion};

use crate::support::*;

/// A table of twelve rows, in which four pupils tag three images.
fn twelve_rows(header: &str, last: impl Fn(usize) -> String) -> Vec<u8> {
    let pupils = ["Ana", "Ben", "Cy", "Di"];
    let row = |at: usize| format!("\n{}.png,word,{},{}", at % 3, pupils[at / 3], last(at));
    (header.to_owned() + &(0..12).map(row).collect::<String>()).into_bytes()
}

#[test]
fn an_ambiguous_heading_with_implausible_users_stops_the_reading() {
    let cases: [(&dyn Fn(usize) -> String, &str); 3] = [
        (&|_| "Ms Lee".into(), "the same user"),
        (&|at| format!("row {at}"), "every row has a different user"),
        (&|at| format!("view {}", at % 3), "every image has a different user"),
    ];
    for (last, finding) in cases {
        let files: &Files = &[("t.csv", &twelve_rows("photo,tag,Child,Name", last))];
        let (reason, guess) = doubt(files);
        assert!(reason.contains(finding) && error_message(files).contains(finding), "{reason}");
        assert_eq!(guess, [Role::Image, Role::Tag, Role::User, Role::Ignore]);
    }
}

#[test]
fn a_clear_heading_with_one_user_is_a_warning_until_it_is_confirmed() {
    let text = twelve_rows("photo,tag,Child,user", |_| "admin".into());
    let files: &Files = &[("t.csv", &text)];
    assert!(doubt(files).0.contains("\"admin\""));
    assert!(note_examples(&read(files), "may be misread")[0].contains("\"Child\""));
    let columns = Some(vec![Role::Image, Role::Tag, Role::Ignore, Role::User]);
    let confirmed = ReadOptions { ask_doubts: true, ..options_with(Choice { columns, ..Choice::default() }) };
    assert!(try_read(files, &confirmed).unwrap().report.notes().all(|note| !note.warning));
    let one_each =
        read(&[("1.csv", &text), ("2.csv", &twelve_rows("photo,tag,Child,user", |_| "ben".into()))]);
    assert!(one_each.report.notes().all(|note| !note.warning));
}

#[test]
fn users_are_counted_over_the_whole_table() {
    let rows: String =
        (0..300).map(|at| format!("\n{},a,{at},note {}", at / 299, ["x", "y"][at % 2])).collect();
    assert!(table(&format!("name,tag,image,remark{rows}")).report.notes().all(|note| !note.warning));
}

#[test]
fn the_respondents_of_a_form_are_separate_users() {
    let namesakes: &Files = &[("f.csv", b"Email,Name,a.png\nx@example.org,Kim,a\ny@example.org,Kim,b")];
    assert_eq!(doubt(namesakes).1, [Role::User, Role::Ignore, Role::Picture]);
    assert!(doubt(&[("f.csv", b"Name,a.png\nKim,a\nKim,b")]).0.contains("count as one user"));
    let nameless: &Files = &[("f.csv", b"Email,Name,a.png\nAnonymous,,a\nAnonymous,,b")];
    assert!(matches!(question(nameless), TableQuestion::User { .. }));
    assert_eq!(rows(&table("Email,Name,a.png\nx@example.org,,a")), ["x@example.org/a/a.png"]);
    let subjects: &Files = &[("t.csv", b"file,keywords,subject\n1.png,\"a, b\",\"b, a\"")];
    assert!(matches!(question(subjects), TableQuestion::User { .. }));
}

#[test]
fn ratings_and_comments_beside_tags_are_not_tags() {
    for (heading, cell) in
        [("Rate a.png", "5"), ("Remarks on a.png", "nice"), ("Feedback: Tags for a.png", "good")]
    {
        let text = format!("name,Tags for a.png,{heading}\nana,sky,{cell}");
        assert_eq!(rows(&table(&text)), ["ana/sky/a.png"], "{heading}");
        assert!(doubt(&[("f.csv", text.as_bytes())]).0.contains(heading));
    }
    for (text, cause) in [
        ("name,Words for a.png,Why a.png?\nana,sky,because", "Both"),
        ("user,image,label,meaning\nu1,1,3,cat", "Every tag is a number"),
        ("user,image,label\nu1,1,\"a, b\"\nu2,1,c;d", "look like lists"),
        ("user,image,tag,machine tags\nu1,1,cat,feline", "more tags"),
    ] {
        assert!(doubt(&[("t.csv", text.as_bytes())]).0.contains(cause), "{text}");
    }
    let mixed: &Files = &[("1.csv", b"user,tag,image\nu1,cat,1"), ("2.csv", b"user,tag,image\nu2,4,1")];
    assert!(doubt(mixed).0.contains("other tables have words"));
}

#[test]
fn cells_corrupted_by_a_spreadsheet_are_reported() {
    let errors = "user,tag,image\nu1,a,1\nu1,#VALUE!,1\n#NV,b,1\nu1,c,#REF!\nu1,#name,1";
    assert_eq!(rows(&table(errors)), ["u1/a/1", "u1/#name/1"]);
    assert_eq!(note_examples(&table(errors), "hold a spreadsheet's error").len(), 3);
    let in_sheet = |row: &str| sheet(&format!("user,tag,image\nu1,a,1\n{row}"), &[]);
    for (file, shown) in [
        (errors.into(), "#VALUE!"),
        (b"user;tag;image\n1,23457E+15;a;1".into(), "1,23457E+15"),
        (b"user,tag,image\nu1,11-Sep,1".into(), "11-Sep"),
        (b"user,tag,image\nu1,9/11/2025,1".into(), "9/11/2025"),
        (in_sheet(r#"u1,t="e"><v>#N/A</v>,1"#), "#N/A"),
        (in_sheet(r#"u1,s="1"><v>45000</v>,1"#), "2023-03-15"),
        (in_sheet("u1,b,><v>1234567890123450000</v>"), "1.23456789012345E+18"),
    ] {
        assert!(doubt(&[("t", &file)]).0.contains(shown), "{shown}");
        assert!(
            read(&[("t", &file)]).report.notes().any(|note| note.warning && note.examples[0].contains(shown))
        );
    }
    assert!(
        table("user,tag,image\n1e5,9/11,1\nu,1980s,2\nu,1.2.3,3").report.notes().all(|note| !note.warning)
    );
}

#[test]
fn an_unclear_table_raises_a_question_but_a_side_table_does_not() {
    let tags = b"user,tag,image\nu1,a,1.png\nu2,b,2.png";
    for name in ["tags.csv", "all.csv"] {
        for unclear in ["Name,Photo,Notes\nBen,1.png,sky\nBen,2.png,sea", "Shot,Said\n1.png,sky\n1.png,sea"] {
            let asked = question(&[(name, tags), ("ben.txt", unclear.as_bytes())]);
            assert!(matches!(asked, TableQuestion::Columns { file, .. } if file == "ben.txt"), "{unclear}");
        }
        assert_eq!(rows(&read(&[(name, tags), ("captions.csv", b"image,text\n1.png,A cat")])).len(), 2);
        for side in [
            "user,image,rating\nu1,1.png,4\nu1,2.png,5",
            "Name,Email,Seat\nAna,a@example.org,left",
            "Row Labels,Count\nu1,1\nTotal,2",
            "Row Labels,1.png,2.png\nu1,1,\nu2,,1",
            "file,author,licence\n1.png,Kim,free\n2.png,Lee,free",
            "image,tag,count\n1.png,a,1",
            "Column,Meaning,Example\nuser,Who tagged,u1\ntag,The word,a\nimage,The file,1.png",
            "image,tag_id,score\n1.png,4,0.5",
        ] {
            let project = read(&[(name, tags), ("side.csv", side.as_bytes())]);
            assert_eq!(
                (rows(&project).len(), project.report.left_out),
                (2, vec!["side.csv".into()]),
                "{side}"
            );
        }
    }
}

#[test]
fn hetrec_sets_open_with_all_their_side_tables() {
    let delicious = read(&[
        ("bookmarks.dat", b"id\tmd5\ttitle\turl\tmd5Principal\turlPrincipal\r\n4\tab\t\"Caf\xE9\thttp://a.example/x.png\tcd\ta.example\r\n"),
        ("bookmark_tags.dat", b"bookmarkID\ttagID\ttagWeight\r\n4\t2\t30\r\n"),
        ("tags.dat", b"id\tvalue\r\n2\tth\xE9\r\n"),
        ("user_contacts.dat", b"userID\tcontactID\tdate_day\tdate_month\tdate_year\r\n8\t9\t1\t2\t2010\r\n"),
        ("user_contacts-timestamps.dat", b"userID\tcontactID\ttimestamp\r\n8\t9\t1286151259000\r\n"),
        ("user_taggedbookmarks.dat", b"userID\tbookmarkID\ttagID\tday\tmonth\tyear\r\n8\t4\t2\t1\t2\t2010\r\n"),
        ("user_taggedbookmarks-timestamps.dat", b"userID\tbookmarkID\ttagID\ttimestamp\r\n8\t4\t2\t1289255362000\r\n"),
        ("movie_actors.dat", b"movieID\tactorID\tactorName\tranking\r\n4\tzoe\tZo\xE9\t1\r\n4\tal\tAl\t2\r\n"),
        ("movie_locations.dat", b"movieID\tlocation1\tlocation2\r\n4\tPeru\tLima\r\n4\tChile\t\r\n"),
    ]);
    assert_eq!(rows(&delicious), ["8/thé/4"]);
    assert_eq!(delicious.collection.images[0].title.as_deref(), Some("\"Café"));
    assert!(delicious.report.notes().all(|note| !note.warning), "{}", delicious.report);
}
