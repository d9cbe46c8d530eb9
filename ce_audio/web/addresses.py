"""Where to listen."""

import socket
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from ipaddress import IPv4Address

import ifaddr

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8008
_PORTS_TRIED = 20
_HOME_RANGES = ("192.168.", "10.")


def home_addresses() -> list[str]:
    """This computer's that the internet cannot reach, the likeliest to be on the home network first."""
    found = [IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    near = {str(each) for each in found if not (each.is_global or each.is_loopback or each.is_link_local)}
    return sorted(filter(_is_in_use, near), key=_unlikeliness)


def listen(addresses: Sequence[str], port: int) -> list[socket.socket]:
    """On the first port from this one that is free at every address, so that a restart finds the same."""
    for each in range(port, min(port + _PORTS_TRIED, 65536)) if port else [0] * _PORTS_TRIED:
        with suppress(OSError):
            return _listen_on(addresses, each)
    return _listen_on(addresses, 0)


def _listen_on(addresses: Sequence[str], port: int) -> list[socket.socket]:
    with ExitStack() as failing:
        sockets = []
        for address in addresses:
            sockets.append(failing.enter_context(socket.create_server((address, port))))
            port = sockets[0].getsockname()[1]
        failing.pop_all()
    return sockets


def _is_in_use(address: str) -> bool:
    """Windows also lists the address of an adapter that is unplugged."""
    with socket.socket() as trial, suppress(OSError):
        trial.bind((address, 0))
        return True
    return False


def _unlikeliness(address: str) -> tuple[list[bool], str]:
    # A computer is host 1 on the networks that it makes for its own virtual machines.
    return [address.endswith(".1"), *(not address.startswith(each) for each in _HOME_RANGES)], address
