"""Tells the players when an own game fails in play, and lets it go on once its file has been mended."""

from contextlib import suppress

from companion.games import reread
from companion.messages import Message, Refusal, msg
from companion.referee.game import Game
from companion.table.game.live import LiveTable
from companion.table.game.records import resumed
from companion.table.game.snapshot import Change, Snapshot
from companion.table.notices import Notices


class FailedGames:
    def __init__(self, table: LiveTable, notices: Notices) -> None:
        self._table, self._notices = table, notices
        self._notice: Message | None = None
        self._failed: Game | None = None  # The rules that failed, for as long as they are on the table.
        self._tried: Game | None = None
        table.subscribe(self._tell)

    def take_up_mended_rules(self) -> None:
        """Goes on under the rules now in the file, if they give the same game so far."""
        now = self._table.now
        if not (now.match and now.match.setup.game is self._failed):
            return
        if (game := reread().to_play.get(now.match.record.game)) is self._tried:
            return
        with suppress(Refusal):  # The table changed first, or the disk is full. The next tick tries again.
            if game and resumed(now.match.record, now.match.moves):
                with self._table.reloading(now.version) as version:
                    self._table.store.resume(version, now.match.number)
                self._table.pause(False)
            self._tried = game

    def _tell(self, change: Change, now: Snapshot) -> None:
        if now.fault and now.match:
            self._failed = self._tried = now.match.setup.game
            notice = msg(
                "The game is paused, since its rules failed. The earlier moves are saved, and it goes on "
                "when the file is mended. {fault}",
                fault=now.fault,
            )
            if notice != self._notice:
                self._withdraw()
                self._notices.add(notice)
                self._notice = notice
        elif change is not Change.ASIDE or not now.paused:
            self._withdraw()

    def _withdraw(self) -> None:
        if self._notice:
            self._notices.withdraw(self._notice)
            self._notice = None
