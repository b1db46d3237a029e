"""Files that a user saved become pages, each with the edition and kind that it shows."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from urllib.parse import unquote

from pqalib.cases import Page
from pqalib.errors import InputError, warn
from pqalib.intake.files import read_text
from pqalib.intake.folders import files_under
from pqalib.intake.pages.html import HTML_SUFFIXES, SITE_AFTER_TITLE, read_html

PAGE_SUFFIXES = (".md", ".markdown", ".txt", *HTML_SUFFIXES)
_UNREAD_SUFFIXES = (".pdf", ".doc", ".docx", ".rtf", ".webarchive")

# The folder in which a browser puts a page's pictures, scripts and frames.
_BESIDE_A_PAGE = re.compile(r"(.+)[_.-](files|Dateien|fichiers|archivos|bestanden|文件)")
_TITLE = re.compile(r"#{1,6}[ \t]+(.+)|(.+)\n={3,}[ \t]*(?=\n)")
_FRONT_MATTER = re.compile(r"---\n(\w+:.*?\n)---\n", re.DOTALL)
_IN_FOLDER = {
    "professional": r"professional|^prof?$|专业|專業",
    "consumer": r"consumer|(^|[\W_])home([\W_]+(edition|version))?$|大众|大眾|家庭版",
}
_IN_ADDRESS = {
    "professional": r"//[^/]+/([a-z]{2}(-\w+)?/)?professional/",
    "consumer": r"//[^/]+/([a-z]{2}(-\w+)?/)?(home|consumer)/",
}
_IN_TITLE = {
    "professional": r"professional (edition|version)|专业(人士)?版",
    "consumer": r"(consumer|home) (edition|version)|大众版|家庭版",
}
_AMONG_SYMPTOMS = re.compile(r"/(symptoms?|症状|symptoms-(of|in|during)-[^/]+|[^/]+的症状)/", re.I)


def read_folder(folder: Path) -> tuple[Page, ...]:
    pages, problems, passed_over = [], [], []
    for file in files_under(folder):
        place = file.relative_to(folder)
        if not file.is_file() or _is_aside(place):
            continue
        if file.suffix.lower() in _UNREAD_SUFFIXES:
            passed_over.append(place.as_posix())
        elif file.suffix.lower() in PAGE_SUFFIXES:
            try:
                page = read_page(file, place.parts[:-1], folder.resolve().name)
            except InputError as error:
                problems.append(f"{place.as_posix()}: {error}")
                continue
            if page:
                pages.append(page)
            else:
                passed_over.append(place.as_posix())
    if problems:
        raise InputError(f"{len(problems)} page(s) in {folder} cannot be read:", problems)
    if passed_over:
        warn(
            f"{folder}: no text was read from {', '.join(passed_over[:10])}"
            f"{' and more' * (len(passed_over) > 10)}. "
            'Save each as "Webpage, complete", Markdown or text.'
        )
    return tuple(pages)


def read_page(file: Path, folders: Sequence[str] = (), root: str = "") -> Page | None:
    """A page is titled by the heading that it opens with, or else by its file's name."""
    name = file.stem.replace("_", " ")
    if file.suffix.lower() in HTML_SUFFIXES:
        web = read_html(file)
        title = web.heading or SITE_AFTER_TITLE.split(web.tab_title)[0]
        text, labels, url = web.text, [web.tab_title, name], unquote(web.url)
    else:
        title, text = _titled(read_text(file), is_markdown=file.suffix.lower() != ".txt")
        labels, url = [title, name], ""
    if not text:
        return None
    title = title or name
    if _edition(_IN_TITLE, [title]):
        title = SITE_AFTER_TITLE.split(title)[0]
    edition = (
        _edition(_IN_FOLDER, reversed(folders))
        or _edition(_IN_ADDRESS, [url])
        or _edition(_IN_TITLE, labels)
        or _edition(_IN_FOLDER, [root])
    )
    is_symptom = _AMONG_SYMPTOMS.search(f"/{'/'.join(folders)}/ {url.rstrip('/')}")
    return Page(title, text, edition=edition, kind="symptom" if is_symptom else "")


def _is_aside(place: Path) -> bool:
    return any(
        _BESIDE_A_PAGE.fullmatch(part) and place.suffix.lower() not in (".md", ".markdown")
        for part in place.parts[:-1]
    )


def _titled(text: str, is_markdown: bool) -> tuple[str, str]:
    text, title = text.strip(), ""
    if is_markdown:
        if front := _FRONT_MATTER.match(text):
            stated = re.search(r"(?m)^title:(.+)", front[1])
            text, title = text[front.end() :], stated[1].strip(" \"'") if stated else ""
        text = re.sub(r"(?s)<!--.*?-->", "", text).strip()
    heading = _TITLE.match(text)
    # A heading below the top level that others of its level follow is the first section's.
    if (marks := re.match(r"#{2,6}[ \t]", text)) and (title or f"\n{marks[0]}" in text):
        return title, text
    if heading and (rest := text[heading.end() :].strip()):
        return (heading[1] or heading[2]).strip(" #"), rest
    return title, text


def _edition(signs: dict[str, str], texts: Iterable[str]) -> str:
    """The edition of the first text that names just one."""
    for text in texts:
        named = [edition for edition, sign in signs.items() if re.search(sign, text, re.I)]
        if len(named) == 1:
            return named[0]
    return ""
