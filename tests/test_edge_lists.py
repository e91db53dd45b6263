"""Edge lists: tree and herb are plants, and an oak is a tree."""

import pytest

import ontomeasure as om
from tests.small_ontology import save, workbook

PARENTS = {"herb": ["plant"], "oak": ["tree"], "plant": [], "tree": ["plant"]}


def parents(ontology):
    return {id: ontology.parents(id) for id in ontology.ids}


@pytest.mark.parametrize(
    "content",
    [
        "child,parent\noak,tree\ntree,plant\nherb,plant\n",
        "Parent ID;Child ID\r\ntree;oak\r\n\r\nplant;tree\r\nplant;herb\r\n;\r\n",
        "child parent\noak tree\ntree plant\nherb plant",
        "Garden plants\n\n# 1\nid\tis_a\nplant\tNULL\noak\ttree\n# a remark\ntree\tplant\nherb\tplant\n",
        "#child\tparent\noak\ttree\ntree\tplant\nherb\tplant\n",
        "subject,predicate,object\noak,rdfs:subClassOf,tree\ntree,is a,plant\n"
        "herb,biolink:subclass_of,plant\noak,shades,herb\n",
        "id,name,parent\nplant,Plants,\ntree,Trees,Plants\nherb,Herbs,Plants\noak,Oaks,Trees\n",
        pytest.param(
            workbook(
                [["Notes"]], [["Child", "Parent"], ["oak", "tree"], ["tree", "plant"], ["herb", "plant"]]
            ),
            id="xlsx",
        ),
    ],
)
def test_the_header_gives_the_direction(tmp_path, content):
    assert parents(om.load(save(tmp_path, content))) == PARENTS


@pytest.mark.parametrize(
    ("header", "columns"), [("", ["2", "1"]), ("source,target\n", ["2", "1"]), ("x,y\n", ["Y", "x"])]
)
def test_columns_give_the_direction(tmp_path, header, columns):
    path = save(tmp_path, header + "tree,oak\nplant,tree\nplant,herb\n")
    with pytest.raises(om.ReadError, match="which way"):
        om.load(path)
    assert parents(om.load(path, columns=columns)) == PARENTS


def test_relations_labels_and_several_parents(tmp_path):
    rows = (
        "child,parent,relation,label\n007,,,Plant\n1.10,007,is_a,Tree\nNA,1.10,part_of,Bark\nx,007|1.10,,\n"
    )
    path = save(tmp_path, rows)
    assert parents(om.load(path)) == {"007": [], "1.10": ["007"], "NA": [], "x": ["007", "1.10"]}
    assert om.load(path, relations=["is_a", "part_of"]).ancestors("bark") == ["NA", "1.10", "007"]


@pytest.mark.parametrize(
    ("content", "columns", "message"),
    [
        ("child,parent\noak, white,tree\n", None, "line 2: expected 2 cells"),
        ("child,parent\n1,9.00000000000207E+17\n", None, "line 2: .*rounded"),
        ("child,parent\n", None, "no rows"),
        ("foo,bar\noak,tree\n", ["1", "2"], "line 1: this row may be a header"),
    ],
)
def test_unclear_edge_lists_are_refused(tmp_path, content, columns, message):
    with pytest.raises(om.ReadError, match=message):
        om.load(save(tmp_path, content), columns=columns)
