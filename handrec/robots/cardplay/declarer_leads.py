"""The features of declarer's lead, from either hand."""

from handrec.analysis.suit_layout import LEFT, RIGHT
from handrec.model.cards import NOTRUMP, SUITS, Card, suit_of
from handrec.robots.cardplay.features import Features, of_the_card, under
from handrec.robots.cardplay.forecast import Forecast, forecast
from handrec.robots.cardplay.guesses import Guesses
from handrec.robots.cardplay.outlook import Outlook


def draws_trumps(features: Features) -> bool:
    """With winners, and at the cost of no ruff. Pupils are taught to, so it wins a close choice."""
    costs = ("trump: loses the lead", "trump: costs a needed ruff", "trump: costs a useful ruff")
    return bool(features.get("trump: draws theirs")) and not any(features[cost] for cost in costs)


class DeclarersLeads(Outlook):
    def __init__(self, guesses: Guesses, cards: list[Card]) -> None:
        super().__init__(guesses)
        self.forecasts = {card: forecast(guesses, card) for card in cards}
        self.gains = {
            card: found.after.declarers - self.suits[suit_of(card)].declarers
            for card, found in self.forecasts.items()
        }
        # By suit, what it costs to play it from this hand and not from the other.
        self.awkward = [
            -max(
                (gain for card, gain in self.gains.items() if suit_of(card) == suit),
                default=-min(1, self.suits[suit].declarers_to_come) / 2,
            )
            for suit in SUITS
        ]
        self.trumps_out = min(1, self.trumps[LEFT] + self.trumps[RIGHT])
        self.whole_deal: Features = {
            "tricks to come": min(4, self.declarers_to_come) / 4,
            "their tricks on top": min(4, self.defenders_top) / 4,
            "their tricks to come": min(4, self.defenders_to_come) / 4,
            "ruffs needed": min(2, self.ruffs_needed) / 2,
            "ruffs wanted": min(2, self.ruffs_wanted) / 2,
            "threat of a ruff": self.ruff_threat,
        }

    def features(self, card: Card) -> Features:
        found, any_suit = self.forecasts[card], self._any_suit(card)
        if suit_of(card) == self.view.trumps:
            return self.whole_deal | under("trump", any_suit | self._trump(card, found))
        features = self.whole_deal | any_suit | self._timing(card, found)
        return features if self.view.trumps == NOTRUMP else features | self._side_suit(card, found)

    def _danger(self, card: Card) -> float:
        """What the defenders can cash once they have won this trick."""
        found = self.forecasts[card]
        return (
            self.defenders_top
            - self.suits[suit_of(card)].defenders_top
            + max(0, found.after.defenders_top - found.loses)
        )

    def _any_suit(self, card: Card) -> Features:
        view, suit, found = self.view, suit_of(card), self.forecasts[card]
        now, mine, partners = self.suits[suit], view.mine(suit), view.may_hold(view.partner, suit)
        others = [other for other in SUITS if other != suit]
        work_here = sum(self.suits[other].declarers_to_come for other in others if self.awkward[other] < 0.05)
        return of_the_card(view, card) | {
            "gains in the suit": self.gains[card],
            "is better led from the other hand": self.awkward[suit],
            "top tricks": min(4, now.declarers_top) / 4,
            "gains top tricks": found.after.declarers_top - now.declarers_top,
            "has tricks to set up": min(now.declarers_to_come, 1),
            "loses the lead": found.loses,
            "loses the lead to their winners": found.loses * min(self._danger(card), 4),
            "crosses": found.partner_wins,
            "crosses to lead from there": found.partner_wins * sum(self.awkward[other] for other in others),
            "crosses with work to do here": found.partner_wins * min(1, work_here),
            "wins in the short hand": found.wins * (len(mine) < len(partners)),
            "wins in the long hand": found.wins * (len(mine) > len(partners) > 0),
        }

    def _timing(self, card: Card, found: Forecast) -> Features:
        view, suit, loses = self.view, suit_of(card), found.loses
        now, mine, partners = self.suits[suit], view.mine(suit), view.may_hold(view.partner, suit)
        to_come, elsewhere = now.declarers_to_come, self.declarers_to_come - now.declarers_to_come
        opened = found.after.defenders_top - loses - now.defenders_top
        too_many = max(0, self.declarers_top + self._danger(card) + 1 - view.tricks_left)
        return {
            "tricks to set up": min(to_come, 3),
            "towards a higher card": min(1, to_come) * (partners[-1:] > mine[-1:]),
            "from the short hand": len(mine) < len(partners),
            "our length": (len(mine) + len(partners) - len(view.against(suit))) / 4,
            "a solid suit": self.is_solid(suit) * min(4, now.declarers_top) / 4,
            "cashes before working": (1 - loses) * (to_come < 0.2) * min(elsewhere, 2),
            "gives them tricks": found.after.defenders - now.defenders,
            "their top tricks": min(2, now.defenders_top),
            "their suit": now.defenders_to_come,
            "sets up their winners": opened,
            "sets up their winners before ours": opened * min(elsewhere, 1),
            "loses the lead early": loses * view.tricks_left / 13,
            "loses the lead to set up tricks": loses * min(to_come, 2),
            "loses the lead with work elsewhere": loses * min(elsewhere, 2),
            "loses the lead in a race": loses * min(2, self.defenders_to_come),
            "loses the lead with the rest on top": loses * self.hurry,
            "loses the lead and a winner with it": loses * too_many,
        }

    def _side_suit(self, card: Card, found: Forecast) -> Features:
        guesses, suit, ruffs = self.guesses, suit_of(card), found.partner_ruffs
        danger, from_short = min(2, self._danger(card)), guesses.me == self.short_hand
        return {
            "is ruffed": found.ruffed,
            "will soon be ruffed": sum(guesses.ruffs_after(holder, suit, 1) for holder in (LEFT, RIGHT)),
            "loses the lead to a ruff": found.loses * self.ruff_threat,
            "loses the lead before a discard": found.loses * danger * min(1, self.all_discards),
            "takes a discard": (1 - found.loses) * danger * min(2, self.discards(suit)) / 2,
            "sets up a discard": min(2, self.later_discards(suit))
            * min(1, self.suits[suit].declarers_to_come),
            "lets the other hand discard": ruffs < 0.5 and not guesses.length(guesses.partner, suit),
            "ruffs in the short hand": 0 if from_short else ruffs * min(self.ruffs_needed, 2),
            "ruffs in the long hand": ruffs if from_short else 0,
            "ruffs with trumps out": ruffs * self.trumps_out,
            "prepares a ruff": min(self.losers_to_ruff(suit), self.ruffs_needed)
            * (0 < self.rounds(suit) <= 2),
            "crosses to lead for a ruff": found.partner_wins * from_short * min(self.ruffs_needed, 1),
        }

    def _trump(self, card: Card, found: Forecast) -> Features:
        now, out, spare = (
            self.suits[suit_of(card)],
            self.trumps_out,
            self.trumps[self.long_hand] - self.their_trumps,
        )
        return {
            "led": 1,
            "draws theirs": out,
            "draws two of ours": self.trumps[self.short_hand] > 0,
            "stops a ruff": self.ruff_threat,
            "guards side winners": out * min(5, self.declarers_top - now.declarers_top) / 5,
            "keeps control": out * min(3, max(-1, spare)) / 3,
            "loses control": spare <= 0.5,
            "only their winners are out": now.defenders_top >= self.their_trumps > 0,
            "none out, and work to do": (1 - out) * min(1, self.declarers_to_come - now.declarers_to_come),
            "ruffs to take": self.ruffs_needed,
            "costs a needed ruff": self.ruffs_lost(self.ruffs_needed, 1),
            "costs a useful ruff": self.ruffs_lost(self.ruffs_wanted, 1),
            "loses the lead before a discard": found.loses
            * min(2, self._danger(card))
            * min(1, self.all_discards),
        }
