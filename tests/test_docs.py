import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests import run_samples

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RUNS = [
    pytest.param(page, crewai, id=page.name + "-crewai" * crewai, marks=[pytest.mark.crewai] if crewai else [])
    for page in PAGES
    for crewai in (False, True)
    if run_samples.samples(page, crewai)
]


def run(folder, *command):
    result = subprocess.run([sys.executable, *command], cwd=folder, capture_output=True, encoding="utf-8")
    if result.returncode == run_samples.MISSING_EXTRA:
        pytest.skip(f"a sample needs an extra: {result.stderr.strip().splitlines()[-1]}")
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize(("page", "crewai"), RUNS)
def test_every_sample_runs(page, crewai, tmp_path):
    run(tmp_path, run_samples.__file__, page, *["--crewai"] * crewai)


def test_the_readmes_example_finds_the_current_home(tmp_path):
    printed = run(tmp_path, run_samples.__file__, ROOT / "README.md")
    assert "I moved to Ghent" in printed
    assert "I live in Porto" not in printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_to_a_file_leads_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    assert [link for link in re.findall(r"\]\((?!\w+:)([^)#]+)", prose) if not (page.parent / link).exists()] == []


def test_the_tour_runs_and_leaves_nothing_behind(tmp_path):
    printed = run(tmp_path, ROOT / "demo" / "tour.py")
    for expected in (
        "health check",
        "[secret: ",
        "Ghent (current)",
        "Porto (history)",
        "restarts: 1",
        "five working days",
    ):
        assert expected in printed
    assert ("ghp_" in printed, list(tmp_path.iterdir())) == (False, [])
