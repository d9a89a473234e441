"""Rules that hold for the source of the whole package."""

import ast
import subprocess
import sys
from functools import cache
from pathlib import Path

import regex

import numunits as nu

PACKAGE = Path(nu.__file__).parent
# A part of the package may import itself and the parts on earlier lines.
FLOW = [
    "errors characters version build_info recheck",
    "limits extras",
    "exact",
    "loading results",
    "lexicon",
    "numerals catalog",
    "quantities",
    "rewrite",
    "expressions generators",
    "claims algebra",
    "verdicts",
    "answers certificates",
    "repairs",
    "report adapters",
    "batch",
    "cli",
    "__init__ __main__",
]
STAGES = {part: stage for stage, parts in enumerate(FLOW) for part in parts.split()}
HAN = regex.compile(r"(?![\u3400\u9fff])[\p{Unified_Ideograph}〇]")  # those two only bound ranges of characters


@cache
def nodes():
    """Each node of the syntax trees, with the path of its module."""
    trees = {path.relative_to(PACKAGE): ast.parse(path.read_text("utf-8")) for path in sorted(PACKAGE.rglob("*.py"))}
    return [(path, node) for path, tree in trees.items() for node in ast.walk(tree)]


def imports():
    for path, node in nodes():
        if isinstance(node, ast.Import):
            yield from ((path, alias.name.split(".")) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from ((path, [*node.module.split("."), alias.name]) for alias in node.names)


def part_of(path):
    return path.parts[0].removesuffix(".py")


def is_example_in_help(path, text):
    return part_of(path) == "cli" and text.startswith("numunits ")


def test_the_standard_fractions_module_is_not_imported():
    assert [path for path, names in imports() if names[0] == "fractions"] == []


def test_no_text_is_run_as_code():
    assert [path for path, node in nodes() if isinstance(node, ast.Name) and node.id in ("eval", "exec")] == []


def test_imports_follow_the_flow():
    assert {part_of(path) for path, _ in nodes()} == set(STAGES)
    used = {(path, names[1]) for path, names in imports() if names[0] == "numunits" and len(names) > 1}
    others = [(path, part) for path, part in used if part in STAGES and part != part_of(path)]
    assert [(path, part) for path, part in others if STAGES[part] >= STAGES[part_of(path)]] == []


def test_the_stub_shows_the_public_names_where_they_are():
    stub = ast.parse((PACKAGE / "__init__.pyi").read_text("utf-8"))
    shown = {alias.asname: node.module for node in stub.body for alias in node.names}
    assert shown == {name: getattr(nu, name).__module__ for name in nu.__all__} | {"__version__": "numunits.version"}


def test_no_chinese_vocabulary_stands_in_the_engine():
    docstrings = {node.value for _, node in nodes() if isinstance(node, ast.Expr)}
    constants = [(path, node) for path, node in nodes() if isinstance(node, ast.Constant) and node not in docstrings]
    code = [(path, node) for path, node in constants if not is_example_in_help(path, str(node.value))]
    found = [f"{path}:{node.lineno}" for path, node in code if HAN.search(str(node.value))]
    assert not found, " ".join(found)


def test_a_warm_start_imports_neither_pint_nor_sympy(monkeypatch, tmp_path):
    monkeypatch.setenv("NUMUNITS_CACHE_DIR", str(tmp_path))
    script = (
        "import sys, numunits; print(numunits.verify('3 km = 3000 m').verdict, *{'pint', 'sympy'} & set(sys.modules))"
    )
    _, warm = (subprocess.check_output([sys.executable, "-c", script], text=True) for _ in range(2))
    assert warm.split() == ["ok"]
