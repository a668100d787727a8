"""The name, kind and value of a form field."""

from typing import Literal, NamedTuple

from broadsheet.pdf import limits
from broadsheet.pdf.fonts.characters import tidy
from broadsheet.pdf.storage.objects import Dictionary, Stream, as_text, resolve

MULTILINE, PASSWORD, RADIO, PUSH_BUTTON = 1 << 12, 1 << 13, 1 << 15, 1 << 16
TICKED, UNTICKED = "☒", "☐"

Kind = Literal["text", "checkbox", "radio", "choice", "signature"]


class Entry(NamedTuple):
    name: str
    kind: Kind
    value: str  # for a tick box, the name of its state, or nothing when it is off
    multiline: bool = False
    secret: bool = False


def read_field(widget: Dictionary) -> Entry | None:
    """None for a push button, which holds no value."""
    flags = widget.inherited("Ff").integer("Ff")
    name, holder = _full_name(widget), widget.inherited("V")
    match widget.inherited("FT").name("FT"):
        case "Btn" if not flags & PUSH_BUTTON:
            return Entry(name, "radio" if flags & RADIO else "checkbox", _state(widget, holder.text("V"), flags))
        case "Tx" if flags & PASSWORD:
            return Entry(name, "text", "", secret=True)
        case "Tx":
            return Entry(name, "text", tidy_lines(holder.text("V")), bool(flags & MULTILINE))
        case "Ch":
            return Entry(name, "choice", _choices(widget, holder))
        case "Sig":
            return Entry(name, "signature", tidy(holder.child("V").text("Name")))
    return None


def tidy_lines(text: str) -> str:
    return "\n".join(map(tidy, text.splitlines())).strip()


def _full_name(widget: Dictionary) -> str:
    parts: list[str] = []
    while widget and len(parts) < limits.TREE_DEPTH:
        parts.append(tidy(widget.text("T")))
        widget = widget.child("Parent")
    return ".".join(filter(None, reversed(parts)))


def _state(widget: Dictionary, value: str, flags: int) -> str:
    """The appearance state says what the page shows. Without one, the value has to name this widget."""
    appearances = widget.child("AP").child("N")
    own_states = [] if isinstance(appearances, Stream) else list(map(as_text, appearances))
    if "AS" in widget:
        value = widget.text("AS")
    elif value not in own_states and (own_states or flags & RADIO):
        value = ""
    return "" if value == "Off" else tidy(value)


def _choices(widget: Dictionary, holder: Dictionary) -> str:
    """An option can have one text to export and another to show."""
    options = map(resolve, widget.inherited("Opt").array("Opt"))
    pairs = [list(map(resolve, option)) for option in options if isinstance(option, list) and len(option) == 2]
    shown = {as_text(exported): as_text(label) for exported, label in pairs}
    chosen = (as_text(resolve(value)) for value in holder.array("V"))
    return tidy(", ".join(shown.get(value, value) for value in chosen))
