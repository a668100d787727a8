"""Which cells are numbers, and which only look like them."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

MAX_DIGITS = 15  # spreadsheets round off the rest
LONG_RUN = 8  # so many digits with no separator are an account or a telephone more often than an amount
TOO_LONG_RUN = 10
SHORT_RUN = 4

_CURRENCY = r"(?:(?:US|[ACRS]|AU|CA|HK|NZ)?\$|[€£¥₹₩₽₺₪]|USD|EUR|GBP|CHF|JPY|CAD|AUD|INR)"
_AMOUNT = re.compile(
    rf"""(?P<before>(?:[-−–+(]\ ?)?(?:{_CURRENCY}\ ?(?:[-−–+(]\ ?)?)?)
    (?P<digits>[0-9][0-9.,'’\ ]*?|\.[0-9]+)
    (?P<after>(?:\ ?\))?(?:\ ?(?:%|{_CURRENCY}))?(?:\ ?\)|-)?)""",
    re.VERBOSE,
)
_SPACES = str.maketrans("\u00a0\u202f\u2009\u2007", "    ")
_READINGS = {
    point: re.compile(
        rf"(?P<whole>0|[1-9][0-9]*|[1-9][0-9]{{0,2}}(?P<group>[{groups}])[0-9]{{3}}(?:(?P=group)[0-9]{{3}})*|{other})"
        rf"(?:[{point}](?P<fraction>[0-9]+))?"
    )
    for point, groups, other in [(".", ",'’ ", r"[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}|(?=\.)"), (",", ".'’ ", "(?!)")]
}
_IDENTIFIER_LABEL = re.compile(
    r"\b(?:account|acct|a/c|iban|id|code|zip|postcode|postal|phone|tel|telephone|fax|ref|reference|invoice|cheque|check"
    r"|card|routing|sku|isbn|serial|konto|kontonummer|plz|nr|no|number)\b(?!\.? of\b)|#",
    re.IGNORECASE,
)
_QUANTITY_LABEL = re.compile(r"\b(?:amount|balance|total|value|count|price|fees?)\b", re.IGNORECASE)
_COUNT_LABEL = re.compile(r"number|no\.?|#", re.IGNORECASE)  # alone, these head counts as often as identifiers
_DATE_LABEL = re.compile(
    r"(?<!to[ -])\b(?:date|datum|fecha)\b(?! ?(?:amount|balance))|^(?:version|section|clause)$", re.IGNORECASE
)
_MONEY = re.compile(r".*(?:[.,][0-9]{2}|,[0-9]{3})")
_ENGLISH = re.compile(r"\b(?:the|and|with|amount|year|revenue|sales|price|quantity|income|cost)\b", re.IGNORECASE)


class Number(NamedTuple):
    value: float
    format: str  # a spreadsheet format that shows it as it was printed


class _Amount(NamedTuple):
    before: str
    digits: str
    after: str
    readings: dict[str, re.Match[str]]  # by the decimal mark under which the digits are well formed

    @property
    def bare(self) -> bool:
        return self.digits.replace(" ", "").isdigit() and self.before in ("", "+") and not self.after


def is_amount(text: str) -> bool:
    """The text is one figure, with at most a sign, a currency and a per cent sign."""
    return _AMOUNT.fullmatch(text.translate(_SPACES)) is not None


def decimal_mark(tables: Iterable[Sequence[Sequence[str]]], prose: str) -> str | None:
    """The document's decimal mark: the one that its unambiguous figures agree on, or a point in English."""
    cells = [text for rows in tables for row in rows for text in row]
    marks = _marks_of(map(_parse, cells))
    if marks:
        return _sole(marks)
    return "." if _ENGLISH.search(prose) or any(map(_ENGLISH.search, cells)) else None


def read_numbers(rows: Sequence[Sequence[str]], header_rows: int, mark: str | None) -> dict[tuple[int, int], Number]:
    """The cells that can only be read as one number, by row and column. `mark` is the document's decimal mark."""
    columns = [[_parse(text) for text in column] for column in zip(*rows, strict=True)]
    mark = _sole(_marks_of(amount for column in columns for amount in column)) or mark
    numbers = {}
    for x, column in enumerate(columns):
        label = " ".join(row[x] for row in rows[:header_rows]).strip()
        dated, named = bool(_DATE_LABEL.search(label)), _names_identifier(label)
        body = [amount for amount in column[header_rows:] if amount]
        column_mark = _sole(_marks_of(body)) or mark or _mark_from_whole_numbers(body)
        coded = _look_like_identifiers(body, SHORT_RUN if _COUNT_LABEL.fullmatch(label) else LONG_RUN)
        for y, amount in enumerate(column):
            if amount is None or (y < header_rows and amount.digits.isdigit() and amount.before in ("", "(")):
                continue
            if not (amount.before or amount.after) and (dated or (named and not _MONEY.fullmatch(amount.digits))):
                continue
            if amount.bare and (coded or (x and _labels_identifier(rows[y][x - 1]))):
                continue
            if number := _number(amount, column_mark):
                numbers[y, x] = number
    return numbers


def _parse(text: str) -> _Amount | None:
    match = _AMOUNT.fullmatch(text.translate(_SPACES)) if len(text) < 4 * MAX_DIGITS else None
    if match is None:
        return None
    before, digits, after = match.groups()
    signs = before + after
    if signs.count("(") != signs.count(")") or sum(map(signs.count, "-−–+(")) > 1:
        return None
    readings = {point: found for point, pattern in _READINGS.items() if (found := pattern.fullmatch(digits))}
    return _Amount(before, digits, after, readings)


def _marks_of(amounts: Iterable[_Amount | None]) -> set[str]:
    return {next(iter(amount.readings)) for amount in amounts if amount and len(amount.readings) == 1}


def _sole(marks: set[str]) -> str | None:
    return next(iter(marks)) if len(marks) == 1 else None


def _mark_from_whole_numbers(column: list[_Amount]) -> str | None:
    """Decimals are set to one length down a column, so 1,250 beside 980 is a thousand and more."""
    if not any(amount.digits.isdigit() and 1 < len(amount.digits) <= 3 for amount in column):
        return None
    return _sole({"." if "," in amount.digits else "," for amount in column if re.search("[.,]", amount.digits)})


def _names_identifier(label: str) -> bool:
    return bool(_IDENTIFIER_LABEL.search(label)) and not (
        _QUANTITY_LABEL.search(label) or _COUNT_LABEL.fullmatch(label)
    )


def _labels_identifier(text: str) -> bool:
    """For the cell to the left, which may also be a description that only mentions an invoice."""
    return _names_identifier(text) and any(map(_IDENTIFIER_LABEL.match, text.split()[-1:]))


def _look_like_identifiers(column: list[_Amount], shortest: int) -> bool:
    if any(amount.bare and not amount.readings for amount in column):  # a leading zero, or odd groups
        return all(amount.bare for amount in column)
    return all(amount.digits.isdigit() and len(amount.digits) >= shortest for amount in column)


def _number(amount: _Amount, mark: str | None) -> Number | None:
    before, digits, after, readings = amount
    if len(readings) == 2 and re.search("[.,]", digits):
        mark = mark or ("." if re.fullmatch(r"\W*[$£]\W*", before) else None)
        reading = readings.get(mark or "")
    else:
        reading = next(iter(readings.values()), None)
    if reading is None or (amount.bare and digits.isdigit() and len(digits) >= TOO_LONG_RUN):
        return None
    whole, fraction = re.sub(r"\D", "", reading["whole"]), reading["fraction"] or ""
    if len(whole + fraction) > MAX_DIGITS:
        return None
    value = float(f"{whole}.{fraction}e{-2 if '%' in after else 0}")
    pattern = ("#,##0" if whole != reading["whole"] else "0") + ("." + "0" * len(fraction) if fraction else "")
    printed = _literal(before) + pattern + _literal(after)
    if not re.search("[-−–(]", before + after):
        return Number(value, f"{printed};-{pattern}" if "+" in before else printed)
    return Number(-value, re.sub(r"\\[-−–()]", "", printed) + ";" + printed)


def _literal(text: str) -> str:
    return "".join(letter if letter == "%" else "\\" + letter for letter in text)
