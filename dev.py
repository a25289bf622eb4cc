"""Run the demo or the tests with nothing installed but Python and pip.

    python3 dev.py demo [--no-browser]
    python3 dev.py test [pytest's arguments]
    python3 dev.py lint
    python3 dev.py bench [the names of some]

The locked dependencies go into .venv, by way of a copy of uv in .tools.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
TOOLS = ROOT / ".tools"
OLDEST_PYTHON = (3, 11)
# More processes than cores, since some tests wait for real deadlines. A file's may share a bot.
PROCESSES = min(8, (os.cpu_count() or 1) + 2)
ON_EVERY_CORE = [f"--numprocesses={PROCESSES}", "--dist=loadfile", "--no-loadscope-reorder"]
TASKS = {
    "demo": [["--no-dev", "--extra", "demo", "boxcars", "demo"]],
    "test": [["pytest"]],
    "bench": [["--group", "bench", "python", "-m", "benchmarks"]],
    "lint": [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]],
}


def find_uv() -> str:
    folders = os.pathsep.join(str(TOOLS / name) for name in ("bin", "Scripts"))
    if not shutil.which("uv", path=folders):
        print("Installing uv into .tools (first run only)...", flush=True)
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--upgrade"]
        subprocess.run([*pip, "--target", str(TOOLS), "uv>=0.8"], check=False)
    return shutil.which("uv", path=folders) or sys.exit("pip could not install uv: see above.")


def main(arguments: list[str]) -> int:
    if sys.version_info[:2] < OLDEST_PYTHON:
        sys.exit("Boxcars needs Python 3.11 or newer.")
    if not arguments or arguments[0] not in TASKS:
        sys.exit(__doc__)
    if arguments == ["test"]:
        arguments = ["test", *ON_EVERY_CORE]
    run = [find_uv(), "run", "--frozen", "--compile-bytecode", "--python", sys.executable]
    environment = {name: value for name, value in os.environ.items() if name != "VIRTUAL_ENV"}
    for command in TASKS[arguments[0]]:
        if status := subprocess.call([*run, *command, *arguments[1:]], cwd=ROOT, env=environment):
            return status
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
