"""The whole app as one HTML file that opens from disk."""

import re
from base64 import b64encode

from builder import policy
from builder.bundles import bundle
from builder.workspace import WEB

LINKED = re.compile(r'<script type="module"[^>]*></script>|<link rel="stylesheet"[^>]*>')


def build_single_file(assets: dict[str, bytes]) -> bytes:
    folder = bundle("single-file")
    (script,) = (file.read_text("utf-8") for file in folder.rglob("*.js"))
    style = "".join(file.read_text("utf-8") for file in folder.rglob("*.css"))
    # In JavaScript's strings and patterns this escape means the same, but HTML no longer sees markup.
    script = re.sub(r"<(?=!--|/script)", r"\\x3C", script, flags=re.IGNORECASE)

    icon = b64encode((WEB / "public" / "icon.svg").read_bytes()).decode()
    html = policy.bind(
        LINKED.sub("", (folder / "index.html").read_text("utf-8")),
        policy.single_file(script, style),
        f'<link rel="icon" href="data:image/svg+xml;base64,{icon}">',
    )
    inlined = "".join(
        f'<script type="text/plain" data-asset="{name}">{b64encode(data).decode()}</script>\n'
        for name, data in assets.items()
    )
    html = html.replace("</head>", f"<style>{style}</style></head>")
    return html.replace("</body>", f'{inlined}<script type="module">{script}</script></body>').encode()
