"""The studio's post-mortem, with DDS and without."""

import pytest

import handrec
from handrec.analysis import dds
from handrec.analysis.ending_search import ENDINGS
from handrec.commands.costly_cards import costly_cards
from handrec.model.problems import RequestError
from handrec.model.seating import SOUTH, WEST, side_of
from handrec.studio.costly import account_of, verdict_for
from tests.support import HANDS, SAMPLES, needs_solver, outcome, random_table


def test_without_dds_the_ending_has_the_same_cards(monkeypatch):
    needs_solver()
    deal = outcome(handrec.dumps(random_table("minibridge", 1).record()))
    whole = account_of(deal, deal.declarer)
    monkeypatch.setattr(dds, "folder", lambda: None)
    end = account_of(deal, deal.declarer)
    assert end.cards == [(place, said) for place, said in whole.cards if place >= 24] != []
    assert "Searched from trick 7" in str(end.said)


def test_without_dds_an_early_claim_is_not_judged(monkeypatch):
    monkeypatch.setattr(dds, "folder", lambda: None)
    deal = outcome(f"game: bridge\n{HANDS}contract: 4S by South\nplay:\n1. W: HQ HK H2 HA\nclaim: 9\n")
    said, cards, _ = account_of(deal, SOUTH)
    assert (str(said).startswith("No card is judged"), cards) == (True, [])


def test_in_spades_a_player_gets_only_their_own_cards():
    deal = outcome((SAMPLES / "spades-nil.hand").read_text(encoding="utf-8"))
    [(place, said)] = account_of(deal, WEST).cards
    assert str(said).startswith("Trick 7: West's ♥Q gave up a sure way to break South's nil.")
    assert "A guess." in str(verdict_for(deal, place))
    assert "none of your cards" in str(account_of(deal, SOUTH).said)


def test_without_dds_a_costly_card_is_a_mistake_or_a_guess_as_analyse_has_it(monkeypatch):
    monkeypatch.setattr(dds, "folder", lambda: None)
    deal = outcome(handrec.dumps(random_table("minibridge", 1).record()))
    cards = account_of(deal, deal.declarer).cards
    judged = costly_cards(deal, ENDINGS, brief=False, side=side_of(deal.declarer))
    assert len(cards) == len(judged) > 0
    for (place, _), card in zip(cards, judged, strict=True):
        word = {"mistake": "A mistake.", "guess": "A guess.", "unclear": "is unclear."}[
            card.judgement.verdict
        ]
        assert word in str(verdict_for(deal, place))
    with pytest.raises(RequestError, match="not known to have cost"):
        verdict_for(deal, 0)
