"""Evidence codes, qualifiers and taxa, in the spellings of the different formats."""

import re

_ECO = {
    "ND": [307],
    "IEA": [7669, 501, 256, 265, 322, 323, 363],
    "EXP": [269],
    "IDA": [314],
    "IPI": [353],
    "IMP": [315],
    "IGI": [316],
    "IEP": [270],
    "HTP": [6056],
    "HDA": [7005],
    "HMP": [7001],
    "HGI": [7003],
    "HEP": [7007],
    "IBA": [318],
    "IBD": [319],
    "IKR": [320],
    "IRD": [321],
    "ISS": [250, 31],
    "ISO": [266],
    "ISA": [247],
    "ISM": [255],
    "IGC": [317, 354],
    "RCA": [245],
    "TAS": [304],
    "NAS": [303],
    "IC": [305],
    "PCS": [],
}
_CODES = {f"ECO:{number:07}": code for code, numbers in _ECO.items() for number in numbers}
EVIDENCE_CODES = frozenset(_ECO)
EVIDENCE_GROUPS = {
    "EXPERIMENTAL": ["EXP", "IDA", "IPI", "IMP", "IGI", "IEP", "HTP", "HDA", "HMP", "HGI", "HEP"]
}

_RELATIONS = {
    "ro:0002327": "enables",
    "ro:0002326": "contributes_to",
    "ro:0002331": "involved_in",
    "ro:0002263": "acts_upstream_of",
    "ro:0004034": "acts_upstream_of_positive_effect",
    "ro:0004035": "acts_upstream_of_negative_effect",
    "ro:0002264": "acts_upstream_of_or_within",
    "ro:0004032": "acts_upstream_of_or_within_positive_effect",
    "ro:0004033": "acts_upstream_of_or_within_negative_effect",
    "ro:0001025": "located_in",
    "bfo:0000050": "part_of",
    "ro:0002432": "is_active_in",
    "ro:0002325": "colocalizes_with",
}
QUALIFIERS = frozenset(_RELATIONS.values())


def evidence_code(text: str) -> str:
    """GO's code. An ECO id that has none stays as it is.

    >>> evidence_code("iea"), evidence_code("ECO:0000314"), evidence_code("ECO:0005670")
    ('IEA', 'IDA', 'ECO:0005670')
    """
    return _CODES.get(text.strip().upper(), text.strip().upper())


def _parts(qualifier: str) -> list[str]:
    return re.findall(r"[^|,\s]+", qualifier.lower())


def is_negated(qualifier: str) -> bool:
    return "not" in _parts(qualifier)


def relations(qualifier: str) -> set[str]:
    """
    >>> relations("NOT|RO:0002331"), relations("-")
    ({'involved_in'}, set())
    """
    return {_RELATIONS.get(part, part) for part in _parts(qualifier)} - {"not", "-"}


def taxon_id(text: str) -> str:
    """The number of the entity's own taxon, which comes first.

    >>> taxon_id("taxon:9606|taxon:562"), taxon_id("NCBITaxon:10090")
    ('9606', '10090')
    """
    return re.sub(r"(?i)^(?:ncbi)?tax(?:on|id)?[:_]", "", text.split("|")[0].strip())
