"""The look that all figures share, and the fonts that let them show Chinese."""

from __future__ import annotations

import functools
import io
import math
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, ParamSpec

import matplotlib
import seaborn as sns
from matplotlib import font_manager
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import ScaledTranslation
from PIL import Image

from pqalib.errors import warn
from pqalib.language import HAN, display_width

P = ParamSpec("P")

WIDTH = 7.2  # inches
GREY = "0.35"
_LINE = 0.18  # inches
_SHOWN_DPI = 110
_TITLE_STYLE: dict[str, Any] = {"x": 0.01, "ha": "left", "fontsize": 10.5, "fontweight": "bold"}
# seaborn's colour-blind palette, and two darker ones of Paul Tol's to make twelve.
_PALETTE = [*sns.color_palette("colorblind").as_hex(), "#332288", "#882255"]
# These keep their colour in every figure.
_FIXED_COLOURS = {"zero-shot": 0, "one-shot": 1, "kag": 2, "kag-retrieved": 4, "cot": 3}
_FIXED_COLOURS |= {"APP": 0, "multi-turn": 1, "single-turn": 7, "APP, no pages": 2}
_FIXED_COLOURS |= {"APP, printed": 3, "APP, random": 4, "expected": 0, "printed": 3, "random": 4}
_kept_colours: ContextVar[Mapping[str, int]] = ContextVar("colours", default=_FIXED_COLOURS)
_CHINESE_FONTS = (
    "Noto Sans CJK SC",
    "Noto Sans SC",
    "Source Han Sans SC",
    "PingFang SC",
    "Hiragino Sans GB",
    "Microsoft YaHei",
    "SimHei",
    "WenQuanYi Micro Hei",
    "WenQuanYi Zen Hei",
    "Arial Unicode MS",
    "Noto Sans CJK JP",
)
_FONT_FILES = re.compile("cjk|sourcehan|notosanssc|pingfang|msyh|simhei|wqy", re.IGNORECASE)


class Plot(Figure):
    """A Figure that shows itself in a notebook without pyplot, which would never free it."""

    _saved: bytes = b""  # the PNG, which stands for the figure until that is changed

    def _repr_png_(self) -> bytes:
        picture = io.BytesIO()
        if self._saved and not self.stale:
            size = (self.get_size_inches() * _SHOWN_DPI).astype(int)
            with Image.open(io.BytesIO(self._saved)) as large:
                large.resize((size[0], size[1]), Image.Resampling.LANCZOS).save(picture, "png")
        else:
            save(self, picture, "png", dpi=_SHOWN_DPI)
        return picture.getvalue()

    def draw(self, renderer: RendererBase) -> None:
        self._saved = b""  # drawing clears `stale`, which would hide a change
        super().draw(renderer)


def styled(plot: Callable[P, Figure]) -> Callable[P, Figure]:
    """Draw in our style, and leave the user's own matplotlib settings as they were."""

    @functools.wraps(plot)
    def drawn(*arguments: P.args, **options: P.kwargs) -> Figure:
        with matplotlib.rc_context(_settings()):
            figure = plot(*arguments, **options)
        if _has_chinese(figure) and not chinese_font():
            warn(
                "Chinese labels will show as boxes until you install the font Noto Sans CJK SC "
                "(Debian and Ubuntu: apt install fonts-noto-cjk) and restart the kernel."
            )
        return figure

    return drawn


def new_figure(height: float, title: str) -> Plot:
    figure = Plot(figsize=(WIDTH, height), layout="constrained")
    figure.suptitle(wrap(title, 76), **_TITLE_STYLE)
    return figure


def with_legend(figure: Figure, keys: Sequence[Any]) -> Figure:
    """Put the legend under the title, in blank lines of it, which the layout then keeps clear."""
    if not keys:
        return figure
    labels = [key.get_label().split("\n") for key in keys]
    widths = [max(map(display_width, label)) + 6 for label in labels]
    across = len(keys) if sum(widths) <= 112 else max(1, 112 // max(widths))
    lines = math.ceil(len(keys) / across) * max(map(len, labels))
    title = figure.get_suptitle()
    figure.suptitle(title + "\n " * lines, **_TITLE_STYLE)
    figure.set_figheight(figure.get_figheight() + _LINE * lines)
    below_title = ScaledTranslation(0, -_LINE * (title.count("\n") + 1), figure.dpi_scale_trans)
    figure.legend(
        handles=keys,
        loc="upper left",
        bbox_to_anchor=(0, 1),
        bbox_transform=figure.transFigure + below_title,
        ncols=across,
        fontsize=8,
        columnspacing=1.2,
    )
    return figure


@styled
def with_caption(figure: Figure, caption: str) -> Figure:
    text = wrap(caption, 135)
    figure.supxlabel(text, x=0.01, ha="left", fontsize=6.8, color=GREY)
    figure.set_figheight(figure.get_figheight() + 0.12 * (text.count("\n") + 1))
    return figure


def save(figure: Figure, target: Path | io.BytesIO, kind: str, dpi: int = 170) -> None:
    # Journals want TrueType, but matplotlib can embed the usual Chinese fonts only as Type 3.
    settings = {**_settings(), "pdf.fonttype": 3 if _has_chinese(figure) else 42}
    undated = {"CreationDate": None} if kind == "pdf" else {}
    with matplotlib.rc_context(settings), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(target, format=kind, dpi=dpi, metadata=undated)


def save_files(figure: Figure, stem: Path) -> None:
    """As PNG and PDF. Drawing is slow, so a notebook then shows that PNG."""
    for kind in ("png", "pdf"):
        save(figure, stem.with_suffix(f".{kind}"), kind)
    if isinstance(figure, Plot):
        figure._saved, figure.stale = stem.with_suffix(".png").read_bytes(), False


def colours(levels: Iterable[str]) -> dict[str, str]:
    names, kept = list(levels), _kept_colours.get()
    places = [kept[name] for name in names] if set(names) <= kept.keys() else range(len(names))
    return {name: _colour(place) for name, place in zip(names, places, strict=True)}


@contextmanager
def keeping_colours(places: Mapping[str, int] | None) -> Iterator[None]:
    """Draw these names in the colours that have these places in the palette."""
    token = _kept_colours.set(places or _FIXED_COLOURS)
    try:
        yield
    finally:
        _kept_colours.reset(token)


def _colour(place: int) -> str:
    """Past the palette's end come lighter shades of it."""
    lap, at = divmod(place, len(_PALETTE))
    red, green, blue = (1 - (1 - part) * 0.55**lap for part in to_rgb(_PALETTE[at]))
    return to_hex((red, green, blue))


def wrap(text: object, width: int) -> str:
    """As textwrap, but a Chinese character is two columns wide and may end a line."""
    lines = [""]
    for piece in re.findall(rf"\n|[{HAN}]|[^\s{HAN}/_-]*[/_-]|[^\s{HAN}/_-]+| ", str(text)):
        if piece == "\n" or (lines[-1] and display_width(lines[-1] + piece.rstrip()) > width):
            lines.append("")
        lines[-1] += piece.strip("\n") if lines[-1] else piece.strip()
    return "\n".join(line.rstrip() for line in lines)


@functools.cache
def chinese_font() -> str | None:
    manager = font_manager.fontManager
    # matplotlib keeps its list of fonts, and misses those installed since.
    listed = {font.fname for font in manager.ttflist}
    for file in font_manager.findSystemFonts():
        if file not in listed and _FONT_FILES.search(Path(file).name):
            manager.addfont(file)
    installed = {font.name for font in manager.ttflist}
    return next((name for name in _CHINESE_FONTS if name in installed), None)


def _settings() -> Any:
    return {
        **sns.axes_style("whitegrid"),
        "font.family": ["DejaVu Sans", *filter(None, [chinese_font()])],
        "font.size": 8.5,
        "axes.titlesize": 9,
        "axes.titlelocation": "left",
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.grid.axis": "x",
        "grid.color": "0.9",
        "legend.frameon": False,
        "text.parse_math": False,
    }


def _has_chinese(figure: Figure) -> bool:
    return any(re.search(f"[{HAN}]", text.get_text()) for text in figure.findobj(Text))
