"""The features of a defender's lead, once dummy is in view."""

from handrec.analysis.suit_layout import DUMMY, LEFT
from handrec.model.cards import NOTRUMP, QUEEN, TEN, Card, rank_of, suit_of
from handrec.robots.cardplay.features import Features, of_the_card, under
from handrec.robots.cardplay.forecast import Forecast, forecast
from handrec.robots.cardplay.outlook import Outlook


class DefendersLeads(Outlook):
    def features(self, card: Card) -> Features:
        suit, found = suit_of(card), forecast(self.guesses, card)
        now = self.suits[suit]
        features = of_the_card(self.view, card) | {
            "wins": 1 - found.loses,
            "gives declarer tricks": found.after.declarers - now.declarers,
            "gives declarer top tricks": found.after.declarers_top - now.declarers_top,
            "declarer has work here": min(now.declarers_to_come, 2),
        }
        if suit == self.view.trumps:
            return under(
                "trump", features | {"led": 1, "costs a ruff": self.ruffs_lost(self.ruffs_needed, 1)}
            )
        features |= self._plain_suit(card, found) | self._by_custom(card)
        return features if self.view.trumps == NOTRUMP else features | self._side_suit(card, found)

    def _plain_suit(self, card: Card, found: Forecast) -> Features:
        suit, wins = suit_of(card), 1 - found.loses
        now = self.suits[suit]
        return {
            "gains in the suit": found.after.defenders - now.defenders,
            "sets up winners": found.after.defenders_top - now.defenders_top,
            "our top tricks": min(now.defenders_top, 4),
            "our top tricks, now or never": min(now.defenders_top, 2) * self.hurry,
            "wins, now or never": wins * self.hurry,
            "wins early": wins * self.view.tricks_left / 13,
            "declarer's top tricks": min(3, now.declarers_top) / 3,
            "declarer's solid suit": self.is_solid(suit),
            "dummy's length": self.guesses.length(DUMMY, suit) / 4,
        }

    def _by_custom(self, card: Card) -> Features:
        view, suit = self.view, suit_of(card)
        leaders = {lead.seat for lead in view.leads if lead.suit == suit}
        dummys = [rank_of(each) for each in view.may_hold(view.opening.dummy, suit)]
        before_dummy = self.guesses.me == LEFT
        return {
            "returns partner's suit": view.partner in leaders,
            "goes on with one's own": view.seat in leaders,
            "plays declarer's suit": not leaders.isdisjoint(view.opponents),
            "underleads a winner": view.is_master(view.mine(suit)[-1]) and not view.is_master(card),
            "through dummy's strength": before_dummy and max(dummys, default=0) >= QUEEN,
            "up to dummy's weakness": not before_dummy and bool(dummys) and dummys[-1] <= TEN,
        }

    def _side_suit(self, card: Card, found: Forecast) -> Features:
        guesses, suit = self.guesses, suit_of(card)
        short, long = (guesses.ruffs_after(hand, suit, 0) for hand in (self.short_hand, self.long_hand))
        return {
            "gives partner a ruff": found.partner_ruffs,
            "prepares partner's ruff": guesses.ruffs_after(guesses.partner, suit, 1),
            "lets the short hand ruff": short,
            "gives a ruff and discard": short * long,
            "makes the long hand ruff": long * (1 - short),
            "wins before a discard": (1 - found.loses) * min(2, self.all_discards - self.discards(suit)),
            "declarer's long suit": min(self.later_discards(suit), 2),
        }
