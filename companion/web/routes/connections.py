"""The keeper's page for lamps and other programs."""

from flask import Blueprint, render_template, url_for
from msgspec import Struct

from companion.messages import Refusal, msg
from companion.referee.seats import check_name_text
from companion.referee.text import visible
from companion.store.broker import broker_at
from companion.web.access.addresses import address_for_others
from companion.web.access.admission import this_device, today
from companion.web.context import body, services, wording
from companion.web.routes.devices import Chosen, listening
from companion.web.views.log import Json

connections = Blueprint("connections", __name__, url_prefix="/connections")


class Login(Struct):
    address: str
    user: str = ""
    password: str = ""


class NewKey(Struct):
    name: str
    plays: bool = False


@connections.get("")
def page() -> str:
    return render_template("connections.html", lamps=services().lamps, programs=services().pairing.programs)


@connections.get("/broker")
def status() -> Json:
    lamps = services().lamps
    news = lamps.trouble or (msg("Connected") if lamps.is_connected else msg("Connecting…"))
    return {"news": wording()(news) if lamps.broker else "", "is_a_trouble": bool(lamps.trouble)}


@connections.post("/broker")
def choose_a_broker() -> Json:
    """Chooses the broker. The same address and user keep their password if none is typed."""
    asked, old = body(Login), services().lamps.broker
    new = broker_at(asked.address, asked.user, asked.password)
    is_unchanged = old and (new.address, new.user, new.password) == (old.address, old.user, "")
    services().lamps.choose(old if is_unchanged else new)
    return {}


@connections.post("/no-broker")
def switch_the_lamps_off() -> Json:
    services().lamps.choose(None)
    return {}


@connections.post("/keys")
def make_a_key() -> Json:
    asked, device = body(NewKey), this_device()
    check_name_text(name := visible(asked.name))
    if not name:
        raise Refusal(msg("Give the program a name, so that you can tell its key from others."))
    key = services().pairing.make_key(name, asked.plays, today(), device.id if device else "")
    address = address_for_others(*listening())
    overlay = None if asked.plays else address + url_for("overlay.page", key=key)
    return {"key": key, "table": address + url_for("api.table"), "overlay": overlay}


@connections.post("/withdraw-key")
def withdraw_a_key() -> Json:
    services().pairing.withdraw_key(body(Chosen).id)
    services().updates.announce()  # Wakes its stream, which then ends.
    return {}
