"""The stage: give every flag of every scan its theme."""

from collections.abc import Mapping

from citegraph.appraisal.themes.classifier import Classifier
from citegraph.appraisal.themes.taxonomy import load_taxonomy
from citegraph.model.scans import Scan
from citegraph.model.themes import FlagSorting
from citegraph.settings.themes import ThemeSettings


def sort_flags(scans: Mapping[str, Scan], settings: ThemeSettings) -> FlagSorting:
    """Sort each flag by its own text alone, so that no other scan can change its theme."""
    taxonomy = load_taxonomy()
    texts = sorted({(flag.label, flag.detail) for scan in scans.values() for flag in scan.flags})
    verdicts = dict(zip(texts, Classifier(taxonomy).classify(texts), strict=True)) if texts else {}
    by_scan = {
        key: tuple(verdicts[flag.label, flag.detail] for flag in scan.flags)
        for key, scan in scans.items()
    }
    return FlagSorting(taxonomy.themes, by_scan)
