"""The plugin's flags. Every run of any pytest loads this, so the rest waits until it is asked for."""

import pytest

_OLDEST = 7


def pytest_addoption(parser: "pytest.Parser") -> None:
    group = parser.getgroup("handrec")
    group.addoption(
        "--handrec",
        action="store_true",
        help="Make a test of each deal in .hand files, and in any record named on the command line.",
    )
    group.addoption(
        "--handrec-snapshots",
        action="store_true",
        help="Also hold each of those files to its `handrec snapshot`.",
    )


def pytest_configure(config: "pytest.Config") -> None:
    if not (config.getoption("handrec") or config.getoption("handrec_snapshots")):
        return
    if int(pytest.__version__.split(".")[0]) < _OLDEST:
        from handrec.model.words import Message

        raise pytest.UsageError(str(Message("commands.old_pytest", oldest=_OLDEST, found=pytest.__version__)))
    config.pluginmanager.import_plugin("handrec.integrations.pytest_collector")
