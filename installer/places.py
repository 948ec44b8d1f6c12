"""Where the build reads and writes."""

from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
BUILD = ROOT / "build"
DIST = ROOT / "dist"
FROZEN = BUILD / "frozen"
INVENTORY = BUILD / "inventory.json"

SVG = ROOT / "resources" / "ashroad_data" / "icons" / "ashroad.svg"
PNG = BUILD / "ashroad.png"
ICO = BUILD / "ashroad.ico"
ICNS = BUILD / "ashroad.icns"
