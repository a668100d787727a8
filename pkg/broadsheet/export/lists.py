"""What the printed label of a list item means."""

import re

_NUMBER = re.compile(r"([1-9][0-9]{0,8}|0)([.)])")
_MEANINGFUL_SIGNS = "☐☑☒✓✔✗✘†‡§¶+"


def is_bullet(label: str) -> bool:
    """The label only marks an item. Word processors use a Courier "o" as their second bullet."""
    return label in ("", "o") or (len(label) == 1 and not label.isalnum() and label not in _MEANINGFUL_SIGNS)


def item_number(label: str) -> int | None:
    """The number in a label such as "4." or "4)"."""
    match = _NUMBER.fullmatch(label)
    return int(match[1]) if match else None
