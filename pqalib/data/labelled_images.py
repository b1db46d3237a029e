"""A folder of labelled images: a subfolder per class, or a table of image, label and patient."""

from __future__ import annotations

import hashlib
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from pqalib.cases import ImageRef
from pqalib.errors import InputError, warn
from pqalib.intake import IMAGE_SUFFIXES, check_image, files_under, image_bytes, read_table
from pqalib.language import caseless

_TABLES = ".csv .tsv .xlsx .parquet .jsonl".split()
_SPLITS = "train training test testing val valid validate validation 训练集 测试集 验证集".split()
_HEADERS = {  # the first that a table has is taken
    "image": "image imagepath imagefile imagename filename file path img photo picture imageid "
    "imgid 图片 图像 图片路径 文件名 照片",
    "label": "diagnosis label class diagnostic disease dx 诊断 标签 类别 疾病",
    "patient": "patient patientid unit 患者 患者编号 患者id 病人 病人编号 病历号 住院号",
}


@dataclass(frozen=True)
class LabelledImage:
    id: str  # its path within the folder
    image: ImageRef
    label: str
    unit: str  # its patient, or without one a name made from its bytes


def read_labelled_images(source: str | os.PathLike[str]) -> list[LabelledImage]:
    """The images of a folder, or of one table. Files that are passed over are warned of."""
    place = Path(os.path.abspath(Path(source).expanduser()))
    if not place.is_dir() and not (place.is_file() and place.suffix.lower() in _TABLES):
        raise InputError(f"{place} is not a folder of labelled images, nor a table of them.")
    folder = place if place.is_dir() else place.parent
    files = files_under(folder)
    tables = [f for f in files if f.parent == folder and f.suffix.lower() in _TABLES]
    if place.is_dir() and len(tables) > 1:
        names = ", ".join(table.name for table in tables)
        raise InputError(f"{folder} holds several tables ({names}). Give the path of one.")
    table = place if place.is_file() else next(iter(tables), None)
    rows, problems = _listed(table, files) if table else (_filed(folder, files), [])

    spelling = one_spelling(label for _, label, _ in rows)
    found = []
    for file, label, patient in rows:
        image = ImageRef(Path(os.path.relpath(file, folder)).as_posix(), file)
        try:
            check_image(image)
        except InputError as error:
            problems.append(str(error))
            continue
        # Not its path, since train/acne/1.jpg and test/acne/1.jpg are different patients.
        unit = patient or "image-" + hashlib.sha256(image_bytes(image)).hexdigest()[:16]
        found.append(LabelledImage(image.name, image, spelling[label], unit))
    if problems:
        raise InputError(f"{table or folder} has {len(problems)} problem(s) to mend:", problems)
    if not found:
        raise InputError(
            f"{folder} holds no labelled images. Put them in a subfolder per diagnosis, or add a "
            "table with the columns image and label."
        )
    if place.is_dir():  # a table named by itself may well cover only some of the folder
        _warn_of_unused(folder, set(files) - {file for file, _, _ in rows})
    return sorted(found, key=lambda each: each.id)


def one_spelling(labels: Iterable[str]) -> dict[str, str]:
    """Each label's commonest spelling, so that "Acne" and "acne " are one class."""
    counts, first = Counter(labels), dict[str, str]()
    for label in sorted(counts, key=lambda label: (-counts[label], label)):
        first.setdefault(_comparable(label), label.strip())
    return {label: first[_comparable(label)] for label in counts}


def _comparable(text: str) -> str:
    return re.sub(r"[\s_]+", "", caseless(text))


def _filed(folder: Path, files: Sequence[Path]) -> list[tuple[Path, str, str]]:
    images = [
        file for file in files if file.suffix.lower() in IMAGE_SUFFIXES and file.parent != folder
    ]
    return [(file, _subfolder(folder, file), "") for file in images]


def _subfolder(folder: Path, file: Path) -> str:
    parts = file.relative_to(folder).parts if file.is_relative_to(folder) else ()
    name = parts[0] if len(parts) > 1 else ""
    if name.lower() in _SPLITS:
        raise InputError(f"{name!r} is a split and not a diagnosis. Give {folder / name} itself.")
    return name


def _listed(table: Path, files: Sequence[Path]) -> tuple[list[tuple[Path, str, str]], list[str]]:
    records, folder = read_table(table), table.parent
    headers = {_comparable(header): header for record in records for header in record}
    image, label, patient = (
        next((headers[name] for name in names.split() if name in headers), "")
        for names in _HEADERS.values()
    )
    # With patients alone, the labels may be the subfolders; any other column may be the label.
    if not image or not (label or (patient and len(headers) == 2)):
        raise InputError(
            f"{table} needs the columns image and label (and patient, if known), but has: "
            f"{', '.join(headers.values()) or 'no rows'}. Rename them, or move the table away."
        )
    by_name = defaultdict(list)
    for file in files:
        if file.suffix.lower() not in _TABLES:
            by_name[file.name.casefold()].append(file)
            if file.suffix.lower() in IMAGE_SUFFIXES:
                by_name[file.stem.casefold()].append(file)
    rows: dict[Path, tuple[Path, str, str]] = {}
    problems = []
    for record in records:
        name, stated, whose = (record.get(column, "").strip() for column in (image, label, patient))
        path = Path(os.path.normpath(folder / name.replace("\\", "/")))
        matches = [path] if path.is_file() else by_name[name.casefold()]
        if len(matches) != 1:
            problems.append(f"{name!r} names {len(matches)} files. Give its path from the table.")
            continue
        row = (matches[0], stated if label else _subfolder(folder, matches[0]), whose)
        if not row[1]:
            problems.append(f"{name} has no label.")
        elif rows.setdefault(matches[0], row) != row:
            problems.append(f"{name} is listed twice, with different labels or patients.")
    return list(rows.values()), problems


def _warn_of_unused(folder: Path, unused: set[Path]) -> None:
    # Notes and case files beside the class folders are no loss.
    lost = sorted(f for f in unused if f.parent != folder or f.suffix.lower() in IMAGE_SUFFIXES)
    if lost:
        names = ", ".join(file.relative_to(folder).as_posix() for file in lost[:10])
        warn(
            f"{folder}: passed over {len(lost)} file(s) that have no label or are not images: "
            f"{names}{', ...' if len(lost) > 10 else ''}"
        )
