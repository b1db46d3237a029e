import csv
import io
import json

import pyarrow
import pyarrow.parquet
import pytest
from PIL import Image

from tests.file_server import stay_on_loopback


@pytest.fixture(autouse=True)
def no_real_source(monkeypatch):
    stay_on_loopback(monkeypatch)


@pytest.fixture
def write(tmp_path):
    """Save model-written rows in the format that the file's name says."""

    def save(name, rows):
        file = tmp_path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(rows, bytes | str):
            file.write_bytes(rows.encode() if isinstance(rows, str) else rows)
        elif file.suffix == ".parquet":
            pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), file)
        elif file.suffix == ".json":
            save(name, json.dumps(rows, ensure_ascii=False, indent=1))
        elif file.suffix == ".jsonl":
            save(name, "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows))
        else:
            with file.open("w", encoding="utf-8", newline="") as table:
                csv.writer(table).writerows([rows[0], *(row.values() for row in rows)])
        return file

    return save


@pytest.fixture
def picture():
    def png(colour):
        buffer = io.BytesIO()
        Image.new("RGB", (4, 4), colour).save(buffer, "PNG")
        return buffer.getvalue()

    return png
