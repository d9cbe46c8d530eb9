"""A worker that misbehaves to order."""

import ctypes
import os
import sys


def serve(channel, *arguments):
    if arguments == ("broken",):
        raise RuntimeError("no such library")
    print("a library's banner", flush=True)
    channel.ready()
    for facts, payload in channel:
        if facts.get("do") == "die":
            os._exit(3)
        channel.send({"pid": os.getpid(), "arguments": arguments, **facts}, payload[::-1])
        if facts.get("do") == "hang":
            # As a native library does, it keeps the interpreter's lock.
            if sys.platform == "win32":
                ctypes.PyDLL("kernel32").Sleep(600_000)
            else:
                ctypes.PyDLL(None).sleep(600)
