"""One visitor's client, and the tabs that show it. There are no sockets here."""

import logging
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from operator import call
from typing import NamedTuple, NoReturn, Protocol

from ce_audio.client.client import Client
from ce_audio.client.conversation import reason
from ce_audio.narration.catalogues import speaking
from ce_audio.options.problems import BadInput
from ce_audio.presenters.data import Data, json_line
from ce_audio.presenters.page import PagePresenter, Request, labels
from ce_audio.scheduler import Result, Scheduler
from ce_audio.storage.errors import StorageError

from .limits import MOST_TABS, Effort

LINGER_SECONDS = 3
"""How long a match stays held after its last tab has gone, which is enough for a reload."""
log = logging.getLogger(__name__)


class Closing(IntEnum):
    """Why a tab was closed, as a WebSocket's code."""

    COME_BACK = 4000
    OVER = 4001
    CROWDED = 4002


class Tab(Protocol):
    """Neither method waits."""

    def send(self, text: str) -> None: ...

    def close(self, why: Closing) -> None: ...


class Arrival(NamedTuple):
    visitor: str
    """As the door named them."""
    language: str = "en"
    """The one that their browser prefers."""
    heard: str = ""
    """The last message that this tab had, if it has been connected before."""
    address: str = ""
    origin: str = ""
    """Where their browser found the page."""


Seat = Callable[[Arrival, Scheduler], Client]
"""Makes a visitor's client on this scheduler, and starts it. May raise `BadInput` or `StorageError`."""


class Care(NamedTuple):
    """How a server looks after its sessions."""

    patience: float | None = None
    """With this, any session ends so many seconds after its last tab has gone."""
    effort: Effort = Effort()
    when_saved: Callable[[Callable[[], None]], None] = call
    """Whatever a tab is sent goes through this, on the server's thread."""


_AT_HOME = Care()


class _OwnScheduler:
    """A client's share of the scheduler. Whatever it runs is followed by an update for that client alone."""

    def __init__(self, shared: Scheduler, run: Callable[[Callable[[], None]], None]) -> None:
        self._shared, self._run = shared, run
        self._posted: deque[Callable[[], None]] = deque()

    def background(self, work: Callable[[], Result], then: Callable[[Result], None]) -> None:
        def attempt() -> Callable[[], None]:
            try:
                return partial(then, work())
            except Exception as error:
                return partial(_raise, error)

        self._shared.background(attempt, self._run)

    def later(self, seconds: float, act: Callable[[], None]) -> None:
        self._shared.later(seconds, partial(self._run, act))

    def post(self, act: Callable[[], None]) -> None:
        self._posted.append(act)
        self._shared.post(lambda: self._run(self._do_posted) if self._posted else None)

    def _do_posted(self) -> None:
        """Whatever has come together needs only one update."""
        for _ in range(len(self._posted)):
            self._posted.popleft()()


@dataclass
class _Place:
    """How far a tab has got."""

    heard: int
    language: str = ""
    """That of its labels. Empty until it has had its first update."""
    unasked: bool = False
    """It is new, and has missed nothing, so it has not been told what the game waits for."""


class Session:
    def __init__(
        self,
        arrival: Arrival,
        seat: Seat,
        shared: Scheduler,
        on_end: Callable[[], None],
        care: Care = _AT_HOME,
    ) -> None:
        self._on_end, self._patience = on_end, care.patience
        self._counting = partial(care.effort.counting, arrival.address)
        self._tabs: dict[Tab, _Place] = {}
        """The one used last comes last."""
        self._answer_due: Tab | None = None
        self._delivered = self._departures = 0
        self._ended = False
        self._scheduler = _OwnScheduler(shared, self.run)
        self._client = seat(arrival, self._scheduler)
        self._presenter = PagePresenter(self._client)

    def run(self, act: Callable[[], None] = lambda: None) -> None:
        """A fault ends this session alone. Its tabs come back to the saved match."""
        if self._ended:
            return
        try:
            with self._counting():
                act()
                self._flush()
        except Exception:
            log.exception("A browser's session failed.")
            self.end(Closing.COME_BACK)

    def attach(self, tab: Tab, heard: str) -> None:
        news = self._presenter.news
        id, _, count = heard.partition(" ")
        known = id == news.id and count.isdecimal() and len(count) < 10
        since = min(int(count), news.count) if known else self._delivered
        self._tabs[tab] = _Place(since, unasked=not known)
        if len(self._tabs) > MOST_TABS:
            oldest = next(iter(self._tabs))
            del self._tabs[oldest]
            oldest.close(Closing.CROWDED)
        self._answer_due = tab
        self.run(self._presenter.cover)

    def receive(self, tab: Tab, request: Request) -> None:
        if tab in self._tabs:
            self._tabs[tab] = self._tabs.pop(tab)
            self._answer_due = tab
            self.run(partial(self._presenter.receive, request))

    def detach(self, tab: Tab) -> None:
        if self._tabs.pop(tab, None) and not self._tabs:
            self._departures += 1
            self._scheduler.later(self._patience or LINGER_SECONDS, partial(self._let_go, self._departures))

    def end(self, why: Closing) -> None:
        if not self._ended:
            self._ended = True
            self._on_end()
            for tab in self._tabs:
                tab.close(why)
            self._client.close()

    def _let_go(self, departure: int) -> None:
        """So that the console can take the match up. A menu, a lesson or a table of friends would be lost."""
        client = self._client
        alone_at_match = client.screen.id == "match" and not client.screen.waiting
        resumes = alone_at_match and client.equipment.matches.resumes_later
        if departure == self._departures and not self._tabs and (resumes or self._patience):
            self.end(Closing.COME_BACK)

    def _flush(self) -> None:
        if self._ended:
            return
        changed, due, self._answer_due = self._presenter.advance(), self._answer_due, None
        update, front = self._presenter.update(), next(reversed(self._tabs), None)
        for tab, place in self._tabs.items():
            if changed or tab is due or place.language != update["language"]:
                # Only one tab makes a sound.
                tab.send(json_line({**update, **self._catch_up(place), "quiet": tab is not front}))
        if self._client.over:
            self.end(Closing.OVER)

    def _catch_up(self, place: _Place) -> Data:
        news, client = self._presenter.news, self._client
        data: Data = {"messages": news.since(place.heard), "heard": f"{news.id} {news.count}"}
        if place.unasked:
            data["log"] = news.log(place.heard)
            if not data["messages"] and client.screen.position:
                data["messages"] = [{"message": client.screen.prompt, "cues": []}]
        if place.language != client.settings.language:
            with client.wording():
                data["words"] = labels()
        place.heard = self._delivered = news.count
        place.language, place.unasked = client.settings.language, False
        return data


class Sessions:
    """Every visitor's. Any thread may call the methods; the clients only ever run on the scheduler's."""

    def __init__(self, scheduler: Scheduler, seat: Seat, care: Care = _AT_HOME) -> None:
        self._scheduler, self._seat, self.care = scheduler, seat, care
        self._sessions: dict[str, Session] = {}

    def attach(self, arrival: Arrival, tab: Tab) -> None:
        self._scheduler.post(partial(self._attach, arrival, tab))

    def receive(self, visitor: str, tab: Tab, request: Request) -> None:
        self._with(visitor, lambda session: session.receive(tab, request))

    def detach(self, visitor: str, tab: Tab) -> None:
        self._with(visitor, lambda session: session.detach(tab))

    def refresh(self, visitor: str) -> None:
        """Something that their screen shows has changed from outside."""
        self._with(visitor, Session.run)

    def end(self, visitor: str) -> None:
        self._with(visitor, lambda session: session.end(Closing.COME_BACK))

    def close(self) -> None:
        """On the scheduler's thread, once the server has stopped."""
        for session in list(self._sessions.values()):
            session.end(Closing.COME_BACK)

    def _with(self, visitor: str, act: Callable[[Session], None]) -> None:
        self._scheduler.post(lambda: act(self._sessions[visitor]) if visitor in self._sessions else None)

    def _attach(self, arrival: Arrival, tab: Tab) -> None:
        visitor, sessions = arrival.visitor, self._sessions
        try:
            if visitor not in sessions:
                ended = partial(sessions.__delitem__, visitor)
                with self.care.effort.counting(arrival.address):
                    sessions[visitor] = Session(arrival, self._seat, self._scheduler, ended, self.care)
        except (BadInput, StorageError) as error:
            with speaking(arrival.language):
                tab.send(json_line({"refused": reason(error)}))
            tab.close(Closing.OVER)
        except Exception:
            log.exception("A browser could not be seated.")
            tab.close(Closing.COME_BACK)
        else:
            sessions[visitor].attach(tab, arrival.heard)


def _raise(error: Exception) -> NoReturn:
    raise error
