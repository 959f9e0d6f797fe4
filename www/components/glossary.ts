export const GLOSSARY = {
  triplet: 'A triplet records one act of tagging: this user gave this tag to this picture.',
  class:
    'A class is a broad category that comes with the data, such as “animals”. Step 1 uses it to judge whether a similar picture really shows the same kind of thing.',
  CEDD: 'The Color and Edge Directivity Descriptor is a list of 144 numbers. They say how much of a picture has each of 24 colours in each of 6 textures, and nothing about what the picture shows.',
  MobileNet:
    'MobileNet is a small neural network that was trained to name the objects in a million photographs. It describes a picture by 576 numbers, which respond to shapes and parts such as wheels or fur.',
  'relevance feedback':
    'Relevance feedback improves a search in rounds. The results are marked right or wrong, the search moves toward the right ones, and it runs again.',
  similarity:
    'Similarity measures how alike two pictures look to the computer. It is 1 for identical pictures, and 0 for the two least alike in the collection.',
  topic: 'A topic is a group of tags that are given to the same pictures, such as “plane”, “jet” and “flight”.',
  centroid:
    'A centroid is the average of a group’s members. A tag is close to its topic’s centroid if it is given to the same pictures as the topic’s other tags.',
  silhouette:
    'The silhouette measures how well a tag fits its topic. It is near 1 if the tag is much closer to its own topic than to any other, near 0 on a border, and negative if another topic fits better.',
  purity: 'Purity is the share of pictures whose class is the most common one in their cluster.',
  'expert tags':
    'Expert tags come from the few users who are marked as experts. They are kept however rarely they are used.',
  tensor:
    'A tensor is a table with three directions instead of two. This one has a cell for every user, topic and picture, and nearly all of its cells are empty.',
  mode: 'A mode is one of the tensor’s three directions: users, topics or pictures.',
  unfolding: 'An unfolding lays the tensor flat as an ordinary table, with one row for each user, topic or picture.',
  HOSVD:
    'The higher-order singular value decomposition finds the strongest patterns among users, among topics and among pictures. It then rebuilds the tensor from those patterns alone.',
  'singular value':
    'A singular value is the strength of one pattern. The first few patterns explain most of the data, and the last are mostly noise.',
  rank: 'The rank is the number of patterns that are kept. If all are kept, the tensor comes back unchanged and no empty cell is filled. If very few are kept, everyone gets the same recommendations.',
  core: 'The core is a small tensor that says how strongly each pattern of users, of topics and of pictures go together.',
  'cold start':
    'The cold start is the problem of recommending to someone who has tagged almost nothing, or of recommending a picture that nobody has tagged.',
  recall:
    'To test a model, we hide some taggings and ask it for recommendations. Recall is the share of the hidden pictures that appear in its top 10.',
} as const;
