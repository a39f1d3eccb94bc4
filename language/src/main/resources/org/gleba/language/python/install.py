"""Makes `import gleba` work in GraalPy with no file system. Gleba runs this with `services` defined."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any

    services: Any = None
else:
    from _frozen_importlib import ModuleSpec


class JarImporter:
    """Finds and loads the package's modules in Gleba's jar."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name.partition(".")[0] != "gleba" or self.get_source(name) is None:
            return None
        loader: Any = self
        return ModuleSpec(name, loader, loader_state=services, is_package=name == "gleba")

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        exec(compile(services["sources"][name], f"<{name}>", "exec"), vars(module))  # noqa: S102

    def get_source(self, name: str) -> str | None:
        source: str | None = services["sources"].get(name)
        return source


sys.meta_path.insert(0, JarImporter())
