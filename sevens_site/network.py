"""This computer's address on the home network."""

from ipaddress import IPv4Address

import ifaddr

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtual", "hyper-v")
_TUNNELS = ("tun", "utun", "tailscale", "wg")


def lan_addresses() -> list[str]:
    """Likeliest first. Read from the adapters, so nothing is sent anywhere."""
    found = []
    for adapter in ifaddr.get_adapters():
        unlikely = adapter.nice_name.lower().startswith(_VIRTUAL + _TUNNELS)
        for entry in adapter.ips:
            address = IPv4Address(entry.ip) if entry.is_IPv4 else None
            if address and not (address.is_loopback or address.is_link_local):
                at_home = str(address).startswith("192.168.")
                found.append((unlikely, not at_home, not address.is_private, str(address)))
    return [address for *_, address in sorted(found)]
