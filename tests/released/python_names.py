"""Lists the promised Python names of whichever checkout is first on the path.

From a release's checkout: `PYTHONPATH=. python PATH/TO/python_names.py > python_names.txt`.
"""

import inspect
import os
import pkgutil
from importlib import import_module

import django

PROMISED = [
    *(f"games.{name}" for name in ("engine", "bots", "arena", "verify")),
    *(f"games.{name}" for name in ("models", "store", "services", "selectors")),
    *(f"players.{name}" for name in ("models", "services", "selectors", "ratings")),
]


def parameters(function):
    """As in a definition, with `=` after those that may be left out."""
    listed = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else 0)
        for each in inspect.signature(function).parameters.values()
    ]
    return str(inspect.Signature(listed)).replace("=0", "=")


def modules():
    for root in map(import_module, PROMISED):
        yield root
        for found in pkgutil.walk_packages(getattr(root, "__path__", []), f"{root.__name__}."):
            yield import_module(found.name)


def lines_for(path, value):
    if inspect.isfunction(inspect.unwrap(value)):
        yield f"{path}{parameters(value)}"
        return
    yield path
    if inspect.isclass(value):
        for name, member in vars(value).items():
            member = getattr(member, "__func__", getattr(member, "fget", member))
            ours = inspect.isfunction(member) and member.__module__ == value.__module__
            if ours and name == "__init__":
                yield f"{path}.{name}{parameters(member)}"
            elif ours and not name.startswith("_"):
                yield f"{path}.{name}"


def lines():
    for module in modules():
        for name, value in vars(module).items():
            own = getattr(value, "__module__", None) == module.__name__ and callable(value)
            if not name.startswith("_") and (own or name in getattr(module, "__all__", ())):
                yield from lines_for(f"{module.__name__}:{name}", value)


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "liarsdice_server.settings")
    django.setup()
    print(*sorted(set(lines())), sep="\n")
