"""The tutorial's Pig, installed from the page's own text. The benchmarks use it too."""

import os
import re
import subprocess
import sys
from pathlib import Path

from turnwright.testing.starter import create_package

PAGE = Path(__file__).parent.parent / "docs" / "tutorial.md"
FILES = dict(re.findall(r"^`(pig/\S+)`\n\n```\w+\n(.*?)^```", PAGE.read_text(encoding="utf-8"), re.M | re.S))


def install(package):
    """Returns the environment in which it is installed."""
    site = package.parent / "site"
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-build-isolation", "--no-index", "--target", site]
    subprocess.run([*pip, package], check=True, capture_output=True)
    return os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, (str(site), os.environ.get("PYTHONPATH"))))}


def install_pig(folder):
    package = create_package("pig", folder)
    for name, text in FILES.items():
        (folder / name).write_text(text, encoding="utf-8")
    return install(package)
