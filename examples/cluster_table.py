"""Cluster the rows of a table that mixes numbers, categories and concepts, by Ward's method."""

import ontomeasure as om

scd = om.measure("scd", om.load("example:skos"))
clubs = {  # made-up data
    "name": ["Knights", "Trumps", "Kings", "Aces", "Rovers", "Dolphins", "Needles", "Threads"],
    "hobby": ["chess", "bridge", "draughts", "tennis", "football", "swimming", "knitting", "embroidery"],
    "members": [24, 30, 12, 140, 180, 120, 15, 9],
    "meets": ["evening", "evening", "evening", "weekend", "weekend", "weekend", "morning", "morning"],
}
found = om.cluster_table(scd, clubs, weights={"hobby": 2}, method="ward")
print(found.distances.description)
for cluster in found.clusters:
    print(f"{', '.join(cluster.members)}: {'; '.join(concept.label for concept in cluster.concepts)}")
