"""Reads the two exports of one assignment as their course systems would, and checks that they agree.

For variant V of part P it writes P-V.sheet, the text that a student sees, and P-V.accepted, with a
line of "|answer|answer|" for each blank. It prints the variants of each part in each file, and the
points of each part in Canvas.
"""

import html
import re
import sys
import zipfile
from pathlib import Path
from xml.etree import ElementTree

Variant = tuple[str, list[list[str]]]
BLANK = re.compile(r"\{1:(MULTICHOICE|SHORTANSWER|NUMERICAL):([^{}#]+)\}")


def as_sheet(markup: str) -> str:
    numbers = iter(range(1, 100))
    numbered = re.sub("<li>", lambda _: f"{next(numbers)}. ", markup)
    text = html.unescape(re.sub("<[^>]*>", "", numbered))
    return re.sub(r" \((their numbers|digits only)[^)]*\)", "", text)


def read_moodle(path: str) -> list[list[Variant]]:
    parts: list[list[Variant]] = []
    for question in ElementTree.parse(path).getroot():
        if question.get("type") == "category":
            parts.append([])
            continue
        assert question.get("type") == "cloze"
        markup = question.findtext("questiontext/text", "")
        accepted = [
            [each[1:].removesuffix(":0") for each in answers.split("~") if each[0] == "="]
            for _, answers in BLANK.findall(markup)
        ]
        parts[-1].append((as_sheet(BLANK.sub("_", markup)), accepted))
    return parts


def read_item(item: ElementTree.Element) -> Variant:
    markup = item.findtext("{*}presentation/{*}material/{*}mattext", "")
    are_menus = item.findtext(".//{*}fieldentry") == "multiple_dropdowns_question"
    scoring = {(each.get("respident"), each.text) for each in item.iterfind(".//{*}varequal")}
    accepted = []
    for blank in item.iterfind(".//{*}response_lid"):
        name = blank.attrib["ident"]
        assert markup.count(f"[{name.removeprefix('response_')}]") == 1
        accepted.append(
            [
                label.findtext(".//{*}mattext", "")
                for label in blank.iterfind(".//{*}response_label")
                if not are_menus or (name, label.get("ident")) in scoring
            ]
        )
    return as_sheet(re.sub(r"\[q\d+\]", "_", markup)), accepted


def main() -> None:
    moodle = read_moodle(sys.argv[1])
    with zipfile.ZipFile(sys.argv[2]) as package:
        [file] = ElementTree.fromstring(package.read("imsmanifest.xml")).iterfind(".//{*}file")
        quiz = ElementTree.fromstring(package.read(file.attrib["href"]))
    groups = quiz.findall("{*}assessment/{*}section/{*}section")
    canvas = [[read_item(item) for item in group.iterfind("{*}item")] for group in groups]

    assert moodle == canvas
    for parts in moodle, canvas:
        print(*(len({sheet for sheet, _ in variants}) for variants in parts))
    print(*(group.findtext(".//{*}points_per_item") for group in groups))
    for part, variants in enumerate(moodle, 1):
        for variant, (sheet, accepted) in enumerate(variants, 1):
            lines = "".join(f"|{'|'.join(answers)}|\n" for answers in accepted)
            Path(f"{part}-{variant}.sheet").write_text(sheet)
            Path(f"{part}-{variant}.accepted").write_text(lines)


main()
