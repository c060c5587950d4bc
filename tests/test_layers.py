"""The package keeps to the layers of docs/architecture.md, and no shared code names a game."""

import ast
import re
from pathlib import Path

import networkx as nx

import wordkiln
from wordkiln._base.registry import GAMES, MOVE_RULES

PACKAGE = Path(wordkiln.__file__).parent
MODULES = {
    path.relative_to(PACKAGE).with_suffix("").parts: ast.parse(path.read_text("utf-8"))
    for path in PACKAGE.glob("_*/**/*.py")
}
TABLE = (Path(__file__).parents[1] / "docs/architecture.md").read_text("utf-8")
LAYERS = [
    re.findall(r"`(\w+)/`", row) for row in re.findall(r"^\| (`_\w+/`[^|]*)\|", TABLE, re.MULTILINE)
]
DEPTH = {folder: depth for depth, folders in enumerate(LAYERS) for folder in folders}


def imports():
    """Each module with each that it imports, at its top or in a function, or only for types."""
    for module, tree in MODULES.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("wordkiln."):
                for alias in node.names:
                    yield module, (*node.module.split(".")[1:], alias.name)


def test_every_folder_has_a_layer_and_no_module_lies_loose():
    assert {module[0] for module in MODULES} == DEPTH.keys()
    assert sorted(path.name for path in PACKAGE.glob("*.py")) == ["__init__.py", "__main__.py"]


def test_imports_point_down():
    upwards = [
        (module, imported)
        for module, imported in imports()
        if imported[0] != module[0] and DEPTH[imported[0]] <= DEPTH[module[0]]
    ]
    assert upwards == []


def test_only_the_api_and_the_statistics_reach_into_a_game():
    reaching = {
        module[0]
        for module, imported in imports()
        if imported[0] == "_games" and imported[1] in GAMES and module[:2] != imported[:2]
    }
    assert reaching == {"_api", "_statistics"}


def test_no_shared_code_compares_a_game_or_a_move_rule_with_a_name():
    def homes(module):
        return module[1] in GAMES or module[:2] == ("_verify", "games")

    compared = [
        (module, constant.value)
        for module, tree in MODULES.items()
        if not homes(module)
        for node in ast.walk(tree)
        if isinstance(node, ast.Compare | ast.MatchValue)
        for constant in ast.walk(node)
        if isinstance(constant, ast.Constant) and constant.value in (*GAMES, *MOVE_RULES)
    ]
    assert compared == []


def test_the_verifier_imports_no_algorithm_of_the_stages():
    used = {imported[:3] for module, imported in imports() if module[0] == "_verify"}
    assert ("_verify", "published", "BuildFiles") in used
    assert not {each[0] for each in used} & {"_analysis", "_stages", "_statistics"}
    assert {each for each in used if each[0] == "_graphs"} == {("_graphs", "moves", "rule_named")}
    shared = {each[1] for each in used if each[0] == "_games"}
    assert shared <= {"contract", "fields"}
    assert {each[1] for each in used if each[0] == "_puzzles"} <= {"pack_files", "sheets"}


def test_no_modules_import_one_another():
    names = {tuple(part for part in module if part != "__init__") for module in MODULES}
    graph = nx.DiGraph(
        (tuple(part for part in module if part != "__init__"), name if name in names else name[:-1])
        for module, name in imports()
    )
    assert graph.has_edge(("_runner", "runner"), ("_runner", "stage"))
    assert list(nx.simple_cycles(graph)) == []
