"""What changes between moves: the camera, the clock, the chances and the coach."""

from companion.cameras.pushed import PushedCamera
from companion.store.records import Company
from companion.table.camera.croupier import LastThrow
from companion.table.services import Services
from companion.web.views.log import Json
from companion.web.views.sight import die_view
from companion.wording import Wording

MARGIN = 2.5  # Edges of a die.


def live_view(services: Services, screen: str, words: Wording) -> Json:
    return {
        "paused": services.table.now.paused,
        "seconds_left": services.table.seconds_left(),
        "chances": services.chances.shares,
        "company": _company_view(services),
        "notices": [words(notice) for notice in services.notices.show_on(screen)],
        "recording": services.camera_loop.recorder.is_on,
        "camera": _camera_view(services, words),
    }


def _company_view(services: Services) -> Json:
    now = services.table.now
    company = now.match.record.company if now.match else Company()
    return {
        "coached": company.coached,
        "counting": company.counting,
        "counted": None if now.awaits_a_sum else now.version,
        "real_dice": company.real_dice,
        "calls_for_dice": now.version if now.calls_for_dice else None,
        "is_thinking": services.coach.is_thinking,
    }


def _camera_view(services: Services, words: Wording) -> Json:
    loop, croupier = services.camera_loop, services.camera_loop.croupier
    fault, remark, last = loop.fault, croupier.remark, croupier.last_throw
    phone = loop.camera if isinstance(loop.camera, PushedCamera) else None
    remark = remark or (phone.remark if phone else None)
    return {
        "source": services.chooser.name,
        "must_ask": services.chooser.must_ask,
        "is_a_phone": bool(phone),
        "state": croupier.state,
        "fault": fault and words(fault),
        "lent": loop.is_reserved,
        "secret": croupier.secret,
        "remark": remark and words(remark),
        "seen": last and _throw_view(last, words),
    }


def shown_part(last: LastThrow) -> tuple[int, int, int, int]:
    """The left, top, width and height to show: around the dice if they are in question, or everything."""
    if last.picture is None:
        return 0, 0, 0, 0
    height, width = last.picture.shape[:2]
    dice = last.throw.reading.dice
    if not (last.question and dice):
        return 0, 0, width, height
    margin = MARGIN * max(die.size for die in dice)
    xs, ys = [die.x for die in dice], [die.y for die in dice]
    left, top = max(0, round(min(xs) - margin)), max(0, round(min(ys) - margin))
    return left, top, min(width, round(max(xs) + margin)) - left, min(height, round(max(ys) + margin)) - top


def _throw_view(last: LastThrow, words: Wording) -> Json:
    return {
        "throw": last.throw.number,
        "version": last.version,
        "question": last.question and words(last.question.text),
        "answer": last.question and last.question.answer,
        "players": last.question.players if last.question else [],
        "options": [
            {"faces": each.throw.reading.faces, "kept": each.kept}
            for each in (last.question.options if last.question else ())
        ],
        "has_picture": last.picture is not None,
        "box": shown_part(last),
        "dice": [die_view(die) for die in last.throw.reading.dice],
    }
