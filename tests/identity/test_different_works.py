"""Look-alike titles and mistyped ids join no two works, and joined scans are always reported."""

import pytest

from citegraph.model.identity import PAPER, Constraints, Place
from tests.identity.helpers import Cited, entry, evidence, identify_scans, ref, scan

HERONS = "Heron Colonies and Road Noise"
WHISPERS = "Jailbreaking Speech Models With Whispered Prompts"
ID = "2303.01111"
BYLINES = [("", None), ("Ana Ruiz", 2021), ("Ana Ruiz; Bo Ek; Ivo Lind", 2021)]


@pytest.mark.parametrize("byline", BYLINES)
@pytest.mark.parametrize(
    ("frame", "one", "other"),
    [
        ("Mobile money adoption and household savings in rural {}", "Niger", "Nigeria"),
        ("Mobile money and thrift: evidence from herding households in {}", "Niger", "Nigeria"),
        ("Mobile money and thrift: herders of {} after the great drought", "Niger", "Nigeria"),
        ("Vaccination among nurses in {} after the measles outbreak", "India", "Indiana"),
        ("Vaccination among nurses in {} after the measles outbreak", "Austria", "Australia"),
        ("Static analysis of memory errors in programs written in {}", "Java", "JavaScript"),
        ("Static analysis of memory errors in programs written in {}", "R", "Rust"),
        ("Numerical models of heat transport in a rotating {}", "plane", "planet"),
        ("Die Folgen {} Einwanderung in Sachsen", "legaler regulärer", "illegaler irregulärer"),
        ("Lasting effects of {} diets in older swimmers", "inflammatory", "anti-inflammatory"),
        ("Effects of caffeine on sleep in {}", "men", "mental illness"),
        ("An empirical study of the effect of {}", "age", "agents"),
        ("Mobile money adoption among farmers in rural {}", "Guinea", "Guinea-Bissau"),
        ("Mobile money adoption among dairy farmers in rural {}", "Sudan", "South Sudan"),
        ("Drought, wells and herders of {} over four dry decades", "Mexico", "New Mexico"),
        ("Screening for {} after stroke in rural district hospitals", "dysphagia", "dysphasia"),
        ("Long-term outcomes of {} in infants born before term", "aphakia", "aphasia"),
        ("Authorship, originality and copyright in {}", "art", "artificial intelligence"),
        ("Night blindness in herding families and vitamin {}", "A", "E"),
        ("Prevalencia de la {} arterial en adultos mayores", "hipertensión", "hipotensión"),
        ("Юридическая ответственность за {} использование данных", "легальное", "нелегальное"),
        ("Правовое регулирование {} иностранных граждан и беженцев", "въезда", "выезда"),
        (
            "Die {} Ursachen der Landflucht in Sachsen",
            "mikroökonomischen",
            "makroökonomischen",
        ),
        ("Zur Behandlung {} Frakturen des Beckens im Alter", "stabiler", "instabiler"),
        ("Le traitement des formes {} de la pneumonie chez l'enfant", "typiques", "atypiques"),
        ("Kinetics of ammonia {} in porous carbon pellets", "absorption", "adsorption"),
        ("Lasting damage to {} fibres of the vagus nerve", "afferent", "efferent"),
        ("Warum Kinder auf dem Land {} schwimmen lernen wollen", "", "nicht"),
    ],
)
def test_a_look_alike_word_makes_another_work(frame, one, other, byline):
    assert Cited(*(ref(frame.format(word), *byline) for word in (one, other))).groups == "ab"


@pytest.mark.parametrize(
    "cut",
    [
        ref("Household savings and the adoption of mobile money in Niger..."),
        ref("Household savings and the adoption of mobile money in"),
        ref("Household savings and the adoption of mobile money in Nigeria: a syst"),
        ref("Household savings and the adoption of mobile money in Niger", doi="10.1234/thrift"),
    ],
)
def test_a_sign_of_the_cut_or_an_id_joins_a_cut_title(cut):
    title = "Household savings and the adoption of mobile money in Nigeria: a systematic account"
    assert Cited(cut, ref(title, doi="10.1234/thrift")).groups == "aa"


@pytest.mark.parametrize(
    "words", [("nitrate", "nitrite"), ("ileum", "ilium"), ("lactase", "lactate")]
)
def test_a_like_letter_in_a_rare_word_is_a_typo_only_if_the_authors_agree(words):
    titles = [f"Three decades of {word} records from Danish dairies" for word in words]
    assert Cited(*titles).groups == "ab"
    assert Cited(*(ref(title, "Ann Lee; Bo Ek", 2020) for title in titles)).groups == "aa"


def test_a_letter_struck_too_early_is_a_typo_if_the_authors_agree():
    titles = [f"Tags that {word} the tracking of eels" for word in ("facilitate", "falilitate")]
    assert Cited(*(ref(title, "Ann Lee; Bo Ek", 2020) for title in titles)).groups == "aa"


def test_a_title_that_may_be_cut_goes_to_review():
    frame = "Attitudes towards vaccination among nurses in {}"
    (doubt,) = Cited(frame.format("India"), frame.format("Indiana")).identity.doubts
    assert "no sign of a cut" in doubt.reason


def papers(*headers, cited=(), **options):
    scans = [scan(f"p{number}", [], paper) for number, paper in enumerate(headers)]
    found = identify_scans([*scans, scan("citer", cited)], **options)
    return found, [found.matches[one.id].paper.work for one in scans]


@pytest.mark.parametrize(
    "shared",
    [{"arxiv_id": ID}, {"doi": "10.1234/heron"}, {"url": "https://openreview.net/forum?id=x1"}],
)
@pytest.mark.parametrize("cited", [(), (HERONS,), (HERONS + "s", WHISPERS + " Too")])
def test_one_id_does_not_join_unrelated_scanned_papers(shared, cited):
    herons, whispers, *cited = (
        ref(title, "Di Wolf", 2023, **shared) for title in (HERONS, WHISPERS, *cited)
    )
    found, (first, second) = papers(herons, whispers, cited=cited)
    assert first != second
    assert "url" in shared or {problem.kind for problem in found.problems} == {"rejected-id"}


@pytest.mark.parametrize("title", [WHISPERS, "Jailbreaking Speech Models With Whisperd Prompts"])
def test_a_reference_with_a_wrong_id_does_not_join_two_scanned_papers(title):
    herons, whispers = ref(HERONS, "Di Wolf", 2023, arxiv_id=ID), ref(WHISPERS, "Di Wolf", 2023)
    _, (first, second) = papers(herons, whispers, cited=[ref(title, "Di Wolf", arxiv_id=ID)])
    assert first != second


@pytest.mark.parametrize("earlier", [(), (WHISPERS,)])
def test_a_registry_says_whose_id_it_is_or_that_the_paper_was_renamed(earlier):
    listed = entry(HERONS, "Di Wolf", 2023, arxiv_id=ID, earlier_titles=earlier)
    headers = (ref(title, "Di Wolf", 2023, arxiv_id=ID) for title in (HERONS, WHISPERS))
    found, (first, second) = papers(*headers, evidence=evidence({f"arxiv:{ID}": [listed]}))
    assert (first, first == second) == (f"arxiv:{ID}", bool(earlier))
    assert [p.kind for p in found.problems] == ["joined-papers" if earlier else "rejected-id"]


@pytest.mark.parametrize(
    "second",
    [
        ref("Heron Colonies and Road Noise: A Census", "Di Wolf"),
        ref("Heron Colonnies and Road Noise", "Di Wolf"),
        ref("Heron Colonies Under Traffic Noise", "Di Wolf", arxiv_id=ID),
    ],
)
def test_joined_scans_with_other_titles_are_reported_until_the_user_agrees(second):
    first, places = ref(HERONS, "Di Wolf", arxiv_id=ID), (Place("p0", PAPER), Place("p1", PAPER))
    found, works = papers(first, second)
    assert len(set(works)) == 1
    assert [(p.file, p.kind) for p in found.problems] == [("p1/scan.json", "joined-papers")]
    assert [(doubt.first, doubt.second) for doubt in found.doubts] == [places]
    agreed, _ = papers(first, second, constraints=Constraints(same=(places,)))
    assert (agreed.problems, agreed.doubts) == ((), ())


def test_two_scans_of_one_title_need_no_notice():
    found, _ = papers(ref(HERONS), ref(HERONS.upper() + "."))
    assert (found.problems, found.doubts) == ((), ())


@pytest.mark.parametrize(
    ("authors", "groups"),
    [
        ("Di Wolf; Ana Ruiz; Ivo Lind; Bo Ek; Cy Kim; Flo Orr", "ab"),
        ("Bo Ek; Ana Ruiz; Ivo Lind; Di Wolf", "aa"),
        ("Ana Ruiz; Bo Ek; Ivo Lind; Di Wolf; Cy Kim", "aa"),
    ],
)
def test_a_reworded_title_that_a_colleague_leads_is_another_paper(authors, groups):
    team = "Ana Ruiz; Bo Ek; Ivo Lind; Di Wolf"
    first = ref("Heron colonies beside noisy motorways decline in spring", team, 2021)
    second = ref("Spring decline of heron colonies beside noisy motorways", authors, 2021)
    assert Cited(first, second).groups == groups
