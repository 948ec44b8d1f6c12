# PyInstaller's recipe. Run it through `./run installer`, which makes the icons first.
import json
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

ROOT = Path(SPECPATH).parent
sys.path.insert(0, str(ROOT))
from installer.contents import EXCLUDED_MODULES, wanted
from installer.places import ICNS, ICO, INVENTORY

analysis = Analysis(
    [str(ROOT / "desktop" / "ashroad" / "__main__.py")],
    pathex=[str(ROOT / "desktop"), str(ROOT / "resources")],
    # Screens, games and SQLAlchemy's dialect are imported by name, which the analysis cannot follow.
    hiddenimports=[*collect_submodules("ashroad"), *collect_submodules("ashroad_data"), "sqlalchemy.dialects.sqlite"],
    datas=[
        *collect_data_files("ashroad_data"),
        # Alembic reads its scripts as files.
        *collect_data_files("ashroad.store.migrations", include_py_files=True),
        *copy_metadata("ashroad"),
    ],
    excludes=EXCLUDED_MODULES,
)
binaries = [entry for entry in analysis.binaries if wanted(*entry[:2])]
datas = [entry for entry in analysis.datas if wanted(*entry[:2])]
INVENTORY.write_text(
    json.dumps({"modules": [entry[0] for entry in analysis.pure], "binaries": [entry[1] for entry in binaries]})
)

archive = PYZ(analysis.pure)


def program(name, console):
    icon = str(ICO) if sys.platform == "win32" else None
    return EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)


programs = [program("ashroad", console=sys.platform == "linux")]
if sys.platform == "win32":
    # A Windows program has either a window or a console.
    programs.append(program("ashroad-cli", console=True))
folder = COLLECT(*programs, binaries, datas, name="ashroad", upx=False)

if sys.platform == "darwin":
    CAMPAIGN = "app.ashroad.campaign"
    BUNDLE(
        folder,
        name="Ashroad.app",
        icon=str(ICNS),
        bundle_identifier="app.ashroad.Ashroad",
        version=version("ashroad"),
        info_plist={
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {"CFBundleTypeName": "Ashroad campaign", "CFBundleTypeRole": "Editor", "LSItemContentTypes": [CAMPAIGN]}
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": CAMPAIGN,
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["ashroad"]},
                }
            ],
        },
    )
