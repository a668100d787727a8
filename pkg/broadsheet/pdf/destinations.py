"""Where links and bookmarks lead."""

from functools import cached_property

from broadsheet.pdf.storage.objects import Dictionary, Value, as_text, resolve, tree_entries


class Destinations:
    def __init__(self, catalog: Dictionary, pages: list[Dictionary]) -> None:
        self._catalog = catalog
        self._page_numbers = {id(page): number for number, page in enumerate(pages, 1) if page}

    @cached_property
    def _named(self) -> dict[Value, Value]:
        return {
            **self._catalog.child("Dests"),
            **dict(tree_entries(self._catalog.child("Names").child("Dests"), "Names")),
        }

    def page_of(self, owner: Dictionary) -> int | None:
        """`owner` is a link or a bookmark."""
        action = owner.child("A")
        target = action.value("D") if action.name("S") == "GoTo" else owner.value("Dest")
        if isinstance(target, str | bytes):
            target = resolve(self._named.get(target))
        if isinstance(target, Dictionary):
            target = target.value("D")
        return self._page_numbers.get(id(resolve(target[0]))) if isinstance(target, list) and target else None

    def url_of(self, link: Dictionary) -> str:
        address = link.child("A").value("URI")
        if not isinstance(address, bytes):
            return ""
        text = as_text(address) if address.startswith(b"\xfe\xff") else address.decode("utf-8", "replace")
        url = "".join(filter(str.isprintable, text)).strip()
        if ":" in url or not url:
            return url
        return "http://" + url if url.startswith("www.") else self._catalog.child("URI").text("Base") + url
