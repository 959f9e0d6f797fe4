//! Cells that hold several tags.

use crate::support::*;

fn tags(heading: &str, cell: &str) -> Vec<String> {
    let project = table(&format!("user,{heading},image\nu1,\"{}\",1\nu2,last,2", cell.replace('"', "\"\"")));
    project.collection.tags.split_last().unwrap().1.to_vec()
}

#[test]
fn the_lists_of_programs_are_read_under_any_heading() {
    for cell in [
        r#"["café", "red, white"]"#,
        r#"["caf\u00e9","red, white",null]"#,
        r#"{"choices":["café","red, white"]}"#,
        r#"{"id": 4, "type": "pick", "picked": [["café"], ["red, white"]]}"#,
        r#"[{"x": 1.5, "points": [[1, 2]], "polygonlabels": ["café"]}, {"polygonlabels": ["red, white"]}]"#,
        r#"[{"id": "a1", "name": "café"}, {"id": "b2", "name": "red, white"}]"#,
        r#"{"café": 0.9, "red, white": true, "blue": false}"#,
        r"[u'caf\xe9', u'red, white']",
        "['café'\n 'red, white']",
        "array(['café', 'red, white'], dtype=object)",
        "('café', 'red, white',)",
        "{'café', 'red, white'}",
        "{'tags': ['café', 'red, white'], 'by': 'ana'}",
        "{labels: ['café', 'red, white']}",
        r#"c("café", "red, white")"#,
        r#"{café,"red, white"}"#,
    ] {
        for heading in ["tags", "tag", "label"] {
            assert_eq!(tags(heading, cell), ["café", "red, white"], "{heading}: {cell}");
        }
    }
    assert_eq!(tags("tag", r#"["12\" single", "\ud83d\ude00", "it's"]"#), ["12\" single", "😀", "it's"]);
    assert_eq!(tags("tag", r"['it\'s', 'o''clock']"), ["it's", "o'clock"]);
    assert_eq!(tags("tag", "List(cat, bald eagle)"), ["cat", "bald eagle"]);
    assert_eq!(tags("tag", "[3 14]"), ["3", "14"]);
    for empty in ["[]", "{}", "character(0)", r#"{"choices": []}"#] {
        assert_eq!(tags("tag", empty), [""; 0], "{empty}");
    }
}

#[test]
fn the_commas_of_other_scripts_separate_tags() {
    for comma in ["，", "、", "､", "، ", "؛", "፣", "；"] {
        assert_eq!(tags("tags", &format!("猫{comma}قطة")), ["猫", "قطة"], "{comma}");
    }
    assert_eq!(
        tags("tags", r#""red, white", rock 'n' roll, 7" vinyl"#),
        ["red, white", "rock 'n' roll", "7\" vinyl"]
    );
}

#[test]
fn a_tag_in_brackets_is_not_a_list() {
    for tag in ["[rec]", "(500) days (film)", "(red, white)", "f(x, y)", "[a] or [b]", ":)"] {
        assert_eq!(tags("tag", tag), [tag]);
    }
}

#[test]
fn a_recbole_list_with_commas_keeps_its_spaces() {
    let inter = b"user_id:token\titem_id:token\ttags:token_seq\n1\t5\tfolk rock,live\n2\t5\tdeep house\n";
    let items =
        b"item_id:token\tname:token\turl:token\n5\tA band\thttp://a.example\n6\tAnother\thttp://b.example\n";
    assert_eq!(
        rows(&read(&[("x.inter", inter), ("x.item", items)])),
        ["1/folk rock/5", "1/live/5", "2/deep house/5"]
    );
}
