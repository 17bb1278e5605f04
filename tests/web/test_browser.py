import random
import re
import tomllib

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import turnwright

from helpers import BOAT
from serving import Client, Server

expect.set_options(timeout=60_000)
PHONE = {"viewport": {"width": 360, "height": 740}}


@pytest.fixture
def seats(server):
    return server.open_table(tomllib.loads(BOAT))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def move(page, word):
    page.locator(f'#move [data-word="{word}"]').click()


def sit(visit, client, mature=False, **options):
    page = visit(client.page, **options)
    if mature:
        expect(page.locator("body")).not_to_contain_text(client.view()["title"])
        press(page, "Yes, I am an adult and I want to")
    expect(page.locator("#move h2")).to_be_visible()
    return page


def is_accessible(page):
    found = Axe().run(page).response["violations"]
    serious = [(one["id"], one["nodes"][0]["html"]) for one in found if one["impact"] in ("serious", "critical")]
    assert not serious
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def settled(page, revision):
    """Wait until the page shows this revision."""
    page.evaluate(
        """async (revision) => {
            const { seat } = await import("./seat.js");
            while (seat.view.revision < revision) await new Promise((go) => setTimeout(go, 5));
        }""",
        revision,
    )


def click_a_command(page, chance):
    """Any legal one, word by word."""
    while True:
        before = page.locator("#move .kicker").element_handle()
        with page.expect_response(re.compile("seat/(menu|command)")) as answered:
            if words := page.locator("#move [data-word]").all():
                chance.choice(words).click()
            else:
                field = page.locator("#move input[type=number]")
                field.fill(field.get_attribute("min"))
                field.press("Enter")
        assert answered.value.ok, answered.value.text()
        before.wait_for_element_state("hidden")
        if not answered.value.json().get("menu"):
            return


@pytest.mark.parametrize(
    "ruleset", [one for one in turnwright.all_rulesets() if one.name != "parley"], ids=lambda one: one.name
)
def test_a_game_master_and_two_players_finish_an_encounter(server, visit, ruleset):
    scenario, chance = server.sample(ruleset.name), random.Random(1)
    scenario.setdefault("options", {})["max_rounds"] = 2
    seats = server.open_table(scenario)
    everyone = [
        seat for seat in server.host.call("GET", f"host/tables/{seats.id}")["seats"] if seat["role"] == "player"
    ]
    players = [seat["name"] for seat in sorted(everyone, key=lambda seat: seat["npc"])][:2]
    for seat in everyone:
        if bool(seat["digest"]) != (seat["name"] in players):
            route = "revocations" if seat["digest"] else "links"
            made = server.host.call("POST", f"host/tables/{seats.id}/{route}", {"role": "player", "name": seat["name"]})
            seats[seat["name"]] = Client(server, "".join(made["secrets"].values()))
    pages = {
        who: sit(visit, seats[who], ruleset.mature, **PHONE if who == players[0] else {})
        for who in [*players, "master"]
    }
    while waiting := (view := seats["spectator"].call("GET", "seat/view"))["waiting"]:
        page = pages.get(waiting["who"], pages["master"])
        settled(page, view["revision"])
        assert page.title().startswith("▶ Your turn")
        click_a_command(page, chance)
    for page in pages.values():
        expect(page.locator("#move")).to_contain_text("The encounter is over")
    is_accessible(pages[players[0]])


def test_reload_disconnection_and_restart_in_mid_question_lose_nothing(visit):
    with Server() as server:
        seats = server.open_table(tomllib.loads(BOAT), manual=True)
        ada, bo = sit(visit, seats["Ada"]), sit(visit, seats["Bo"])
        move(ada, "attack")
        expect(ada.locator("#move")).to_contain_text("Roll a d5")
        ada.reload()
        expect(ada.locator("#move")).to_contain_text("Roll a d5")
        server.kill()
        expect(ada.locator("#offline")).to_be_visible()
        bo.context.set_offline(True)
        server.start()
        expect(ada.locator("#offline")).to_be_hidden()
        move(ada, "5")
        expect(ada.locator("#log")).to_contain_text("Ada hits Minke")
        expect(bo.locator("#log")).not_to_contain_text("Ada hits Minke")
        bo.context.set_offline(False)
        expect(bo.locator("#log")).to_contain_text("Ada hits Minke")
        expect(bo).to_have_title(re.compile("Your turn"))


def test_someone_who_returns_sees_what_they_missed(visit, seats):
    page = sit(visit, seats["Cy"])
    page.goto("about:blank")
    seats["Ada"].give("flank")
    page.goto(seats["Cy"].page)
    expect(page.locator("#log .missed + li")).to_contain_text("Ada: flank")


def test_narration_stays_text_and_a_rewind_clears_it_from_every_page(server, visit):
    name, remark = "<b onclick=x>Ada</b>", "<img src=x onerror=alert(1)> & more"
    seats = server.open_table(tomllib.loads(BOAT.replace("Ada", name)))
    ada, cy, watcher = (sit(visit, seats[who]) for who in (name, "Cy", "spectator"))
    ada.get_by_label("Narrate").fill(remark)
    press(ada, "Say")
    expect(watcher.locator("#log")).to_contain_text(f"{name}: {remark}")
    assert watcher.locator("#room img, [onclick], #signals button").count() == 0
    press(cy, "Rewind")
    for page in (ada, cy, watcher):
        expect(page.locator("#log")).not_to_contain_text("onerror")


def test_a_double_click_acts_once(server, visit):
    scenario = tomllib.loads(BOAT)
    scenario["options"]["long_turns"] = True
    seats = server.open_table(scenario)
    page = sit(visit, seats["Ada"])
    page.locator('[data-word="flank"]').dblclick(delay=120)
    move(page, "skip")
    expect(page.locator("#move")).to_contain_text("Waiting for")
    expect(page.locator("#log .command")).to_have_text([re.compile("Ada: flank"), re.compile("Ada: skip")])


def test_by_keyboard_alone(visit, seats):
    page = sit(visit, seats["Ada"])
    for wanted, result in (("Flank", "Ada flanks"), ("Pause", "The table pauses")):
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.evaluate(
                "document.activeElement.matches('button') && document.activeElement.textContent[0] && "
                f"document.activeElement.textContent.toLowerCase().startsWith('{wanted.lower()}')"
            ):
                break
        page.keyboard.press("Enter")
        expect(page.locator("#log")).to_contain_text(result, ignore_case=True)


def test_odds_hint_why_and_export(visit, seats):
    page = sit(visit, seats["Ada"])
    press(page, "Odds of attack")
    expect(page.locator(".advice")).to_contain_text("2 → 1 (40.00%)")  # a d5 above Speed 3
    press(page, "Hint")
    expect(page.locator(".advice")).to_contain_text("Try flank")
    move(page, "flank")
    page.locator("#log").get_by_text("Ada flanks Minke").click()
    press(page, "Rule H5")
    expect(page.get_by_role("dialog")).to_contain_text("H5 Flank")
    press(page, "Close")
    with page.expect_download() as saved:
        press(page, "Export")
    assert "Ada flanks Minke" in saved.value.path().read_text(encoding="utf-8")


def test_the_game_masters_overrides(visit, seats):
    master, ada = sit(visit, seats["master"]), sit(visit, seats["Ada"])
    press(master, "Minke")
    master.get_by_label("creature.danger", exact=True).fill("77")
    master.keyboard.press("Enter")
    expect(ada.locator("#cards")).to_contain_text("77")
    press(master, "Hide creature.danger")
    expect(ada.locator("#room")).not_to_contain_text("77")
    press(master, "Close")
    press(master, "Add a character")
    master.get_by_label("Their name").fill("Dee")
    master.keyboard.press("Enter")
    expect(ada.locator("#cards")).to_contain_text("Dee")
    press(master, "Undo")
    expect(ada.locator("#cards")).not_to_contain_text("Dee")


def test_the_host_sets_a_table_up_with_the_form(server, visit):
    page = visit(server.link)
    press(page, "Edit The minke")
    assert server.host.secret not in page.url
    page.get_by_label("Lines", exact=True).fill("drowning")
    health = page.get_by_role("group", name="Bo", exact=True).get_by_label("Health")
    health.fill("-3")
    press(page, "Open the table")
    expect(health).to_have_attribute("aria-invalid", "true")
    health.fill("9")
    press(page, "Open the table")
    seat = visit(page.get_by_label("Link for Bo").input_value())
    expect(seat.locator("#cards")).to_contain_text("9 / 9")
    expect(seat.locator("#limits")).to_contain_text("drowning")
    page.get_by_label("Who plays Bo").select_option("bot")
    expect(seat.locator("#door")).to_contain_text("This seat is closed")


def test_every_samples_form_opens_a_table(server, visit):
    page = visit(server.link)
    for ruleset in server.host.call("GET", "host/library")["rulesets"]:
        for title in ruleset["samples"].values():
            press(page, f"Edit {title}")
            press(page, "Open the table")
            expect(page.get_by_label("Link for Game master")).to_be_visible()
            page.get_by_role("link", name="Tables").click()


def test_the_lab(server, visit):
    page = visit(server.link)
    page.get_by_role("link", name="Lab").click()
    press(page, "Show the odds")
    expect(page.locator(".chart svg")).to_contain_text("4d6kh3")
    page.get_by_label("Scenario").select_option("hunt/orca")
    press(page, "Run")
    expect(page.frame_locator("iframe").locator("body")).to_contain_text("victory")
    page.get_by_label(re.compile("^Vary")).select_option("creature.speed")
    page.get_by_label("Over", exact=True).fill("1..4")
    press(page, "Run")
    expect(page.frame_locator("iframe").locator("body")).to_contain_text("creature.speed")


@pytest.mark.parametrize(
    "options", [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}], ids=["wide", "phone"]
)
def test_no_page_has_a_serious_accessibility_fault(server, visit, seats, options):
    seats["Ada"].give("say Thar!", "attack")
    seats["master"].give("undo", "line storms")
    is_accessible(sit(visit, seats["Ada"], **options))
    page = sit(visit, seats["master"], **options)
    press(page, "Bo")
    expect(page.get_by_role("dialog")).to_be_visible()
    is_accessible(page)
    page = visit(server.link, **options)
    for name, then in (("Edit The stolen lanterns", "Open the table"), ("Open the table", "Delete the table…")):
        expect(page.get_by_role("button", name=name)).to_be_visible()
        is_accessible(page)
        press(page, name)
        expect(page.get_by_role("button", name=then)).to_be_visible()
    is_accessible(page)
    page.get_by_role("link", name="Lab", exact=True).click()
    press(page, "Show the odds")
    expect(page.locator(".chart svg")).to_be_visible()
    is_accessible(page)
