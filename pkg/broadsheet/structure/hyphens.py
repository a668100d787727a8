"""What stands between two lines when they join. The document's own words decide about a hyphen."""

import re
from bisect import bisect_left
from functools import cached_property
from itertools import repeat

from broadsheet.model.page import Page
from broadsheet.model.wording import UNSPACED

HYPHENS = "-‐\u00ad"
# First and last elements that make compounds, and are seldom a syllable of one word.
COMPOUND_HEADS = re.compile("well|self|non|half|cross|high|low|long|short|full|two|three|four|five|first|third")
COMPOUND_TAILS = re.compile(
    "based|related|specific|known|term|free|driven|induced|scale|oriented|independent|associated|mediated|intensive"
)
WORDS_PER_BREAK = 300  # hyphenated text breaks a word far more often
AMPLE_WORDS = 1500  # enough for many broken words to occur again
_PUNCTUATION = ".,;:!?()[]\"'“”‘’«»*"
_HEAD = re.compile(r"[^\W_]+$")
_TAIL = re.compile(r"[^\W_]+")
_URL_GOES_ON = re.compile(r"[\w%~#?=&.\-]*[/_=?&#%]|[\w\-]+\.(?:[a-z]{2,4})\b|\d[\w.\-]*$")


def joint(before: str, after: str) -> str | None:
    """What is put between two lines, or None after a hyphen that only the whole document can judge."""
    end = before[-1]
    if end.isalpha() and end < "\u0e00" and "/" not in before[-40:]:
        return " "
    word = before[before.rfind(" ") + 1 :]
    if "://" in word or word.startswith(("www.", "doi:10.", "http")):
        follows = after.split(" ", 1)[0]
        if end in "-_=?&" or (end not in ",;)" and not follows.startswith("http") and _URL_GOES_ON.match(follows)):
            return ""
        return "" if end in "/." and follows[0].islower() and (end == "." or " " not in after) else " "
    if end in HYPHENS and len(word) > 1:
        return None
    return "" if (end in "—–/" and len(word) > 1) or (UNSPACED.match(end) and UNSPACED.match(after)) else " "


class Hyphenation:
    def __init__(self) -> None:
        self._pages: list[tuple[list[str], list[tuple[int, int]]]] = []  # the words of each, and its breaks
        self._spellings: set[str] = set()
        self._pages_gathered = 0

    def add(self, page: Page) -> None:
        """Note the words on both sides of each hyphen that ends a line. It can be a word of its own."""
        text = page.words.text
        ends = sorted([line.words[-1] for line in page.lines if line.text[-1] == "-" and line.text[-2:-1].strip()])
        self._pages.append((text, [(end - (text[end] == "-" and end > 0), end + 1) for end in ends]))
        if ends or self._spellings:  # a document with no breaks needs no vocabulary
            self._gather()

    def _gather(self) -> None:
        for text, breaks in self._pages[self._pages_gathered :]:
            start = 0
            for head, tail in breaks:
                self._spellings.update(text[start:head])
                start = tail + 1
            self._spellings.update(text[start:])
        self._pages_gathered = len(self._pages)

    @cached_property
    def vocabulary(self) -> set[str]:
        """Whole words, without the halves of those broken at a line end."""
        self._gather()
        return set(map(str.strip, " ".join(self._spellings).lower().split(" "), repeat(_PUNCTUATION)))

    @cached_property
    def is_unhyphenated(self) -> bool:
        """Lines break only at hyphens that belong: a broken word seldom turns up whole, and often as its halves."""
        known, breaks, soft, hard = self.vocabulary, 0, 0, 0
        for text, pairs in self._pages:
            for before, after in pairs:
                head = _HEAD.search(text[before][-40:].removesuffix("-").lower())
                tail = _TAIL.match("".join(text[after : after + 1]).lower())
                if head and tail and (whole := head[0] + tail[0]).isalpha():
                    breaks += 1
                    soft += whole in known
                    hard += f"{head[0]}-{tail[0]}" in known or (head[0] in known and tail[0] in known)
        length = sum([len(text) for text, _ in self._pages])
        is_telling = length > WORDS_PER_BREAK * (breaks + 2) or (length > AMPLE_WORDS and 2 * hard >= breaks)
        return is_telling and 4 * soft < breaks and 2 * soft <= hard

    @cached_property
    def _sorted_vocabulary(self) -> list[str]:
        return sorted(self.vocabulary)

    def _begins_a_word(self, stem: str) -> bool:
        """So that "permitted" vouches for "permit-ting"."""
        words = self._sorted_vocabulary
        at = bisect_left(words, stem)
        return at < len(words) and words[at].startswith(stem)

    def ending(self, before: str, after: str) -> str:
        """What becomes of the hyphen at the end of `before`."""
        word, hyphen = before[before.rfind(" ") + 1 : -1], before[-1]
        if (
            after.startswith(("and ", "or ", "und ", "oder "))
            and word.lower() + after.split()[0] not in self.vocabulary
        ):
            return hyphen + " "  # "pre- and post-war"
        return "" if hyphen == "\u00ad" or self._is_soft(word, after) else hyphen

    def _is_soft(self, word: str, after: str) -> bool:
        head, tail = _HEAD.search(word[-40:]), _TAIL.match(after)
        if not head or not tail or not (head[0] + tail[0]).isalpha() or len(head[0]) < 2:
            return False
        if tail[0][0].isupper() != head[0].isupper():
            return False
        first, second, known = head[0].lower(), tail[0].lower(), self.vocabulary
        if first + second in known:
            return True
        if f"{first}-{second}" in known or COMPOUND_HEADS.fullmatch(first) or COMPOUND_TAILS.fullmatch(second):
            return False
        if self.is_unhyphenated:
            return False
        in_compound = "-" in word or after[tail.end() : tail.end() + 1] == "-"
        if in_compound and (first in known or "-" in word) and (second in known or len(second) > 5):
            return False  # "left-to-right" breaks at its own hyphens first
        if not (len(first) > 2 and len(second) > 3 and first in known and second in known):
            return True
        return self._begins_a_word(first + second[:3])
