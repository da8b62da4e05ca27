import pytest

from tests.process.host import Host


@pytest.fixture
async def host(tmp_path):
    async with Host.open(tmp_path) as host:
        yield host
    for process in host.processes:
        print(process.output)  # pytest shows this beside a failure.
        assert process.may_log_faults or "Traceback" not in process.output
