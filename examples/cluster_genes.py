"""Which of these genes belong together, and is a gene set more alike than chance?"""

import ontomeasure as om

go = om.load("example:go")
genes = om.load_annotations("example:genes", go)
lin = om.measure("lin", genes)

glycolysis = ["PFKM", "PGK1", "ENO1", "PKM", "GPI", "TPI1"]
others = ["RAD51", "BRCA2", "PALB2", "XRCC3", "RAD51C", "RHO", "GNAT1", "PDE6A", "CNGA1", "SAG"]
found = om.cluster(lin, glycolysis + others)
for cluster in found.clusters:
    print(f"{cluster.name}: {', '.join(cluster.members)}")
om.write_newick(found, "genes.nwk")

for name, group in [("glycolysis", glycolysis), ("a mixture", ["PFKM", "RAD51", "RHO", "BAX", "INSR"])]:
    test = om.cohesion(lin, group)
    print(f"{name}: mean similarity {test.score:.2f}, by chance {test.expected:.2f}, p = {test.p:.2g}")
