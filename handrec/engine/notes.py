"""Check the author's notes: figures, cards given to the wrong player, and answers that cannot be played."""

import re

from handrec.engine.figures import FIGURE, figure_value, seats_meant
from handrec.engine.findings import Findings
from handrec.engine.outcome import Outcome
from handrec.model.cards import Card, is_real
from handrec.model.problems import Problem, Unreadable
from handrec.model.record import Mark
from handrec.model.seating import SEATS, Seat
from handrec.model.spelling.prose import Ownership, ownership_claims
from handrec.model.spelling.words import parse_card
from handrec.model.words import Message


def answer_cards(answer: str) -> list[Card]:
    return [parse_card(word) for word in re.split(r"[\s,;]+", answer.strip(" ,;.")) if word.lower() != "or"]


def check_notes(outcome: Outcome) -> list[Problem]:
    deal, findings = outcome.deal, Findings(outcome.deal.source)
    # The head's notes speak of the deal only where it is the record's one deal.
    alone = deal.opens_record and not deal.label and not deal.running
    for mark in (*(deal.head.marks if alone else ()), *deal.marks):
        if mark.kind not in ("note", "question") or findings.full:
            continue
        if "[[" in mark.text and not outcome.halted:
            _check_figures(outcome, mark, findings)
        _check_owners(outcome, mark, findings)
        if mark.answer and mark.before and mark.spot[0] == "play":
            _check_answer(outcome, mark, mark.answer, findings)
    return findings.problems


def _check_figures(outcome: Outcome, mark: Mark, findings: Findings) -> None:
    for words in dict.fromkeys(FIGURE.findall(mark.text)):
        if findings.full:
            return
        try:
            figure_value(outcome, words)
        except Unreadable as fault:
            findings.warn_of_note("figure", mark, fault.message)


def _check_owners(outcome: Outcome, mark: Mark, findings: Findings) -> None:
    for claim in ownership_claims(mark.text):
        if findings.full:
            return
        if wrong := wrong_holder(outcome, claim):
            holder, named = wrong
            message = Message("errors/notes.wrong_owner", named=claim.player, card=claim.card, holder=holder)
            findings.warn_of_note("note-card", mark, message, SEATS[holder], SEATS[named])


def wrong_holder(outcome: Outcome, claim: Ownership) -> tuple[Seat, Seat] | None:
    """Who holds the card and who is said to, if they differ. A card that is passed is both players'."""
    seats = seats_meant(outcome, claim.player.upper())
    holder = outcome.holdings.holder(claim.card) if outcome.holdings else None
    if seats and (claim.player.lower() == "declarer" or (claim.plays and seats[0] == outcome.declarer)):
        seats = seats_meant(outcome, None)  # declarer plays both hands
    if not seats or holder is None or holder in seats:
        return None
    opening = outcome.opening
    passed = any(each.receiver in seats and each.cards >> claim.card & 1 for each in opening.passed)
    return None if passed or {holder, seats[0]} <= set(opening.mixed) else (holder, seats[0])


def _check_answer(outcome: Outcome, mark: Mark, answer: str, findings: Findings) -> None:
    if mark.spot[1] >= outcome.cards_played:
        return
    position = outcome.steps.cards[mark.spot[1]]
    try:
        barred = [card for card in answer_cards(answer) if is_real(card) and not position.legal >> card & 1]
    except Unreadable as fault:
        findings.warn_of_note("answer", mark, Message("errors/notes.answer_is_no_card", why=fault.message))
        return
    if barred and outcome.holdings and outcome.holdings.is_known(position.seat):
        findings.warn_of_note(
            "answer", mark, Message("errors/notes.answer_barred", card=barred[0], seat=position.seat)
        )
