"""`python -m benchmarks [NAME...]` runs every module here that has `rows()`, or those named."""

import importlib
import pkgutil
import platform
import sys

import benchmarks

if __name__ == "__main__":
    print(f"Python {platform.python_version()} on {platform.machine()}\n")
    print("| Work | Ours | Peer | Theirs | Ratio | Target | Note |\n|---|--:|---|--:|--:|---|---|")
    found = [module.name for module in pkgutil.iter_modules(benchmarks.__path__) if module.name[0] != "_"]
    for name in sys.argv[1:] or found:
        for row in getattr(importlib.import_module(f"benchmarks.{name}"), "rows", list)():
            figures = f"{row.ours:,.0f} | {row.peer} | {row.theirs:,.0f} | {row.ratio:.2f}x"
            print(f"| {row.work} | {figures} | {row.target} | {row.note} |", flush=True)
