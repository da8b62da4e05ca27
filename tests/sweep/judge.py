"""What must hold of every answer."""

import io
import re
import zipfile

from tests.sweep import rights
from tests.sweep.texts import ESCAPED, MARKUP, OVERESCAPED


def of_changes(who, what, reply, changes, standing):
    if reply and reply.refused and changes:
        yield f"a refusal changed {sorted(changes)}"
    if who != "gm" and changes:
        allowed = rights.allowed(who, what, standing)
        logs = {change.partition(":")[0] + ": log" for change in allowed}
        ruled = {each for each in changes if standing.gm and each.startswith("battle:")}
        if extra := changes - allowed - logs - ruled:
            yield f"the {who} changed {sorted(extra)}"


def of_message(who, what, message, secrets):
    if message.refusal and not message.private:
        yield "a refusal is public"
    if message.pings and what not in rights.PINGING:
        yield "someone is pinged"
    if message.stored.allowed_mentions.everyone or message.stored.allowed_mentions.roles:
        yield "everyone, or a role, could be pinged"
    for pattern, fault in (MARKUP, "is markup"), (OVERESCAPED, "is escaped twice"):
        if found := pattern.search(message.text):
            yield f"a user's text {fault}: {_around(found)}"
    labels = _labels(message.components)
    if found := ESCAPED.search(f"{labels}\n{message.alt}"):
        yield f"a label is escaped: {_around(found)}"
    if any(not re.fullmatch(r"\w[\w.-]*", name) for name in message.files):
        yield f"a file's name is unsafe: {list(message.files)}"
    seen = [str(message.components), message.alt, *map(_inside, message.files.values())]
    audience = who if message.private or who in rights.STRANGERS else "channel"
    yield from of_secrets(audience, "\n".join(seen), secrets)


def of_secrets(who, seen, secrets):
    for secret, knowers in secrets.items():
        if who in knowers or secret not in seen:
            continue
        if found := re.search(rf"(?<!\d){re.escape(secret)}", seen):
            yield f"the {who} is told a secret: {_around(found)}"


def _labels(parts):
    labelled = [each for part in parts for each in (part, *part.get("options", []))]
    keys = ("label", "description", "placeholder")
    return "\n".join(each.get(key) or "" for each in labelled for key in keys)


def _inside(data):
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return "\n".join(_inside(archive.read(name)) for name in archive.namelist())
    try:
        return data.decode()
    except UnicodeDecodeError:
        return ""


def _around(found):
    return repr(found.string[max(0, found.start() - 40) : found.end() + 20])
