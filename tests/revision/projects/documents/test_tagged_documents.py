"""XLIFF and TMX from upload to export."""

import re

from django.urls import reverse

from revision.memories import catalog, units
from tests.revision.projects.conftest import get, post, sent_to
from tests.translation.formats.test_tagged_documents import seg, unit, xliff
from tests.translation.formats.tmx.support import tmx, tu

SOURCE = '<source><g id="1">鯖</g>を読み<x id="2"/>ました。</source>'


def add(team, content, name="a.xlf"):
    response = team.upload(content.encode(), name)
    assert response.status_code == 201, response.text
    post(team.owner, f"documents/{(document := response.json()['id'])}/accept")
    team.work()
    return document


def revise(team, text, **fields):
    [sentence] = team.queue()
    response = post(team.owner, f"sentences/{sentence['id']}/revisions", text=text, base=sentence["revision"], **fields)
    team.work()
    return response


def test_detection_sees_plain_text_and_the_export_has_every_tag(team, deepl):
    document = add(team, xliff(unit(SOURCE)))
    [sentence] = team.queue()
    [translation] = sentence["translations"]
    assert (sentence["text"], sentence["tagged"]) == ("鯖を読みました。", "‹1›鯖‹/1›を読み‹2/›ました。")
    assert sentence["is_flagged"] and translation["text"].split() == translation["analysis"]["translation"].split()
    assert sent_to(deepl).count("鯖を読みました。") == 1 and "‹" not in sent_to(deepl)
    target = team.export(document, "en").partition(SOURCE)[2]
    assert [target.count(each) for each in ('<g id="1">', "</g>", '<x id="2"/>', "mt-suggestion")] == [1] * 4
    assert team.export(document) == xliff(unit(SOURCE))


def test_a_revision_or_correction_that_breaks_tags_is_refused_with_the_reason(team):
    document = add(team, xliff(unit(SOURCE)))
    assert "missing: ‹/1› ‹2/›" in revise(team, "‹1›数をごまかした。").text
    assert "cannot be empty" in revise(team, "‹1›‹/1›‹2/›").text
    path = f"/projects/sentences/{team.queue()[0]['id']}/save/"
    refused = team.owner.post(path, {"base": 0, "correction-en": "‹/1›Fudged‹1›‹2/›"}).text
    assert "closes before it opens" in refused and "‹/1›Fudged‹1›‹2/›</textarea>" in refused
    assert revise(team, "‹2/›‹1›鯖を‹/1›読みました。").json()["revision"] == 1  # only tags have moved
    team.owner.post(path, {"base": 1, "correction-en": "‹2/›I ‹1›fudged‹/1› <it>."})
    source = '<source><x id="2"/><g id="1">鯖を</g>読みました。</source>'
    target = '<target state="translated"><x id="2"/>I <g id="1">fudged</g> &lt;it&gt;.</target>'
    assert team.export(document, "en") == xliff(unit(source + target))


def test_a_rewrite_keeps_the_tags_and_restoring_brings_the_old_ones_back(team):
    add(team, xliff(unit(SOURCE)))
    sentence = revise(team, "本を読みました。", suggestion="synonym").json()
    assert sentence["tagged"] == "‹1›本‹/1›を読み‹2/›ました。"
    restored = post(team.owner, f"sentences/{sentence['id']}/restore", number=0, base=1).json()
    assert restored["tagged"] == "‹1›鯖‹/1›を読み‹2/›ました。"


def test_a_persons_translation_in_the_file_is_judged_and_stays_until_it_is_discarded(team):
    target = "<target>By a <g id='1'>person</g></target>"
    document = add(team, xliff(unit(SOURCE + target)))
    sentence = revise(team, "‹1›本‹/1›を読み‹2/›ました。").json()
    [translation] = team.queue()[0]["translations"]
    assert (translation["origin"], translation["analysis"]["translation"]) == ("file", "By a person")
    assert target.replace("<target>", '<target state="needs-review-translation">') in team.export(document, "en")
    for action, is_kept in (("discard", False), ("undiscard", True)):
        post(team.owner, f"sentences/{sentence['id']}/{action}", language="en", text="By a person")
        team.work()
        assert (target.removeprefix("<target>") in team.export(document, "en")) == is_kept


def test_another_engines_translation_gives_way_when_the_source_is_revised(team):
    document = add(
        team, tmx(tu(ja="鯖です。", en="Old")).replace('xml:lang="en"', 'xml:lang="en" changeid="MT!"'), "a.tmx"
    )
    assert "Old" in team.export(document)
    revise(team, "猫です。")
    assert "Old" not in team.export(document) and team.export(document).count("<tuv") == 2


def test_tags_go_through_a_memory_and_come_back_in_the_next_document(team):
    memory = catalog.create_memory("Own", team.owner.user)
    post(team.owner, f"{team.path}/memories", memory=memory.pk, is_written=True)
    add(team, xliff(unit(SOURCE)))
    post(team.owner, f"sentences/{team.queue()[0]['id']}/corrections", language="en", base=0, text="‹2/›‹1›Fish‹/1›")
    [(_, remembered)] = units.list_units(memory)
    assert remembered.variants[1].segment.startswith('<ph>&lt;x id="2"/&gt;</ph><bpt i="1">')
    exported = team.export(add(team, xliff(unit(SOURCE))), "en")
    assert 'state-qualifier="leveraged-tm"><x id="2"/><g id="1">Fish</g></target>' in exported


def test_a_tagged_translation_with_a_localised_code_is_offered_and_does_not_stand_in(team):
    memory = catalog.create_memory("Images", team.owner.user)
    source = '<ph x="1">ja.png</ph>鯖です。'
    units.add_unit(memory, units.make_unit(("ja", source), ("en", '<ph x="1">en.png</ph>Fish'), markup=True))
    post(team.owner, f"{team.path}/memories", memory=memory.pk)
    add(team, tmx(tu(ja=source)), "a.tmx")
    [sentence] = team.queue()
    [match] = get(team.owner, f"sentences/{sentence['id']}/matches", language="en")["results"]
    assert (match["score"], match["has_tags"], sentence["translations"][0]["origin"]) == (100, False, "engine")


def test_a_segment_of_many_sentences_is_revised_one_at_a_time_and_exported_whole(team):
    sentences = [f"{'猫' * 600}{number}です。" for number in range(2)]
    document = add(team, xliff(unit(f"<source><g id='1'>{''.join(sentences)}</g></source>")))
    assert team.texts(order="document") == sentences
    translations = " ".join(each["translations"][0]["text"] for each in team.queue(order="document"))
    assert f"<g id='1'>{translations}</g></target>" in team.export(document, "en")


def test_the_words_of_a_markdown_link_are_translated_and_its_address_is_not(team, deepl):
    document = add(team, '- [猫の資料](https://a.example/?a&b "題")を見ました。\n', "a.md")
    assert sent_to(deepl).startswith("猫の資料を見ました。") and "a.example" not in sent_to(deepl)
    assert re.fullmatch(r'- .*\[[\w ]+\]\(https://a.example/\?a&b "題"\).*\n', team.export(document, "en"), re.ASCII)
    revise(team, "‹1›犬の資料‹/1›です。")
    assert team.export(document) == '- [犬の資料](https://a.example/?a&b "題")です。\n'


def test_the_preview_warns_of_an_xliff_file_that_could_not_take_the_projects_translations(team):
    def upload(language):
        languages = f'source-language="ja" target-language="{language}"'
        content = xliff(unit("<source>猫です。</source><target>Chat.</target>"), languages=languages)
        return team.upload(content.encode(), "a.xlf").json()

    french = upload("fr-FR")
    assert "translation into fr-FR" in french["notice"] and not upload("en-GB")["notice"]
    assert "translation into fr-FR" in team.owner.get(reverse("document", args=[french["id"]])).text


def test_approving_a_files_own_translation_changes_its_status_and_nothing_else(team):
    def file(conf):
        texts = f"<source>猫。</source><seg-source>{seg(1, '猫。')}</seg-source><target>{seg(1, 'A&#32;cat.')}</target>"
        return xliff(unit(f'{texts}<sdl:seg-defs><sdl:seg id="1" {conf}/></sdl:seg-defs>'))

    document = add(team, file('conf="Draft" origin="mt"'))
    assert team.export(document, "en") == file('conf="Draft" origin="mt"')
    team.act(team.owner, "approve", team.queue())
    assert team.export(document, "en") == file('origin="mt" conf="ApprovedTranslation"')
