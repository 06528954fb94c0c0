"""Skips the tests that need a package of the `test` extra where it is not installed.

A test or its file imports the package as usual. With ZIPAI_REQUIRE_PACKAGES set, nothing is
skipped, so a missing package fails its tests.
"""

import os
import shutil
import sysconfig
from importlib.util import find_spec

import pytest

_OPTIONAL = {
    *("cmaes", "distributed", "fastapi", "flit_core", "gymnasium", "jedi", "mypy", "pandas"),
    *("pettingzoo", "playwright", "polib", "pyarrow", "pydantic", "pypdf", "starlette", "uvicorn"),
}
_IS_REQUIRED = bool(os.environ.get("ZIPAI_REQUIRE_PACKAGES"))


def need(*names):
    """For packages that the test does not import itself, such as those of a command it runs."""
    for name in names:
        if not find_spec(name):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)


def installed_script():
    """The `zipai` command. There is none if the package was only copied into place."""
    script = shutil.which("zipai", path=sysconfig.get_path("scripts"))
    if not script:
        (pytest.fail if _IS_REQUIRED else pytest.skip)("the zipai script is not installed")
    return script


def _skip_if_missing(error):
    # zipai and pytest each wrap the error of a failed import in one of their own.
    while error and not isinstance(error, ModuleNotFoundError):
        error = error.__cause__ or error.__context__
    name = (error.name or "").partition(".")[0] if error else None
    if name in _OPTIONAL and not find_spec(name) and not _IS_REQUIRED:
        pytest.skip(f"{name} is not installed", allow_module_level=True)


class _Module(pytest.Module):
    def collect(self):
        try:
            return super().collect()
        except self.CollectError as error:
            _skip_if_missing(error)
            raise


def pytest_pycollect_makemodule(module_path, parent):
    return _Module.from_parent(parent, path=module_path)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    try:
        return (yield)
    except Exception as error:
        _skip_if_missing(error)
        raise


pytest_runtest_setup = pytest_runtest_call
