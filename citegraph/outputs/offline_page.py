"""A pyvis network as one HTML file that fetches nothing and runs only its own scripts."""

import base64
import hashlib
import posixpath
import re
from collections.abc import Callable, Iterable
from graphlib import TopologicalSorter
from pathlib import Path

from pyvis.network import Network


def render_offline(
    network: Network, template: str, script: str, style: str, **values: object
) -> str:
    """Fill our own Jinja template, since pyvis's fetches Bootstrap and turns titles into markup.

    Beside pyvis's `nodes`, `edges`, `options` and `heading` and the given values, the template
    gets `script`, `style`, the drawing `library` and the content security `policy`.
    """
    library = _vis_network(network)
    own = {"script": script, "style": style, "library": library}
    network.templateEnv.autoescape = True
    network.template = network.templateEnv.from_string(
        template, globals={**own, "policy": _policy([library, script], style), **values}
    )
    # With `notebook`, pyvis renders the template that it was handed and does nothing else.
    html: str = network.generate_html(notebook=True)
    return html


def _vis_network(network: Network) -> str:
    """The drawing library that pyvis ships, without its pointer to a source map."""
    source = max(Path(network.template_dir).glob("lib/vis-*/vis-network.min.js"))
    return re.sub(r"//# sourceMappingURL=\S+\s*$", "", source.read_text("utf-8"))


def _policy(scripts: Iterable[str], style: str) -> str:
    return (
        f"default-src 'none'; script-src {' '.join(map(_digest, scripts))}; "
        f"style-src {_digest(style)}; img-src data:; base-uri 'none'; form-action 'none'"
    )


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


# --------------------------------------------------------------------------------------------------
# Join the page's ES modules into one script, so that users need no Node.
#
# A page opened from disk cannot import files. The modules keep to a form that can be rewritten
# safely, which eslint enforces: named imports, exported declarations, and no `export let`.

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|const|class) (\w+))", re.MULTILINE)


def bundle(entry: str, read: Callable[[str], str]) -> str:
    """`read` gives the source at a path that uses `/`. Modules run after those they import."""
    sources: dict[str, str] = {}
    imports: dict[str, list[str]] = {}
    waiting = [entry]
    while waiting:
        path = waiting.pop()
        if path not in sources:
            sources[path] = read(path)
            imports[path] = [_beside(path, name) for _, name in _IMPORT.findall(sources[path])]
            waiting += imports[path]
    order = TopologicalSorter(imports).static_order()
    return "const modules = {};\n" + "".join(_wrap(path, sources[path]) for path in order)


def _beside(path: str, name: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), name))


def _wrap(path: str, source: str) -> str:
    names = ", ".join(name for _, name in _EXPORT.findall(source))
    body = _IMPORT.sub(
        lambda found: f'const {found[1]} = modules["{_beside(path, found[2])}"];',
        _EXPORT.sub(r"\1", source),
    )
    return f'modules["{path}"] = await (async () => {{\n{body}return {{ {names} }};\n}})();\n'
