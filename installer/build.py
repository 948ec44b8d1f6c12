"""`./run installer`: freezes the app and packs it for this system, into dist/."""

import os
import platform
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from ashroad.ui import preflight
from installer.notices import write_notices
from installer.places import BUILD, DIST, FROZEN, HERE, ICNS, ICO, PNG, SVG

VERSION = version("ashroad")
APP = FROZEN / "ashroad"


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def draw_icons() -> None:
    for target, side in ((PNG, 256), (ICO, 256), (ICNS, 512)):
        reader = QImageReader(str(SVG))
        reader.setScaledSize(QSize(side, side))
        if not reader.read().save(str(target)):
            sys.exit(f"{target.name} could not be drawn from {SVG}.")


def add_desktop_files(share: Path) -> None:
    for source, folder in (
        (HERE / "linux" / "ashroad.desktop", "applications"),
        (HERE / "linux" / "ashroad.xml", "mime/packages"),
        (SVG, "icons/hicolor/scalable/apps"),
        (PNG, "icons/hicolor/256x256/apps"),
    ):
        (share / folder).mkdir(parents=True)
        shutil.copyfile(source, share / folder / source.name)


def pack_linux() -> None:
    write_notices(APP / "licences")
    if shutil.which("dpkg-deb"):
        pack_deb()
    add_desktop_files(APP / "share")
    shutil.copy(HERE / "linux" / "add-to-menu", APP)
    name = DIST / f"ashroad-{VERSION}-linux-{platform.machine()}"
    shutil.make_archive(str(name), "gztar", FROZEN, APP.name, owner="root", group="root")


def pack_deb() -> None:
    """dpkg's triggers refresh the menu, icon and file type caches, so the package needs no scripts."""
    root = BUILD / "deb"
    shutil.copytree(APP, root / "usr/lib/ashroad", symlinks=True)
    add_desktop_files(root / "usr/share")
    for folder in ("DEBIAN", "usr/bin", "usr/share/doc/ashroad"):
        (root / folder).mkdir(parents=True)
    (root / "usr/bin/ashroad").symlink_to("../lib/ashroad/ashroad")
    (root / "usr/share/doc/ashroad/licences").symlink_to("../../../lib/ashroad/licences")
    shutil.copyfile(APP / "licences/Ashroad.txt", root / "usr/share/doc/ashroad/copyright")
    libraries = [
        package
        for name, package in preflight.DESKTOP_LIBRARIES.items()
        if not (APP / "_internal" / name).exists()
    ]
    control = {
        "Package": "ashroad",
        "Version": VERSION,
        "Architecture": subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip(),
        "Maintainer": "The Ashroad project",
        "Installed-Size": sum(file.lstat().st_size for file in root.rglob("*")) // 1024,
        "Depends": ", ".join([f"libc6 (>= {platform.libc_ver()[1]})", "libstdc++6", *libraries]),
        "Recommends": preflight.FONT_PACKAGE,
        "Section": "games",
        "Priority": "optional",
        "Description": "offline campaign manager and battle tracker for Necromunda\n"
        " Keeps gangs, tracks battles at the table and applies their results.\n"
        " It is unofficial, and players need the rulebook.",
    }
    (root / "DEBIAN/control").write_text("".join(f"{key}: {value}\n" for key, value in control.items()))
    run("dpkg-deb", "--root-owner-group", "-Zxz", "-z3", "--build", root, DIST)


def pack_windows() -> None:
    write_notices(APP / "licences")
    usual = Path(os.environ["PROGRAMFILES(X86)"], "Inno Setup 6")
    compiler = shutil.which("iscc") or shutil.which("iscc", path=usual)
    if not compiler:
        sys.exit(f"The app is in {APP}. Install Inno Setup 6 to make its installer.")
    values = {"Version": VERSION, "App": APP, "Icon": ICO, "Output": DIST}
    run(compiler, *(f"/D{key}={value}" for key, value in values.items()), HERE / "windows" / "ashroad.iss")


def pack_macos() -> None:
    disk = BUILD / "disk"
    bundle = shutil.copytree(FROZEN / "Ashroad.app", disk / "Ashroad.app", symlinks=True)
    write_notices(bundle / "Contents/Resources/licences")
    run("codesign", "--force", "--sign", "-", bundle)  # The notices broke PyInstaller's seal.
    (disk / "Applications").symlink_to("/Applications")
    image = DIST / f"ashroad-{VERSION}-macos-{platform.machine()}.dmg"
    run("hdiutil", "create", "-volname", "Ashroad", "-srcfolder", disk, "-format", "UDZO", image)


def main() -> None:
    os.umask(0o022)  # Packages keep the modes of their files.
    for folder in (BUILD, DIST):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
    draw_icons()
    places = ("--distpath", FROZEN, "--workpath", BUILD / "work")
    run(sys.executable, "-m", "PyInstaller", "--log-level", "WARN", *places, HERE / "ashroad.spec")
    {"linux": pack_linux, "win32": pack_windows, "darwin": pack_macos}[sys.platform]()
    for file in sorted(DIST.iterdir()):
        print(f"{file} ({file.stat().st_size / 1e6:.0f} MB)")


if __name__ == "__main__":
    main()
