"""Requests generated from the host's own OpenAPI description, on loopback: none may be a server error."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.servers import Server


@pytest.mark.parametrize("examples", [3, pytest.param(150, marks=pytest.mark.soak)])
def test_no_generated_request_is_a_server_error(tmp_path, examples):
    with Server(tmp_path / "data") as server:
        maker = server.open("battlechess", {"red": "me", "blue": "invite"})
        known = f'[parameters]\ntable_id = "{maker.id}"\ngame = "battlechess"\nseat = "red"\n'
        (tmp_path / "schemathesis.toml").write_text(known)
        command = [
            Path(sys.executable).with_name("schemathesis"),
            "run",
            f"{server.url}api/schema/openapi.json",
        ]
        command += [
            "--checks=not_a_server_error",
            "--phases=fuzzing",
            "--seed=1",
            f"--max-examples={examples}",
        ]
        command += [
            "--max-redirects=0",
            "--suppress-health-check=all",
            f"--header=Authorization: Bearer {maker.token}",
        ]
        ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=1500)
    assert ended.returncode == 0, ended.stdout[-4000:]
