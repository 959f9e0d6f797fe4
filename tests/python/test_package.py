import doctest
import re
import runpy
import signal
import subprocess
import sys
import threading

import nbclient
import nbformat
import pytest

import tfc_workbench as tfc
from tfc_workbench import _native, _progress


def test_the_notebook_runs(root):
    notebook = nbformat.read(root / "examples/compare.ipynb", 4)
    nbclient.NotebookClient(notebook, resources={"metadata": {"path": root / "examples"}}).execute()
    shown = [
        output["data"]["text/plain"]
        for cell in notebook.cells
        for output in cell.get("outputs", [])
        if "data" in output
    ]
    assert "als" in shown[1] and "tfc with Ward" in shown[3]


def test_the_examples_in_the_manual_and_the_docstring_run(root, monkeypatch, tmp_path):
    monkeypatch.chdir(root)
    blocks = re.findall(r"```python\n(.*?)```", (root / "docs/python.md").read_text("utf-8"), re.DOTALL)
    (tmp_path / "manual.py").write_text("\n".join(blocks).replace("dist/", "www/public/"))
    names = runpy.run_path(tmp_path / "manual.py")
    assert list(names["results"].summary.index) == ["tfc", "ease"]
    assert doctest.testmod(tfc) == (0, 5)


def test_the_stubs_match_the_extension_module(tmp_path):
    subprocess.run([sys.executable, "-m", "mypy.stubtest", "tfc_workbench._native"], cwd=tmp_path, check=True)


def test_ctrl_c_stops_work_that_runs_without_the_gil(sample):
    started, finished = threading.Event(), threading.Event()

    def interrupt():
        started.wait()
        signal.raise_signal(signal.SIGINT)

    def report(label, done, total):
        if label == "Evaluating":
            started.set()
        if 0 < total == done:
            finished.set()

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        _native.evaluate(sample._native, ["tfc", "pitf"], ("paper", 100, "recall", 10), [], report)
    assert not finished.is_set()
    assert len(tfc.fit(sample).recommend("u007", "animal")) == 10


def test_long_work_shows_its_progress_unless_asked_not_to(sample, monkeypatch, capsys):
    monkeypatch.setattr(_progress, "DELAY_SECONDS", 0)
    tfc.evaluate(sample, "tfc", repeats=4, progress=False)
    assert capsys.readouterr().err == ""
    tfc.evaluate(sample, "tfc", repeats=4)
    assert re.search(r"Evaluating.*\d/4", capsys.readouterr().err)


def test_the_citation_has_this_version(root):
    assert f"\nversion: {tfc.__version__}\n" in (root / "CITATION.cff").read_text("utf-8")
