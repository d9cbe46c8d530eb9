"""Hints, and remarks after a mistake. Both are slow work."""

from dataclasses import replace

from ce_audio.bots import advice
from ce_audio.engine import Action, View
from ce_audio.narration.advice import hint_text, remark_text
from ce_audio.narration.message import Message

from .dealer import Dealer


def hint(dealer: Dealer) -> None:
    view, wild = dealer.view, dealer.intent.wild
    dealer.talk.think(
        lambda: advice.hint(view, wild=wild),
        lambda hint: dealer.talk.answer(view.seat, hint_text(replace(dealer.wording, wild=view.wild), hint)),
    )


def review(dealer: Dealer, view: View, action: Action) -> None:
    """Judge a move just made from `view`, and then let play carry on."""

    def remark(mistake: advice.Mistake | None) -> None:
        if mistake:
            dealer.talk.announce([Message(remark_text(dealer.wording, mistake))])
        dealer.carry_on()

    dealer.talk.think(lambda: advice.review(view, action), remark)
