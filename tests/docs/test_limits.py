"""The manual's limits and versions are those that the code enforces."""

import re
from pathlib import Path

from bot.core import battlefield, forces, model
from bot.core.notation import expression, grammar
from bot.library import scenario_files, statblocks, uploads
from bot.library.rosters import lists, workbooks
from bot.render import artwork
from bot.rules import armory, shelf
from bot.rules.battle import pairing, rounds
from bot.rules.battle.state import FORMAT
from bot.rules.campaign import clock
from bot.rules.campaign import state as campaign
from bot.rules.design import draft
from bot.rules.domain import ledger
from bot.rules.ground import shapes
from bot.rules.hosts import host
from bot.rules.realm import state as realm
from bot.rules.spotlight import custom, heroes
from bot.rules.spotlight import state as spotlight
from bot.rules.tactical import recipes
from bot.rules.tactical.assault import machines, walls
from bot.settings import Settings
from bot.store.schema import MIGRATIONS
from bot.table import annals, custody, fairness, forecast, places, reel
from cogs import army, battle
from cogs.ui import chronicle, keeping

ROOT = Path(__file__).parents[2]
KB, MB, MILLION = 2**10, 2**20, 10**6


def read(page):
    return (ROOT / page).read_text("utf-8")


def most(command, option):
    return command.get_parameter(option).max_value


ENFORCED = {
    "Sides": [len(forces.EDGES)],
    "Units in a battle": [forces.UNIT_LIMIT],
    "Length of a name": [model.NAME_LIMIT],
    "Stalemate": [rounds.LULL_LIMIT, rounds.ROUND_LIMIT],
    "Steps in one undo": [most(battle.BattleCog.undo, "steps")],
    "Longest deadline": [most(battle.BattleCog.settings, "deadline")],
    "Field Events in a battle": [spotlight.LENGTH_LIMIT, spotlight.SIMULTANEOUS_LIMIT],
    "Size of a dice roll": [
        grammar.DICE_LIMIT,
        grammar.SIDES_LIMIT,
        grammar.TEXT_LIMIT,
        expression.EXPLOSION_LIMIT,
    ],
    "Columns and rows": [battlefield.SHORTEST_SIDE, battlefield.SIDE_LIMIT],
    "Named places": [battlefield.FEATURE_LIMIT],
    "One paint command": [shapes.PLACE_LIMIT, shapes.SIZE_LIMIT],
    "Walls and engines": [walls.MOST_WALLS, machines.MOST_ENGINES],
    "Heroes in the party": [heroes.PARTY_LIMIT],
    "Events and twists of its own": [custom.ENTRY_LIMIT, custom.TEXT_LIMIT],
    "Troops of its own": [armory.TROOP_LIMIT],
    "Designs in progress": [draft.MOST_DRAFTS],
    "Saved scenarios": [
        shelf.SCENARIO_LIMIT,
        shelf.SHELF_BYTES / MILLION,
        round(battlefield.JPEG_LIMIT * 4 / 3 / MILLION, 1),  # It is kept in base 64.
    ],
    "Size of a scenario": [shelf.SCENARIO_UNITS, shelf.ABOUT_LIMIT],
    "A generated army": [pairing.LEAST_BUDGET, pairing.MOST_BUDGET, recipes.MOST_UNITS],
    "Realms, campaigns and sieges": [places.DOMAIN_LIMIT],
    "Size of a realm": [realm.ARMY_LIMIT, 2 * realm.LIST_LIMIT],
    "Size of a campaign": [
        campaign.NATION_LIMIT,
        campaign.TOWN_LIMIT,
        campaign.ARMY_LIMIT,
        campaign.UNIT_LIMIT,
    ],
    "An army in a campaign or siege": [host.COMPANY_LIMIT, host.ENGINE_LIMIT],
    "One advance of a campaign": [clock.MOST_DAYS],
    "Lines in a ledger": [ledger.LINE_LIMIT],
    "A battle file": [battle.IMPORT_LIMIT / MB],
    "A realm, campaign or siege file": [keeping.IMPORT_LIMIT / MB],
    "A scenario file": [scenario_files.FILE_LIMIT / MB],
    "A file of troops, events or twists": [uploads.SIZE_LIMIT / KB],
    "A workbook": [workbooks.UNPACKED_LIMIT / MB, workbooks.SHEET_LIMIT, workbooks.COLUMN_LIMIT],
    "Stat blocks at once": [statblocks.MOST_BLOCKS, statblocks.MOST_CHARACTERS],
    "A paste": [army._BOXES, army._BOX],
    "Kinds of troop in a typed list": [lists.LINE_LIMIT],
    "A picture or banner": [
        artwork.FILE_LIMIT / MB,
        artwork.PIXEL_LIMIT / MILLION,
        battlefield.PIXEL_SIDE_LIMIT,
    ],
}


def test_each_limit_on_the_page_is_the_one_in_the_code():
    rows = re.findall(r"^\| (.+) \| (.*\d.*) \|$", read("docs/limits.md"), re.MULTILINE)
    stated = {
        what: [float(each) for each in re.findall(r"\d+(?:\.\d+)?", limit.replace(",", ""))]
        for what, limit in rows
    }
    assert stated == ENFORCED


def test_the_figures_that_other_pages_keep_are_those_in_the_code():
    calls, uploaded = fairness.CALLS.amount, fairness.UPLOADS.amount // MILLION
    computing, workers = fairness.COMPUTING, fairness.WORKERS
    stated = [
        ("CHANGELOG.md", f"schema is version {len(MIGRATIONS)}"),
        ("CHANGELOG.md", f"export formats are version {FORMAT}"),
        ("docs/files.md", f"| `format` | {FORMAT} |"),
        ("docs/gm.md", f"out {forecast.PLAYOUTS} times"),
        ("docs/gm.md", f"after {forecast.BUDGET:.0f} seconds"),
        ("docs/chronicle.md", f"| {reel.STILL_LIMIT} rounds"),
        ("docs/chronicle.md", f"| {annals.MOST_CUTS} frames"),
        ("docs/chronicle.md", f"| {chronicle.GIF_LIMIT // MILLION} MB"),
        ("docs/privacy.md", f"deleted {custody.GRACE_DAYS} days after"),
        ("docs/hosting.md", f"| {calls:,} a minute"),
        ("docs/hosting.md", f"| {computing.amount // 60} minutes in {computing.seconds // 60}"),
        ("docs/hosting.md", f"| {workers.amount // 60} minutes an hour"),
        ("docs/hosting.md", f"| {uploaded} MB an hour"),
        ("docs/hosting.md", f"| {Settings.model_fields['bannerfall_server_mb'].default} MB |"),
    ]
    assert not [(page, words) for page, words in stated if words not in read(page)]
