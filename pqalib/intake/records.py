"""Cases and rubrics as plain values, in the form that `load_cases` reads from YAML and JSON."""

from __future__ import annotations

import base64
import math
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from pqalib.cases import Case, ImageRef, MCQCase, OpenCase, Page, PatientCase
from pqalib.errors import InputError
from pqalib.language import normalize
from pqalib.resources import write_file
from pqalib.rubric import Item, Rubric, Section, available_points

_SECTION_KEYS = ("section", "items", "points", "at_most", "requires", "bands")
_ITEM_SPELLINGS = {
    "text": ("text", "criterion", "item", "要点", "评分要点", "内容"),
    "points": ("points", "point", "score", "marks", "weight", "分值", "分数"),
}


def case_to_dict(case: Case) -> dict[str, Any]:
    """The case as JSON values. Empty fields are left out, and so is the file that it came from."""
    record: dict[str, Any] = {
        "id": case.id,
        "unit": case.unit if case.unit != case.id else "",
        "language": case.language,
        "subject": case.subject,
        "question_type": case.question_type,
        "history": [dict(turn) for turn in case.history],
        "question": case.question,
        "images": [_image_to_data(image) for image in case.images],
    }
    if isinstance(case, MCQCase):
        record |= {"options": dict(case.options), "answer": case.answer, "multi": case.multi}
    elif isinstance(case, OpenCase):
        rubric = case.rubric and rubric_to_data(case.rubric)
        record |= {"task": case.task, "reference": case.reference, "rubric": rubric}
    elif isinstance(case, PatientCase):
        record |= {
            "complaints": list(case.complaints),
            "diagnosis": case.diagnosis,
            "temperament": case.temperament,
            "examination": dict(case.examination),
            "tests": dict(case.tests),
            "rubric": case.rubric and rubric_to_data(case.rubric),
        }
        if case.rubric:  # a question with a rubric would be read back as an open case
            record = {"complaint" if key == "question" else key: v for key, v in record.items()}
    record["meta"] = plain(case.meta)
    return {key: value for key, value in record.items() if value}


def page_to_dict(page: Page) -> dict[str, str]:
    return {key: getattr(page, key) for key in ("subject", "language", "title", "text")}


def plain(value: Any) -> Any:
    """Any value as lists, mappings and scalars that JSON can hold."""
    if isinstance(value, Mapping):
        return {str(key): plain(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [plain(inner) for inner in value]
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return value if isinstance(value, int | float | None) else str(value)


def save_cases(cases: Iterable[Case], path: str | os.PathLike[str]) -> None:
    """Write YAML that can be edited and that `load_cases` reads back, with any cheat sheets."""
    target = Path(path).expanduser()
    if target.suffix.lower() not in (".yaml", ".yml"):
        raise InputError(f"Cases are saved as YAML; name the file {target.stem}.yaml.")
    records = []
    pages = dict.fromkeys(getattr(cases, "pages", ()))
    from_source = bool(pages)
    labels: set[str] = set()
    for case in cases:
        labels.update(getattr(case, "labels", ()))
        record = case_to_dict(case)
        if case.images:
            record["images"] = [_image_to_data(image, target.parent) for image in case.images]
        if isinstance(case, OpenCase) and case.cheat_sheet and not from_source:
            pages[case.cheat_sheet] = None
        records.append(record)
    document: dict[str, Any] = {"cases": records}
    if labels - {record.get("diagnosis") for record in records}:
        document["diagnosis_list"] = sorted(labels)  # or a sample's list would be its answers
    if pages:
        document["cheat_sheets"] = [page_to_dict(page) for page in pages]
    text = yaml.dump(document, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=100)
    write_file(target, text.encode())


def rubric_to_data(rubric: Rubric) -> list[dict[str, Any]]:
    """A gate names an item by its text, or as `{item: N}` (from 1) where texts repeat."""
    repeats = Counter(item.text for item in rubric.items)

    def gate(position: int) -> str | dict[str, int]:
        text = rubric.items[position].text
        return text if repeats[text] == 1 else {"item": position + 1}

    def convert(node: Item | Section) -> dict[str, Any]:
        if isinstance(node, Item):
            critical = {"critical": node.critical} if node.critical else {}
            return {"text": node.text, "points": _int_if_whole(node.points), **critical}
        data: dict[str, Any] = {"section": node.title}
        if node.bands:
            data["bands"] = True
        if node.cap is not None:
            adds_up = math.isclose(node.cap, available_points(node.children, node.bands))
            data["points" if adds_up else "at_most"] = _int_if_whole(node.cap)
        if node.requires:
            gates = [gate(position) for position in node.requires]
            data["requires"] = gates[0] if len(gates) == 1 else gates
        return data | {"items": [convert(child) for child in node.children]}

    return [convert(child) for child in rubric.children]


def rubric_from_data(data: Any, total: float | None = None, points: str = "stated") -> Rubric:
    """Build a rubric from a list of items (`text`, `points`) and sections (`section`, `items`).

    A section's `points`, and `total`, are checked against what the items add up to. With
    `points="equal"`, items that all lack points get one each.
    """
    nodes = _nodes(data)
    leaves = list(_leaves(nodes))
    is_equal = points == "equal" and not any(map(_has_points, leaves))
    items = [_item(leaf, 1 if is_equal else None) for leaf in leaves]
    seen = 0

    def build(node: Any) -> Item | Section:
        nonlocal seen
        if not _is_section(node):
            seen += 1
            return items[seen - 1]
        first = seen
        children = tuple(build(child) for child in _nodes(node.get("items")))
        title = str(node.get("section") or "")
        outside = {at: item for at, item in enumerate(items) if not first <= at < seen}
        requires = _gates(node.get("requires"), outside, title)
        bands = node.get("bands") or False
        if not isinstance(bands, bool):
            raise InputError(f"Rubric section {title!r} takes 'bands: true', not {bands!r}.")
        cap = _cap(node, available_points(children, bands), title)
        return Section(title, children, cap, requires, bands)

    rubric = Rubric(tuple(build(node) for node in nodes))
    if total is not None and not math.isclose(total, rubric.max_points, abs_tol=1e-6):
        raise InputError(
            f"The rubric states {total:g} points but its items give {rubric.max_points:g}."
        )
    return rubric


def _nodes(data: Any) -> Sequence[Any]:
    if isinstance(data, Mapping):
        if _is_section(data) or any(key in data for key in _ITEM_SPELLINGS["text"]):
            return [data]
        return list(data.items())  # {text: points}
    if not isinstance(data, list | tuple):
        raise InputError(f"A rubric or a section needs a list of items, not {data!r}.")
    return data


def _is_section(node: Any) -> bool:
    return isinstance(node, Mapping) and any(node.get(k) is not None for k in ("section", "items"))


def _leaves(nodes: Sequence[Any]) -> Iterator[Any]:
    for node in nodes:
        if not _is_section(node):
            yield node
            continue
        strange = [key for key in node if key not in _SECTION_KEYS and node[key] is not None]
        if strange:
            raise InputError(
                f"Rubric section {node.get('section')!r} has the unknown key {strange[0]!r}; "
                f"a section takes {', '.join(_SECTION_KEYS)}."
            )
        yield from _leaves(_nodes(node.get("items")))


def _has_points(node: Any) -> bool:
    if not isinstance(node, Mapping):
        return not isinstance(node, str)
    return any(node[k] is not None and str(k).casefold() in _ITEM_SPELLINGS["points"] for k in node)


def _item(node: Any, default: float | None) -> Item:
    critical: Any = ""
    if isinstance(node, str) and default:
        text: Any = node
        points: Any = default
    elif isinstance(node, list | tuple) and len(node) == 2:
        text, points = node
    elif isinstance(node, Mapping):
        given = {str(key).casefold(): value for key, value in node.items() if value is not None}
        text, points = (
            next((given[key] for key in keys if key in given), None)
            for keys in _ITEM_SPELLINGS.values()
        )
        critical = given.get("critical") or ""
        if given.keys() & {"requires", "at_most", "bands"}:
            raise InputError(f"Rubric item {text!r}: put requires, at_most and bands on a section.")
        # In {text: a, b, points: 1} YAML ends the text at the comma, and makes "b" a key.
        stray = [key for key in node if node[key] is None and key not in _SECTION_KEYS]
        if any(key not in ("text", "tags", "critical") for key in stray):
            raise InputError(
                f"Rubric item {text!r} has the key {stray[0]!r} with no value. "
                "Put quotes around a text that holds a comma."
            )
    else:
        text = points = None
    if not isinstance(text, str | int | float):
        raise InputError(f"A rubric item needs `text` and `points`, not {node!r}.")
    if points is None:
        points = 0 if critical in ("if met", True) or (critical and not default) else default
    points = _number(points, f"Rubric item {text!r}")
    if critical is True and points:  # the sign says which way it fails
        critical = "if missed" if points > 0 else "if met"
    return Item(str(text).strip(), points, critical)


def _cap(node: Mapping[str, Any], available: float, title: str) -> float | None:
    stated, at_most = (
        None if node.get(key) is None else _number(node[key], f"Rubric section {title!r}")
        for key in ("points", "at_most")
    )
    expected = available if at_most is None else at_most
    if stated is not None and not math.isclose(stated, expected, abs_tol=1e-6):
        raise InputError(
            f"Rubric section {title!r} states {stated:g} points but its items give {expected:g}. "
            "Correct one of them, or state a cap with at_most."
        )
    return stated if at_most is None else at_most


def _gates(requires: Any, outside: Mapping[int, Item], title: str) -> tuple[int, ...]:
    if requires is None:
        return ()
    positions = []
    for name in requires if isinstance(requires, list | tuple) else [requires]:
        if isinstance(name, Mapping):
            found = [at for at in outside if at + 1 == name.get("item")]
        else:
            found = [at for at, item in outside.items() if item.text == str(name).strip()]
        if len(found) != 1:
            raise InputError(
                f"Rubric section {title!r} requires {name!r}, which matches {len(found)} items "
                "outside it. Give the exact text of one."
            )
        positions += found
    return tuple(positions)


def _number(value: Any, owner: str) -> float:
    try:
        number = float(normalize(str(value)).replace("−", "-"))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise InputError(f"{owner} needs a number of points, not {value!r}.")
    return number


def _int_if_whole(number: float) -> float:
    return int(number) if number == int(number) else float(number)


def _image_to_data(image: ImageRef, folder: Path | None = None) -> str | dict[str, str]:
    if image.data is not None:
        return {"name": image.name, "base64": base64.b64encode(image.data).decode()}
    if folder is None or image.path is None or image.name.startswith("package:"):
        return image.name
    return Path(os.path.relpath(image.path.resolve(), folder.resolve())).as_posix()


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True  # or editing one case would change another

    def represent_text(self, text: str) -> yaml.ScalarNode:
        style = "|" if "\n" in text else None
        return self.represent_scalar("tag:yaml.org,2002:str", text, style=style)


_Dumper.add_representer(str, _Dumper.represent_text)


def new_yaml_file(path: str | os.PathLike[str]) -> Path:
    """Where a model's cases may be saved, without replacing a file that someone has edited."""
    file = Path(path).expanduser()
    if os.path.lexists(file):
        raise InputError(f"{file} exists and may hold your edits. Load it, or name a new file.")
    if file.suffix.lower() not in (".yaml", ".yml"):
        raise InputError(f"Cases are saved as YAML; name the file {file.stem}.yaml.")
    return file
