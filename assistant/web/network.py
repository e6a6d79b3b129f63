"""Where phones can find this machine, and the certificate that it shows them."""

import re
from datetime import UTC, date, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

import ifaddr

from assistant import extras, settings
from assistant.errors import UserError

# Adapters that lead to virtual machines, containers or a VPN. Windows gives a description, and the others a short name.
_LEADS_ELSEWHERE = re.compile(
    r"^(br-|bridge|docker|lx[cd]|podman|tap|tun|utun|vbox|veth|virbr|vmnet|vnic|wg|zt)"
    r"|virtual|vmware|vpn|tunnel|tailscale|zerotier",
    re.IGNORECASE,
)
_CERTIFICATE_DAYS = 390  # it outlasts its year, and Apple's devices refuse one of more than 825 days


def addresses() -> list[str]:
    """This machine's addresses on networks, the likeliest to be the room's first."""
    found = {
        one.ip: adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for one in adapter.ips
        if isinstance(one.ip, str) and not (ip_address(one.ip).is_loopback or ip_address(one.ip).is_link_local)
    }
    return sorted(found, key=lambda ip: (bool(_LEADS_ELSEWHERE.search(found[ip])), not ip.startswith("192.168.")))


def certificate(address: str) -> Path:
    """Kept for the year, so that a browser that has accepted it once goes on accepting it."""
    path = settings.home() / "certificates" / f"{address}-{date.today().year}.pem"
    try:
        if not path.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            (draft := path.with_suffix(".new")).write_bytes(_issue(address))
            draft.replace(path)
    except OSError as error:
        raise UserError(f"Cannot keep a certificate in {path.parent}: {error.strerror}.") from None
    return path


def _issue(address: str) -> bytes:
    with extras.needed("--https", "trustme"):
        import trustme

    now = datetime.now(UTC)
    issued = trustme.CA().issue_cert(
        address, not_before=now - timedelta(1), not_after=now + timedelta(_CERTIFICATE_DAYS)
    )
    return issued.private_key_and_cert_chain_pem.bytes()
