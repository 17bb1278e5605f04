from pathlib import Path

import pytest

from turnwright.testing import cases_in, check_ruleset


def test_conformance():
    check_ruleset("yourgame")


@pytest.mark.parametrize("case", cases_in(Path(__file__).parent / "examples.toml"), ids=str)
def test_worked_example(case):
    case.check()
