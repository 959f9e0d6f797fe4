//! One table, in the many ways in which it gets saved.

use tfc_workbench::files::{Choice, Role, TableQuestion, read_queries};

use crate::support::*;

const CLEAN: &str = "user,tag,image\nu1,cat,a.jpg\nu2,bald eagle,b.jpg\n";
const ROWS: [&str; 2] = ["u1/cat/a.jpg", "u2/bald eagle/b.jpg"];

#[test]
fn ordinary_forms_read_like_the_clean_one() {
    let forms = [
        CLEAN.replace(',', ";"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', "|"),
        CLEAN.replace(',', " , "),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', ",\n,,,\n \n"),
        format!("\u{FEFF}{CLEAN}"),
        format!("sep=,\n{CLEAN}"),
        format!("Tags, by user and picture\n\n{CLEAN}"),
        format!("```csv\n{CLEAN}```"),
        "user, tag, image\n\"u1\", \"cat\", \"a.jpg\"\nu2, \"bald eagle\", b.jpg".into(),
        "user tag image\nu1  cat a.jpg\nu2 \"bald eagle\" b.jpg".into(),
        "| user | tag | image |\n|---|---|---|\n| u1 | cat | a.jpg |\n| u2 | bald eagle | b.jpg |".into(),
        ",File Name,Notes,Keyword,Student ID\n0,a.jpg,x,cat,u1\n1,b.jpg,,bald eagle,u2".into(),
        "user_name,user_id,tag_id,tag,image_id,filename\nx,u1,1,cat,8,a.jpg\ny,u2,2,bald eagle,9,b.jpg"
            .into(),
        "user,tag,image\nu1,cat,a.jpg\nuser,tag,image\nu2,bald eagle,b.jpg".into(),
        "u1,cat,a.jpg\nu2,bald eagle,b.jpg".into(),
        "a.jpg;cat;u1\nb.jpg;bald eagle;u2".into(),
    ];
    for form in forms {
        let project = table(&form);
        assert_eq!(rows(&project), ROWS, "{form:?}");
        assert!(project.report.notes().all(|note| !note.warning), "{form:?}: {}", project.report);
    }
}

#[test]
fn a_lone_table_may_have_any_name() {
    for name in ["TAGS.CSV", "export", "tags.jpg", "readme.md", "ratings.csv", ".hidden", "tags.zip"] {
        assert_eq!(rows(&read(&[(name, CLEAN.as_bytes())])), ROWS, "{name}");
    }
}

#[test]
fn ids_and_tags_are_text() {
    assert_eq!(rows(&table("user,tag,image\n007,NA,1.0\n7,null,1\n")), ["007/NA/1.0", "7/null/1"]);
    assert_eq!(rows(&table("user,tag,image\n'@u,'=1+1,''-a\nu,'tis,#1\n")), ["@u/=1+1/'-a", "u/'tis/#1"]);
    assert_eq!(table("user,tag,image\nJose\u{301},a,1\nJos\u{E9},b,1").collection.users, ["Jos\u{E9}"]);
    assert_eq!(note_examples(&table("user,tag,image\nU1,a,1\nu1,b,1"), "kept separate"), ["U1 and u1"]);
    assert_eq!(
        note_examples(&table("user,tag,image\nu,a,007\nu,b,7.0\nu,c,７"), "kept separate"),
        ["007 and 7.0", "7.0 and ７"]
    );
}

#[test]
fn quoted_cells_keep_their_separators_and_lines() {
    let project = table("user,tag,image\nu1,\"a, \"\"b\"\"\nc\",1\nu1,12\" single,2\nu1,\"x, \",3");
    assert_eq!(project.collection.tags, ["a, \"b\"\nc", "12\" single", "x,"]);
}

#[test]
fn a_stray_quotation_mark_is_refused_with_its_line() {
    for text in [
        "user,tag,image\r\n\r\nu1,\"cat,1\r\nu2,dog,2\r\n",
        "user,tag,image\r\ru1,\"cat,1\ru2,\"dog,2\ru3,x,3",
    ] {
        assert!(error_message(&[("t.csv", text.as_bytes())]).contains("Line 3 opens a quotation mark"));
    }
}

#[test]
fn only_a_plural_heading_splits_its_cells() {
    let tags =
        |heading: &str, cell: &str| table(&format!("user,{heading},image\nu1,\"{cell}\",1")).collection.tags;
    for cell in
        ["cat, bald eagle", "cat;bald eagle;", "cat|bald eagle", "cat\nbald eagle", "['cat', 'bald eagle']"]
    {
        assert_eq!(tags("Tags", cell), ["cat", "bald eagle"], "{cell}");
    }
    assert_eq!(tags("hashtags", "#cat #dog"), ["#cat", "#dog"]);
    assert_eq!(tags("tag", "cat, dog"), ["cat, dog"]);
    assert_eq!(note_examples(&table("user,tag,image\nu1,cat;dog,1"), "look like lists"), ["data.csv"]);
    assert_eq!(rows(&table("user,image,Tag 1,Tag 2\nu1,1,a,b\nu2,1,c,")), ["u1/a/1", "u1/b/1", "u2/c/1"]);
    assert_eq!(rows(&table("user,image,tags\nu1,1,a,b")), ["u1/a/1", "u1/b/1"]);
}

#[test]
fn every_dropped_row_is_reported_with_its_line() {
    let project = table("user,tag,image\nu1,a,1\n,b,1\nu1,,1\n\nu1,c\nu1,red, white,1\n");
    assert_eq!(rows(&project), ["u1/a/1"]);
    assert_eq!((project.report.tables[0].rows, project.report.tables[0].dropped), (5, 4));
    for (reason, line) in [("no user", 3), ("no tag", 4), ("no image", 6), ("more cells", 7)] {
        assert_eq!(note_examples(&project, reason), [format!("data.csv line {line}")]);
    }
}

#[test]
fn other_encodings_are_marked_or_asked_for() {
    let utf16: Vec<u8> = format!("\u{FEFF}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(rows(&read(&[("t.txt", &utf16)])), ROWS);
    assert!(matches!(question(&[("t.txt", &utf16[2..])]), TableQuestion::Encoding { line: Some(1), .. }));

    let files: &Files = &[
        ("1.csv", b"user,tag,image\ru1,a,1\ru1,caf\xE9,1"),
        ("2.csv", "user,tag,image\nu2,thé,1".as_bytes()),
    ];
    let TableQuestion::Encoding { line: Some(3), readings, .. } = question(files) else { panic!() };
    assert_eq!(readings[0], ("windows-1252".into(), "u1,café,1".into()));
    assert!(error_message(files).contains("--encoding"));
    let latin = options_with(Choice { encoding: Some("latin1".into()), ..Choice::default() });
    assert_eq!(try_read(files, &latin).unwrap().collection.tags, ["a", "café", "thé"]);
}

#[test]
fn a_question_proposes_to_split_a_column_that_mostly_holds_lists() {
    for header in ["", "wer,was,wo\n", "user,tag,image\n"] {
        let text = format!("{header}ann,\"cat, pet\",a.jpg\nbo,\"dog, pet\",b.jpg\ncy,bird,c.jpg");
        assert_eq!(doubt(&[("t.csv", text.as_bytes())]).1, [Role::User, Role::Tags, Role::Image], "{header}");
    }
    let few = b"wer,was,wo\nann,\"paris, texas\",a.jpg\nbo,dog,b.jpg\ncy,bird,c.jpg";
    assert_eq!(doubt(&[("t.csv", few)]).1, [Role::User, Role::Tag, Role::Image]);
}

#[test]
fn unclear_columns_are_asked_for() {
    let unclear = [
        ("red,cat,a.jpg\nblue,dog,b.jpg", 0),
        ("wer,was,wo\nu1,cat,a.jpg\nu2,dog,b.jpg", 1),
        ("student,tag,annotator,image\nx,cat,y,a.jpg", 1),
        ("wer,was,wo,notiz\nu1,cat,a.jpg,x", 1),
        ("user,mood,image\nu1,cat,a.jpg", 1),
    ];
    for (text, line) in unclear {
        let files: &Files = &[("t.csv", text.as_bytes())];
        let TableQuestion::Columns { header_line, guess, .. } = question(files) else { panic!("{text}") };
        assert_eq!((header_line, &guess[..2]), (line, &[Role::User, Role::Tag][..]), "{text}");
        assert!(error_message(files).contains("--columns"));
    }
    let columns = Some(vec![Role::Tag, Role::User, Role::Image]);
    let answer = options_with(Choice { columns, header_line: Some(0), ..Choice::default() });
    assert_eq!(rows(&try_read(&[("t.csv", b"a,b,c\nd,e,f")], &answer).unwrap()), ["b/a/c", "e/d/f"]);
}

#[test]
fn classes_and_experts_come_from_their_columns() {
    let project = table(
        "user,tag,image,class,expert\nu,a,1,Cats,YES\nu,a,2,cats,\nu,a,3,Cats,0\nu,a,4,x,perhaps\nu,b,4,y,1",
    );
    assert_eq!(classes(&project), ["Cats", "Cats", "Cats", "-"]);
    assert_eq!(note_examples(&project, "more than one"), ["4: x or y"]);
    assert_eq!(note_examples(&project, "neither yes nor no"), ["data.csv line 5: perhaps"]);
    let marks: Vec<_> = project.collection.rows.iter().map(|row| row.expert).collect();
    assert_eq!(marks, [true, false, false, false, true]);
}

#[test]
fn a_workbook_reads_like_its_csv() {
    let text =
        |address: &str, text: &str| format!(r#"<c r="{address}" t="inlineStr"><is><t>{text}</t></is></c>"#);
    let header = text("B3", "User") + &text("C3", "Tag") + &text("D3", "Image");
    let row = text("B4", "007") + &text("C4", "NA") + r#"<c r="D4"><v>12</v></c>"#;
    let far = text("XFD1048576", "note");
    let file =
        workbook(&format!(r#"<row r="3">{header}</row><row r="4">{row}</row><row r="1048576">{far}</row>"#));
    assert_eq!(rows(&read(&[("any name", &file)])), ["007/NA/12"]);
    assert_eq!(rows(&read(&[("t.zip", &zip(&[("t.xlsx", &file)]))])), ["007/NA/12"]);
    assert!(error_message(&[("old.xls", b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1")]).contains("Save it as .xlsx"));
}

#[test]
fn recbole_and_older_movielens_files_read_unchanged() {
    let inter = b"user_id:token\titem_id:token\ttags:token_seq\ttimestamp:float\n1\t5\t\"a b\t9.0\n";
    let project = read(&[
        ("x.inter", inter),
        ("x.item", b"item_id:token\tmovie_title:token_seq\tclass:token_seq\n5\tUp\tA B\n"),
    ]);
    assert_eq!(rows(&project), ["1/\"a/5", "1/b/5"]);
    let image = &project.collection.images[0];
    assert_eq!(
        (image.title.as_deref(), &image.class, project.collection.rows[0].time),
        (Some("Up"), &None, Some(9))
    );
    assert!(
        error_message(&[("x.inter", b"user_id:token\titem_id:token\trating:float\n1\t2\t3")])
            .contains("No column of tags")
    );

    let project = read(&[
        ("tags.dat", b"15::4973::red, white::12\n20::7::b::13"),
        ("movies.dat", b"7::Up, Up (2009)::A|B\n8::X::A"),
    ]);
    assert_eq!(rows(&project), ["15/red, white/4973", "20/b/7"]);
    assert_eq!(project.collection.images[1].title.as_deref(), Some("Up, Up (2009)"));
}

#[test]
fn a_file_without_data_is_rejected_with_the_cause() {
    for (text, cause) in
        [("", "Empty files"), ("user,tag,image\n", "no rows"), ("[{\"user\": 1, \"tag\": 2}]", "not a table")]
    {
        assert!(error_message(&[("t", text.as_bytes())]).contains(cause), "{text}");
    }
}

#[test]
fn queries_go_through_the_same_reader() {
    let queries = |text: &str| read_queries("q.csv", text.as_bytes());
    let expected = [("u1".into(), "=x".into()), ("u2".into(), String::new())];
    assert_eq!(queries("\u{FEFF}Tag;User\r\n'=x;u1\r\n;u2\r\n").unwrap(), expected);
    assert_eq!(queries("user\nu 2\n").unwrap(), [("u 2".into(), String::new())]);
    assert!(queries("u1,cat\n").is_err());
    assert!(queries("user,mood\nu1,cat\n").is_err());
}
