"""The Content Security Policies. They stand in the page itself, so no host has to send a header."""

import base64
import hashlib

CLOSED = "default-src 'none'; base-uri 'none'; form-action 'none'"

SITE = (
    f"{CLOSED}; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; connect-src 'self'; "
    "style-src 'self'; font-src 'self' data:; img-src 'self' data: blob:; manifest-src 'self'"
)


def single_file(script: str, style: str) -> str:
    """No source in it is a place on a network."""
    return (
        f"{CLOSED}; script-src '{integrity(script.encode())}' 'wasm-unsafe-eval'; worker-src blob: data:; "
        f"connect-src 'none'; style-src '{integrity(style.encode())}'; font-src data:; img-src data: blob:"
    )


def integrity(data: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()


def bind(html: str, policy: str, *tags: str) -> str:
    """Put the policy, and then these tags, ahead of anything in the page that could load."""
    charset = html.index(">", html.index("<meta charset")) + 1
    head = [
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        '<meta http-equiv="x-dns-prefetch-control" content="off">',
        '<meta name="referrer" content="no-referrer">',
        *tags,
    ]
    return html[:charset] + "".join(f"\n    {tag}" for tag in head) + html[charset:]
