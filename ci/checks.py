"""What the test scripts share."""

import subprocess
from pathlib import Path


def bootgate(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["bootgate", *arguments], capture_output=True, text=True, check=False)


def expect(found: object, wanted: object, what: str) -> None:
    if found != wanted:
        raise SystemExit(f"FAILED {what}: wanted {wanted}, found {found}")
    print(f"ok  {what}", flush=True)
