//! Recommends images to a user, and explains the first: `cargo run --example recommend -- dist/sample.zip u007 animal`

use tfc_workbench::{Algorithm, Data, Params, fit};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [path, user, tag] = &arguments[..] else { return Err("Give the data, a user and a tag.".into()) };

    let data = Data::open(path)?;
    let model = fit(&data, Algorithm::Tfc, &Params::new().topics(20))?;
    let list = model.recommend(user, Some(tag), 10)?;
    for item in &list {
        println!("{:.4}  {}", item.score, item.image);
    }

    if let Some(best) = list.first() {
        println!("\nThe largest votes for {}:", best.image);
        for vote in model.explain(user, Some(tag), &best.image, 5)?.votes {
            println!("{:+.4}  {} tagged {} with topic {}", vote.value, vote.user, vote.image, vote.topic);
        }
    }
    Ok(())
}
