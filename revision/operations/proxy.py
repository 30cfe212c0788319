"""Behind a proxy every request comes from one address, so the proxy's word is taken for who sent it."""

from ipaddress import ip_address
from typing import Any

from django.conf import settings

from translation.errors import UserError


def server_options() -> dict[str, Any]:
    """Return the web server's options. It believes only the last entry of the header, which is the proxy's own."""
    if not settings.ORIKAESHI_PROXY:
        return {}
    try:
        address = ip_address(settings.ORIKAESHI_PROXY)
    except ValueError:
        raise UserError("ORIKAESHI_PROXY must be one IP address, such as 127.0.0.1.") from None
    return {"trusted_proxy": str(address), "trusted_proxy_headers": {"x-forwarded-for"}, "trusted_proxy_count": 1}
