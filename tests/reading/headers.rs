//! Headers and cells that don't line up. A filled cell is used, or its column is named.

use tfc_workbench::files::{Choice, ReadOptions, Role, Stop, TableQuestion};

use crate::support::*;

#[test]
fn cells_under_no_heading_continue_a_list_or_are_named() {
    let expected = ["u1/a/1", "u1/b/1", "u1/c/1", "u2/d/2"];
    for header in ["user,image,tags", "user,image,tags,,", "user,image,tags,Unnamed: 3,Unnamed: 4"] {
        let text = format!("{header}\nu1,1,a,b,c\nu2,2,d,,");
        assert_eq!(rows(&table(&text)), expected, "{header}");
        assert_eq!(rows(&read(&[("t.xlsx", &sheet(&text, &[]))])), expected, "{header}");
    }
    let text = "user,tag,image,\nu1,a,1,\nu2,b,2,unsure";
    for project in [table(text), read(&[("data.csv", &sheet(text, &[]))])] {
        assert_eq!(note_examples(&project, "without a heading"), ["column 4 in data.csv, from line 3"]);
    }
    assert_eq!(note_examples(&table("user,tag,image,year\nu1,a,1,1999"), "not used"), ["year in data.csv"]);
}

#[test]
fn merged_cells_hold_their_text_throughout() {
    let text = "Our tags\nuser,image,tag,\nu1,1,a,b\n,,c\n\n,2,d\nu2,,e";
    let project = read(&[("t.xlsx", &sheet(text, &["A1:D1", "C2:D2", "A3:A6", "B3:B4", "B6:B7"]))]);
    assert_eq!(rows(&project), ["u1/a/1", "u1/b/1", "u1/c/1", "u1/d/2", "u2/e/2"]);
    assert_eq!(project.report.tables[0].dropped, 0);
    let wide = sheet("user,,tag,image\nu1,,a,1", &["A1:B1", "A2:B2"]);
    assert_eq!(rows(&read(&[("t.xlsx", &wide)])), ["u1/a/1"]);
}

#[test]
fn a_header_with_one_cell_fewer_is_aligned_with_the_last_columns() {
    for text in [
        "user,tag,image\n1,u1,a b,x\n2,u2,c,y",
        "\"user\" \"tag\" \"image\"\n\"7\" \"u1\" \"a b\" \"x\"\n\"3\" \"u2\" \"c\" \"y\"",
        "user\timage\ttags\n1\tu1\tx\ta b\n2\tu2\ty\tc",
    ] {
        assert_eq!(rows(&table(text)), ["u1/a b/x", "u2/c/y"], "{text}");
    }
    assert_eq!(rows(&table("user,tag,image\nr1,u1,a,x.png\nr2,u2,b,y.png")), ["u1/a/x.png", "u2/b/y.png"]);
    assert_eq!(rows(&table("user,image,tags\n1,x.png,a,b")), ["1/a/x.png", "1/b/x.png"]);
}

#[test]
fn further_lines_of_a_header_are_not_data() {
    for header in [
        "V1,Q1,Q2,Q3\nStarted,Your name,Tags for a.png,Tags for b.png\n{id:1},{id:2},{id:3},{id:4}",
        "Started,Your name,Tags for a.png,Tags for b.png\n,Open-Ended Response,Open-Ended Response,Open-Ended Response",
        "Date,Your name,Tag these pictures,\n,Open-Ended Response,a.png,b.png",
        "Started,Name,a.png,b.png\ndate,string,string,string",
    ] {
        let project = table(&format!("{header}\n2024-01-02,ana,x,y\n2024-01-02,ben,z,"));
        assert_eq!(rows(&project), ["ana/x/a.png", "ana/y/b.png", "ben/z/a.png"], "{header}");
        assert_eq!(project.report.tables[0].dropped, 0, "{header}");
    }
    let parts = table("name,Tags for a.png,,TAGS FOR b.png,\n,Tag 1,Tag 2,Tag 1,Tag 2\nana,w,x,y,z");
    assert_eq!(rows(&parts), ["ana/w/a.png", "ana/x/a.png", "ana/y/b.png", "ana/z/b.png"]);
    assert_eq!(rows(&table("user,tag,image\nWho are you?,One word,Which one?\nana,x,1")), ["ana/x/1"]);
    assert_eq!(rows(&table("user,tag,image\nAna Lee,oil paint,Mona Lisa")).len(), 1);
    let project = table("user,tag,image\nStudent,Keyword,Photo\nana,x,a.png");
    assert_eq!(
        (rows(&project), note_examples(&project, "continuation of the header").len()),
        (vec!["ana/x/a.png".into()], 1)
    );
}

#[test]
fn the_preview_includes_a_header_far_down_the_file() {
    let facts: String = (1..=24).map(|line| format!("Fact {line},yes\n")).collect();
    let answers = "Ana,nice,a.png\n".repeat(30);
    let text = format!("{facts}Who?,Said,Shot\n{answers}");
    let TableQuestion::Columns { header_line, preview, guess, .. } = question(&[("t.csv", text.as_bytes())])
    else {
        panic!()
    };
    assert_eq!((header_line, guess), (25, vec![Role::User, Role::Tag, Role::Image]));
    assert_eq!(preview[24].1, ["Who?", "Said", "Shot"]);
}

#[test]
fn stray_quotation_marks_in_a_tsv_file_lose_no_rows() {
    let project = table("user\ttag\timage\r\nu1\t\"big\t1\r\nu2\tx\t2\r\nu3\t7\"\t3\r\n\ty\t4\r\n");
    assert_eq!(rows(&project), ["u1/\"big/1", "u2/x/2", "u3/7\"/3"]);
    assert_eq!(note_examples(&project, "no user"), ["data.csv line 5"]);
    assert_eq!(note_examples(&project, "read as text"), ["data.csv line 2"]);
    assert_eq!(rows(&table("user\ttag\timage\nu1\tx\t1\nu2\t\"big\t2\n")), ["u1/x/1", "u2/\"big/2"]);
    assert_eq!(rows(&table("user\timage\ttags\nu1\t1\t\"a\nb\"")), ["u1/a/1", "u1/b/1"]);
    assert_eq!(note_examples(&table("user,tag,image\nu1,\"big,1\nu3,7\",3"), "stray quotation").len(), 1);
}

#[test]
fn every_column_of_tags_is_read() {
    for header in ["Tag,Keywords", "1st tag,2nd tag", "Main tag,Other tags", "tags_1,tags_2"] {
        assert_eq!(rows(&table(&format!("user,image,{header}\nu1,1,a,b"))), ["u1/a/1", "u1/b/1"], "{header}");
    }
}

#[test]
fn a_clear_table_can_be_reviewed_and_its_roles_changed() {
    let files: &Files = &[("t.csv", b"user,tag,image\nu1,a,1")];
    let about = Choice { file: Some("t.csv".into()), ..Choice::default() };
    let mut options: ReadOptions = options_with(Choice { review: true, ..about.clone() });
    let Err(Stop::Ask(TableQuestion::Columns { guess, .. })) = try_read(files, &options) else { panic!() };
    assert_eq!(guess, [Role::User, Role::Tag, Role::Image]);
    options.choices.push(Choice { columns: Some(vec![Role::Tag, Role::User, Role::Image]), ..about });
    assert_eq!(rows(&try_read(files, &options).unwrap()), ["a/u1/1"]);
}
