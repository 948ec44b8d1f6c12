"""The licence notices for everything that the built app carries."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import distribution, packages_distributions, version
from pathlib import Path

from installer.contents import from_the_system
from installer.places import HERE, INVENTORY, ROOT


def write_notices(folder: Path) -> None:
    """Made from what PyInstaller really collected, so that a new dependency cannot be forgotten."""
    inventory = json.loads(INVENTORY.read_text())
    shutil.copytree(HERE / "licences", folder)
    shutil.copy(ROOT / "LICENSE", folder / "Ashroad.txt")
    shutil.copy(_python_licence(), folder / "Python.txt")
    owners = packages_distributions()
    names = {name for module in inventory["modules"] for name in owners.get(module.partition(".")[0], ())}
    rows = [
        _package(name, folder) for name in sorted(names | {"pyinstaller"}, key=str.lower) if name != "ashroad"
    ]
    if sys.platform == "linux" and shutil.which("dpkg-query"):
        libraries = [Path(source) for source in inventory["binaries"] if from_the_system(source)]
        rows += sorted({_system_library(library, folder) for library in libraries})
    readme = folder / "README.txt"
    text = readme.read_text("utf-8").format(qt=version("PySide6-Essentials"), packages="\n".join(rows))
    readme.write_text(text, "utf-8")


def _python_licence() -> Path:
    places = (sysconfig.get_path("stdlib"), sys.base_prefix)
    return next(path for place in places if (path := Path(place, "LICENSE.txt")).exists())


def _package(name: str, folder: Path) -> str:
    package = distribution(name)
    texts = [file for file in package.files or () if re.match(r"(?i)licen[cs]e|copying|notice", file.name)]
    texts = [file for file in texts if ".dist-info" in str(file)]
    if texts:
        (folder / f"{name}.txt").write_bytes(b"\n\n".join(file.read_binary() for file in texts))
    fields = package.metadata.json
    stated = str(fields.get("license_expression") or fields.get("license") or "see its file")
    return f"  {name} {package.version}: {stated.splitlines()[0]}"


def _system_library(library: Path, folder: Path) -> str:
    found = subprocess.check_output(["dpkg-query", "--search", f"*/{library.resolve().name}"], text=True)
    package = found.partition(":")[0]
    shutil.copy(Path("/usr/share/doc", package, "copyright"), folder / f"{package}.txt")
    return f"  {package}: see its file"
