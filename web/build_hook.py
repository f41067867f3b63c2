"""Builds the browser client into the package, with the Deno that comes from PyPI, so users need no Node."""

import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildClient(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if self.target_name == "wheel":
            # By name: `deno.find_deno_bin()` fails under pip's build isolation.
            for command in (["deno", "install", "--frozen"], ["deno", "task", "build"]):
                subprocess.run(command, cwd=Path(self.root, "web"), check=True)
