"""Reads a report, and checks what every one must hold to."""

import re
from html.parser import HTMLParser

TAGS = re.compile(
    "html|head|meta|title|style|body|h1|h2|h3|p|aside|div|table|thead|tbody|tr|th|td|"
    "figure|figcaption|ul|li|i|svg|g|path|circle|text"
)


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.elements, self.tables, self.dots = [], [], []
        self.feed(file.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        assert TAGS.fullmatch(tag)
        for name, value in attrs:
            assert not re.match("src|href|on", name)
            assert name not in {"x", "y", "cx", "cy", "d"} or not re.search("nan|inf", value)
        self.elements.append([tag, ""])
        if tag == "table":
            self.tables.append([])
        elif tag == "tr":
            self.tables[-1].append([])
        elif tag == "circle":
            self.dots.append((float(dict(attrs)["cx"]), float(dict(attrs)["cy"])))

    def handle_data(self, data):
        if self.elements:
            self.elements[-1][1] += data.strip()

    def handle_endtag(self, tag):
        if tag in {"th", "td"}:
            self.tables[-1][-1].append(self.elements[-1][1])

    def texts(self, tag):
        return [text for kind, text in self.elements if kind == tag]
