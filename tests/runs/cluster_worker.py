"""A Dask worker that stays on loopback: `python cluster_worker.py SCHEDULER FOLDER`."""

import asyncio
import sys
from pathlib import Path


def guard(strays):
    """An audit hook that refuses, and notes, any socket address but 127.0.0.1."""

    def hook(event, arguments):
        if event in ("socket.connect", "socket.bind", "socket.sendto"):
            address = arguments[1]
            if isinstance(address, tuple) and address[0] not in ("127.0.0.1", "::1"):
                with open(strays, "a") as noted:
                    print(event, address, file=noted)
                raise PermissionError(f"{address} is not loopback")

    return hook


async def serve(scheduler, folder):
    from distributed import Worker

    loopback = {"host": "127.0.0.1", "dashboard": False, "dashboard_address": "127.0.0.1:0"}
    options = {"nthreads": 1, "memory_limit": 0, "local_directory": folder, "death_timeout": 60}
    async with Worker(scheduler, **loopback, **options) as worker:
        await worker.finished()


if __name__ == "__main__":
    scheduler, folder = sys.argv[1:]
    sys.addaudithook(guard(Path(folder) / "strays"))
    asyncio.run(serve(scheduler, folder))
