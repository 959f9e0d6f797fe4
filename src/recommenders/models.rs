//! The table of models.

use super::Family::{Content, Counting, Factors, Graph, Neighbours};
use super::fitting::method;
use super::published::preset;
use super::{
    Family, Model, content, ease, folkrank, fusion, interests, pitf, plsa, popularity, profile, tuned,
};

pub static MODELS: &[Model] = &[
    preset(
        "tfc",
        "TFC (feedback, k-means)",
        &[("propagation", "feedback"), ("clustering", "kmeans")],
        "Runs all three steps: relevance feedback propagates tags, k-means clusters them into topics, and HOSVD \
         reconstructs the tensor.",
    ),
    preset(
        "tfc-full",
        "TFC (feedback, tripartite)",
        &[("propagation", "feedback"), ("clustering", "tripartite")],
        "Runs all three steps, and clusters tags, users and images together. This is the paper's complete model.",
    ),
    preset(
        "tfc-kmeans",
        "TFC (no spreading, k-means)",
        &[("propagation", "none"), ("clustering", "kmeans")],
        "Finds topics by k-means and then applies HOSVD. It does not use the content of the pictures.",
    ),
    preset(
        "tfc-tripartite",
        "TFC (no spreading, tripartite)",
        &[("propagation", "none"), ("clustering", "tripartite")],
        "Finds topics by tripartite clustering and then applies HOSVD. It does not use the content of the pictures.",
    ),
    preset(
        "tf",
        "TF",
        &[("propagation", "none"), ("clustering", "none")],
        "Applies HOSVD to the original user × tag × image tensor. This is the paper's baseline.",
    ),
    preset(
        "tf-threshold",
        "TF (threshold)",
        &[("propagation", "threshold"), ("clustering", "none")],
        "Copies tags to every visually similar picture, regardless of its subject, and then applies HOSVD.",
    ),
    preset(
        "tf-feedback",
        "TF (feedback)",
        &[("propagation", "feedback"), ("clustering", "none")],
        "Propagates tags by relevance feedback and then applies HOSVD, without clustering the tags into topics.",
    ),
    method::<tuned::Tuned>(
        "tuned",
        "Tuned",
        Family::Tuned,
        "Combines the three steps with EASE, the query's tag, the user's tagging habits, similar users and the \
         content of the pictures. Its parameters are chosen on validation data.",
    )
    .with_effort(3.0),
    method::<popularity::Popular>(
        "popular",
        "Most popular",
        Counting,
        "Ranks pictures by how many users tagged them. It ignores both the user and the query's tag.",
    )
    .suggesting(),
    method::<popularity::TagPopular>(
        "tag-popular",
        "Most tagged",
        Counting,
        "Ranks pictures by how often they were given the query's tag. This plain tag search is the same for every user.",
    )
    .suggesting(),
    method::<popularity::OwnFirst>(
        "own-first",
        "Own pictures first",
        Counting,
        "Runs a plain tag search, but puts the pictures that the user has already tagged first.",
    )
    .suggesting(),
    method::<ease::Ease>(
        "ease",
        "EASE × tag evidence",
        Neighbours,
        "Multiplies the score of Steck's item-item model, which finds pictures related to the user's own, by the \
         evidence that the tag fits the picture. Its parameters are chosen on validation data.",
    )
    .with_effort(1.0),
    method::<content::Content>(
        "content",
        "Content",
        Content,
        "Uses kernel ridge regression to find pictures that look like those with the tag and like the user's own. \
         Its parameters are chosen on validation data.",
    )
    .with_effort(2.0),
    method::<fusion::Fusion>(
        "fusion",
        "Tag-aware fusion",
        Neighbours,
        "Combines user-based and item-based collaborative filtering, and uses tags to help find similar users and \
         similar pictures (Tso-Sutter et al.).",
    ),
    method::<plsa::Plsa>(
        "plsa",
        "PLSA",
        Factors,
        "Models users and tags as mixtures of the same latent aspects, each of which is a probability distribution \
         over pictures (Wetzker et al.).",
    ),
    method::<pitf::Pitf>(
        "pitf",
        "PITF",
        Factors,
        "Factorises the tensor into user-picture and tag-picture interactions, trained with a ranking loss (Rendle \
         and Schmidt-Thieme). Its parameters are chosen on validation data.",
    )
    .with_effort(4.0)
    .suggesting(),
    method::<folkrank::FolkRank<false>>(
        "folkrank",
        "FolkRank",
        Graph,
        "Spreads weight from the user and the tag through the graph of users, tags and pictures, and ranks pictures \
         by the weight that they gain (Hotho et al.).",
    )
    .suggesting(),
    method::<folkrank::FolkRank<true>>(
        "group-folkrank",
        "FolkRank (after GroupMe!)",
        Graph,
        "Adds albums to FolkRank's graph, or classes if there are no albums. A picture's tags also apply to the rest \
         of its group, with a lower weight (after Abel et al.).",
    )
    .suggesting(),
    method::<profile::Profile>(
        "profile",
        "Tag profile",
        Content,
        "Represents the user as a weighted vector of their tags, and ranks pictures by how well their tags match it.",
    ),
    method::<interests::Interests>(
        "interests",
        "Interests (after WebDCC)",
        Content,
        "Clusters the user's pictures into a tree of interests, and ranks pictures by their similarity to the \
         interests that fit the query's tag (after Godoy and Amandi).",
    ),
];
