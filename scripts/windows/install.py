"""Installs Windows Python, with the checkout and its dependencies. It needs wine and micromamba."""

import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path
from typing import Final

ROOT: Final = Path(__file__).parents[2]
FOLDER: Final = ROOT / ".venv-wine"
PYTHON: Final = FOLDER / "python"
VERSION: Final = "3.12"
# pip reads markers as if for this system, so it must be told of what only Windows needs.
MORE: Final = ("cffi", "colorama", "ansicon", "pytest", "pytest-trio", "hypothesis", "pyte")


def on_windows(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def install() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    wanted, stamp = [*project["dependencies"], *MORE], FOLDER / "installed"
    if stamp.exists() and stamp.read_text() == str(wanted):
        return
    if missing := [name for name in ("wine", "micromamba") if not shutil.which(name)]:
        raise SystemExit(f"Install {' and '.join(missing)} first.")
    shutil.rmtree(FOLDER, ignore_errors=True)
    create = "micromamba create -qy --platform win-64 --override-channels -c conda-forge"
    subprocess.run([*create.split(), "-p", PYTHON, f"python={VERSION}"], check=True)
    download = f"-m pip download -q --platform win_amd64 --python-version {VERSION} --only-binary=:all:"
    subprocess.run([sys.executable, *download.split(), "-d", FOLDER / "wheels", *wanted], check=True)
    packages = PYTHON / "Lib/site-packages"
    for wheel in (FOLDER / "wheels").glob("*.whl"):
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(packages)
    (packages / "spitnet.pth").write_text(on_windows(ROOT))
    # These are for wine's sake alone. It lacks a WMI query, one of Winsock's, and CopyFile2.
    (PYTHON / "DLLs/_wmi.pyd").unlink()
    for path, old, new in (
        (packages / "trio/_core/_io_windows.py", "SIO_BSP_HANDLE_SELECT", "SIO_BASE_HANDLE"),
        (PYTHON / "Lib/shutil.py", 'hasattr(_winapi, "CopyFile2")', "False"),
    ):
        path.write_text(path.read_text().replace(old, new))
    stamp.write_text(str(wanted))


if __name__ == "__main__":
    install()
