import re
import subprocess
import sys
from pathlib import Path

DEMO = Path(__file__).parents[2] / "demo" / "accountability.py"


def test_the_demo_explains_a_belief_and_erases_a_person(tmp_path):
    printed = subprocess.check_output([sys.executable, DEMO], cwd=tmp_path, encoding="utf-8")
    assert "corroborated by clerk: a parcel was signed for there" in printed
    assert "On Tuesday: Porto. Now: Ghent." in printed
    assert len(re.findall(r"bytes: [1-9]\d* times before, 0 after", printed)) == 2
