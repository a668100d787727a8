"""What the wording of a line says about it: markers, captions, sentence ends and scripts."""

import re
from collections.abc import Iterable

BULLETS = "•◦▪▫■□●○◆◇♦❖►▶▸‣➢➣➤➔→⇒✓✔✗✘☐☑☒★☞❑❒⁃∙·⚫⬛◾▹➜█◼◻▷⬤"
DASHES = "-–—−*+"
ORDINAL = r"(?:\d{1,3}|[a-zA-Zа-я]|[ivx]{2,5}|[IVX]{2,5})"
MARKER = re.compile(
    rf"(?P<bullet>[{BULLETS}\ue000-\uf8ff])\s*|(?P<dash>[{re.escape(DASHES)}o]|\ufffd{{1,2}})(?:\s+|$)"
    rf"|(?P<ordinal>\({ORDINAL}\)|\[ ?\d{{1,3}}\]\.?|{ORDINAL}[.)]"
    r"|(?:\d{1,2}|[A-H])(?:\.\d{1,2}){1,4}[.)]?|\d{1,2}\.[a-z][.)])(?:\s+|$)"
)
EQUATION_NUMBER = re.compile(r"\((?:[A-Z]\.?)?\d{1,3}(?:[.\-]\d{1,3})*[a-z]?\)$")
CAPTION = re.compile(
    r"(?i:(?:supplement(?:ary|al) |appendix |extended data )?"
    r"(?:fig(?:ure|ura|ur)?s?|tab(?:le|la|ela|elle|ella|leau|el)?|chart|graph|diagram|exhibit|scheme|plate"
    r"|listing|algorithm|mapa?|carte|photo|illustration|abb(?:ildung)?|gr[aá]fic[oa]|graphique|grafik|cuadro|quadro"
    r"|gambar|рис(?:унок)?|таблица|图|表|図))"
    r"\.?\s*(?:[A-Z]{0,2}[.-]?\d+(?:[.\-–]\d+)*[a-zA-Z]?|[IVX]+|(?=:))(?:\b|(?=:))"
)
DIVISION = re.compile(
    r"(?i:chapter|part|section|appendix|annex|article|schedule|unit|lesson|module|lab|experiment|activity|exercise"
    r"|kapitel|teil|anhang|chapitre|partie|annexe|cap[ií]t[uo]lo|parte|anexo|hoofdstuk)\s+"
    r"(?:#?\d+|[IVXL]+|[A-Z]|(?=[A-Z])(?i:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve))\b"
)
SALUTATION = re.compile(
    r"(?:Dear|Sehr geehrter?|Chère?|Cher|Madame,|Monsieur,|Estimad[oa]s?|Gentile|Geachte|Prezad[oa]s?) .{2,50}$"
    r"|(?i:to whom it may concern)"
)
FIELD = re.compile(r"[^\W\d][\w .]+: +(?=\S)")  # the label of "Date: 3 March"
# In small letters and before a full stop, the word only ends a sentence.
NOTE_LABEL = re.compile(
    r"(?!(?-i:[a-z][a-z ]+\.))(?:(?:data )?sources?|notes?|abbreviations?|quelle|fuente|fonte|n\.?b\.?"
    r"|(?:资料|数据)?来源|注|出典) ?[:.：]",
    re.IGNORECASE,
)
NOTE = re.compile(rf"(?:\d{{1,3}}|[*†‡§¶∗]+)[.)]?\s*[^\W\d]|(?i:{NOTE_LABEL.pattern})")  # by its mark or its label
LEADER_DOTS = ".·…"
LEADER = re.compile(rf"(?:[{LEADER_DOTS}]\s?){{4,}}|…\s?…+")
PAGE_REFERENCE = re.compile(r"(?:^|[ .·…])(?:\d{1,4}|[ivxl]{1,6})$")
RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff]")
UNSPACED = re.compile("[\u0e00-\u0e7f\u3000-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef]")
_SENTENCE_END = re.compile(r"""[.!?:。！？：؟…][)\]"'”’»]*(?:\s?\[?\d[\d,–\- ]*\]?)?$""")
_ABBREVIATION = re.compile(r"(?:\b(?:al|e\.g|i\.e|cf|vs|Figs?|Eqs?|No|Mrs?|Dr|pp?|[A-Z])\.|\d\.\d+)$")
_LINKING_WORDS = "a an the of in to for with by from at and or de des du la le et der die das und von van di el y"
_DANGLING = (",", "-", "&", *[" " + word for word in _LINKING_WORDS.split()])
_COUNTER = re.compile(r"\d+|[^\W\d]+")
ROMAN = re.compile(r"[ivx]+|[IVX]+")
SIBLING_REACH = 12  # lines or passages in which to look for the next or the previous label of a list


def ends_sentence(text: str) -> bool:
    """True also when a note mark or a citation number follows the stop."""
    if text[-1].isalpha():
        return False
    tail = text[-16:]
    return _SENTENCE_END.search(tail) is not None and _ABBREVIATION.search(tail) is None


def runs_on(before: str, after: str) -> bool:
    """The second line plainly continues a sentence of the first."""
    return after[0].islower() and not ends_sentence(before)


def dangles(text: str) -> bool:
    """It stops at a word or a sign that no sentence or title ends with."""
    return text.endswith(_DANGLING)


def is_marker(text: str) -> bool:
    return len(text) < 12 and MARKER.fullmatch(text) is not None


def has_sibling(label: str, others: Iterable[str]) -> bool:
    """One of the other texts opens with a label that could come next to this one in a list."""
    return any(_are_siblings(label, marker[0].strip()) for marker in map(MARKER.match, others) if marker)


def _are_siblings(a: str, b: str) -> bool:
    if _COUNTER.sub("#", a) != _COUNTER.sub("#", b):
        return False
    counters = _COUNTER.findall(a + " " + b)
    if len(counters) != 2 or "o" in (a, b):  # a sign, or a number such as 2.4, which 3.1 may follow
        return a[0].isdigit() == b[0].isdigit() and (a == b or len(counters) > 2)
    first, second = counters
    if first.isdecimal() and second.isdecimal():
        return abs(int(first) - int(second)) <= 1
    if len(first) == len(second) == 1:
        return abs(ord(first) - ord(second)) == 1
    return all(map(ROMAN.fullmatch, counters))


def is_wordy(text: str) -> bool:
    """Mostly letters, unlike figures and formulas."""
    return 2 * sum(map(str.isalpha, text)) > len(text)
