import shutil

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from sklearn.metrics import roc_auc_score

import pqalib
from pqalib import InputError, PqalibWarning, attention, views
from pqalib.attention import comparison, describing
from pqalib.attention.geometry import paint, spatial_entropy
from pqalib.attention.groups import find_image
from pqalib.attention.traces import Trace
from pqalib.attention.vectors import grey_square
from pqalib.intake.images import image_bytes, open_image
from pqalib.views.attention import shown
from pqalib.views.gallery import redraw

SIZES = [(60, 40), (40, 40), (30, 90)]


@pytest.fixture
def folders(tmp_path):
    random = np.random.default_rng(0)
    for name in ("photos", "扫描"):
        (tmp_path / name).mkdir()
        for i, (width, height) in enumerate(SIZES):
            pixels = random.integers(0, 256, (height, width, 3), "uint8")
            Image.fromarray(pixels).save(tmp_path / name / f"{i}.png")
    return {"natural": tmp_path / "photos", "medical": tmp_path / "扫描"}


@pytest.fixture
def groups(folders):
    return attention.load_image_groups(folders)


@pytest.fixture
def model(tiny):
    return lambda kind="idefics3", **more: pqalib.load_model(tiny(kind), **{"max_tokens": 4} | more)


@pytest.fixture
def described(monkeypatch):
    """The number of images in each batch that a network has been given."""
    batches, real = [], describing.Describer._describe

    def counted(self, batch, *rest):
        batches.append(len(batch))
        return real(self, batch, *rest)

    monkeypatch.setattr(describing.Describer, "_describe", counted)
    return batches


@pytest.mark.parametrize("kind", ["idefics3", "llava", "llava_next", "qwen2_vl"])
def test_vectors_of_any_image_size_are_comparable_and_agree_with_the_trace(model, groups, kind):
    measured = attention.measure_attention(groups, model(kind), grid=32)
    vectors = np.array(measured.vector.tolist())
    assert vectors.shape == (12, 32 * 32)
    assert vectors.sum(1) == pytest.approx(1)
    assert (vectors > 0).all()  # also where LLaVA crops

    square = next(image for image in groups["medical"] if image.name == "1.png")
    (trace,) = attention.trace_attention([square], model(kind))
    row = measured.query("group == 'medical' and image == '1.png'").iloc[0]
    maps, shares = trace.maps(encoder=False), trace.shares().share
    assert (row.reply, row.share) == (trace.text, pytest.approx(shares.mean(), abs=1e-4))
    assert row.entropy == pytest.approx(spatial_entropy(maps).mean(), abs=1e-4)
    on_image = paint(trace.weights.mean((0, 1)), trace.boxes, 32).ravel()
    assert row.vector == pytest.approx(on_image / on_image.sum(), abs=1e-5)
    assert trace.maps().sum((1, 2)) == pytest.approx(1)


def test_a_reply_that_ends_early_is_not_averaged_with_its_padding(model, groups, monkeypatch):
    image = groups["natural"][0]
    (whole,) = attention.trace_attention([image], model(max_tokens=6))
    written, real = [], describing.Describer.__init__

    def ending_early(self, model):
        real(self, model)
        inputs = self.inputs(whole.image, pqalib.prompts.prompt("attention/describe"))
        written.extend(self.network.generate(**inputs)[0, -6:].tolist())
        self._ends[:] = [next(token for token in written if token != written[0])]

    monkeypatch.setattr(describing.Describer, "__init__", ending_early)
    row = attention.measure_attention(groups, model(max_tokens=6), ["original"]).iloc[0]
    assert 0 < row.tokens < 6
    assert row.share == pytest.approx(whole.shares().share[: row.tokens].mean(), abs=1e-4)


def test_an_interrupted_run_resumes_and_a_finished_one_loads_nothing(
    model, groups, described, monkeypatch
):
    counted = describing.Describer._describe

    def interrupted(*arguments):
        if described:
            raise KeyboardInterrupt
        return counted(*arguments)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr(describing.Describer, "_describe", interrupted)
        attention.measure_attention(groups, model())
    first = attention.measure_attention(groups, model())
    (trace,) = attention.trace_attention(groups["natural"][:1], model())
    assert described == [8, 4, 1]

    monkeypatch.setattr(describing, "load_chat_model", None)
    assert attention.measure_attention(groups, model(name="renamed")).vector.equals(first.vector)
    (again,) = attention.trace_attention(groups["natural"][:1], model())
    assert again.table().equals(trace.table())


@pytest.mark.parametrize(
    ("settings", "options"),
    [
        ({"max_tokens": 3}, {}),
        ({"image_splitting": True}, {}),
        ({"dtype": "bfloat16"}, {}),
        ({}, {"prompt": "Why?"}),
        ({}, {"layers": [0]}),
        ({}, {"heads": 1}),
        ({}, {"grid": 4}),
    ],
)
def test_whatever_changes_a_vector_misses_the_cache(model, groups, described, settings, options):
    one = {"natural": groups["natural"][:1]}
    attention.measure_attention(one, model(), ["original"])
    assert len(attention.measure_attention(one, model(), dry_run=True)) == 1
    assert attention.measure_attention(one, model(**settings), dry_run=True, **options).empty
    assert described == [1]


def test_its_calls_are_in_a_studys_ledger(model, groups, tmp_path, monkeypatch):
    monkeypatch.setenv("PQALIB_LEDGER", str(ledger := tmp_path / "ledger.jsonl"))
    one = {"natural": groups["natural"][:1]}
    for dry_run in (True, False, False):
        attention.measure_attention(one, model(), ["original"], dry_run=dry_run)
    calls = pd.read_json(ledger, lines=True)
    assert list(calls.kind) == ["to make", "made", "cached"]
    assert calls.input_tokens[1] == calls.input_tokens[2] > 0


def test_models_that_cannot_be_watched_are_refused(model, groups, server, tiny):
    for spec, message in [
        (server.spec("doctor"), "served model.*hf:"),
        (tiny("llama"), "text only"),
        (model(temperature=0.7), "temperature 0"),
    ]:
        with pytest.raises(InputError, match=message):
            attention.measure_attention(groups, spec, dry_run=True)
    with pytest.raises(InputError, match="grey-square"):
        attention.measure_attention(groups, model(), ["gray"])
    with pytest.raises(InputError, match="whole numbers"):
        attention.measure_attention(groups, model(), layers="last")


def test_a_folder_gives_its_distinct_images_in_a_sample_that_grows(folders):
    photos = folders["natural"]
    (photos / "inner").mkdir()
    shutil.copy(photos / "0.png", photos / "inner" / "copy.PNG")
    shutil.copy(find_image("package:pydicom/data/test_files/CT_small.dcm").path, photos / "IM0001")
    (photos / "notes.csv").write_text("not an image")
    (photos / "._0.png").write_text("macOS leaves these")
    everything = attention.load_image_groups(folders)["natural"]
    assert len(everything) == len({image_bytes(image) for image in everything}) == 4
    assert attention.load_image_groups(folders, limit=2)["natural"] == everything[:2]
    firsts = {attention.load_image_groups(folders, 1, seed)["medical"][0] for seed in range(8)}
    assert len(firsts) > 1


def test_bad_groups_are_refused_before_any_model_loads(folders, model, tmp_path, described):
    (tmp_path / "empty").mkdir()
    for source, message in [
        (tmp_path / "empty", "holds no PNG"),
        (tmp_path / "absent", "no folder"),
        ("starter_mcq", "no images"),
        ("sample:medicl", "sample:medical"),
        ([], "empty"),
    ]:
        with pytest.raises(InputError, match=message):
            attention.load_image_groups({**folders, "medical": source})
    with pytest.raises(InputError, match="two or more"):
        attention.load_image_groups({"natural": folders["natural"]})
    Image.open(folders["natural"] / "0.png").save(folders["medical"] / "leaked.bmp")
    with pytest.raises(InputError, match=r"0\.png \(natural\) and leaked\.bmp \(medical\)"):
        attention.measure_attention(attention.load_image_groups(folders), model())
    assert not described


def test_the_samples_and_case_files_are_groups():
    found = attention.load_image_groups(
        "{a: 'sample:natural', b: 'sample:medical', c: starter_vqa}"
    )
    assert (len(found["a"]), len(found["b"])) == (8, 8)
    assert all(np.std(open_image(image).resize((8, 8))) > 5 for image in found["a"] + found["b"])
    assert 3 < len(found["c"]) == len({image.name for image in found["c"]})


def test_a_benchmark_is_a_group(real_data):
    found = attention.load_image_groups({"a": "vqa_rad", "b": {"spec": "slake"}}, limit=20)
    assert [len({image_bytes(image) for image in own}) for own in found.values()] == [20, 20]


def test_the_control_takes_away_colour_shape_and_size():
    wide = Image.new("RGB", (900, 300), "red")
    wide.paste("white", (310, 0, 590, 300))
    control = np.asarray(grey_square(wide))
    assert control.shape == (256, 256, 3)
    assert np.ptp(control, axis=2).max() == 0
    assert control.mean() > 235  # cropped, not squeezed


def test_entropy_runs_from_one_cell_to_even():
    maps = np.array([[[5, 0], [0, 0]], [[1, 1], [0, 0]], [[3, 3], [3, 3]]])
    assert spatial_entropy(maps) == pytest.approx([0, 0.5, 1])


def table(shift, seed=0, sizes=(20, 20), features=30):
    random = np.random.default_rng(seed)
    labels = np.repeat(np.arange(len(sizes)), sizes)
    vectors = random.normal(size=(len(labels), features)) + shift * np.eye(features)[labels]
    columns = {
        "group": [f"group {label}" for label in labels],
        "vector": vectors.tolist(),
        "pixels": random.normal(size=(len(labels), 4)).tolist(),
        "entropy": 0.5 + 0.01 * (shift * labels + random.normal(size=len(labels))),
        "share": 0.3 + 0.01 * random.normal(size=len(labels)),
    }
    return pd.DataFrame({"model": "m", "condition": "original", **columns})


@pytest.mark.parametrize("sizes", [(20, 20), (12, 30, 9)])
def test_the_probe_finds_a_difference_only_where_there_is_one(sizes):
    found, pixels = attention.separation(table(12, sizes=sizes)).itertuples()
    assert (found.auc, found.p) == (pytest.approx(1, abs=0.01), 0.001)
    assert found.silhouette > 0.4
    assert pixels.low < 0.5 < pixels.high
    assert pixels.p > 0.05
    assert abs(pixels.silhouette) < 0.1


def test_the_probe_is_at_chance_on_noise_that_it_could_memorise(monkeypatch):
    monkeypatch.setattr(comparison, "PROBE_PERMUTATIONS", 99)
    monkeypatch.setattr("pqalib.stats.RESAMPLES", 10)
    labels, random = np.repeat([0, 1], [7, 11]), np.random.default_rng(0)
    trials = pd.DataFrame(
        comparison._probe(random.normal(size=(18, 64)), labels, 0) for _ in range(60)
    )
    assert trials.auc.mean() == pytest.approx(0.5, abs=0.06)
    assert (trials.p <= 0.05).mean() < 0.12


def test_the_auc_is_scikit_learns():
    random = np.random.default_rng(0)
    scores, members = random.integers(0, 5, (30, 3)), np.eye(3, dtype=bool)[np.arange(30) % 3]
    ours = comparison._auc(scores[:, None], members[:, None])
    assert ours == pytest.approx([roc_auc_score(members, scores)])


def test_means_and_differences_are_in_percent():
    measured = table(3)
    means = attention.group_means(measured).query("measure == 'spatial entropy'")
    assert list(means.estimate) == pytest.approx([50, 53], abs=0.6)
    entropy, share = attention.group_differences(measured).itertuples()
    assert entropy.difference == pytest.approx(np.diff(means.estimate)[0])
    assert (entropy.group, entropy.baseline) == ("group 1", "group 0")
    assert 1.5 < entropy.low < entropy.difference < entropy.high < 4.5
    assert entropy.p_holm < 0.001 < 0.05 < share.p_holm


def test_the_embedding_is_seeded_and_needs_enough_images():
    measured = table(8, sizes=(3, 4))
    points = attention.embed(measured)
    assert points.equals(attention.embed(measured))
    assert len(views.plot_embedding(points).axes[0].collections) == 2
    with pytest.raises(InputError, match=r"group 0: 2.*limit"):
        attention.separation(table(1, sizes=(2, 9)))


@pytest.fixture
def trace():
    """Two visual tokens, left and right. The encoder made the left one from the top right."""
    weights = np.array([[[0.4, 0], [0.2, 0]], [[0, 0.1], [0.3, 0]]], "float32")
    boxes = np.array([[0, 0, 0.5, 1], [0.5, 0, 1, 1]])
    spread = np.array([[[0, 1.0], [0, 0]], [[0, 0], [0, 1.0]]])
    encoder = [(np.array([0, 0, 1, 1]), np.array([0, 1]), spread)]
    return Trace(Image.new("RGB", (80, 40)), ["=1", " <b>"], [3, 7], weights, boxes, encoder)


def test_a_map_follows_the_encoder_to_where_it_looked(trace):
    assert trace.maps()[0, :16, 16:].sum() == pytest.approx(1)
    assert trace.maps(encoder=False)[0, :, :16].sum() == pytest.approx(1)
    assert trace.maps(layer=3)[1, 16:, 16:].sum() == pytest.approx(1)
    assert list(trace.shares().share) == pytest.approx([0.3, 0.2])
    with pytest.raises(InputError, match=r"\[3, 7\]"):
        trace.maps(layer=0)


def test_maps_are_drawn_the_right_way_up_and_again_without_the_image(trace, tmp_path):
    trace.image.save(file := tmp_path / "scan.png")
    gallery = views.Gallery(tmp_path / "figures")
    figure = gallery.add("maps", views.plot_attention_maps, trace.table(), image=str(file))
    drawn = np.asarray(figure.axes[0].images[0].get_array()).sum(2)
    assert drawn.shape == (130, 260)
    assert drawn[20, 240] > 300 > 20 > max(drawn[20, 20], drawn[110, 240])
    texts = figure.axes[1].artists[0].get_child().get_children()
    assert [text.get_text() for text in texts] == ["=1", " <b>", ""]
    file.unlink()
    with pytest.warns(PqalibWarning, match="drawn without it"):
        assert len(redraw(gallery.folder)) == 1
    line = views.plot_image_share(trace.shares()).axes[0].lines[0]
    assert line.get_ydata() == pytest.approx([30, 20])


def test_a_relative_map_drops_what_all_tokens_share():
    maps = np.array([[[9.0, 3], [1, 0]], [[9, 1], [3, 0]]])
    ratios, scale = shown(maps, relative=True)
    assert ratios[0].tolist() == [[1, 1.5], [0.5, 1]]
    assert (scale(1), scale(1.5)) == (0, 1)


def test_the_sliders_redraw_the_map(trace):
    token, layer, encoder, relative, text, picture = views.explore_attention(trace).children
    for control, value in [
        (token, 1),
        (relative, True),
        (encoder, False),
        (relative, False),
        (layer, 3),
    ]:
        before = bytes(picture.value)
        control.value = value
        assert bytes(picture.value) != before
    assert "<b> &lt;b&gt;</b>" in text.value
    assert "10.0%" in text.value


def test_a_groups_linked_subfolder_is_read(folders, tmp_path):
    (tmp_path / "joined").mkdir()
    (tmp_path / "joined" / "site").symlink_to(folders["natural"])
    groups = attention.load_image_groups({**folders, "joined": tmp_path / "joined"})
    assert len(groups["joined"]) == len(groups["natural"])
