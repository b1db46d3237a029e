import pytest
from PIL import Image

from pqalib.data.labelled_images import read_labelled_images


@pytest.mark.parametrize("link", ["latest", "zipped"])
def test_a_link_beside_a_class_folder_does_not_become_its_label(tmp_path, link):
    for label, colour in [("melanoma", "black"), ("nevus", "brown")]:
        (tmp_path / label).mkdir()
        Image.new("RGB", (8, 8), colour).save(tmp_path / label / "1.png")
    (tmp_path / link).symlink_to(tmp_path / "nevus")
    assert [image.label for image in read_labelled_images(tmp_path)] == ["melanoma", "nevus"]
