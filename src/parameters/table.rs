//! Every parameter. A doc comment here is the help text that people read, and `as` gives an option its label.

use super::{ClusterCount, OrAuto, Rank, Value, choices, parameters};

choices! {
    /// Whether the rows that are marked as an expert's are used.
    Experts {
        /// They are used.
        Include = "include" as "Used",
        /// They are left out.
        Exclude = "exclude" as "Left out",
    }

    /// How a picture is described by numbers.
    Descriptor {
        /// The collection's own features if it has any, and CEDD otherwise.
        Auto = "auto" as "Automatic",
        /// The colour and edge directivity descriptor, which the paper uses.
        Cedd = "cedd" as "Colours and edges (CEDD)",
        /// The pooled features of MobileNetV3-Small.
        MobileNet = "mobilenet" as "Neural network (MobileNet)",
        /// The collection's own file of features.
        Own = "own" as "Your own features",
    }

    /// How step 1 copies tags between pictures.
    Propagation {
        /// To the similar pictures of the same class that relevance feedback finds.
        Feedback = "feedback" as "Relevance feedback",
        /// To every picture whose similarity exceeds a threshold.
        Threshold = "threshold" as "Similarity threshold",
        /// To the neighbours in the collection's own table.
        Own = "own" as "Your own neighbours",
        /// No tags are copied.
        None = "none" as "Off",
    }

    /// The form of Rocchio's formula in relevance feedback.
    Rocchio {
        /// The query moves to a weighted mean.
        Normalised = "normalised" as "Weighted mean",
        /// Equation 1 is used as printed, so the query grows without bound.
        Literal = "literal" as "As printed",
    }

    /// How step 2 groups tags into topics.
    Clustering {
        /// K-means on the tags' vectors over images.
        KMeans = "kmeans" as "K-means, by pictures",
        /// Tags, users and images are clustered together.
        Tripartite = "tripartite" as "Tripartite, with users",
        /// The topics in the collection's own table.
        Own = "own" as "Your own topics",
        /// Each tag is its own topic.
        None = "none" as "Off",
    }

    /// How clustering is initialised.
    Init {
        /// From the leading singular vectors.
        Spectral = "spectral" as "Singular vectors",
        /// At random, as in the paper.
        Random = "random" as "Random members",
    }

    /// How a triplet's weight in the tensor of topics is computed.
    Weighting {
        /// By equation 7.
        Paper = "paper" as "As in the paper",
        /// By equation 7, times the triplet's weight after step 1.
        Scaled = "scaled" as "Weaker for copies",
    }

    /// What a rank's percentage refers to.
    RankBasis {
        /// The number of users, topics or images.
        Size = "size" as "The number of patterns",
        /// The sum of the singular values.
        Spectrum = "spectrum" as "Their total strength",
    }

    /// What tag-aware fusion adds to the user × image matrix.
    Labels {
        /// The tags.
        Tags = "tags" as "Tags",
        /// The topics of step 2.
        Topics = "topics" as "Topics",
    }

    /// How a user's tag profile is built.
    ProfileKind {
        /// From the counts of the user's tags.
        Naive = "naive" as "Counts of tags",
        /// From the pairs of tags that the user most often gives together.
        CoOccurrence = "co-occurrence" as "Pairs of tags",
        /// From the same pairs, with less weight for older ones.
        Adaptive = "adaptive" as "Recent pairs of tags",
    }

    /// A component that can be left out of the tuned model.
    Part {
        /// The model is complete.
        Nothing = "nothing" as "Nothing",
        /// The score of Soft TFC.
        Tensor = "tensor" as "Soft TFC",
        /// The pictures' descriptors.
        Pictures = "pictures" as "The pictures’ looks",
        /// The images' classes.
        Classes = "classes" as "The classes",
        /// Item-based collaborative filtering.
        ItemItem = "item-item" as "Similar pictures",
        /// User-based collaborative filtering, which is Soft TFC's blur along users.
        UserUser = "user-user" as "Similar users",
        /// The evidence for the query's exact tag.
        ExactTag = "exact-tag" as "The exact tag",
        /// The user's own tags.
        OwnTags = "own-tags" as "The user’s own tags",
    }
}

parameters! {
    cleaning: CleaningParameters {
        /// Whether tags are converted to lower case and stripped of punctuation, and stop words are dropped.
        normalise_tags: bool = "true", "Normalise tags";
        /// Tags with fewer rows than this are dropped. Auto uses the paper's 2 if the data has at least 5,000 rows
        /// and loses at most a fifth of them, and 1 otherwise. A published split keeps every tag.
        min_tag_uses: OrAuto<usize> = "auto", "Minimum uses of a tag" in 0..=1_000_000;
        /// Images with fewer rows than this are dropped, so 0 also keeps untagged pictures. Auto uses 2 if it uses
        /// 2 for tags, and 0 otherwise. A published split keeps every image.
        min_image_uses: OrAuto<usize> = "auto", "Minimum uses of an image" in 0..=1_000_000;
        /// Whether rows marked as an expert's are used. They are never dropped for being rare.
        experts: Experts = "include", "Expert tags";
    }

    pictures: PictureParameters {
        /// How a picture is described by numbers. CEDD, the paper's choice, measures colours and edges. MobileNet is a small network
        /// that has learnt to recognise objects. Own is the collection's features.csv or features.npz. Auto uses
        /// that file if there is one, and CEDD otherwise.
        descriptor: Descriptor = "auto", "Descriptor";
    }

    spreading: SpreadingParameters {
        /// Feedback copies tags to look-alikes of the same class. Threshold copies them to any look-alike.
        /// Own copies them to the neighbours in the collection's neighbours.csv.
        propagation: Propagation = "feedback", "Propagation";
        /// The weight of a copy is this factor times the similarity of the two pictures. An original has weight 1.
        propagation_strength: f64 = "1", "Strength of copies" in 0..=1
            when "propagation=feedback" | "propagation=threshold" | "propagation=own";
        /// Tags are copied to every picture that is more similar than this. The paper calls it a.
        threshold: f64 = "0.5", "Threshold" in 0..=1 when "propagation=threshold";
    }

    feedback: FeedbackParameters {
        /// How many pictures each round retrieves.
        neighbours: usize = "10", "Neighbours" in 1..=1000 when "propagation=feedback";
        /// How many times the query may move.
        feedback_rounds: usize = "4", "Feedback rounds" in 0..=50 when "propagation=feedback";
        /// How hard pictures of the same class pull the query. As in the paper, 0 switches propagation off.
        lambda_positive: f64 = "1.8", "Pull of positives, λp" in 0..=100 when "propagation=feedback";
        /// How hard pictures of other classes push the query away.
        lambda_negative: f64 = "0", "Push of negatives, λn" in 0..=100 when "propagation=feedback";
        /// Normalised moves the query to a weighted mean. Literal is equation 1 as printed, which lets it grow.
        rocchio: Rocchio = "normalised", "Rocchio's formula" when "propagation=feedback";
    }

    topics: TopicParameters {
        /// K-means groups tags by their images. Tripartite clusters tags, users and images together.
        /// Own takes the collection's topics.csv. None makes each tag its own topic.
        clustering: Clustering = "kmeans", "Clustering";
        /// How many topics to find. The default falls to a tenth of the tags where that is fewer. Auto takes
        /// the count whose silhouette is furthest above that of shuffled data.
        topics: OrAuto<ClusterCount> = "35", "Topics" in 1..=1000 when "clustering=kmeans" | "clustering=tripartite";
        /// Spectral starts from the leading singular vectors. Random starts from random members, as in the paper.
        init: Init = "spectral", "Starting points"
            when "clustering=kmeans" | "clustering=tripartite" | "classes=stand-in";
        /// Clustering stops after this many iterations, even if it has not converged.
        max_iterations: usize = "30", "Maximum iterations" in 1..=1000
            when "clustering=kmeans" | "clustering=tripartite" | "classes=stand-in";
    }

    tripartite: TripartiteParameters {
        /// The weight of a tag's images, relative to its users (equation 3).
        alpha: f64 = "0.5", "Weight of a tag’s images, α" in 0..=1 when "clustering=tripartite";
        /// The weight of a user's images, relative to their tags (equation 4).
        beta: f64 = "0.5", "Weight of a user’s images, β" in 0..=1 when "clustering=tripartite";
        /// The weight of an image's tags, relative to its users (equation 5).
        gamma: f64 = "0.3", "Weight of an image’s tags, γ" in 0..=1 when "clustering=tripartite";
        /// How many clusters of users to find. The default falls to a tenth of the users where that is fewer.
        user_clusters: ClusterCount = "10", "User clusters" in 1..=1000 when "clustering=tripartite";
        /// How many clusters of images to find, and how many stand in for classes in data that has none.
        /// The default falls to a tenth of the images where that is fewer.
        image_clusters: ClusterCount = "15", "Image clusters" in 1..=1000
            when "clustering=tripartite" | "classes=stand-in";
    }

    weights: WeightParameters {
        /// Paper is equation 7. Scaled also multiplies by the triplet's own weight, so that weak copies count less.
        weighting: Weighting = "paper", "Weighting" when "clustering=kmeans" | "clustering=tripartite" | "clustering=own";
        /// Every weight in the tensor is raised to this power. The paper uses 1, and a lower power evens out the weights.
        damping: f64 = "1", "Weight damping" in 0..=1;
    }

    ranks: RankParameters {
        /// How many patterns among users are kept: a count or a percentage.
        user_rank: Rank = "60%", "User rank";
        /// How many patterns among topics are kept. The default is 60% with clustering=none.
        topic_rank: Rank = "90%", "Topic rank";
        /// How many patterns among images are kept.
        image_rank: Rank = "60%", "Image rank";
        /// Whether a percentage is of the mode's size, or of the sum of its singular values.
        rank_basis: RankBasis = "size", "Basis of percentages";
    }

    soft: SoftParameters {
        /// Step 1 of Soft TFC: how much a tagging also counts for similar pictures. 0 keeps it on its own picture.
        image_blur: f64 = "1", "Blur along pictures" in 0..=10 when "model=soft";
        /// Step 2 of Soft TFC: how much a tagging also counts for related tags. 0 counts only the query's tag.
        tag_blur: f64 = "1", "Blur along tags" in 0..=10 when "model=soft";
        /// Step 3 of Soft TFC: how much a tagging also counts for similar users. 0 counts only the user's own.
        user_blur: f64 = "1", "Blur along users" in 0..=10 when "model=soft";
        /// Whether a tagging weighs less if its user gave the tag to many pictures or the picture many tags.
        /// Otherwise every tagging weighs 1.
        soft_weights: bool = "true", "Weigh the taggings" when "model=soft";
        /// Whether votes count more for the user's own pictures and for their neighbours.
        soft_boost: bool = "true", "Favour pictures near the user's own" when "model=soft";
    }

    tuned: TunedParameters {
        /// Fits the tuned model without one of its parts, to show what that part adds.
        tuned_without: Part = "nothing", "Part left out" when "model=tuned";
    }

    fusion: FusionParameters {
        /// The weight of similar users, relative to similar images.
        fusion_mix: f64 = "0.5", "Weight of similar users, λ" in 0..=1 when "model=fusion";
        /// How many neighbours each user and each image has.
        fusion_neighbours: usize = "50", "Neighbours" in 1..=500 when "model=fusion";
        /// Whether tags extend the user × image matrix, or the topics of step 2.
        fusion_labels: Labels = "tags", "Extra columns" when "model=fusion";
    }

    plsa: PlsaParameters {
        /// The weight of the user-image model, relative to the tag-image model. 1 and 0 each give one model alone.
        plsa_alpha: f64 = "0.5", "Weight of users, α" in 0..=1 when "model=plsa";
        /// The number of latent aspects.
        plsa_aspects: usize = "80", "Aspects" in 1..=500 when "model=plsa";
        /// The number of iterations of expectation-maximisation.
        plsa_iterations: usize = "40", "Iterations" in 1..=1000 when "model=plsa";
    }

    folkrank: FolkRankParameters {
        /// The share of a node's weight that spreads along its edges. The rest returns to the query.
        folkrank_spread: f64 = "0.7", "Spread, d" in 0.01..=0.99 when "model=folkrank" | "model=group-folkrank";
    }

    groups: GroupParameters {
        /// The weight with which a tagging reaches the other images of its album or class, shared among them.
        group_reach: f64 = "0.3", "Reach within a group" in 0..=1 when "model=group-folkrank";
    }

    interests: InterestParameters {
        /// How similar to an interest an image must be to join it. Otherwise it starts a new one.
        interest_threshold: f64 = "0.2", "Similarity to join an interest" in 0..=1 when "model=interests";
        /// The weight of the pictures' appearance, relative to their tags.
        interest_look: f64 = "0.2", "Weight of appearance" in 0..=1 when "model=interests";
    }

    profile: ProfileParameters {
        /// Naive counts a user's tags. Co-occurrence keeps the pairs most often used together.
        /// Adaptive also lets older pairs fade.
        profile_kind: ProfileKind = "adaptive", "Kind of profile" when "model=profile";
        /// How many of the strongest pairs of tags make a profile that is not naive.
        profile_edges: usize = "50", "Pairs kept" in 1..=100_000 when "model=profile";
        /// The share of its weight that a pair loses with each picture that the user tags later, in an adaptive profile.
        profile_fading: f64 = "0.02", "Fading" in 0..=1 when "model=profile";
    }

    splits: SplitParameters {
        /// Under the protocol cold-users, how many of a new user's pictures the models are shown.
        given: usize = "2", "Pictures given" in 1..=1000;
    }

    random: RandomParameters {
        /// The seed of every random choice. The same data, parameters and seed give the same result.
        seed: u64 = "0", "Seed" in 0..=9_007_199_254_740_991_u64;
    }
}
