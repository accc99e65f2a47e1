"""Lists of authors in the forms that styles print."""

import pytest

from citegraph.text.names import first_surname, split_names


@pytest.mark.parametrize(
    ("listed", "names"),
    [
        ("Marsh, Tessa J., and Ann G. Lee", ["Marsh, Tessa J.", "Ann G. Lee"]),
        ("Marsh, Tessa, Bo Li, and Ann Lee", ["Marsh, Tessa", "Bo Li", "Ann Lee"]),
        ("Marsh TJ, Lee A, et al.", ["Marsh TJ", "Lee A"]),
        ("Marsh, T.; van der Berg, A.-M.", ["Marsh, T.", "van der Berg, A.-M."]),
        ("Marsh, Jr., T., & Berg, A. van", ["Marsh, Jr., T.", "Berg, A. van"]),
        ("Tessa Marsh (MIT, USA), Ann Lee1,2", ["Tessa Marsh", "Ann Lee"]),
    ],
)
def test_a_list_is_parted_and_its_first_surname_found(listed, names):
    assert split_names(listed) == names
    assert first_surname(names) == "marsh"


@pytest.mark.parametrize("body", ["Food and Drug Administration", "Centre for Ethics and Law"])
def test_a_body_with_an_and_is_one_author(body):
    assert split_names(body) == [body]


def test_an_organisation_is_nobody_s_surname():
    assert split_names("OpenAI, Josh, Ann Lee, Bo Li") == ["OpenAI", "Josh", "Ann Lee", "Bo Li"]
