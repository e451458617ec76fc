import csv
from urllib.parse import unquote
from xml.etree import ElementTree

import pandas as pd

from companion.report.cells import number
from companion.report.tables import OTHER_CORPUS, table


def downloads(shown):
    links = ElementTree.fromstring(shown.markup).iter("a")
    return [unquote(link.get("href").partition(",")[2]) for link in links]


def test_downloads_keep_each_mark_and_the_system():
    frame = pd.DataFrame({"F1": [number(1, "{}*"), number(2)]}, ["Oracle (uses gold)", "Inside†"])
    marks = {"*": "Trained on it", "†": "On dev", "‡": "Not in use"}
    shown = table(frame, OTHER_CORPUS, system="a probe", marks=marks)
    as_csv, as_latex = downloads(shown)
    columns = {name: cells for name, *cells in zip(*csv.reader(as_csv.splitlines()), strict=True)}
    assert columns["Uses gold"] == columns["F1: Trained on it"] == ["True", "False"]
    assert columns["On dev"] == ["False", "True"]
    assert columns["Published for another corpus"] == ["True", "True"]
    assert columns["Made by"] == ["a probe", "a probe"]
    for text in (shown.markup, as_latex):
        assert "*Trained on it. †On dev. Made by: a probe." in text


def test_every_row_of_a_group_has_its_own_title_first():
    titles = pd.MultiIndex.from_tuples([("Ours", "a"), ("Ours", "b"), ("Theirs", "a")])
    page = ElementTree.fromstring(table(pd.DataFrame({"F1": [1, 2, 3]}, titles), "").markup)
    rows = [["".join(cell.itertext()) for cell in row] for row in page.iterfind(".//tbody/tr")]
    assert rows == [["Ours"], ["a", "1"], ["b", "2"], ["Theirs"], ["a", "3"]]
