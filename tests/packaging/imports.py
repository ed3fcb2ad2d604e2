"""What source files import."""

import ast
import sys
from importlib.metadata import packages_distributions

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name


def imported_by(paths):
    """Return the dotted names of all that the files import from outside their own package."""
    names = set()
    for path in paths:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                names.update(f"{node.module}.{alias.name}" for alias in node.names)
    return names


def distributions_used_by(paths):
    """Name the distributions behind the imports. A module that is not installed names itself."""
    modules = {name.partition(".")[0] for name in imported_by(paths)} - sys.stdlib_module_names
    providers = packages_distributions()
    return {canonicalize_name(providers.get(module, [module])[0]) for module in modules}


def names_of(requirements):
    return {canonicalize_name(Requirement(one).name) for one in requirements}
