"""Bold, italic, monospace and mathematics, from a font's name and its descriptor."""

import re
from typing import NamedTuple

from broadsheet.pdf.fonts.embedded import program_bytes, read_style
from broadsheet.pdf.storage.objects import Dictionary, as_text

FIXED_PITCH, SERIF, SYMBOLIC, ITALIC, FORCE_BOLD = 1, 1 << 1, 1 << 2, 1 << 6, 1 << 18
BOLD_WEIGHT = 600

_SUBSET_PREFIX = re.compile(r"^(?:[A-Z]{6}\+)*(?:[A-Z][a-z]{5}(?=Adv))?")
_BOLD = re.compile(
    r"(?i:bold|black(?!letter|board|adder)|heavy|demi(?!light)|fett|negr|[-,]medi(?:ital|obli)?$)"
    r"|[-,.](?:B|BI|Bd|Blk|Hv|Sb|SB|Smbd|Sbd|Bol)(?![a-z])|(?<=[a-z])(?:Bd|Blk|Hv)(?![a-z])"
    r"|-W[6-9]|[-_ .][6-9]\d\d(?:wght|$)"
    r"|^(?i:cm(?:bx|b\d|bsy|mib|ssbx|ssdc)|(?:sf|ec|tc)(?:bx|bi|bl|sx|so|rb|xc)\d|r?[tp]xb|eu[fsr]b|gulliverb)"
    r"|^Lin(?:Libertine|Biolinum)[TO]?[BZ]|^Adv.*(?:[-a-z]B|BI|SB)$"
)
_ITALIC = re.compile(
    r"(?i:ital|obli|slant|kursiv|inclined)|(?:It|Obl)(?![a-z])|[-,.](?:I|BI)(?![A-Za-z])"
    r"|^(?i:cm(?:ti|mi|sl|bxti|bxsl|itt|ssi)|(?:sf|ec|tc)(?:ti|sl|bi|bl|si|so|it)\d|r?[tp]x(?:b?mi|b?i$))"
    r"|^Lin(?:Libertine|Biolinum)[TO]?[BZ]?I|^Adv.*[-a-zB]I$"
)
_MONO = re.compile(
    r"(?i:courier|mono(?!type)|consol|menlo|monaco|typewriter|lettergothic|nimbusmon|cursor)"
    r"|(?i:(?:source|fira|cascadia) ?code)"
    r"|^(?i:cm(?:tt|itt|sltt|tex|vtt)|(?:sf|ec|tc)(?:tt|it|st)\d|t1?xb?tt|ocr-?[ab])"
)
_MATH = re.compile(
    r"(?i:math|mt-?extra|mnsymbol|euclid|stix(?:size|integrals|variants))"
    r"|^(?i:cm(?:mi|sy|ex|bsy)|ms[ab]m|eu[fsre][mbx]|rsfs|r?n?[tp]x(?:b?mi|b?sy|ex))"
    r"|^(?i:r?mt(?:mi|sy|ex)|mt2|stmary|bbm|dsrom|esint|advp4c4e)"
)
# Names that a printer driver or a typesetter made up. Only for these is it worth inflating the font program.
_ANONYMOUS = re.compile(r"(?:CIDFont\+)?(?:F|T|TT|Font|R|C)[\d_]+$|(?:MS)?TT[0-9A-Fa-f]{2}|Z@|font0|Adv[^+]*$|$")
_REGULAR = re.compile(r"(?i:regular|roman|book|light|thin|normal|medium)")


class Traits(NamedTuple):
    name: str
    bold: bool
    italic: bool
    mono: bool
    math: bool


def font_name(font: Dictionary, descriptor: Dictionary) -> str:
    name = as_text(font.value("BaseFont")) or as_text(descriptor.value("FontName"))
    return "".join(filter(str.isprintable, _SUBSET_PREFIX.sub("", name[:200])))


def read_traits(name: str, descriptor: Dictionary, even_widths: bool) -> Traits:
    flags = descriptor.integer("Flags")
    stem = name.removesuffix("-Identity-H").partition("+")[0]
    style = read_style(program_bytes(descriptor)) if _ANONYMOUS.match(name) else ""
    declared_bold = descriptor.number("FontWeight") >= BOLD_WEIGHT or bool(flags & FORCE_BOLD)
    return Traits(
        name,
        bold=bool(_BOLD.search(stem) or _BOLD.search(style))
        or (declared_bold and not _REGULAR.search(stem.rpartition("-")[2])),
        italic=bool(_ITALIC.search(stem) or _ITALIC.search(style) or flags & ITALIC),
        mono=bool(_MONO.search(stem)) or even_widths,
        math=bool(_MATH.search(stem)),
    )
