"""On the check page, nothing typed is lost, edits land where they were meant, and trouble has a way out."""

from playwright.sync_api import expect

from tests.browser.conftest import check, open_page, wait_for_result

MAIL = "佐藤さん\n\n価格は百円です。\nよろしくお願いします。\n\n田中\n"
IDIOMS = "彼は手のひらを返した。\n父は匙を投げた。\n私は部長に頭が上がらない。\n彼女は鼻が高い。"


def clipboard(page, button):
    page.get_by_role("button", name=button).click()
    return page.evaluate("navigator.clipboard.readText()")


def test_checks_come_back_and_an_older_tab_keeps_the_terms(page):
    older = page.context.new_page()
    older.goto("/")
    for tab, term in ((page, "白雲荘"), (older, "青葉台")):
        tab.get_by_role("button", name="Options").click()
        tab.get_by_label("Never translate").fill(term)
        check(tab, f"{term}へ行った。")
    expect(older.get_by_label("Never translate")).to_have_value("白雲荘\n青葉台")
    older.get_by_label("Never translate").fill("")
    check(older)
    older.close()

    check(page, "雨が降った。")
    expect(page.get_by_label("Never translate")).to_have_value("")
    page.get_by_role("button", name="Edit").click()
    page.get_by_label("Sentence").fill("雪が降った。")
    for link in ("Account", "Check"):
        page.get_by_role("link", name=link, exact=True).click()
    expect(page.locator("#message")).to_have_value("雪が降った。")
    expect(page.locator(".source")).to_have_text("雨が降った。")
    page.get_by_role("link", name="New check").click()
    expect(page.locator("#message")).to_have_value("")
    page.get_by_role("link", name="白雲荘へ行った。").click()
    expect(page.locator(".source")).to_have_text("白雲荘へ行った。")


def test_edits_land_where_they_were_meant(page):
    message, accepted = page.locator("#message"), []
    page.on("request", lambda request: request.url.endswith("/accept/") and accepted.append(request))
    check(page, MAIL)
    changed = MAIL.replace("佐藤", "鈴木部長と佐藤").replace("田中", "山本")
    message.fill(changed)
    page.locator(".sentence", has_text="価格は").get_by_role("button", name="Edit").click()
    page.get_by_label("Sentence").fill("価格は二百円です。")
    changed = changed.replace("百円", "二百円")
    expect(message).to_have_value(changed)

    page.get_by_role("button", name="Cancel").click()
    expect(message).to_have_value(changed.replace("二百円", "百円"))

    check(page, MAIL.replace("価格は百円です。", IDIOMS))
    for mark in page.locator(".sentence mark:not(.open)").all():
        mark.click()
        expect(page.locator("#popover .why")).to_be_visible()
        expect(page.locator("#popover progress")).to_have_count(0)
        if (offer := page.locator("#popover .offer").first).count():
            break
        page.keyboard.press("Escape")
    rewritten = offer.locator(".headline > span").first.text_content()
    message.fill(MAIL)
    mark.click()
    offer.click()
    expect(page.locator("#offline")).to_contain_text("You have changed these words")
    assert not accepted and message.input_value() == MAIL
    message.fill(changed := changed.replace("価格は二百円です。", IDIOMS))
    mark.click()
    with page.expect_response("**/checks/"):
        offer.click()
    pairs = zip(message.input_value().split("\n"), changed.split("\n"), strict=True)
    assert [now for now, before in pairs if now != before] == [rewritten] and len(accepted) == 1


def test_an_own_translation_keeps_the_layout_and_is_never_empty(page):
    page.get_by_label("Judge my own translation").check()
    page.locator("#message").fill("・雨が降った。\n・傘を買った。")
    page.locator("#submit").click()
    expect(page.locator("#refusal")).to_contain_text("Paste your translation")
    page.get_by_label("Your translation").fill("It rained, so I bought an umbrella.")
    check(page)
    page.get_by_role("button", name="Edit").click()
    box = page.get_by_label("Sentence")
    box.fill(box.input_value().replace("傘", "靴"))
    assert clipboard(page, "Copy message") == "・雨が降った。\n・靴を買った。"


def test_the_engine_is_never_swapped(page, engine_folder):
    page.goto("/engines/add/folder/new/")
    page.get_by_label("Name").fill("second")
    page.get_by_label("Folder").fill(str(engine_folder))
    page.get_by_role("button", name="Save and test").click()
    try:
        page.goto("/")
        route, source = page.locator("#route"), page.locator("#source")
        route.select_option("second ja en")
        check(page, "雨が降った。")
        source.select_option("en")
        page.locator("#message").fill("It rained.")
        page.reload()
        expect(route).to_have_value("second en ja")
        check(page)
        page.get_by_role("button", name="Undo").click()
        expect(page.locator(".source")).to_have_text("雨が降った。")
        assert (source.input_value(), route.input_value()) == ("ja", "second ja en")
        address = page.url
        page.get_by_role("link", name="New check").click()
        page.locator("#message").fill("内緒の話です。")
        page.goto("/")
        expect(page.locator("#message")).to_have_value("内緒の話です。")
        expect(route).to_have_value("second ja en")
    finally:
        page.goto("/engines/")
        page.once("dialog", lambda dialog: dialog.accept())
        page.locator("#engine-second").get_by_role("button", name="Remove").click()
    page.goto(address)
    expect(route).to_have_value("")


def test_trouble_shows_on_a_phone_and_has_a_way_out(browser, site):
    with open_page(browser, *site, viewport={"width": 360, "height": 640}) as page:
        page.locator("#message").fill("Only English.")
        page.locator("#submit").click()
        expect(page.locator("#refusal")).to_be_in_viewport()
        page.locator("#message").fill("雨が降った。")
        page.locator("#message").press("Control+Enter")
        wait_for_result(page)
        page.route("**/table/", lambda route: route.abort(), times=1)
        page.get_by_role("button", name="Parts and tree").click()
        expect(page.locator("#offline")).to_be_in_viewport()
        page.get_by_role("button", name="Parts and tree").press("Enter")
        expect(page.locator("svg.tree")).to_be_visible()


def test_a_sentence_is_found_again_after_any_edits_around_it(page):
    misplaced = page.evaluate("""async () => {
      const { rangeMapper } = await import("/static/js/offsets.js");
      let seed = 1;
      const pick = (list) => list[(seed = seed * 16807 % 2147483647) % list.length];
      return [...Array(300).fill(8), 3000].flatMap((length) => {
        const old = Array.from({ length }, (_, number) => `😀文${number}です。${pick(["", "\\n", "\\n\\n"])}`);
        const now = old.map((each) => pick([each, each, "", `😀文が増えた。${each}`, each.replace("です", "だ")]));
        const [before, after] = [old.join(""), now.join("")];
        const move = rangeMapper(before, after);
        return old.map((each) => each.trim()).filter((sentence) => {
          const start = before.indexOf(sentence);
          return (move([start, start + sentence.length])?.[0] ?? -1) !== after.indexOf(sentence);
        });
      });
    }""")
    assert misplaced == []
