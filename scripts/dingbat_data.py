"""Regenerate pkg/broadsheet/pdf/fonts/data/dingbat_fonts.json from the npm package dingbat-to-unicode.

Usage: python scripts/dingbat_data.py FOLDER, where FOLDER is the unpacked package.
"""

import re
import sys
import unicodedata
from pathlib import Path

from font_data import write

# Unicode added a character for each weight and size of these shapes, and few fonts have them.
VARIANT = re.compile(
    r"\b(?:VERY|EXTREMELY|SLIGHTLY|LIGHT|BOLD|HEAVY|MEDIUM|TINY|LARGE|THIN|SCRIPT|WIDE-HEADED|BARB|TRIANGLE-HEADED"
    r"|SANS-SERIF|DINGBAT|ISOSCELES|CENTRED|SHADOWED) | CENTRED$"
)
RARELY_DRAWN = re.compile("[\u23f4-\u23fa\u26aa\u26ab\u2780-\u2793\u2b00-\u2bff\U0001f000-\U0001f8ff]")
# Bullets, boxes and signs whose common form has an unrelated name.
LOOKALIKES = dict(zip("□🞎⮚⮊⮱◼◻🔾🔿⭘⦁⋅🞄🞊🞂⏵⏴⏶⏷⏹⏺⬪⬩🟂🟆🟊🕿🖂🖃🖉🗙", "☐☐➢➲➥■☐❍○○●••◉▸▶◀▲▼■●◆◆✦✦★☎✉✉✏✕", strict=True))


def common_form(character):
    """None for a pictograph, which the reader takes for a bullet."""
    if character in LOOKALIKES or not RARELY_DRAWN.match(character):
        return LOOKALIKES.get(character, character)
    try:
        plain = unicodedata.lookup(VARIANT.sub("", unicodedata.name(character)))
    except KeyError:
        plain = character
    plain = LOOKALIKES.get(plain, plain)
    return plain if plain <= "\uffff" or plain in "👍👎😐" else None


def main(folder):
    source = (folder / "dist/dingbats.js").read_text()
    tables = {}
    for name, body in re.findall(r'"((?:WINGDINGS|WEBDINGS)[ \d]*)": \{([^}]*)\}', source):
        texts = {code: common_form(chr(int(point))) for code, point in re.findall(r"(\d+): (\d+)", body)}
        tables[name.lower().replace(" ", "")] = {code: text for code, text in texts.items() if text}
    write("dingbat_fonts", tables)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
