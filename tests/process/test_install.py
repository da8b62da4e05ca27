"""The package works away from the checkout, with only the dependencies that it declares."""

import io
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

CHECKOUT = Path(__file__).parents[2]
UV = os.environ.get("UV") or shutil.which("uv")

pytestmark = pytest.mark.skipif(not UV, reason="uv is not on PATH")


def run(*command):
    subprocess.run(command, check=True, timeout=300)


def wheel(folder):
    run(UV, "build", "--quiet", "--wheel", "--out-dir", folder, CHECKOUT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """Commit the checkout as it stands to a repository of its own."""
    if not shutil.which("git"):
        pytest.skip("git is not on PATH")
    run("git", "init", "--quiet", folder)
    git = ("git", "--git-dir", folder / ".git", "--work-tree", CHECKOUT)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    run(*git, "add", "--all")
    run(*git, *author, "commit", "--quiet", "--no-gpg-sign", "--no-verify", "--message", "Test")
    return f"git+{folder.as_uri()}"


@pytest.fixture(scope="module", params=[wheel, git_url])
def python(request, tmp_path_factory):
    """The interpreter of a new environment where Bannerfall is installed without extras."""
    package = request.param(tmp_path_factory.mktemp("source"))
    venv = tmp_path_factory.mktemp("venv")
    run(UV, "venv", "--quiet", "--python", sys.executable, venv)
    pins = ("--constraints", CHECKOUT / "requirements.txt")
    run(UV, "pip", "install", "--quiet", "--python", venv, *pins, package)
    return venv / ("Scripts" if os.name == "nt" else "bin") / "python"


async def test_it_starts_a_battle_and_posts_its_map(host, python):
    await host.serve(python)
    board = await host.discord.run("battle start", scenario="ford")

    [picture] = board.files.values()
    assert Image.open(io.BytesIO(picture)).width >= 550
    assert "Next" in board.buttons


async def test_the_demo_says_how_to_get_its_extra(host, python):
    demo = await host.launch("demo", python=python)
    assert await demo.exit_code() == 1
    assert ".[demo]" in demo.output
