"""The engine gives the same states under every compiler and optimisation level."""
import shutil
import subprocess

import pytest


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_golden_hash(root, tmp_path, compiler, level):
    if not shutil.which(compiler):
        pytest.skip(f"{compiler} is not installed")
    program = tmp_path / "golden"
    # No library is named: the engine needs none but C's own.
    subprocess.run([compiler, "-std=c17", level, "-I", root / "src", "-o", program,
                    root / "tests/engine/golden.c", *sorted(root.glob("src/engine/*.c"))], check=True)
    done = subprocess.run([program], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
