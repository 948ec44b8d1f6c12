"""What `run` and `run.cmd` do: make .venv, install into it once, and start the app or a task.

It starts on a bare Python, so it uses only the standard library.
"""

import hashlib
import importlib.util
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = PROGRAMS / ("python.exe" if sys.platform == "win32" else "python")
CONSTRAINTS = ROOT / "installer" / "constraints.txt"

# Each is named for the extra that it needs in pyproject.toml. Arguments go to the last command.
TASKS: dict[str, list[list[str | Path]]] = {
    "test": [[PYTHON, "-m", "pytest"]],
    "lint": [
        [PYTHON, "-m", "ruff", "check", "."],
        [PYTHON, "-m", "ruff", "format", "--check", "."],
        [PYTHON, "-m", "mypy"],
        [PROGRAMS / "lint-imports"],
    ],
    "installer": [[PYTHON, "-m", "installer.build"]],
}


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: str | Path) -> bool:
    # Standard output is kept for the app, whose JSON may be going down a pipe.
    return subprocess.run(command, stdout=sys.stderr, cwd=ROOT, check=False).returncode == 0


def apt_install(packages: list[str]) -> bool:
    if not shutil.which("apt-get") or (os.geteuid() and not shutil.which("sudo")):
        return False
    apt = [*(["sudo"] if os.geteuid() else []), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    say(f"Installing system packages: {' '.join(packages)}")
    succeeds(*apt, "update")  # One broken source need not stop the others.
    return succeeds(*apt, "install", "-y", "--no-install-recommends", *packages)


def bring_system_libraries(task: str) -> None:
    sys.path.insert(0, str(ROOT / "desktop"))
    from ashroad.ui import preflight

    absent = preflight.missing(preflight.DESKTOP_LIBRARIES)
    packages = list(absent.values())
    if not any(Path("/usr/share/fonts").rglob("*.[ot]t[fc]")):
        packages.append(preflight.FONT_PACKAGE)
    if task == "installer":  # PyInstaller's needs.
        python = f"libpython3.{sys.version_info.minor}"
        if sys.base_prefix == "/usr":
            packages += preflight.missing({f"{python}.so.1.0": python}).values()
        if not shutil.which("objdump"):
            packages.append("binutils")
    if packages and not apt_install(packages) and absent:
        say(f"Some system libraries for the window are missing. {preflight.advice(absent)}")


def make_venv() -> None:
    if (PROGRAMS / "pip").with_suffix(PYTHON.suffix).exists() and PYTHON.exists():
        return
    package = f"python3.{sys.version_info.minor}-venv"  # Debian ships this part of Python apart.
    if not importlib.util.find_spec("ensurepip") and not apt_install([package]):
        sys.exit(f"This Python cannot make a virtual environment. Run: sudo apt-get install {package}")
    if not succeeds(sys.executable, "-m", "venv", VENV):
        sys.exit(f"{VENV} could not be made. Delete it and try again.")


def install(extra: str) -> None:
    """Installs again only when the requirements have changed or the checkout has moved."""
    wanted = os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes()
    digest = hashlib.sha256(wanted).hexdigest()
    stamp = VENV / f"installed-{extra or 'app'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    say("Installing Ashroad into .venv. This happens once, and takes a minute or two.")
    make_venv()
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    command = [*pip, "--constraint", str(CONSTRAINTS), "--editable", f".[{extra}]" if extra else "."]
    if not succeeds(*command):
        sys.exit(f"The installation failed, for the reason above. It ran: {shlex.join(command)}")
    for done in (stamp, VENV / "installed-app"):
        done.write_text(digest)


def main(arguments: list[str]) -> int:
    task = arguments[0] if arguments and arguments[0] in TASKS else ""
    if sys.platform == "linux" and task != "lint":
        bring_system_libraries(task)
    install(task)
    if task:
        os.chdir(ROOT)
    *earlier, last = TASKS.get(task, [[PYTHON, "-m", "ashroad"]])
    passed = [succeeds(*command) for command in earlier]
    command = [*map(str, last), *arguments[bool(task) :]]
    if not earlier and sys.platform != "win32":
        os.execv(command[0], command)  # So that signals reach the program itself.
    return subprocess.run(command, check=False).returncode or int(not all(passed))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
