"""What is published, and how Home Assistant is told to read it."""

from msgspec import json

from companion.referee.referee import NO_GAME
from companion.table.game.characters import COLOURS, Characters
from companion.table.game.moments import Kind
from companion.table.game.snapshot import Snapshot

MOMENT, TABLE, STATUS = (f"dice-companion/{name}" for name in ("moment", "table", "status"))
ONLINE, OFFLINE = b"online", b"offline"


def state_of(now: Snapshot, characters: Characters) -> bytes:
    """The table's state with the players' colours. `colour` is the first winner's, or that of the turn."""
    state, cast = (now.match.state(), characters.in_game(now.match.record)) if now.match else (NO_GAME, {})
    colours = {name: COLOURS[cast[name]["colour"]] for name in state["scores"]}
    colour = colours.get(next(iter(state["winners"]), state["turn"] or ""))
    rgb = colour and list(bytes.fromhex(colour[1:]))
    return json.encode({**state, "version": now.version, "colours": colours, "colour": colour, "rgb": rgb})


def _entity(component: str, name: str, **config: object) -> tuple[str, bytes]:
    unique_id = f"dice_companion_{name.lower()}"
    device = {"identifiers": ["dice_companion"], "name": "Dice Companion"}
    common = {"name": name, "unique_id": unique_id, "device": device, "availability_topic": STATUS}
    return f"homeassistant/{component}/{unique_id}/config", json.encode(common | config)


# The names are not translated, since Home Assistant makes the ids of them that automations use.
DISCOVERY = dict(
    [
        _entity(
            "sensor",
            "Turn",
            icon="mdi:account",
            state_topic=TABLE,
            value_template="{{ value_json.turn or 'unknown' }}",
        ),
        _entity(
            "sensor",
            "Colour",
            icon="mdi:palette",
            state_topic=TABLE,
            value_template="{{ value_json.colour or 'unknown' }}",
            json_attributes_topic=TABLE,
            json_attributes_template="{{ {'rgb': value_json.rgb} | to_json }}",
        ),
        _entity(
            "event",
            "Moment",
            icon="mdi:dice-multiple",
            state_topic=MOMENT,
            event_types=list(Kind),
            value_template="{{ dict(value_json, event_type=value_json.kind) | to_json }}",
        ),
    ]
)
