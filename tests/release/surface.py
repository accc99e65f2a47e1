"""What programs can rely on, as sorted lines that can be compared between releases."""

import inspect
import json
import re
from pathlib import Path

import click
import msgspec
import msgspec.inspect as shapes
import rdflib

import citegraph
from citegraph.cli import cli
from citegraph.model.corpus import Corpus


def interface(built: Path) -> list[str]:
    """`built` is a build's folder, whose files show the columns and the RDF terms."""
    return sorted({*_commands(), *_api(), *_columns(built), *_rdf_terms(built)})


def documented(lines: list[str], manual: str) -> list[str]:
    """Leave out what the manual does not show: members that it never names, and constructors."""
    named = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", manual))))

    def is_shown(line):
        if member := re.match(r"api \w+\.(\w+)", line):
            return member[1] in named
        constructor = re.match(r"api ([A-Z]\w*)\(", line)
        return not constructor or f"{constructor[1]}(" in manual

    return [line for line in lines if is_shown(line) and "(self)" not in line]


def _commands():
    context = click.Context(cli)
    for name in cli.list_commands(context):
        yield f"command {name}"
        for parameter in cli.get_command(context, name).params:
            if isinstance(parameter, click.Option):
                for flag in (*parameter.opts, *parameter.secondary_opts):
                    yield f"command {name} {flag}{'' if parameter.is_flag else ' VALUE'}"


def _api():
    for name in citegraph.__all__:
        value = getattr(citegraph, name)
        yield f"api {name}"
        if inspect.isfunction(value):
            yield from _parameters(name, value)
        elif inspect.isclass(value) and issubclass(value, Exception):
            yield from (f"api {name} is {base.__name__}" for base in value.__mro__[1:-1])
        elif inspect.isclass(value):
            yield from _parameters(name, value)
            for member, content in inspect.getmembers(value):
                if not member.startswith("_") and not hasattr(tuple, member):
                    yield f"api {name}.{member}"
                    if inspect.isfunction(content):
                        yield from _parameters(f"{name}.{member}", content)


def _parameters(name, function):
    for position, parameter in enumerate(inspect.signature(function).parameters.values()):
        yield f"api {name}({parameter.name})"
        if parameter.kind <= parameter.POSITIONAL_OR_KEYWORD:
            yield f"api {name}({parameter.name}) at {position}"
        if parameter.default is not parameter.empty:
            yield f"api {name}({parameter.name}) is optional"


def _columns(built):
    for table in built.glob("*.csv"):
        header = table.read_text(encoding="utf-8-sig").splitlines()[0]
        for position, column in enumerate(header.split(",")):
            yield f"column {table.name} {position:02} {column}"
    for name in ("report.json", "manifest.json"):
        content = json.loads((built / name).read_bytes())
        yield from (f"key {name} {key}" for key in content)
        yield from (f"key {name} counts.{key}" for key in content.get("counts", ()))


def _rdf_terms(built):
    graph = rdflib.Graph().parse(built / "graph.ttl")
    for term in {*graph.predicates(), *graph.objects(None, rdflib.RDF.type)}:
        yield f"rdf {term}"


def defined_terms(vocabulary: str) -> list[str]:
    subjects = set(rdflib.Graph().parse(data=vocabulary).subjects())
    return sorted(str(term) for term in subjects if isinstance(term, rdflib.URIRef))


def query_names(listing: str) -> list[str]:
    return [line.split()[0] for line in listing.splitlines()]


def stored_names() -> list[str]:
    """Every name in model.sqlite. A default is part of the format, since it is not written."""
    names = set(_stored("", shapes.type_info(Corpus)))
    # The parts of the evidence are stored as fields of their own.
    return sorted(
        {
            re.sub(r"^evidence\.(?!by_)", "", n).replace("evidence.by_", "evidence_by_")
            for n in names
        }
    )


def _stored(path, shape):
    match shape:
        case shapes.Metadata():
            yield from _stored(path, shape.type)
        case shapes.StructType() | shapes.NamedTupleType():
            by_position = isinstance(shape, shapes.NamedTupleType) or shape.array_like
            omits = not by_position and shape.cls.__struct_config__.omit_defaults
            for position, field in enumerate(shape.fields):
                name = f"{path}.{position if by_position else field.encode_name}".lstrip(".")
                yield name
                if omits and field.default is not msgspec.NODEFAULT and path:
                    yield f"{name} defaults to {json.dumps(msgspec.to_builtins(field.default))}"
                yield from _stored(name, field.type)
        case shapes.EnumType():
            yield from (f"{path} may be {member.value}" for member in shape.cls)
        case shapes.DictType():
            yield from _stored(path, shape.value_type)
        case shapes.UnionType():
            for member in shape.types:
                yield from _stored(path, member)
        case shapes.CollectionType():
            yield from _stored(path, shape.item_type)


def address_of(server) -> str:
    """Where a `citegraph serve` process says that it listens."""
    for line in server.stdout:
        if found := re.search(r"http://127\.0\.0\.1:\d+", line):
            return found[0]
    raise AssertionError("the server gave no address")
