"""The attributes that TMX 1.4b allows. Real files have others, which are kept as props so that exports stay valid."""

from lxml.etree import _Element

from translation.formats.tmx.model import Attributes, Note

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"

_HISTORY = {"creationtool", "creationtoolversion", "creationdate", "creationid", "changedate", "changeid"}
_COMMON = _HISTORY | {"o-encoding", "o-tmf", "datatype"}
_USAGE = {"usagecount", "lastusagedate"}
ALLOWED = {
    "header": _COMMON | {"segtype", "adminlang", "srclang"},
    "tu": _COMMON | _USAGE | {"tuid", "segtype", "srclang"},
    "tuv": _COMMON | _USAGE | {"xml:lang"},
    "note": {"o-encoding", "xml:lang"},
    "prop": {"o-encoding", "xml:lang", "type"},
    "ude": {"name", "base"},
    "map": {"unicode", "code", "ent", "subst"},
    "bpt": {"i", "x", "type"},
    "ept": {"i"},
    "it": {"pos", "x", "type"},
    "ph": {"x", "assoc", "type"},
    "ut": {"x"},
    "hi": {"x", "type"},
    "sub": {"datatype", "type"},
}
CHOICES = {"segtype": {"block", "paragraph", "sentence", "phrase"}, "pos": {"begin", "end"}}
_ANY_VALUE = {element: names - CHOICES.keys() for element, names in ALLOWED.items()}


def local_name(name: str) -> str:
    return name.rpartition("}")[2]


def valid_attributes(element: _Element, notes: list[Note]) -> Attributes:
    """Return the attributes that the element may have. Each of the others is added to `notes` as `x-ELEMENT-NAME`."""
    found: Attributes = dict(element.items())  # type: ignore[arg-type]  # the stubs allow bytes
    if _ANY_VALUE[element.tag].issuperset(found):
        return found
    valid = {}
    for name, value in found.items():
        if name == XML_LANG or (name == "lang" and XML_LANG not in found):  # `lang` until TMX 1.2
            name = "xml:lang"
        if name in ALLOWED[element.tag] and (name not in CHOICES or value in CHOICES[name]):
            valid[name] = value
        else:
            notes.append(Note.prop(f"x-{element.tag}-{local_name(name)}", value))
    return valid
