//! Tests of tag suggestion for a user and a picture.

use crate::fixtures::{Fitted, cleaned, rows};

const ROWS: &str = "u1 sea i1, u2 sea i1, u3 sea i1, u2 ocean i1, u4 ocean i2, u4 ocean i5, u1 sea i2, \
                    u1 dog i3, u2 dog i3, u3 dog i3, u5 dog i3, u1 dog i4, u2 dog i4, u3 puppy i4, u3 puppy i3";

#[test]
fn a_new_user_is_offered_the_pictures_existing_tags() {
    let dataset = cleaned(rows(ROWS));
    for model in ["tfc", "tfc-kmeans", "tf", "soft", "folkrank", "tag-popular"] {
        let fitted = Fitted::new(model, &dataset);
        assert_eq!(fitted.suggestions(None, "i1", 1), "sea", "{model}");
        assert_eq!(fitted.suggestions(None, "i3", 1), "dog", "{model}");
    }
    assert_eq!(Fitted::new("popular", &dataset).suggestions(None, "i1", 4), "dog sea ocean puppy");
}

#[test]
fn a_user_is_offered_the_synonym_that_they_prefer() {
    let dataset = cleaned(rows(ROWS));
    for model in ["tfc user_rank=100% image_rank=100%", "soft", "folkrank", "own-first"] {
        let fitted = Fitted::new(model, &dataset);
        assert_eq!(fitted.suggestions(Some("u4"), "i2", 1), "ocean", "{model}");
        assert_eq!(fitted.suggestions(Some("u1"), "i2", 1), "sea", "{model}");
    }
}
