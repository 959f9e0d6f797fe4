//! A collection's own features.

use tfc_workbench::files::project::Project;
use tfc_workbench::files::{Choice, Role, TableQuestion};

use crate::support::*;

const TAGS: (&str, &[u8]) = ("tags.csv", b"user,tag,image\nu1,red,a.png\nu2,sky,b.png\n");
const EXPECTED: [&str; 2] = ["a.png [1.5, -2.0, 3.0]", "b.png [4.0, 5.0, 0.25]"];

fn features(project: &Project) -> Vec<String> {
    project.collection.own.rows().map(|(name, row)| format!("{name} {row:?}")).collect()
}

fn with_table(text: &str) -> Project {
    read(&[TAGS, ("features.csv", text.as_bytes())])
}

fn array(kind: &str, shape: &str, is_fortran: bool, data: &[u8]) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header = format!(
        "{:<117}\n",
        format!("{{'descr': '{kind}', 'fortran_order': {order}, 'shape': ({shape}), }}")
    );
    [b"\x93NUMPY\x01\x00\x76\x00", header.as_bytes(), data].concat()
}

fn npz(matrix: &[u8]) -> Vec<u8> {
    let names: Vec<u8> = "a.pngb.png".chars().flat_map(|letter| u32::from(letter).to_le_bytes()).collect();
    zip(&[("image.npy", &array("<U5", "2,", false, &names)), ("features.npy", matrix)])
}

#[test]
fn a_table_reads_alike_however_it_was_saved() {
    for text in [
        "image,f0,f1,f2\na.png,1.5,-2,3\nb.png,4,5,0.25",
        "b.png,4,5,2.5e-1\r\na.png,1.5,-2,3\r\n",
        "image,0,1,2\na.png,1.5,-2,3\nb.png,4,5,0.25\nb.png,4,5,0.25",
        "file,0,1,2\nimages/A.PNG,1.5,-2,3\nimages/b.png,4,5,0.25",
        ",image,0,1,2\n0,a.png,1.5,-2,3\n1,b.png,4,5,0.25",
        ",0,1,2\na.png,1.5,-2,3\nb.png,4,5,0.25",
        "\u{FEFF}image;x;y;z;\na.png;1,5;-2;3;\n\nb.png;4;5;0,25;",
        "a.png;1,5;-2,0;3,0\nb.png;4,0;5,0;0,25",
        "image,features\na.png,1.5,-2,3\nb.png,4,5,0.25",
        "```\nimage,x,y,z\na.png,1.5,-2,3\nb.png,4,5,0.25\n```",
        "filename,1,2,3\na.png,1.5,-2,3\nb.png,4,5,0.25",
        "0,1,2,asset\n1.5,-2,3,a.png\n4,5,0.25,b.png",
        "0,1,2,path\n1.5,-2,3,a.png\n4,5,0.25,b.png",
        "Unnamed: 0,id,asset,V1,V2,V3\n0,1,a.png,1.5,-2,3\n1,2,b.png,4,5,0.25",
        "\"V1\" \"V2\" \"V3\"\n\"a.png\" 1.5 -2 3\n\"b.png\" 4 5 0.25",
        "Features\nimage,class,f0,f1,f2,label\na.png,x,1.5,-2,3,0\nb.png,y,4,5,0.25,1",
        "image,width,red,green,blue\na.png,800,1.5,-2,3\nb.png,640,4,5,0.25",
        "image,views,embedding\na.png,7,\"[1.5, -2, 3]\"\nb.png,9,\"[4, 5, 2.5e-1]\"",
        "image,embedding\na.png,\"[ 1.5e+00 -2.\n  3. ]\"\nb.png,\"tensor([[4., 5., 0.25]], device='cuda:0')\"",
        "item_id:token\temb:float_seq\na.png\t1.5 -2 3\nb.png\t4 5 0.25",
    ] {
        assert_eq!(features(&with_table(text)), EXPECTED, "{text}");
    }
}

#[test]
fn arrays_read_alike_in_either_order_and_precision() {
    let singles = [1.5_f32, -2.0, 3.0, 4.0, 5.0, 0.25].map(f32::to_le_bytes);
    let doubles = [1.5_f64, 4.0, -2.0, 5.0, 3.0, 0.25].map(f64::to_le_bytes);
    for matrix in [
        array("<f4", "2, 3", false, singles.as_flattened()),
        array("<f8", "2, 3", true, doubles.as_flattened()),
    ] {
        assert_eq!(features(&read(&[TAGS, ("features.npz", &npz(&matrix))])), EXPECTED);
        assert_eq!(features(&add(&read(&[TAGS]), &[("features.npz", &npz(&matrix))])), EXPECTED);
    }
}

#[test]
fn errors_in_features_name_their_cause() {
    for (text, words) in [
        ("image,x,y\na.png,1,2\nb.png,1\nc.png,1,2", "Line 3, b.png: it has 1 values"),
        ("image,x,y\na.png,1,2\nb.png,1", "Line 3, b.png: it has 1 values"),
        ("image,x,y\na.png,1,2\nb.png,1,2,3", "Line 3, b.png: it has 3 values"),
        ("image,x,y\na.png,1,NaN\nb.png,1,2", "Line 2, a.png: \"NaN\""),
        ("image,x,y\na.png,,\nb.png,1,2", "Line 2, a.png"),
        ("image,x,y\na.png,1,2\nb.png,,2", "Line 3, b.png: \"\""),
        ("image,x,y\na.png,1,2\na.png,2,2", "a.png has two different rows"),
        ("image,x,y\nx,1,2\ny,2,2", "None of its images"),
    ] {
        let message = error_message(&[TAGS, ("features.csv", text.as_bytes())]);
        assert!(message.contains(words), "{text}: {message}");
    }
    let values = [1.0, f32::NAN].map(f32::to_le_bytes);
    for (matrix, words) in [
        (array("<f4", "2, 1", false, values.as_flattened()), "b.png: NaN"),
        (array("<f4", "1, 2", false, values.as_flattened()), "2 images"),
        (array("<f4", "2, 900", false, values.as_flattened()), "damaged or incomplete"),
    ] {
        let message = error_message(&[TAGS, ("features.npz", &npz(&matrix))]);
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn an_unknown_image_is_named_and_is_an_untagged_item_only_where_there_are_no_pictures() {
    let table = ("features.csv", &b"image,x\na.png,1\nsong,2"[..]);
    let songs = read(&[TAGS, table, ("classes.csv", b"image,class\na.png,x\nb.png,x\nsong,y")]);
    assert_eq!(note_examples(&songs, "count as untagged"), ["song"]);
    assert_eq!(note_examples(&songs, "without features"), ["b.png"]);
    assert_eq!(classes(&songs), ["x", "x", "y"]);
    let more = add(&songs, &[("more.csv", b"user,tag,image\nu3,red,a.png")]);
    assert_eq!((features(&more), classes(&more)), (features(&songs), classes(&songs)));

    let pictures = read(&[TAGS, table, ("a.png", &png())]);
    assert_eq!(note_examples(&pictures, "which are left out"), ["song"]);
    assert_eq!(features(&pictures), ["a.png [1.0]"]);
}

#[test]
fn a_table_of_words_is_never_read_as_features() {
    let project = read(&[("features.csv", TAGS.1)]);
    assert_eq!((rows(&project).len(), features(&project).len()), (2, 0));
}

#[test]
fn features_are_saved_in_a_project_and_change_its_fingerprint() {
    let project = with_table("a.png,1.5,-2,3\nb.png,4,5,0.25");
    let file = project.clone().into_file().write(&[]).unwrap();
    assert_eq!(read(&[("a.tfc", &file)]).collection, project.collection);
    let plain = read(&[TAGS]);
    assert_ne!(plain.collection.fingerprint(), project.collection.fingerprint());
    assert_eq!(features(&add(&plain, &[("a.tfc", &file)])), EXPECTED);
}

const NUMBERED: (&str, &[u8]) = ("tags.csv", b"user,tag,image\nu1,red,1\nu2,sky,2\nu2,sky,3\n");
const BY_NUMBER: [&str; 3] = ["1 [0.0, 1.0]", "2 [1.0, 1.0]", "3 [1.0, 0.0]"];

#[test]
fn a_row_index_is_not_taken_for_numeric_ids() {
    for text in [
        ",item_id,f0,f1\n0,3,1,0\n1,1,0,1\n2,2,1,1",
        "\"\",\"asset\",\"f0\",\"f1\"\n\"1\",3,1,0\n\"2\",1,0,1\n\"3\",2,1,1",
        "id,f0,f1,movieId\n1,True,False,3.0\n2,False,True,1.0\n3,True,True,2.0",
        ",0,1\n3,1,0\n1,0,1\n2,1,1",
        "3.000e+00 1.0 0.0\n1.000e+00 0.0 1.0\n2.000e+00 1.0 1.0",
    ] {
        assert_eq!(features(&read(&[NUMBERED, ("features.csv", text.as_bytes())])), BY_NUMBER, "{text}");
    }
}

#[test]
fn an_uncertain_column_of_images_is_asked_about() {
    for (text, words) in [
        (",f0,f1\n0,0.5,0.5\n1,0.1,0.2\n2,0.3,0.4", "Only the row index"),
        ("id,asset,f0,f1\n1,3,1,0\n2,1,0,1\n3,2,1,1", "Both \"id\" and \"asset\""),
    ] {
        let asked = question(&[NUMBERED, ("features.csv", text.as_bytes())]);
        assert!(
            matches!(&asked, TableQuestion::Columns { reason, .. } if reason.contains(words)),
            "{asked:?}"
        );
    }
    let columns = Some(vec![Role::Ignore, Role::Image, Role::Feature]);
    let answer = options_with(Choice { file: Some("clip.csv".into()), columns, ..Choice::default() });
    let files = [NUMBERED, ("clip.csv", b"id,asset,f0,f1\n1,3,1,0\n2,1,0,1\n3,2,1,1")];
    assert_eq!(features(&try_read(&files, &answer).unwrap()), BY_NUMBER);
}

#[test]
fn numeric_columns_outside_the_vector_are_ignored_with_a_warning() {
    let files = [TAGS, ("features.csv", b"image,likes,f0,f1,f2\na.png,900,1.5,-2,3\nb.png,7,4,5,0.25")];
    assert_eq!(features(&read(&files)), EXPECTED);
    assert!(note_examples(&read(&files), "may be misread")[0].contains("\"likes\""));
    assert_eq!(doubt(&files).1, [Role::Image, Role::Ignore, Role::Feature, Role::Feature, Role::Feature]);
}

#[test]
fn features_under_another_name_are_read_or_reported() {
    let vectors = b"image,f0,f1,f2,f3\na.png,1,2,3,4\nb.png,4,3,2,1";
    for name in ["embeddings.csv", "clip_features.csv", "features_clip.tsv"] {
        assert_eq!(features(&read(&[TAGS, (name, vectors)])).len(), 2, "{name}");
    }
    for name in ["resnet50.csv", "user_features.csv", "features.npy", "embeddings.pt"] {
        let project = read(&[TAGS, (name, vectors)]);
        assert_eq!(
            (features(&project).len(), note_examples(&project, "features.npz")),
            (0, &[name.to_owned()][..])
        );
    }
    let both =
        read(&[TAGS, ("embeddings.csv", vectors), ("features.csv", b"a.png,1.5,-2,3\nb.png,4,5,0.25")]);
    assert_eq!(features(&both), EXPECTED);
}

#[test]
fn features_match_images_that_are_named_without_an_extension() {
    let files =
        [("tags.csv", &b"user,tag,image\nu1,red,a\nu2,sky,007"[..]), ("features.csv", b"x/a.jpg,1\n7,2")];
    assert_eq!(features(&read(&files)), ["007 [2.0]", "a [1.0]"]);
}

#[test]
fn arrays_may_have_any_names_and_types() {
    let ids = [3_u16, 1, 2].map(u16::to_le_bytes);
    let float_ids = [3.0_f64, 1.0, 2.0].map(f64::to_le_bytes);
    let bits = [1, 0, 0, 1, 1, 1];
    let (ids, float_ids) =
        (array("<u2", "3,", false, ids.as_flattened()), array("<f8", "3,", false, float_ids.as_flattened()));
    let (bools, batched) = (array("|b1", "3, 2", false, &bits), array("|i1", "3, 1, 2", false, &bits));
    let labels = array("|u1", "3,", false, &[1, 1, 2]);
    let [three, one, two] = [0, 2, 4].map(|start| array("|u1", "2,", false, &bits[start..start + 2]));
    for arrays in [
        zip(&[("arr_0.npy", &bools), ("arr_1.npy", &ids)]),
        zip(&[("ids.npy", &float_ids), ("labels.npy", &labels), ("embeddings.npy", &batched)]),
        zip(&[("3.npy", &three), ("1.npy", &one), ("2.npy", &two)]),
    ] {
        assert_eq!(features(&read(&[NUMBERED, ("features.npz", &arrays)])), BY_NUMBER);
    }
    let two_matrices = zip(&[("a.npy", &bools), ("b.npy", &bools), ("ids.npy", &ids)]);
    assert!(error_message(&[NUMBERED, ("features.npz", &two_matrices)]).contains("a [3, 2], b [3, 2]"));
}
