"""What Discord refuses and the simulator lets through."""

import emoji
from simcord.components import walk_components

COMMAND_BUDGET = 8000
CHOICES = 25
CHOICE_LENGTH = 100
LAYOUT_TEXT = 4000
FILE_SIZE = 10 * 1024 * 1024
ALT_TEXT = 1024


def check_command(command):
    size = _size(command)
    assert size <= COMMAND_BUDGET, f"/{command['name']} takes {size} of {COMMAND_BUDGET} characters"


def _size(node):
    choices = node.get("choices") or []
    check_choices(choices)
    return (
        len(node["name"])
        + len(node.get("description") or "")
        + sum(len(choice["name"]) + len(str(choice["value"])) for choice in choices)
        + sum(_size(option) for option in node.get("options") or [])
    )


def check_choices(choices):
    assert len(choices) <= CHOICES, f"{len(choices)} choices, and Discord takes {CHOICES}"
    for choice in choices:
        assert 1 <= len(choice["name"]) <= CHOICE_LENGTH, f"a choice's name won't fit: {choice}"
        assert len(str(choice["value"])) <= CHOICE_LENGTH, f"a choice's value won't fit: {choice}"


def check_components(components):
    parts = list(walk_components(components))
    size = sum(len(part.get("content", "")) for part in parts)
    assert size <= LAYOUT_TEXT, f"{size} characters of text, and Discord takes {LAYOUT_TEXT}"
    for part in parts:
        for labelled in (part, *part.get("options", [])):
            icon = labelled.get("emoji")
            assert not icon or icon.get("id") or emoji.is_emoji(icon["name"]), f"bad emoji: {icon}"


def check_message(message):
    check_components(message.components)
    for file in message.attachments:
        assert file["size"] <= FILE_SIZE, f"{file['filename']} is too large: {file['size']} bytes"
    for alt in alt_texts(message):
        assert 1 <= len(alt) <= ALT_TEXT, f"a picture's alt text has {len(alt)} characters"


def alt_texts(message):
    """Give the alt text of each picture, from its component or else from its file."""
    shown = [
        picture.get("description") or ""
        for part in walk_components(message.components)
        for picture in part.get("items", [part])
        if "media" in picture
    ]
    return shown or [
        file["description"] or ""
        for file in message.attachments
        if file["content_type"].startswith("image/")
    ]
