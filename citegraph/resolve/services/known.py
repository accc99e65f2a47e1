"""Well-known works. A request form that cannot find them does not work."""

from citegraph.resolve.steps import Subject

ARXIV_IDS = (Subject("2201.11903"), Subject("2305.18290"))
FIRST_VERSIONS = (Subject("2201.11903v1"), Subject("2305.18290v1"))
OLD_ARXIV_ID = Subject("astro-ph/0601001")
TITLES = (
    Subject("chain-of-thought prompting elicits reasoning in large language models"),
    Subject("direct preference optimization: your language model is secretly a reward model"),
)
AWKWARD_TITLE = Subject("don't stop pretraining: adapt language models to domains and tasks")
SHORT_TITLE = Subject("constitutional ai", "bai")
CROSSREF_DOIS = (Subject("10.1145/3448016.3452841"), Subject("10.1038/s42256-024-00832-8"))
CROSSREF_TITLE = Subject("augmenting large language models with chemistry tools", "bran", 2024)
RETRACTED_DOI = Subject("10.1016/s0140-6736(97)11096-0")
DATACITE_DOIS = (Subject("10.5281/zenodo.48440"), Subject("10.5281/zenodo.3884311"))
UNREGISTERED_DOI = Subject("10.1126/foo")
