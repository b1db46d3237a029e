"""Install pqalib from a built wheel and from a git URL, and use each outside the checkout.

    .venv/bin/python -m tests.check_wheel

Each new environment borrows this one's dependencies, but not its editable pqalib, so nothing is
downloaded. The models are the scripted server's.
"""

import ast
import json
import os
import shutil
import site
import subprocess
import sys
import tarfile
import tempfile
import venv
import zipfile
from importlib import metadata
from pathlib import Path

import nbformat
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.server import Server

ROOT = Path(__file__).parent.parent
# What working in a checkout leaves behind.
STRAYS = [
    "runs/a/stray.jsonl",
    "notebooks/runs/00_start_here/results/stray.jsonl",
    "notebooks/figures/quick/report.html",
    "notebooks/.ipynb_checkpoints/00_stray.ipynb",
    "notebooks/studies/.ipynb_checkpoints/stray.yaml",
    "notebooks/stray.ipynb",
    "notebooks/stray_exam.xlsx",
    "figures/quick/report.html",
    "figures/public/report.html",
    "stray_exam.xlsx",
]
WHERE = """import json, sys
from pathlib import Path
Path("where.json").write_text(json.dumps([sys.prefix, pqalib.__file__]))"""
EDITED_PROMPT = "This prompt was edited in the study folder."


def run(*command, cwd):
    # Nothing may lead back to the checkout or to a user's cache.
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "PQALIB", "OPENAI"))}
    environment = {**kept, "PQALIB_CACHE": str(Path(cwd, "cache")), "HF_HUB_OFFLINE": "1"}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, f"{command} failed:\n{done.stdout}\n{done.stderr}"
    return done.stdout


def copy_checkout(source):
    """The working tree as a repository of its own, with strays that are not committed."""
    listing = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    names = [name for name in listing.split("\0") if (ROOT / name).is_file()]
    for name in names:
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, source / name)
    run("git", "init", "-q", cwd=source)
    run("git", "add", ".", cwd=source)
    author = ["-c", "user.name=check", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    run("git", *author, "commit", "-qm", "Check the wheel", cwd=source)
    for name in STRAYS:
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text("stray")
    return names


def check_contents(wheel, sdist, names):
    needed = {name for name in names if name.startswith(("pqalib/", "notebooks/", "data/"))}
    wanted = {name if name.startswith("pqalib/") else f"pqalib/shipped/{name}" for name in needed}
    held = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert held == wanted, f"The wheel lacks {wanted - held} and has the strays {held - wanted}."
    with tarfile.open(sdist) as archive:
        held = {name.partition("/")[2] for name in archive.getnames()}
    assert needed <= held, f"The sdist lacks {needed - held}."
    assert not held & set(STRAYS), f"The sdist has the strays {held & set(STRAYS)}."


def check_imports(wheel):
    """The borrowed packages include those for development, which a user will not have."""
    archive = zipfile.ZipFile(wheel)
    (info,) = [path for path in zipfile.Path(archive).iterdir() if path.name.endswith("dist-info")]
    own = metadata.PathDistribution(info)
    extras = [extra for extra in own.metadata.get_all("Provides-Extra") if extra != "dev"]
    present = {canonicalize_name(each.name): each for each in metadata.distributions()}
    brought, waiting = {"pqalib"}, [(own, extras)]
    while waiting:
        distribution, extras = waiting.pop()
        for need in map(Requirement, distribution.requires or ()):
            name = canonicalize_name(need.name)
            applies = not need.marker or any(
                need.marker.evaluate({"extra": e}) for e in ["", *extras]
            )
            if applies and name not in brought:
                brought.add(name)
                waiting += [(present[name], need.extras)] if name in present else []
    homes = metadata.packages_distributions()
    for file in (name for name in archive.namelist() if name.endswith(".py")):
        for node in ast.walk(ast.parse(archive.read(file))):
            modules = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            modules += [node.module or ""] if isinstance(node, ast.ImportFrom) else []
            for module in modules:
                givers = set(map(canonicalize_name, homes.get(module.partition(".")[0], ())))
                assert not givers or givers & brought, f"{file} needs {givers} as a dependency."


def check_use(what, place, server):
    environment, empty = place / "venv", place / "empty"
    venv.create(environment, symlinks=True)
    empty.mkdir()
    (packages,) = environment.glob("lib/python*/site-packages")
    # The .pth files of a folder that is added this way are not read, and so neither is pqalib's.
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed"]
    run(
        environment / "bin/python",
        "-m",
        "pip",
        "install",
        "--no-compile",
        *offline,
        what,
        cwd=empty,
    )
    command, study = environment / "bin/pqalib", empty / "study"
    run(command, "init", "study", cwd=empty)

    file = study / "notebooks/studies/quick.yaml"
    content = yaml.safe_load(file.read_text(encoding="utf-8"))
    scripted = {"models": [server.spec()], "judge": server.spec("judge")}
    content["notebooks"]["00_start_here"] = {
        **(content["notebooks"]["00_start_here"] or {}),
        **scripted,
    }
    file.write_text(yaml.safe_dump(content), encoding="utf-8")
    notebook = nbformat.read(study / "notebooks/00_start_here.ipynb", 4)
    notebook.cells.append(nbformat.v4.new_code_cell(WHERE))
    nbformat.write(notebook, study / "notebooks/00_start_here.ipynb")
    (study / "prompts/openqa.yaml").write_text(f"analysis: {{en: {EDITED_PROMPT}}}")

    server.requests.clear()
    run(command, "figures", "--only", "00_start_here", cwd=study)
    prefix, package = (Path(p).resolve() for p in json.loads((study / "where.json").read_text()))
    assert prefix == environment.resolve(), f"The kernel was the Python of {prefix}."
    assert package.is_relative_to(prefix), f"The kernel took pqalib from {package}."
    assert EDITED_PROMPT in json.dumps(server.requests), "The study's own prompt was not used."
    assert (study / "figures/quick/00_start_here/scores.png").is_file()
    report = (study / "figures/quick/report.html").read_text(encoding="utf-8")
    assert 'id="cases"' in report
    assert 'id="problems"' not in report


def main():
    server = Server()
    with tempfile.TemporaryDirectory() as name:
        scratch, source = Path(name), Path(name, "source")
        names = copy_checkout(source)
        run(sys.executable, "-m", "hatchling", "build", "-d", scratch / "dist", cwd=source)
        (wheel,), (sdist,) = (scratch.glob(f"dist/*.{ending}") for ending in ("whl", "tar.gz"))
        check_contents(wheel, sdist, names)
        check_imports(wheel)
        print(
            f"{wheel.name} ({wheel.stat().st_size >> 10:,} kB) and the sdist hold what they should."
        )
        for way, what in {"wheel": wheel, "git": f"git+{source.as_uri()}"}.items():
            check_use(what, scratch / way, server)
            print(f"Installed from {way}, it runs 00_start_here.")
    server.close()


if __name__ == "__main__":
    main()
