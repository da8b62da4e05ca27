"""The replay, the chronicle and the text map."""

import io
import re
from concurrent.futures import BrokenExecutor
from random import Random

import pytest
from markdown_it import MarkdownIt
from PIL import Image

from bot.library.scenarios import scenarios
from bot.render.film import Film
from bot.table import annals, reel, replay
from bot.table.workers import Workers
from cogs.ui import notes
from tests.benchmarks.battles import armies

ONE_OF_EACH_SYSTEM = list({each.rules: key for key, each in reversed(scenarios().items())}.values())


@pytest.fixture
def films(monkeypatch):
    """List each replay's scenes and captions. They are made in this process, and not drawn."""
    made = []

    async def run(self, job):
        return job()

    def start(self, last, news, limit):
        self.frames = 0
        made.append([(last, news)])

    def add(self, scene, news, share):
        made[-1].insert(-1, (scene, news))
        return b""

    monkeypatch.setattr(Workers, "run", run)
    monkeypatch.setattr(Film, "__init__", start)
    monkeypatch.setattr(Film, "add", add)
    monkeypatch.setattr(Film, "finish", lambda self: b"GIF89a" * len(made[-1]))
    return made


@pytest.fixture
async def duel(club):
    """Some rounds of marching, and then a handful of levies are ridden down."""
    await club.gm.run("battle start", name="The Duel", sides="Crown, Horde")
    await club.gm.run("unit add", troop="men-at-arms", side="Crown", at="J30", count=50)
    await club.gm.run("unit add", troop="levy", side="Horde", at="J3", count=5)
    await club.ann.run("battle join", side="Crown")


async def to_the_end(club):
    while "Next" in (board := await club.gm.run("battle next")).buttons:
        pass
    return board


def statuses(film):
    return [scene.status for scene, _ in film]


def file(reply):
    return next(data for name, data in reply.files.items() if name.endswith(".md")).decode()


async def test_a_replay_is_a_gif_made_by_the_workers_with_progress_on_the_way(club, ford, export):
    await club.gm.run("battle next", rounds=3)
    before = await export()
    reply = await club.bystander.run("battle replay")
    assert not reply.private and len(reply.messages) == 1 and "4 frames" in reply.alt
    assert Image.open(io.BytesIO(reply.files["replay.gif"])).n_frames == 4
    assert any("0% drawn" in str(request.json) for request in club.env.http_requests)
    assert await export() == before


async def test_it_has_every_round_of_a_press_as_it_was_played(club, duel, films, state):
    await club.gm.run("battle next")
    rounds = (await state())["round"]
    await club.restart()
    await club.gm.run("battle replay")
    assert rounds > 2
    assert statuses(films[0])[:-1] == ["Deployment", *(f"Round {n}" for n in range(1, rounds))]
    rows = [scene.tokens[0].pose.centre[1] for scene, _ in films[0]]
    assert rows == sorted(rows, reverse=True) and len(set(rows)) > 2
    assert films[0][0][1] == "Crown against Horde"


async def test_what_was_undone_is_left_out_until_it_is_redone(club, ford, films):
    await club.gm.run("battle next", rounds=1)
    await club.gm.run("battle replay")
    await club.gm.run("battle next", rounds=2)
    await club.gm.run("battle replay")
    await club.gm.run("battle undo")
    await club.gm.run("battle replay")
    await club.gm.run("battle redo")
    await club.gm.run("battle replay")
    assert films[2] == films[0] and films[3] == films[1] and len(films[1]) == 4
    await club.gm.run("battle undo", steps=2)
    refused = await club.gm.run("battle replay")
    assert refused.private and "nothing to replay" in refused.text


async def test_a_long_battle_is_thinned_and_a_late_replay_hurries(club, duel, films, monkeypatch):
    monkeypatch.setattr(reel, "STILL_LIMIT", 2)
    await club.gm.run("battle order", units="1, 2", do="hold")
    await club.gm.run("battle next", rounds=9)
    await club.gm.run("battle replay")
    assert statuses(films[0]) == ["Deployment", "Round 4", "Round 8", "Round 9"]
    monkeypatch.setattr(annals, "MOST_CUTS", 3)
    await club.gm.run("battle replay")
    assert statuses(films[1]) == ["Deployment", "Round 4", "Round 9"]
    monkeypatch.setattr(replay, "BUDGET", 0)
    await club.gm.run("battle replay")
    assert statuses(films[2]) == ["Deployment", "Round 9"]


async def test_a_dead_worker_is_told_in_private_and_frees_the_asker(club, ford, monkeypatch):
    async def die(self, job):
        raise BrokenExecutor

    monkeypatch.setattr(Workers, "run", die)
    await club.gm.run("battle next", rounds=1)
    for _ in range(2):
        reply = await club.ann.run("battle replay")
        assert reply.private and "broke off" in reply.text


async def test_the_last_board_leads_to_a_chronicle_that_outlasts_the_battle(club, duel, films):
    await club.gm.run("unit edit", unit="1", field="name", value="Guard")
    board = await to_the_end(club)
    reply = await club.ann.press(board, "Chronicle")
    assert not reply.private and list(reply.files) == ["chart.png", "the-duel-chronicle.md"]
    assert "Victory to Crown, after" in reply.text and "Battle is joined" in reply.text
    assert "Crown from 50 to" in reply.alt and "Horde from 5 to 0" in reply.alt
    assert re.search(r"\*\*Horde\*\*: \d of 5 soldiers lost", reply.text)
    assert "| Guard (1) | 50 |" in file(reply) and "| 0 | 50 | 5 |" in file(reply)
    await club.gm.press(await club.gm.press(board, "End"), "End the battle")
    await club.gm.run("battle start", scenario="ford")
    assert (await club.ann.press(board, "Chronicle")).files == reply.files
    shown = await club.ann.press(reply, "Replay")
    assert len(shown.messages) == 1 and shown.messages[0].id != reply.messages[0].id
    assert films[0][-1][1] == "The field belongs to Crown!"


async def test_a_spotlight_battle_has_its_track_and_its_tide(club, films):
    for pick, result in (("1", "success"), ("2", "failure"), ("3", "failure")):
        await club.gm.run("battle event", pick=pick)
        await club.gm.run("battle outcome", result=result)
    reply = await club.gm.run("battle chronicle")
    assert "The tide from 0 to -1, highest 1" in reply.alt
    assert reply.text.count("Failure: ") == 2 and "Casualties" not in reply.text
    await club.gm.press(reply, "Replay")
    assert [scene.tide for scene, _ in films[0]][-5:] == [1, 1, 0, 0, -1]
    assert "Events: 1 won, 2 lost, 3 ahead." in (await club.gm.run("battle map", text=True)).text


@pytest.mark.parametrize(
    "name",
    [
        "<img src=x> | [a](http://b.c) `x`",
        "# **A** _b_ ~~c~~ &amp; \\",
        "1. www.evil.com @everyone",
        "- ![x](y) $a$ a@b.co",
    ],
)
def test_users_text_stays_text_in_markdown(name):
    reader = MarkdownIt("gfm-like")
    for setting in ("{}", "# {}", "- {}", "| {} |\n|---|"):
        [line] = (t for t in reader.parse(setting.format(notes.escape(name))) if t.children)
        assert [(part.type, part.content) for part in line.children] == [("text", name)]


async def test_names_are_escaped_in_the_message_and_the_file(club, duel):
    await club.gm.run("unit edit", unit="1", field="name", value="<b>|@everyone")
    reply = await club.gm.run("battle chronicle")
    assert r"\<b\>\|\@everyone" in reply.text and r"| \<b\>\|\@everyone (1) |" in file(reply)
    assert r"\<b\>\|\@everyone" in (await club.gm.run("battle map", text=True)).text


async def test_the_text_map_is_paged_and_each_reader_turns_their_own_pages(club, duel):
    await club.gm.run("unit add", troop="levy", side="Horde", count=1, copies=40)
    await club.gm.run("unit add", troop="levy", side="Crown", name="Lurkers", hidden=True)
    first = await club.ann.run("battle map", text=True)
    assert not first.private and "Men-at-Arms (1): at J30, facing north" in first.text
    second = await club.ann.press(first, "Next page")
    assert second.private and "Page 2" in second.text
    assert "Lurkers" not in (await club.ann.press(second, "Previous page")).text
    own = await club.ann.press(await club.gm.run("battle show"), "Text map")
    assert own.private and "Lurkers" in own.text
    close = await club.ann.run("battle map", text=True, around="1")
    assert "Men-at-Arms (1)" in close.text and "- Levy (2)" not in close.text


async def everything(person, films):
    replies = [
        await person.run(command, private=private, **options)
        for command, options in (
            ("battle replay", {}),
            ("battle chronicle", {}),
            ("battle map", {"text": True}),
        )
        for private in (False, True)
    ]
    replies.append(await person.run("battle map", text=True, around="Lurkers"))
    return [(reply.text, reply.files, reply.alt, reply.buttons) for reply in replies], films[-2:]


@pytest.mark.parametrize("scenario", ONE_OF_EACH_SYSTEM)
async def test_a_hidden_enemy_changes_nothing_that_a_player_gets(club, films, state, scenario):
    """The same battle is played twice with the same dice, the second time with secrets in it."""
    got = []
    for secrets in (False, True):
        await club.gm.run("battle start", scenario=scenario)
        await club.gm.run("battle settings", words=Random(scenario).random() < 0.5)
        battle = await state()
        ours, theirs = (side["name"] for side in battle["sides"][:2])
        await club.ann.run("battle join", side=ours)
        troop = next(iter((await club.gm.complete("unit add", "troop")).values()))
        for seed, name in enumerate(("Lurkers", "Lurkers Too", "Lurkers Also")):
            if secrets:
                added = await club.gm.run(
                    "unit add", troop=troop, side=theirs, name=name, arrives=99
                )
                assert name in added.text
            if seed < 2:
                club.bot.table._seeds.seed(seed)
                await club.gm.run("battle next", rounds=2)
        got.append(await everything(club.ann, films))
        assert ("Lurkers" in file(await club.gm.run("battle chronicle", private=True))) == secrets
        await club.gm.press(await club.gm.run("battle end"), "End the battle")
    assert got[0] == got[1]


async def test_the_gms_public_replies_keep_secrets_and_words_stay_words(club, duel, films):
    await club.gm.run("unit add", troop="levy", side="Horde", name="Lurkers", hidden=True, at="AM3")
    await club.gm.run("unit add", troop="levy", side="Horde", name="Host", count=87)
    await club.gm.run("battle settings", words=True)
    await club.gm.run("battle next", rounds=2)
    reply = await club.gm.run("battle chronicle")
    told = reply.text + reply.alt + file(reply)
    told += (await club.gm.run("battle map", text=True)).text
    assert "Lurkers" not in told and "87" not in told and "Rough strength" in reply.alt
    await club.gm.press(reply, "Replay")
    await club.gm.run("battle replay", private=True)
    assert "Lurkers" not in str(films[0]) and "Lurkers" in str(films[1])


async def test_what_was_played_in_preparation_is_the_gms_alone(club, films):
    await club.gm.run("battle start", scenario="ford", private=True)
    board = await club.gm.run("battle next", rounds=2)
    assert (await club.gm.run("battle replay")).private
    await club.gm.press(board, "Show the table")
    await club.gm.run("battle next", rounds=1)
    await club.ann.run("battle replay")
    assert statuses(films[-1]) == ["Round 2", "Round 3"]


async def test_a_stop_for_orders_is_no_turning_point_whatever_the_units_are_called(club):
    await club.gm.run("battle start", name="The Duel", sides="Crown, Horde", rules="hex")
    troop = next(iter((await club.gm.complete("unit add", "troop")).values()))
    await club.gm.run("unit add", troop=troop, side="Crown", name="The holy order", at="C8")
    await club.gm.run("unit add", troop=troop, side="Horde", at="C1")
    await club.gm.run("battle order", units="1", do="move", target="C7")
    assert "await orders" in (await club.gm.run("battle next")).text
    await to_the_end(club)
    reply = await club.gm.run("battle chronicle")
    assert "await orders" not in reply.text + file(reply) and "Battle is joined" in reply.text


async def test_a_large_battle_is_counted_by_the_workers_to_the_same_end(club, ford, monkeypatch):
    await club.gm.run("battle next", rounds=3)
    here = file(await club.gm.run("battle chronicle"))
    monkeypatch.setattr(replay, "_UNITS_IN_A_THREAD", 0)
    assert file(await club.gm.run("battle chronicle")) == here


async def test_a_long_text_map_fills_its_pages_and_tells_every_unit_once(club):
    await club.gm.run("battle import", file=armies(125, "tactical").export())
    replies = [await club.ann.run("battle map", text=True)]
    while "Next page" in replies[-1].buttons:
        replies.append(await club.ann.press(replies[-1], "Next page"))
    pages = [reply.text for reply in replies]
    assert len(pages) > 4 and pages[-1].endswith(f"Page {len(pages)} of {len(pages)}")
    assert "(1): at" in pages[0] and all(len(page) > 3000 for page in pages[:-1])
    assert all(page.splitlines()[1].startswith("### ") for page in pages)
    told = re.findall(r"^- [^:]*\((\d+)\): at", "\n".join(pages), re.MULTILINE)
    assert sorted(map(int, told)) == [*range(1, 126)]
