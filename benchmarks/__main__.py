"""Run the benchmarks of speed, or those that are named.

python3 dev.py bench [dice] [odds] [sizing] [readers] [files] [service] [load] [stalls] [deadlines]
"""

import sys
from importlib import import_module

NAMES = ("dice", "odds", "sizing", "readers", "files", "service", "load", "stalls", "deadlines")

if __name__ == "__main__":
    chosen = sys.argv[1:] or NAMES
    if not set(chosen) <= set(NAMES):
        sys.exit(f"The benchmarks are {', '.join(NAMES)}. Name some, or none to run them all.")
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    for name in chosen:
        print(f"## {name}\n", flush=True)
        import_module(f"benchmarks.{name}").main()
        print(flush=True)
