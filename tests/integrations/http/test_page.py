"""The inspector in headless Chromium. A script error, a breach of the CSP or an outside request fails any test."""

import asyncio
import runpy
import secrets
import shutil
from pathlib import Path

import pytest

from memwell.testing import crash
from tests.probes import on_disk

playwright = pytest.importorskip("playwright.async_api", reason="needs the test_integrations extra")
pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on PATH")
expect = playwright.expect
expect.set_options(timeout=30_000)

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
FAILED_CALL = "Failed to load resource"
VIEWS = ("recall", "moments", "facts", "graph", "timeline", "actors")
fill_demo = runpy.run_path(str(Path(__file__).parents[3] / "demo" / "inspector.py"))["fill"]


@pytest.fixture
async def page(start):
    faults = []
    async with playwright.async_playwright() as driver:
        browser = await driver.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = await browser.new_page(viewport={"width": 1400, "height": 900})
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: line.type != "error" or FAILED_CALL in line.text or faults.append(line.text))
        page.on("request", lambda request: request.url.startswith("http://127.0.0.1:") or faults.append(request.url))
        yield page
        await browser.close()
    assert faults == []


@pytest.fixture
async def ana(memory, clock):
    clock.advance(days=120)
    await fill_demo(memory)
    return memory.scope("user", "ana")


async def enter(page, url, token, scope=None):
    await page.goto(f"{url}#token={token}")
    await page.wait_for_selector("nav")
    if scope:
        await page.keyboard.type(f"s{scope}\n")
        await expect(page.locator("dialog")).to_have_count(0)


async def visit(page, view):
    await page.get_by_role("link", name=view).click()
    await expect(page.locator("h1")).to_have_text(view.title())
    await expect(page.locator("main [aria-busy]")).to_have_count(0)


async def ask(page, text):
    await page.locator("[data-search]").fill(text)
    await page.keyboard.press("Enter")
    await expect(page.locator("main [aria-busy]")).to_have_count(0)


async def confirm(page, verb, reason=""):
    await page.locator(".actions").get_by_role("button", name=verb, exact=True).click()
    await page.keyboard.type(f"{reason}\n")


async def test_a_question_shows_scores_by_signal_and_the_exact_prompt(page, start, token, ana):
    await enter(page, await start(), token, "user/an")
    assert token not in page.url
    await page.keyboard.type("/Who is Ana's manager?\n")
    hit = page.locator(".hit").first
    await expect(hit).to_contain_text("my manager is Marta Claes", ignore_case=True)
    bars = await hit.locator(".signal").evaluate_all(
        "all => all.map(bar => [+bar.querySelector('data').value, bar.querySelector('i').offsetWidth])"
    )
    score = float(await hit.locator(".score").get_attribute("value"))
    assert sum(share for share, _ in bars) == pytest.approx(score, abs=0.05)
    assert max(bars)[1] > 2 * min(bars, key=lambda bar: abs(bar[0]))[1]
    await expect(page.locator(".prompt")).to_be_visible()
    for name in ("XML", "Plain", "Markdown"):
        async with page.expect_response("**/v1/recall") as asked:
            await page.get_by_role("button", name=name).click()
        response = await asked.value
        await expect(page.locator("main [aria-busy]")).to_have_count(0)
        assert response.request.post_data_json["format"] == name.lower()
        assert await page.locator(".prompt").text_content() == (await response.json())["text"]
    await ask(page, "xylophone")
    await expect(page.locator("main")).to_contain_text("No hits")


async def test_facts_lead_to_their_sources_the_graph_and_the_timeline(page, start, token, ana, memory):
    await enter(page, await start(), token, "ana")
    await page.keyboard.press("3")
    await page.locator(".fact", has_text="Ghent").click()
    await expect(page.locator(".steps .value")).to_have_text(["Ghent", "Porto"])
    await page.locator(".steps .moment", has_text="I live in Porto").click()
    await page.get_by_role("button", name="Biscuit", exact=True).click()
    await expect(page.locator(".node.centre")).to_have_text("Biscuit")
    await page.locator(".node", has_text="Porto").press("Enter")
    await expect(page.locator(".node.centre")).to_have_text("Porto")
    await expect(page.locator(".association", has_text="Ana lives in Porto")).to_contain_text("outdated")
    await page.get_by_role("button", name="Timeline").click()
    await ask(page, "Peeters")
    await expect(page.locator(".date")).to_contain_text(["14 Apr 2026"])
    await visit(page, "actors")
    await crash(memory, "graph")
    await expect(page.locator("[data-actor=graph] dd")).to_have_text(["0", "1"])


async def test_a_moment_is_pinned_forgotten_restored_and_erased_only_when_confirmed(page, start, token, memory, target):
    id = (await memory.remember("The locker is zq71.")).id
    await enter(page, await start(), token)
    await visit(page, "moments")
    await page.keyboard.type("j\n")
    for verb, state in (("Pin", "pinned"), ("Forget", "forgotten"), ("Restore", "pinned")):
        await confirm(page, verb, f"{verb} it.")
        await expect(page.locator(".detail > .byline .badge")).to_have_text(state)
        assert ((await memory.get(id)).state, (await memory.history.log(id))[-1].reason) == (state, f"{verb} it.")
    await confirm(page, "Erase")
    await expect(page.locator(".confirm input:invalid")).to_be_focused()
    await page.keyboard.press("Escape")
    assert await memory.count() == 1
    await confirm(page, "Erase", "She asked.")
    await expect(page.locator("main")).to_contain_text("holds no moments")
    assert ((await memory.history.log(id))[-1].reason, on_disk(target, "zq71")) == ("She asked.", False)
    assert "zq71" not in await page.content()


async def test_markup_stays_text_and_secrets_stay_hidden_in_every_view(page, start, token, memory):
    markup, secret = "<img src=x onerror=alert(1)><b id=planted>", "ghp_" + secrets.token_hex(18)
    scope = memory.scope(markup).acting_as(markup)
    fields = dict.fromkeys(("speaker", "title", "kind", "stream"), markup) | {"metadata": {markup: markup}}
    text = f"Walrus </pre></memwell><script>alert(1)</script> {markup} {'w' * 300} and the token {secret}"
    receipt = await scope.remember(text, tags=[markup], **fields)
    await scope.pin(receipt.id, reason=markup)
    await scope.facts.set(markup, "motto", markup)
    await scope.link(markup, "likes", "Walrus")
    await enter(page, await start(), token)
    await ask(page, "walrus")

    async def check(where):
        await expect(page.locator(where).first).to_contain_text("<img src=x")
        assert await page.locator("#planted, img[src=x], body script").count() == 0
        assert secret not in await page.content()
        assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    for width in (1400, 360):
        await page.set_viewport_size({"width": width, "height": 800})
        for view in VIEWS:
            await visit(page, view)
            await check("main")
    await visit(page, "recall")
    await page.locator(".hit").first.click()
    await check(".drawer .audit")
    await expect(page.locator(".whole")).to_have_text(receipt.moments[0].text)
    await page.get_by_role("button", name="Erase").click()
    await check(".confirm")


async def test_the_page_says_when_it_is_locked_empty_read_only_or_cut_off(page, start, token, memory):
    await page.goto(await start(read_only=True))
    await page.get_by_label("Token").fill("wrong")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("alert")).to_contain_text("did not accept")
    await page.keyboard.type(f"{token}\n")
    for view in VIEWS[:-1]:
        await visit(page, view)
        await expect(page.locator("main .empty:not(.problem *)")).to_be_visible()
    await asyncio.gather(*(memory.scope("user", f"u{number:03}").signal("Hello") for number in range(60)))
    await page.reload()
    await page.locator("button.scope").click()
    await expect(page.locator(".picker")).to_contain_text("The first 40 of 60")
    await page.keyboard.type("u059\n")
    await expect(page.locator("button.scope")).to_contain_text("user / u059")
    await visit(page, "moments")
    await page.locator(".moment").click()
    await expect(page.locator(".whole")).to_have_text("Hello")
    await expect(page.locator(".actions")).to_have_count(0)
    await page.keyboard.press("Escape")
    start.servers[0].cancel()
    await asyncio.wait(start.servers)
    await visit(page, "facts")
    await expect(page.get_by_role("alert")).to_contain_text("does not answer")
