"""Where the host can be reached, and so which requests are really meant for it."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from msgspec import Struct


class Address(Struct, frozen=True):
    url: str
    """What links start with. It ends in a slash."""
    names: frozenset[str]
    """The host names that it answers to, besides plain IP addresses."""
    shared: bool
    """Whether other machines can follow its links."""

    def admits_host(self, host: str) -> bool:
        """An unknown name may be a stranger's, pointed here by DNS rebinding. A plain address cannot be."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self.names or bool(ip_address(name))
        except ValueError:
            return False

    def admits_origin(self, origin: str, host: str) -> bool:
        """Only our own pages may call: those at the address being called, or at the public one."""
        public = urlsplit(self.url)
        direct = host.lower() != public.netloc and origin.lower() == f"http://{host.lower()}"
        return direct or origin.lower() == f"{public.scheme}://{public.netloc}"

    def link(self, *parts: str) -> str:
        """Secrets go after the "#", which browsers send to no server, proxy or link preview."""
        return f"{self.url}#/{'/'.join(parts)}"
