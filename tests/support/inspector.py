"""Points at things on the page, and reads where its overlays lie, in the points of the PDF."""

import io
import zipfile

from playwright.sync_api import expect

from support.browser import download, drop, wait_for_state

LETTER_WIDTH = 612


def settle(page):
    assert wait_for_state(page, "done", "failed") == "done", page.inner_text("body")


def show(page, *files):
    """Drop files, and wait until the first page is drawn."""
    drop(page, *files)
    settle(page)
    expect(page.locator(".sheet canvas").first).to_be_attached(timeout=30_000)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def open_panel(page, name):
    opener = page.locator(f"#open-{name}")
    if opener.get_attribute("aria-expanded") != "true":
        opener.click()
    return page.get_by_role("complementary")


def details(page):
    return page.get_by_role("region", name="Details")


def go_to_page(page, number):
    field = page.get_by_label("Page", exact=True)
    field.fill(str(number))
    field.press("Enter")


def download_zip(page, locator):
    return zipfile.ZipFile(io.BytesIO(download(page, locator)[1]))


class Sheet:
    def __init__(self, page, number=1, width=LETTER_WIDTH):
        self.page, self.width = page, width
        self.element = page.locator(f'.sheet[data-page="{number}"]')

    def find(self, selector):
        return self.element.locator(selector)

    def pixel(self, x, y):
        frame = self.element.bounding_box()
        scale = frame["width"] / self.width
        return frame["x"] + x * scale, frame["y"] + y * scale

    def boxes(self, selector):
        expect(self.find(selector).first).to_be_attached()
        return self.element.evaluate(
            """(sheet, [selector, width]) => {
              const frame = sheet.getBoundingClientRect();
              return [...sheet.querySelectorAll(selector)].map((element) => {
                const { left, top, right, bottom } = element.getBoundingClientRect();
                const edges = [left - frame.left, top - frame.top, right - frame.left, bottom - frame.top];
                return edges.map((edge) => (edge * width) / frame.width);
              });
            }""",
            [selector, self.width],
        )

    def point(self, x, y):
        self.page.mouse.move(*self.pixel(x, y))

    def click(self, x, y):
        self.page.mouse.click(*self.pixel(x, y))

    def drag(self, start, end):
        self.point(*start)
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(*end), steps=3)
        self.page.mouse.up()

    def ink(self, box):
        """The share of dark pixels in this box of the picture that pdf.js drew."""
        return self.find("canvas").evaluate(
            """(canvas, [box, width]) => {
              const [x0, top, x1, bottom] = box.map((edge) => Math.round((edge * canvas.width) / width));
              const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
              copy.drawImage(canvas, 0, 0);
              const { data } = copy.getImageData(x0, top, x1 - x0, bottom - top);
              return data.filter((value, index) => index % 4 === 1 && value < 190).length / (data.length / 4);
            }""",
            [list(box), self.width],
        )
