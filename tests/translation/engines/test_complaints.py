import re

import pytest

from translation.engines.complaints import Complaint, in_language


@pytest.mark.parametrize("complaint", Complaint)
@pytest.mark.parametrize("quoting", ["", "Bad request: 100% (sic)."])
def test_every_complaint_is_recognised_from_its_english(complaint, quoting):
    values = {name: f"<{name}.example>" for name in re.findall(r"%\((\w+)\)s", complaint)}
    translated = in_language(
        complaint.about(quoting, **values), lambda text: f"訳{text}" if text == complaint else text
    )
    assert translated == f"訳{complaint % values} {quoting}".rstrip()


def test_english_and_other_messages_are_left_as_they_are():
    refusal = Complaint.REFUSED.about("No.", service="DeepL", status=400)
    assert in_language(refusal, str) == refusal
    assert in_language("The disk is full.", lambda text: "訳") == "The disk is full."
