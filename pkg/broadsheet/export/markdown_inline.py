"""Spans as inline Markdown, escaped only where a character would otherwise be read as markup."""

import re
import string
import unicodedata
from collections.abc import Iterable
from functools import cache

from broadsheet.export.html_inline import TAGS, page_marker
from broadsheet.export.safety import printable, safe_url
from broadsheet.model.text import BOLD, CODE, ITALIC, STRUCK, UNDERLINED, Span

# A line is escaped whole, with one of these standing for each piece of our own markup.
_SLOT, _LINK_SLOT, _NOTE_SLOT = "\x00", "\x01", "\x02"
_SLOTS = re.compile("[\x00-\x02]")

# Each branch starts with a literal, which lets the regex engine skip ordinary text quickly.
_MARKUP = re.compile(
    r"""
      \\(?=[!-/:-@\[-`{-~\x00-\x02\n]|\s*$)
    | `
    | \*\** | __* | ~~* | \$\$*
    | \[(?=\^) | \[(?<=\^\[)
    | \](?=\()
    | \((?<=\x02\()
    | \^(?<=\x01\^) | \^(?=[\x01\x02]) | !(?=[\x01\x02])
    | <(?=[A-Za-z/!?]|[^\s<>]*@)
    | &(?=\#?\w+;)
    """,
    re.VERBOSE,
)
_BLOCK_START = re.compile(
    r"""^(?:
      \d{1,9}(?=[.)](?:\s|$))
    | (?= \#{1,6}(?:\s|$) | [-+*](?:\s|$) | > | ~~~ | [-=_|:][-=_|:\t ]*$ | (?:\*[\t ]*){3,}$
        | \[(?:[ xX]|![A-Za-z]+)\](?!\() | \[(?!\^)(?:[^\[\]\\]|\\.)*\]: )
    | \[\^[^\]]*\](?=:)
    )""",
    re.VERBOSE | re.MULTILINE,
)
_LINE_BREAK = re.compile(r"(?<!\s)\s*\n\s*")
_BACKTICKS = re.compile("`+")
_ENTITY = re.compile(r"&(?=#?\w+;)")

_LINK = -1
_DELIMITERS = {STRUCK: "~~", BOLD: "**", ITALIC: "*"}


def backtick_fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in _BACKTICKS.findall(text))])


def note_marker(key: str) -> str:
    return "[^" + re.sub(r"[^\w-]|_", lambda match: f"u{ord(match[0]):x}", key) + "]"


def inline_markdown(spans: list[Span]) -> str:
    """The spans as Markdown. Line breaks stay bare line feeds, for the caller to mark."""
    if len(spans) == 1:
        text, marks, link, note, page = spans[0]
        if not (marks or link or note or page):
            return _escape(_tidy_breaks(printable(text).strip()))
    writer = _Writer()
    for span in spans:
        writer.write(span)
    return writer.finish()


def guard_line_starts(markdown: str) -> str:
    """Escape what would start a heading, a list, a quote, a rule or a definition."""
    if "\n" not in markdown and not _BLOCK_START.match(markdown):
        return markdown
    return _BLOCK_START.sub(r"\g<0>\\", markdown)


def _tidy_breaks(text: str) -> str:
    return _LINE_BREAK.sub("\n", text) if "\n" in text else text


def _escape(line: str) -> str:
    return _MARKUP.sub(_escape_match, line)


def _escape_match(match: re.Match[str]) -> str:
    run, line = match[0], match.string
    sign = run[0]
    if sign in "*_~$":
        start, end = match.span()
        before, after = line[start - 1] if start else " ", line[end : end + 1] or " "
        if sign == "$":  # GitHub reads text between dollar signs as a formula
            harmless = run == "$" and (before == " " or after.isalnum() or line.rfind("$", 0, start) < 0)
        else:
            alone = _SLOT not in line and line.find(sign, end) < 0 and line.rfind(sign, 0, start) < 0
            harmless = alone or before == after == " " or (sign == "_" and before.isalnum() and after.isalnum())
        if harmless:
            return run
    return ("\\" + sign) * len(run)


@cache
def _nesting(marks: int) -> tuple[int, ...]:
    return tuple(mark for mark in TAGS if marks & mark)


def _is_boundary(character: str) -> bool:
    return character.isspace() or character in string.punctuation or unicodedata.category(character)[0] == "P"


class _Writer:
    """Collects text and markup apart, so that only the text is escaped."""

    def __init__(self) -> None:
        self.parts: list[str] = []  # text, and a slot for each entry of `markup`
        self.markup: dict[int, str] = {}  # by place in `parts`
        self.open: list[tuple[int, int]] = []  # a mark, and its place in `parts`
        self.marks: tuple[int, ...] = ()
        self.url = ""
        self.space = ""  # held back, since emphasis may neither start nor end with a space
        self.code = ""  # held back, since two code spans cannot touch

    def write(self, span: Span) -> None:
        text, marks, link, note, page = span
        text = printable(text)
        core = text.strip()
        if page and (self.parts or self.code):
            self._enter((), "", "<")
            self._put(" " * bool(self.space or text[:1].isspace()) + page_marker(page))
        if not core:
            self.space += text
            return
        start = text.index(core[0])
        self.space += text[:start]
        url = safe_url(link) if link else ""
        if note:
            self._enter((), "", "[")
            self._put(note_marker(note), _NOTE_SLOT)
        elif url == core and not marks & ~UNDERLINED:
            self._enter((), "", "<")
            self._put(f"<{url}>")
        else:
            self._write_text(core, marks, url)
        self.space = text[start + len(core) :]

    def finish(self) -> str:
        self.space = ""
        self._enter((), "", " ")
        texts = _SLOTS.split(_escape(_tidy_breaks("".join(self.parts))))
        return "".join([text + markup for text, markup in zip(texts, [*self.markup.values(), ""], strict=True)])

    def _write_text(self, text: str, marks: int, url: str) -> None:
        nesting = (_LINK, *_nesting(marks & ~UNDERLINED)) if url else _nesting(marks)
        if marks & CODE:
            if self.code and nesting == self.marks and url == self.url:
                self.code += self.space + text
            else:
                self._enter(nesting, url, "`")
                self.code = text
        else:
            self._enter(nesting, url, text[0])
            if url and ("[" in text or "]" in text):
                self._write_brackets(text)
            else:
                self.parts.append(text)

    def _write_brackets(self, text: str) -> None:
        for piece in re.split(r"([\[\]])", text):
            if piece in ("[", "]"):
                self._put("\\" + piece)
            elif piece:
                self.parts.append(piece)

    def _put(self, markup: str, slot: str = _SLOT) -> None:
        self.markup[len(self.parts)] = markup
        self.parts.append(slot)

    def _enter(self, marks: tuple[int, ...], url: str, first: str) -> None:
        """Close and open marks so that exactly these are open before a text that starts with `first`."""
        if self.code:
            self._flush_code()
        kept = len(marks)
        if marks != self.marks or url != self.url:
            kept = 0
            while url == self.url and kept < len(marks) and marks[kept : kept + 1] == self.marks[kept : kept + 1]:
                kept += 1
            following = " " if self.space else _DELIMITERS.get(marks[kept], "<")[0] if marks[kept:] else first
            while len(self.open) > kept:
                self._close(following)
            self.marks, self.url = marks, url
        if self.space:
            if self.parts:
                self.parts.append(self.space)
            self.space = ""
        for mark in marks[kept:]:
            self.open.append((mark, len(self.parts)))
            self._put("", _LINK_SLOT if mark == _LINK else _SLOT)

    def _flush_code(self) -> None:
        code, self.code = self.code.replace("\n", " "), ""
        fence = backtick_fence(code, 1)
        pad = " " if "`" in (code[0], code[-1]) else ""
        self._put(fence + pad + code + pad + fence)

    def _close(self, following: str) -> None:
        mark, start = self.open.pop()
        if mark == _LINK:
            opener, closer = "[", "](" + _ENTITY.sub("&amp;", self.url) + ")"
        elif mark in _DELIMITERS and self._delimiters_hold(mark, start, following):
            opener = closer = _DELIMITERS[mark]
        else:
            opener, closer = f"<{TAGS[mark]}>", f"</{TAGS[mark]}>"
        self.markup[start] = opener
        self._put(closer)

    def _delimiters_hold(self, mark: int, start: int, following: str) -> bool:
        """CommonMark's flanking rules: they fail between punctuation and a letter, as is common in Chinese."""
        sign = _DELIMITERS[mark][0]
        before = self._edge(range(start - 1, -1, -1), -1, "")
        if mark == STRUCK and "*" in (before, following):  # GitHub judges an asterisk by what lies beyond the tildes
            return False
        if before != " ":
            inside_bold = mark == ITALIC and any(outer == BOLD and at < start - 1 for outer, at in self.open)
            if inside_bold or before == sign:
                return False
            if not (_is_boundary(before) or self._edge(range(start + 1, len(self.parts)), 0, sign).isalnum()):
                return False
        return _is_boundary(following) or self._edge(range(len(self.parts) - 1, start, -1), -1, sign).isalnum()

    def _edge(self, places: Iterable[int], end: int, skipped: str) -> str:
        """The nearest character, past marks that are still undecided and delimiters that join ours."""
        for place in places:
            part = self.markup[place].strip(skipped) if place in self.markup else self.parts[place]
            if part:
                return part[end]
        return " "
