"""Find installed JDKs through the variables JAVA8_HOME, JAVA11_HOME and so on."""

import os
from pathlib import Path

VERSIONS = (8, 11, 17, 21, 25)


def home_variable(version: int) -> str:
    return f"JAVA{version}_HOME"


def java(version: int) -> Path | None:
    """The `java` launcher of that JDK, or None when its variable is unset or points at no JDK."""
    home = os.environ.get(home_variable(version))
    if not home:
        return None
    launchers = (Path(home, "bin", name) for name in ("java", "java.exe"))
    return next((launcher for launcher in launchers if launcher.is_file()), None)


def tool(version: int, name: str) -> Path:
    """A program beside that JDK's launcher, such as `javac` or `jfr`."""
    return Path(str(java(version))).with_stem(name)


def available() -> list[int]:
    """The versions that `java` finds, oldest first."""
    return [version for version in VERSIONS if java(version)]
