"""The examples in the package's docstrings. They are read from the source, since compiling drops docstrings."""

import ast
import doctest
from importlib import import_module
from pathlib import Path

import pytest

import numunits as nu

PACKAGE = Path(nu.__file__).parent
DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


def docstrings_with_examples():
    for path in sorted(PACKAGE.rglob("*.py")):
        module = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
        source = path.read_text("utf-8")
        for node in ast.walk(ast.parse(source)) if ">>>" in source else ():
            if isinstance(node, DOCUMENTED) and ">>>" in (docstring := ast.get_docstring(node) or ""):
                yield pytest.param(module, docstring, id=f"{module}:{getattr(node, 'name', '')}")


@pytest.mark.parametrize(("module", "docstring"), list(docstrings_with_examples()))
def test_an_example_gives_what_it_shows(module, docstring):
    test = doctest.DocTestParser().get_doctest(docstring, vars(import_module(module)), module, None, None)
    report = []
    doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(test, out=report.append)
    assert not report, "".join(report)
