//! Splits FolkRank's score into the weight that comes from the user and from the tag, minus the image's PageRank.

use super::FolkRank;
use super::groups::Groups;
use super::paths::strongest_paths;
use crate::collection::Dataset;
use crate::ids::ImageId;
use crate::recommenders::Query;
use crate::recommenders::breakdown::{Breakdown, GraphPath, ScorePart, Source};

/// The number of paths that are shown. The user and the tag have an equal share of them.
const PATHS: usize = 4;

impl<const GROUPED: bool> FolkRank<GROUPED> {
    pub(super) fn breakdown(&self, data: &Dataset, query: Query, image: ImageId) -> Breakdown {
        let end = self.images.start + image.index();
        let [user, tag] = self.preferred(&query);
        let [from_user, from_tag, without_query] = self.graph.weights([user, tag, None])[end];
        let name = &data.users[query.0.index()];
        let mut starts = Vec::from_iter(user.map(|node| (node, "from-user", name.clone(), from_user)));
        let tag_name = query.1.map(|tag| format!("“{}”", data.tags[tag.index()]));
        starts.extend(tag.zip(tag_name).map(|(node, name)| (node, "from-tag", name, from_tag)));

        let arriving: f64 = starts.iter().map(|start| start.3).sum();
        let (mut parts, mut paths) = (Vec::new(), Vec::new());
        for (start, kind, name, weight) in &starts {
            let value = weight / starts.len() as f64;
            parts.push(ScorePart::new(kind, format!("Weight that arrives from {name}"), value));
            let strongest = strongest_paths(&self.graph, *start, end, PATHS / starts.len());
            paths.extend(strongest.into_iter().filter(|_| arriving > 0.0).map(|(nodes, weight)| GraphPath {
                nodes: nodes.into_iter().map(|node| self.source(data, node)).collect(),
                share: (weight / arriving).min(1.0),
            }));
        }
        paths.sort_by(|a, b| b.share.total_cmp(&a.share));
        parts.push(ScorePart::new(
            "popularity",
            "Minus the weight that it gets without a query",
            -without_query,
        ));
        let summary = format!(
            "Weight spreads from {} along the links between users, tags{}. The score is what this picture gains by it.",
            Vec::from_iter(starts.iter().map(|start| start.2.as_str())).join(" and "),
            if GROUPED { ", pictures and groups" } else { " and pictures" }
        );
        Breakdown { paths, ..Breakdown::new(summary, parts) }
    }

    fn source(&self, data: &Dataset, node: usize) -> Source {
        match node {
            _ if node < self.tags.start => Source::user(node),
            _ if node < self.tags.end => Source::tag(node - self.tags.start),
            _ if node < self.images.end => Source::image(node - self.images.start),
            _ => Source::Group(Groups::of(data).description(data, node - self.images.end)),
        }
    }
}
