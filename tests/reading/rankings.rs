//! The ranked lists of outside models, as scripts write them.

use tfc_workbench::files::{Choice, RankedLists, RankingFile, ReadOptions, Role, Stop, TableQuestion};

use crate::support::options_with;

fn try_lists(text: &str, options: &ReadOptions) -> Result<RankingFile, Stop> {
    RankingFile::read("mine.csv", text.as_bytes(), options)
}

/// Formats each list as `model/split/user: images`.
fn shown(file: &RankingFile) -> Vec<String> {
    let of_model = |(model, read): &(String, RankedLists)| -> Vec<String> {
        let lists = read.lists.iter().map(|list| {
            let images: Vec<&str> = list.images.iter().map(|&image| &*read.images[image as usize]).collect();
            format!("{model}/{}/{}: {}", list.split, list.user, images.join(" "))
        });
        lists.collect()
    };
    file.models.iter().flat_map(of_model).collect()
}

#[track_caller]
fn lists(text: &str) -> RankingFile {
    try_lists(text, &ReadOptions::default()).unwrap()
}

#[track_caller]
fn question(text: &str) -> (String, Vec<Role>) {
    match try_lists(text, &ReadOptions::default()) {
        Err(Stop::Ask(TableQuestion::Columns { reason, guess, is_of_lists: true, .. })) => (reason, guess),
        other => panic!("expected a question, not {other:?}"),
    }
}

#[test]
fn a_file_as_people_save_it_gives_the_same_lists() {
    for text in [
        "split,user,tag,rank,image\n1,u,t,2,b\n1,u,t,1,a\n",
        "\u{feff}Split;User;Tag;Rank;Image;Score\r\n1;u;t;1,0;a;0,9\r\n1;u;t;2,0;b;0,1\r\n",
        ",item,rank,score,tag,user,split\n0,a,1.0,0.9,t,u,1\n1,b,2.0,0.1,t,u,1\n",
        "split,user,tag,rank,image\n1,u,t,0,a\nsplit,user,tag,rank,image\n1,u,t,1,b",
        "user,tag,rank,image,score\nu,t,1,a,0.9\nu,t,2,b,0.1",
        "fold,user_id:token,item_id:token,score\n0,u,b,-2\n0,u,a,-1\n0,u,c,-inf\n0,u,d,NaN",
        "item,score,user,rank,Algorithm\na,0.9,u,1,ALS\nb,0.1,u,2,ALS",
        "user,image,distance\nu,b,0.7\nu,a,0.2",
        "u Q0 a 1 0.9 run\nu Q0 b 2 0.1 run\n",
        "user,tag,items\nu,t,\"['a', 'b']\"",
    ] {
        let file = lists(text);
        assert_eq!(shown(&file), ["/1/u: a b"], "{text}");
        assert!(file.models[0].1.warnings.is_empty(), "{text}");
    }
}

#[test]
fn the_json_that_identifies_lists_in_links_is_stable() {
    let json =
        r#"{"id":null,"images":["a"],"lists":[{"split":1,"user":"u","tag":"t","images":[0],"ties":[]}]}"#;
    let read = RankedLists::read("mine.csv", b"split,user,tag,rank,image\n1,u,t,1,a").unwrap();
    assert_eq!((read.to_json().as_str(), RankedLists::from_json(json)), (json, Ok(read)));
}

#[test]
fn several_models_in_one_file_are_never_merged() {
    let rows = "\nu,1,a,x\nu,2,b,x\nu,1,b,y\nu,2,a,y";
    assert_eq!(shown(&lists(&format!("user,rank,item,Algorithm{rows}"))), ["x/1/u: a b", "y/1/u: b a"]);

    let unknown = format!("user,rank,item,factors{rows}");
    let (reason, guess) = question(&unknown);
    assert!(reason.contains("\"factors\""), "{reason}");
    let answer =
        options_with(Choice { file: Some("mine.csv".into()), columns: Some(guess), ..Choice::default() });
    assert_eq!(shown(&try_lists(&unknown, &answer).unwrap()), ["x/1/u: a b", "y/1/u: b a"]);

    for joined in [
        "user,rank,item\nu,1,a\nu,2,b\nu,1,b\nu,2,a",
        "user,rank,item,score\nu,1,a,0.9\nu,1,b,40",
        "user,item,score\nu,a,0.9\nu,b,0.1\nu,a,40",
    ] {
        let message = RankedLists::read("mine.csv", joined.as_bytes()).unwrap_err().to_string();
        assert!(message.contains("several lists"), "{message}");
    }
    assert_eq!(lists("user,rank,item,score\nu,1,a,3\nu,1,b,3\nu,3,c,1").models[0].1.lists[0].ties, [1]);
}

#[test]
fn ranks_that_contradict_their_scores_are_not_followed_silently() {
    let ascending = lists("user,item,score,rank\nu,a,0.9,2.0\nu,b,0.1,1.0");
    assert_eq!(shown(&ascending), ["/1/u: a b"]);
    assert!(ascending.models[0].1.warnings[0].contains("Rank 1 has the lowest score"));

    let (reason, guess) = question("user,item,score,rank\nu,b,0.1,1\nu,a,0.9,2");
    assert!(reason.contains("distances") && guess == [Role::User, Role::Image, Role::Score, Role::Ignore]);

    let reranked = lists("user,item,score,rank\nu,a,0.9,1\nu,b,0.1,2\nu,c,0.5,3");
    assert_eq!(shown(&reranked), ["/1/u: a b c"]);
    assert!(reranked.models[0].1.warnings[0].contains("The ranks are used"));
}

#[test]
fn errors_name_the_missing_column_or_invalid_value() {
    assert_eq!(question("user,tag,image\nu,t,a").0, "No column was found for the rank or score.");
    assert_eq!(question("tag,rank,image\nt,1,a").0, "No column was found for the user.");
    let message = RankedLists::read("mine.csv", b"user,rank,image\nu,0.93,a").unwrap_err().to_string();
    assert!(message.contains("Line 2") && message.contains("not a score"), "{message}");
}
