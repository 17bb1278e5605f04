"""What every ruleset's tests use: the conformance kit, and worked examples with scripted dice."""

from turnwright.testing.cases import Case, cases_in, scripted
from turnwright.testing.conformance import check_ruleset, check_sample

__all__ = ["Case", "cases_in", "check_ruleset", "check_sample", "scripted"]
