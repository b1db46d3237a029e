"""Turn any stored image into what a person would see: upright 8-bit RGB."""

from __future__ import annotations

import hashlib
import io
import os
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from pqalib.cases import ImageRef
from pqalib.errors import InputError

MAX_PIXELS = 150_000_000
FORMATS = ("PNG", "JPEG", "TIFF", "WEBP", "BMP", "GIF")

ImageLike = ImageRef | str | os.PathLike[str] | bytes | Image.Image

_DEEP_MODES = ("I", "F", "I;16", "I;16L", "I;16B", "I;16N")
_DICOM_MARK = slice(128, 132)
_TIFF_SUBFILE_TYPE = 254


def open_image(image: ImageLike) -> Image.Image:
    """The image as upright 8-bit RGB, with white behind anything transparent."""
    if isinstance(image, Image.Image):
        return _as_rgb(ImageOps.exif_transpose(image))
    with _decoding(image) as (name, stream):
        if _is_dicom(stream):
            return _decode_dicom(stream, name)
        return _as_rgb(ImageOps.exif_transpose(_open_raster(stream, name)))


def check_image(image: ImageRef) -> None:
    """Raise `InputError` if the image's header shows that it cannot be used. No pixel is read."""
    with _decoding(image) as (name, stream):
        if _is_dicom(stream):
            _dicom_header(stream, name)
        else:
            _open_raster(stream, name)


def image_bytes(image: ImageLike) -> bytes:
    """The stored bytes, not decoded. An image that exists only in memory is given as a TIFF."""
    if isinstance(image, Image.Image):
        buffer = io.BytesIO()
        Image.fromarray(np.asarray(open_image(image))).save(buffer, "TIFF")
        return buffer.getvalue()
    with _stream(image)[1] as stream:
        return stream.read()


def thumbnail(image: ImageLike, edge: int) -> Image.Image:
    """As `open_image`, scaled down to at most `edge` pixels a side."""
    picture = open_image(image)
    picture.thumbnail((edge, edge))
    return picture


def png_bytes(picture: Image.Image) -> bytes:
    """The picture as a PNG file."""
    buffer = io.BytesIO()
    picture.save(buffer, "PNG")
    return buffer.getvalue()


def stack_vertically(images: Sequence[Image.Image]) -> Image.Image:
    """One image with the given ones below each other, centred on white and not resized."""
    if not images:
        raise InputError("There are no images to stack.")
    width, height = max(i.width for i in images), sum(i.height for i in images)
    _check_size("the stacked images", width, height)
    stack = Image.new("RGB", (width, height), "white")
    top = 0
    for image in images:
        stack.paste(_as_rgb(image), ((width - image.width) // 2, top))
        top += image.height
    return stack


def _stream(image: ImageRef | str | os.PathLike[str] | bytes) -> tuple[str, IO[bytes]]:
    if isinstance(image, bytes):
        image = ImageRef("given as bytes", data=image)
    elif isinstance(image, str | os.PathLike):
        image = ImageRef(os.fspath(image), Path(image).expanduser())
    elif not isinstance(image, ImageRef):
        raise InputError(f"An image is a path, bytes or a PIL image, not {type(image).__name__}.")
    if image.data is not None:
        return image.name, io.BytesIO(image.data)
    try:
        return image.name, Path(image.path or image.name).open("rb")
    except OSError as error:
        raise InputError(f"The image {image.name} cannot be opened: {error.strerror}.") from error


@contextmanager
def _decoding(image: ImageRef | str | os.PathLike[str] | bytes) -> Iterator[tuple[str, IO[bytes]]]:
    name, stream = _stream(image)
    try:
        with stream:
            yield name, stream
    except InputError:
        raise
    except Exception as error:  # decoders raise many types on a damaged file
        message = f"The image {name} cannot be decoded ({error}). Export it again as PNG."
        raise InputError(message) from error


def _check_size(name: str, width: int, height: int, frames: int = 1) -> None:
    if width * height > MAX_PIXELS:
        raise _too_large(name)
    if frames > 1:
        raise InputError(
            f"The image {name} holds {frames} frames. Export those that the question is about "
            "as separate images."
        )


def _too_large(name: str) -> InputError:
    return InputError(f"The image {name} has over {MAX_PIXELS:,} pixels. Scale it down.")


def _open_raster(stream: IO[bytes], name: str) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(stream, formats=FORMATS)
    except Image.DecompressionBombError:
        raise _too_large(name) from None
    except UnidentifiedImageError:
        raise InputError(
            f"The image {name} is not a PNG, JPEG, TIFF, WebP, BMP, GIF or DICOM file. "
            "Export it as PNG."
        ) from None
    _check_size(name, image.width, image.height, _frames(image))
    return image


def _frames(image: Any) -> int:
    """How many pictures a file holds, not counting a camera's or a scanner's previews."""
    count = getattr(image, "n_frames", 1)
    if image.format == "MPO":
        return 1
    if image.format == "TIFF":
        for index in range(1, count):
            image.seek(index)
            count -= image.tag_v2.get(_TIFF_SUBFILE_TYPE, 0) & 1
        image.seek(0)
    return count


def _as_rgb(image: Image.Image) -> Image.Image:
    if image.mode in _DEEP_MODES:
        # Scanners fill anything from 10 to 16 of the bits, so the data's own range is the scale.
        values = np.asarray(image, dtype=np.float32)
        image = Image.fromarray(_to_bytes(_stretched(values)))
    elif image.mode == "LAB":
        image = image.convert("RGB")
    if image.has_transparency_data:
        white = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(white, image.convert("RGBA"))
    return image.convert("RGB")


def _stretched(values: np.ndarray) -> np.ndarray:
    finite = values[np.isfinite(values)]
    low, high = (finite.min(), finite.max()) if finite.size else (0, 0)
    return np.nan_to_num((values - low) / ((high - low) or 1))


def _to_bytes(shares: np.ndarray) -> np.ndarray:
    return np.rint(np.clip(shares, 0, 1) * 255).astype(np.uint8)


def _is_dicom(stream: IO[bytes]) -> bool:
    head = stream.read(_DICOM_MARK.stop)
    stream.seek(0)
    # Older scanners leave out the preamble, and start with an element of group 2 or 8.
    return head[_DICOM_MARK] == b"DICM" or head[:2] in (b"\x02\x00", b"\x08\x00")


def _dicom_header(stream: IO[bytes], name: str) -> None:
    import pydicom
    from pydicom.pixels import get_decoder

    header = pydicom.dcmread(stream, stop_before_pixels=True, force=True)
    if not header.get("Rows"):
        raise InputError(f"The DICOM file {name} holds no image.")
    _check_size(name, header.Columns, header.Rows, int(header.get("NumberOfFrames") or 1))
    syntax = header.file_meta.get("TransferSyntaxUID")
    if syntax and not get_decoder(syntax).is_available:
        raise InputError(
            f"The DICOM file {name} is compressed as {syntax.name}. Run "
            "`pip install pylibjpeg[all]`, or export it as PNG."
        )


def _decode_dicom(stream: IO[bytes], name: str) -> Image.Image:
    import pydicom
    from pydicom.pixels import apply_color_lut
    from pydicom.uid import ExplicitVRLittleEndian, ImplicitVRLittleEndian

    _dicom_header(stream, name)
    stream.seek(0)
    dataset = pydicom.dcmread(stream, force=True)
    if not dataset.file_meta.get("TransferSyntaxUID"):
        implicit = dataset.original_encoding[0]
        syntax = ImplicitVRLittleEndian if implicit else ExplicitVRLittleEndian
        dataset.file_meta.TransferSyntaxUID = syntax
    stored = dataset.pixel_array
    if dataset.PhotometricInterpretation == "PALETTE COLOR":
        colours = apply_color_lut(stored, dataset)
        shares = colours / (255 if colours.max() <= 255 else 65535)
    elif stored.ndim == 3:
        shares = stored / (2**dataset.BitsStored - 1)
    else:
        shares = _windowed(stored, dataset)
        if dataset.PhotometricInterpretation == "MONOCHROME1":
            shares = 1 - shares
    return _as_rgb(Image.fromarray(_to_bytes(shares)))


def _windowed(stored: np.ndarray, dataset: Any) -> np.ndarray:
    """Brightness from 0 to 1: the rescale, then the first window (DICOM PS3.3, C.11.2)."""
    from pydicom.pixels import apply_modality_lut, apply_voi

    rescale = _functional_group(dataset, "PixelValueTransformationSequence")
    window = _functional_group(dataset, "FrameVOILUTSequence")
    values = apply_modality_lut(stored, rescale)
    centre, width = (_first(window.get(key)) for key in ("WindowCenter", "WindowWidth"))
    if centre is None or not width or width < 0:
        if dataset.get("VOILUTSequence"):
            bits = dataset.VOILUTSequence[0].LUTDescriptor[2]
            return apply_voi(np.rint(values).astype(np.int64), dataset) / (2**bits - 1)
        return _stretched(values.astype(np.float32))
    function = window.get("VOILUTFunction")
    if function == "SIGMOID":
        return (1 + np.tanh(2 * (values - centre) / width)) / 2
    if function == "LINEAR_EXACT" or width <= 1:
        return (values - centre) / width + 0.5
    return (values - (centre - 0.5)) / (width - 1) + 0.5


def _functional_group(dataset: Any, key: str) -> Any:
    """Enhanced CT and MR keep the rescale and the window in nested groups."""
    for groups in ("PerFrameFunctionalGroupsSequence", "SharedFunctionalGroupsSequence"):
        if dataset.get(groups) and dataset.get(groups)[0].get(key):
            return dataset.get(groups)[0].get(key)[0]
    return dataset


def _first(value: Any) -> float | None:
    if value is None or value == "":
        return None
    return float(value[0] if isinstance(value, Sequence) else value)


def pixel_hash(image: Image.Image) -> str:
    """The same for one picture under any name, and in any lossless format."""
    return hashlib.sha256(f"{image.mode}{image.size}".encode() + image.tobytes()).hexdigest()
