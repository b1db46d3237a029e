"""Groups of images: from folders, from benchmarks and case files, or from installed packages."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from pqalib.cases import ImageRef
from pqalib.data.benchmarks import BENCHMARKS
from pqalib.data.load import load_cases
from pqalib.errors import InputError, check_choice, check_count
from pqalib.intake import IMAGE_SUFFIXES, check_image, files_under, image_bytes, packaged_file
from pqalib.models.load import listed

_SAMPLE_FILES = {
    "sample:natural": {
        "skimage/data": "astronaut.png camera.png chelsea.png coffee.png motorcycle_left.png "
        "rocket.jpg",
        "sklearn/datasets/images": "china.jpg flower.jpg",
    },
    "sample:medical": {
        "skimage/data": "retina.jpg ihc.png",
        "pydicom/data/test_files": "J2K_pixelrep_mismatch.dcm examples_overlay.dcm "
        "examples_jpeg2k.dcm examples_palette.dcm CT_small.dcm MR_small.dcm",
    },
}


def load_image_groups(
    groups: Mapping[str, Any], limit: int | None = None, seed: int = 0
) -> dict[str, list[ImageRef]]:
    """Up to `limit` distinct images for each name, in a seeded sample that grows by inclusion.

    A group is a folder, a benchmark or case file (or a mapping of `spec` and the options of
    `load_cases`), a list of image files, "sample:natural" or "sample:medical".
    """
    if isinstance(groups, str):  # papermill's -p hands over even a mapping as one string
        (groups, *_) = listed(groups) or [{}]
    if not isinstance(groups, Mapping) or len(groups) < 2:
        raise InputError('Give two or more groups, such as {"natural": "photos", "CT": "scans"}.')
    limit = limit if limit is None else check_count("limit", limit)
    return {str(name): _sample(_units(source), limit, seed) for name, source in groups.items()}


def find_image(name: str | os.PathLike[str]) -> ImageRef:
    """A file, or one inside an installed package: "package:skimage/data/retina.jpg"."""
    name = os.fspath(name)
    path = packaged_file(name) if name.startswith("package:") else Path(name).expanduser()
    return ImageRef(name, path)


def _units(source: Any) -> dict[str, Sequence[ImageRef]]:
    """Images by what they show. Two of one patient in different folds would flatter a probe."""
    if isinstance(source, Mapping):
        options = dict(source)
        if "spec" not in options:
            raise InputError(f"The group {source!r} needs a `spec`: a benchmark or a case file.")
        return _of_cases(options.pop("spec"), **options)
    if isinstance(source, str) and source.startswith("sample:"):
        check_choice("sample", source, _SAMPLE_FILES)
        folders = _SAMPLE_FILES[source].items()
        source = [f"package:{folder}/{file}" for folder, files in folders for file in files.split()]
    if isinstance(source, list | tuple):
        images = [each if isinstance(each, ImageRef) else find_image(each) for each in source]
        if not images:
            raise InputError("A group is an empty list; name its image files.")
        return _by_name(images)
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"A group is a folder, a benchmark or a list of files, not {source!r}.")
    if source not in BENCHMARKS:
        for root in filter(None, [".", os.environ.get("PQALIB_DATA")]):
            if (folder := Path(root, Path(source).expanduser())).is_dir():
                return _of_folder(folder)
        if len(Path(source).parts) > 1 and not Path(source).expanduser().exists():
            raise InputError(f"There is no folder or file {source}.")
    return _of_cases(source)


def _by_name(images: Sequence[ImageRef]) -> dict[str, Sequence[ImageRef]]:
    units: dict[str, Sequence[ImageRef]] = {}
    for i, image in enumerate(images):  # pictures from two documents may share a name
        units[f"{image.name} {i}" if image.name in units else image.name] = [image]
    return units


def _of_folder(folder: Path) -> dict[str, Sequence[ImageRef]]:
    names = [file.relative_to(folder).as_posix() for file in files_under(folder) if _is_image(file)]
    if not names:
        raise InputError(f"{folder} holds no PNG, JPEG, TIFF, WebP, BMP, GIF or DICOM file.")
    return {name: [ImageRef(name, folder / name)] for name in names}


def _is_image(file: Path) -> bool:
    if file.suffix.lower() in IMAGE_SUFFIXES:
        return True
    if not file.is_file():
        return False
    with file.open("rb") as stream:  # scanners often give their files no suffix
        return stream.read(132)[128:] == b"DICM" and file.name.upper() != "DICOMDIR"


def _of_cases(source: Any, **options: Any) -> dict[str, Sequence[ImageRef]]:
    units: dict[str, Sequence[ImageRef]] = {}
    for case in load_cases(source, **options):
        if case.images:
            units[case.unit] = [*units.get(case.unit, ()), *case.images]
    if not units:
        raise InputError(f"The cases of {source} have no images.")
    return units


def _sample(
    units: Mapping[str, Sequence[ImageRef]], limit: int | None, seed: int
) -> list[ImageRef]:
    taken: dict[bytes, ImageRef] = {}
    for unit in sorted(units, key=lambda unit: _hash(f"{seed}:{unit}".encode(errors="replace"))):
        if len(taken) == limit:
            break
        image = units[unit][0]
        check_image(image)
        taken.setdefault(_hash(image_bytes(image)), image)
    return list(taken.values())


def _hash(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()
