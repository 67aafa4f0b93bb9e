"""This machine's address on its network, read from its interfaces, so that no packet is sent."""

import socket
from ipaddress import ip_address

# Bridges to containers and virtual machines, and tunnels: a phone in the room is on none of them.
VIRTUAL = (
    *("br-", "bridge", "cni", "docker", "lxc", "lxd", "podman", "vboxnet", "veth", "virbr"),
    *("vmnet", "ppp", "tailscale", "tap", "tun", "utun", "wg", "zt"),
)


def is_this_machine(host: str) -> bool:
    """Return whether a link to this host would lead each reader to their own device."""
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def addresses(family: socket.AddressFamily) -> list[str]:
    """Return this machine's addresses that others could reach, the likeliest first."""
    # Here, because most processes never ask.
    import psutil

    try:
        states, interfaces = psutil.net_if_stats(), psutil.net_if_addrs()
    except OSError:
        return []
    found = [
        (name, ip_address(entry.address))
        for name, entries in interfaces.items()
        if name in states and states[name].isup
        for entry in entries
        if entry.family == family
    ]
    found.sort(key=lambda each: (each[0].startswith(VIRTUAL), not each[1].is_private))
    return [str(each) for _, each in found if not (each.is_loopback or each.is_link_local)]
