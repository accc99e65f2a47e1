import contextlib
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from citegraph.appraisal.topics.taxonomy import load_taxonomy
from citegraph.errors import SettingsError, UsageError
from citegraph.settings.loading import build_settings, load_settings
from citegraph.settings.schema import Settings
from citegraph.settings.template import config_text
from tests.conftest import ROOT


@pytest.fixture
def load(tmp_path):
    def load(content, **flags):
        config = tmp_path / "config.yaml"
        config.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_settings(config, **flags)

    return load


def test_no_file_is_needed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert load_settings() == Settings()


def test_flags_win_over_the_file_and_the_file_over_defaults(load):
    settings = load("offline: true\nstrict: true\n", offline=False, strict=None)
    assert (settings.offline, settings.strict, settings.frozen) == (False, True, False)


def test_paths_are_relative_to_the_file(load, tmp_path):
    settings = load("scans: [a, b/c]\nthemes:\n  taxonomy: t.yaml\n")
    assert settings.scans == (tmp_path / "a", tmp_path / "b" / "c")
    assert settings.themes.taxonomy == tmp_path / "t.yaml"
    assert (settings.out, settings.overrides) == (tmp_path / "out", tmp_path / "overrides.yaml")


TYPED = "scans: my scans/2024\noffline: true\nmatching:\n  fuzzy: false\n"


@pytest.mark.parametrize(
    "content",
    [
        TYPED.encode("utf-16"),
        TYPED.encode("utf-8-sig"),
        ("# café\n" + TYPED).encode("cp1252"),
        TYPED.replace("\n", "\r\n"),
        TYPED.replace("  ", "\t"),
        TYPED.replace("  ", "\u00a0\u00a0"),
        TYPED.replace("true", "Yes").replace("false", '"off"'),
        TYPED.replace("/", "\\"),
        TYPED.replace("my scans/2024", "“my scans/2024”"),
        f"```yaml\n{TYPED}```\n",
        "---\n" + TYPED + "lock:\nresolve:\n...\n",
    ],
)
def test_ordinary_ways_to_save_and_type(load, tmp_path, content):
    settings = load(content)
    assert settings.scans == (tmp_path / "my scans" / "2024",)
    assert settings.offline
    assert not settings.matching.fuzzy


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("ofline: true", "line 1: unknown setting `ofline`. Did you mean `offline`?"),
        ("matching:\n  fuzy: no", "line 2: unknown setting `matching.fuzy`. Did you mean `fuzzy`?"),
        ("fuzzy: no", "Did you mean `fuzzy`, indented under `matching:`?"),
        ("matching:\n  strict: no", "Did you mean `strict`, without indentation?"),
        ("\noffline: maybe", "line 2: `offline` must be true or false, not `maybe`"),
        ("measures: {seed: -1}", "`measures.seed` must be a whole number (at least 0), not `-1`"),
        ("out: [a, b]", "`out` must be a path, not a list"),
        ("matching: off", "`matching` must be `name: value` lines"),
        ("prefer_scan: best", "must be newest or oldest or a whole number"),
        ("strict: no\nstrict: yes", "line 2: `strict` is already set on line 1"),
        ('out: "C:\\Users"', "single quotes"),
        ("- a", "the file must be `name: value` lines"),
        ("out: a\n---\nout: b", "line 3: a second document"),
        ("[" * 60 + "]" * 60, "nested deeper than 50"),
        ("format_version: 2", "at most 1"),
    ],
)
def test_a_mistake_is_named_with_its_fix(load, content, message):
    with pytest.raises(SettingsError, match=re.escape(message)) as caught:
        load(content)
    assert "config.yaml" in str(caught.value)


@given(st.lists(st.sampled_from([*"[]{}:-&*!|>#'\"\n\t ,", "scans", "out", "a", "<<", "\0", "~"])))
def test_any_text_gives_settings_or_a_message(load, pieces):
    with contextlib.suppress(SettingsError):
        assert isinstance(load("".join(pieces)), Settings)


def test_a_tab_may_stand_beside_two_spaces(load):
    explorer = load("explorer:\n\ttitle: Mine\n  max_works: 500\n").explorer
    assert (explorer.title, explorer.max_works) == ("Mine", 500)


def test_frozen_needs_a_lock(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(UsageError, match="needs a lock file"):
        build_settings([Path("scans")], frozen=True)


def test_the_template_shows_the_true_defaults(load, tmp_path):
    uncommented = re.sub(r"(?m)^( *)# (\w+:)", r"\1\2", config_text(Settings()))
    expected = Settings(out=tmp_path / "out", overrides=tmp_path / "overrides.yaml")
    assert "\n  fuzzy: true" in uncommented
    assert load(uncommented) == expected


def test_the_repositorys_config_is_the_template_pointed_at_the_examples():
    assert (ROOT / "config.yaml").read_text("utf-8") == config_text(
        Settings(scans=(Path("examples"),))
    )
    settings = load_settings(ROOT / "config.yaml")
    assert settings == replace(settings, scans=(ROOT / "examples",), offline=False)


def test_init_writes_a_config_once(citegraph, tmp_path):
    assert citegraph("init", "review", "--topics", "--scans", "odd, name: 1").returncode == 0
    config = tmp_path / "review" / "config.yaml"
    assert load_settings(config).scans[0].resolve() == tmp_path / "odd, name: 1"
    assert "safety" in load_taxonomy(load_settings(config).topics.taxonomy).topics
    config.write_text("mine")
    assert citegraph("init", "review").returncode == 1
    assert config.read_text() == "mine"


def test_yes_and_no_are_not_names_of_files(load, tmp_path):
    assert load("lock: false").lock is load("lock: None").lock is None
    assert load("lock: 'no'").lock == tmp_path / "no"
    with pytest.raises(SettingsError, match="`lock` must be a path"):
        load("lock: true")


@pytest.mark.parametrize("tag", ["bool", "timestamp"])
def test_a_tag_that_misfits_its_value_does_not_crash(load, tmp_path, tag):
    assert load(f"out: !!{tag} here").out == tmp_path / "here"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"config.yaml": "overrides: fixs.yaml"}, ["fixs.yaml does not exist"]),
        ({"config.yaml": "overrides: overrides.yaml"}, []),
        ({"overrides.yml": ""}, ["overrides.yml is not read"]),
        ({"config.yml": ""}, ["config.yml is not read"]),
    ],
)
def test_a_file_that_does_not_count_is_noticed(tmp_path, monkeypatch, files, expected):
    monkeypatch.chdir(tmp_path)
    for name, text in files.items():
        Path(name).write_text(text, encoding="utf-8")
    warnings = []
    build_settings([Path("scans")], warn=warnings.append)
    assert all(part in warning for part, warning in zip(expected, warnings, strict=True))


def test_a_strict_build_needs_its_overrides_file(tmp_path):
    (tmp_path / "config.yaml").write_text("overrides: fixs.yaml", encoding="utf-8")
    with pytest.raises(UsageError, match="does not exist"):
        build_settings([tmp_path], config=tmp_path / "config.yaml", strict=True)
