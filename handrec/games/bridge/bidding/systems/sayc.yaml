# Standard American Yellow Card. Rows are tried from the top, and then those of natural.yaml.
title: SAYC
about: The Standard American Yellow Card has five-card majors, a 1NT opening of 15–17 points, and weak twos.
extends: natural
rows:
  Opening bids:
  - {after: "", card: true}
  - {call: 2C, shows: 22+, force: round, artificial: true, id: strong-2c, says: the strongest opening}
  - {call: 2NT, shows: 20-21 balanced, id: open-2nt}
  - {call: 1NT, shows: 15-17 balanced, id: open-1nt}
  - {call: 1M, shows: "12-21, 5+ M or 10-11, rule of 20, 5+ M", longest: M, prefer: higher, id: open-major}
  - {call: 1M, shows: "12-14, 5 M, 6 diamonds or 12-14, 5 M, 6 clubs", id: open-major, card: false}
  - {call: 1D, shows: "12-21, 4+ diamonds, diamonds >= clubs", id: open-minor}
  - {call: 1C, shows: "12-21, 3+ clubs", id: open-minor}
  - {call: 1D, shows: "12-21, 3+ diamonds", id: open-minor, card: false}
  - {seat: [1, 2, 3], call: 1m, shows: "10-11, rule of 20, 3+ m", longest: m, prefer: higher, id: open-minor, card: false}
  - {seat: 4, call: 1m, shows: "10-11, rule of 15, 3+ m", longest: m, prefer: higher, id: open-minor, card: false}
  - {seat: 3, call: 1M, shows: "10-11, 5+ M, good M", prefer: higher, id: open-major, card: false}
  - {seat: 4, call: 1S, shows: "9-11, rule of 15, 5+ spades", id: open-major, card: false}
  - {seat: [1, 2, 3], call: 2M, shows: "5-11, 6 M, 2+ honours in M, 0-3 OM", id: weak-two, says: a weak two}
  - {seat: [1, 2, 3], call: 2D, shows: "5-11, 6 diamonds, 2+ honours in diamonds, 0-3 hearts, 0-3 spades", id: weak-two, says: a weak two}
  - {seat: [1, 2, 3], call: 3C, shows: "5-10, 7+ clubs, 2+ honours in clubs", id: preempt, says: a pre-empt, card: false}
  - {seat: [1, 2, 3], vulnerable: false, call: 3C, shows: "7-9, 6 clubs, good clubs, 0-3 hearts, 0-3 spades", id: preempt, says: a pre-empt, card: false}

  Responding to 1NT:
  - {after: [open-1nt (P|X), overcall-1nt], force: round, artificial: true, card: true}
  - {call: 3M, shows: "29+ together, 6+ M, good M", force: game, artificial: false, id: slam-try, says: looks for a slam}
  - {call: 2C, shows: "23+ together, a four-card major", id: stayman, says: "Stayman, asking for a four-card major"}
  - {call: 2H, shows: "5+ spades, spades >= hearts", alert: true, id: transfer, says: a transfer}
  - {call: 2D, shows: 5+ hearts, alert: true, id: transfer, says: a transfer}
  - {call: 2C, shows: "0-1 clubs, 3+ spades, 3+ hearts, 4+ diamonds, 0-22 together", id: stayman, says: "Stayman, asking for a four-card major", card: false}
  - {call: 3m, shows: "20-23 together, 6+ m, good m", force: invite, artificial: false, id: invite-minor}
  - {call: 2S, shows: "0-22 together, 6+ clubs or 0-22 together, 6+ diamonds", alert: true, id: minor-relay, says: a weak hand with a long minor}
  - {call: 4C, shows: "33+ together, unbalanced", id: gerber, says: "Gerber, asking for aces"}
  - {after: open-1nt (2C), call: X, shows: "23+ together, a four-card major", force: takeout, artificial: true, alert: true, id: stayman, says: "Stayman, asking for a four-card major"}
  - {after: stayman (P|X) 2D, id: after-stayman}
  - {call: P, shows: "0-22 together, 4+ diamonds", says: content with diamonds}
  - {after: stayman (P|X) 2M, call: 3m, shows: "28+ together, 5+ m, 0-3 M", force: game, id: after-stayman, says: a long minor}
  - {after: [open-1nt (P|X) 2D (P|X), overcall-1nt 2D (P|X)], id: complete-transfer}
  - {call: 3H, shows: "17+, 4+ hearts", force: invite, says: completes the transfer with a jump}
  - {call: 2H, says: completes the transfer}
  - {after: [open-1nt (P|X) 2H (P|X), overcall-1nt 2H (P|X)], id: complete-transfer}
  - {call: 3S, shows: "17+, 4+ spades", force: invite, says: completes the transfer with a jump}
  - {call: 2S, says: completes the transfer}
  - {after: minor-relay (P|X), call: 3C, artificial: true, id: minor-relay-reply, says: "as asked: partner will pass or bid 3♦"}
  - {after: minor-relay (P|X) 3C, id: minor-relay-end}
  - {call: P, shows: 6+ clubs}
  - {call: 3D, shows: 6+ diamonds, force: signoff}
  - {after: transfer (P|X) 2S 4H, call: 4S, shows: "3+ spades, spades >= hearts", id: preference, says: chooses spades}
  - {after: transfer (P|X) 2M, id: after-transfer}
  - {where: H below M, call: 4H, shows: "23-28 together, 5+ hearts", says: offers a choice of games}
  - {where: H below M, call: 3H, shows: "29+ together, 5+ hearts", force: game, says: a second suit}
  - {call: 3m, shows: "25+ together, 5 M, 4+ m, unbalanced", force: game, says: a second suit}

  Responding to 2NT:
  - {after: open-2nt|strong-2nt|overcall-2nt, force: round, artificial: true, alert: true, card: true}
  - {call: 3H, shows: "5+ spades, spades >= hearts", priority: -1, id: transfer, says: a transfer}
  - {call: 3D, shows: 5+ hearts, priority: -1, id: transfer, says: a transfer}
  - {call: 4C, shows: "33+ together, unbalanced", priority: -1, alert: false, id: gerber, says: "Gerber, asking for aces"}
  - {after: open-2nt|strong-2nt|overcall-2nt 3D (P|X), id: complete-transfer, says: completes the transfer}
  - {call: 3H}
  - {after: open-2nt|strong-2nt|overcall-2nt 3H (P|X), call: 3S, id: complete-transfer, says: completes the transfer}

  Responding to a suit:
  - {after: 1M, count: shortness, id: raise-partner, card: true}
  - {passed: false, call: 2NT, shows: "13+, 4+ M", force: game, artificial: true, alert: true, id: jacoby-2nt, says: "Jacoby 2NT, asking for a short suit"}
  - {call: 4M, shows: "4-9 hcp, 5+ M", says: a pre-emptive raise}
  - {call: 3M, shows: "11-12, 4+ M or 11-12, 3 M, 0-3 OM or 11-12, 3 M, 0-9 hcp", force: invite, says: a limit raise}
  - {call: 2M, shows: "6-10, 3+ M", says: a simple raise}
  - {after: 1S, call: 3S, shows: "11-12, 3+ spades, balanced", count: shortness, force: invite, id: raise-partner, says: a limit raise}
  - {after: 1x, force: round, id: new-suit, card: true}
  - {call: jump y, shows: "19+, 5+ y or 17+, 6+ y, good y", longest: y, force: game, id: jump-shift, says: a jump shift}
  - {call: 1y, shows: "6+, 5+ y", longest: y, prefer: higher, says: a new suit, card: false}
  - {call: cheapest 2y, shows: "12+, 5+ y or 11+, 6+ y", longest: y, prefer: higher, says: a new suit, card: false}
  - {after: 1C, call: 1D, shows: "6-12, 4+ diamonds", longest: D, force: round, id: new-suit, says: a new suit}
  - {call: 1M, shows: "6+, 4+ M", says: a new suit}
  - {after: 1m, id: respond-notrump, card: true}
  - {call: 2NT, shows: "13-15, balanced", force: game}
  - {call: 3NT, shows: "16-18, balanced"}
  - {after: 1M, call: 3NT, shows: "15-17, balanced, 2 M", id: respond-notrump}
  - {after: 1x, force: round, id: new-suit, says: a new suit, card: true}
  - {call: cheapest 2y, shows: "10+, 5+ y", prefer: higher, card: false}
  - {after: 1m, call: 3m, shows: "10-12, 5+ m or 11-12, 4 m", force: invite, id: raise-partner, says: a limit raise, card: true}
  - {after: 1m, call: 1NT, shows: "10, balanced", id: respond-notrump, says: no better response}
  - {call: cheapest 2m, shows: "10+, 4+ m"}
  - {after: 1C, call: 1D, shows: "6+, 4+ diamonds", force: round, id: new-suit, says: a new suit}
  - {after: 1x, id: respond-notrump, card: true}
  - {after: 1m, call: 2m, shows: "6-10, 5+ m, unbalanced", id: raise-partner, says: a simple raise, card: true}
  - {call: 1NT, shows: 6-10, says: no better response}
  - {after: 1M, call: 2C, shows: "11+, 3+ clubs", force: round, id: new-suit, says: a new suit}
  - {after: 1m, call: 4m, shows: "13+, 5+ m", force: game, id: raise-partner, says: a strong raise}
  - {after: 1m, call: 2NT, shows: "13+, no singleton", force: game, id: respond-notrump}
  - {after: 1M jacoby-2nt, id: jacoby-reply}
  - {where: y below M, call: 4y, shows: "5+ y, good y", force: round, artificial: true, alert: true, says: a good second suit}
  - {call: 3y, shows: 0-1 y, artificial: true, alert: true, says: shows a short suit}
  - {call: 3M, shows: 18+, says: "extra strength, with no short suit"}
  - {call: 3NT, shows: 15-17, force: round, artificial: true, alert: true, says: "a fair hand, with no short suit"}
  - {call: 4M, shows: 10-14, says: "a minimum, with no short suit"}

  When they come in:
  - {after: 1M (1-2y), count: shortness, id: raise-partner}
  - {call: jump 3M, shows: "11-12, 3+ M", force: invite, says: a limit raise}
  - {call: 2M, shows: "6-10, 3+ M", says: a simple raise}
  - {after: 1M (1-2y), call: cheapest y, shows: "13+, 3+ M", count: shortness, force: game, artificial: true, alert: true, id: game-raise, says: "a strong raise, shown by bidding their suit"}
  - {after: 1x (michaels|unusual-2nt), call: X, shows: "10+, 0-2 x", id: penalty-double, says: the deal belongs to this side}

  Opener's rebid:
  - {after: 1x (any) 1y (P|X), id: rebid-notrump, card: true}
  - {call: 2NT, shows: "18-19, balanced", priority: 10, force: invite}
  - {call: 1NT, shows: "12-14, balanced"}
  - {after: 1x (any) 1y (1z), id: rebid-notrump}
  - {call: 2NT, shows: "18-19, balanced, stopper in z", force: invite}
  - {call: 1NT, shows: "12-14, balanced, stopper in z"}
  - {after: 1x (P|1-2w) 2y (P|X), where: y below x, id: rebid-notrump}
  - {call: 3NT, shows: "18-19, balanced"}
  - {call: 2NT, shows: "12-14, balanced"}

  Responding to 2♣:
  - {after: strong-2c (P|X), call: 2D, priority: -1, force: round, artificial: true, id: waiting-2d, says: waits to hear partner's suit, card: true}
  - {after: strong-2c (P|X) 2D 2M, call: 3C, shows: "0-3, 0-2 M", force: round, artificial: true, id: second-negative, says: "the second negative, with next to nothing"}

  Overcalls and doubles:
  - {after: (1x), priority: 20, id: overcall-1nt, card: true}
  - {call: 1NT, shows: "15-18, balanced, stopper in x"}
  - {after: [(1m), (1m) P, (1m) P (1NT)], priority: 20, force: round, artificial: true, alert: true, id: michaels, card: true}
  - {call: 2m, shows: "8-12, 5+ hearts, 5+ spades or 15+, 5+ hearts, 5+ spades", says: "Michaels, with both majors"}
  - {after: [(1M), (1M) P], call: 2M, shows: "8+, 5+ OM, 5+ clubs or 8+, 5+ OM, 5+ diamonds", priority: 20, force: round, artificial: true, alert: true, id: michaels, says: "Michaels, with the other major and a minor", card: true}
  - {after: (1M), call: 2NT, shows: "8+, 5+ clubs, 5+ diamonds", priority: 20, force: round, artificial: true, alert: true, id: unusual-2nt, says: the unusual 2NT, card: true}
  - {after: (1m), call: 2NT, shows: "8+, 5+ hearts, 5+ om", priority: 20, force: round, artificial: true, alert: true, id: unusual-2nt, says: the unusual 2NT, card: true}
  - {after: (1x), prefer: higher, priority: 10, id: overcall, card: true}
  - {call: jump 2y, shows: "5-10, 6+ y, 2+ honours in y", id: jump-overcall, says: a weak jump overcall}
  - {call: jump 3y, shows: "5-10, 7+ y, good y", id: jump-overcall, says: a weak jump overcall}
  - {call: 1y, shows: "8-16, 5+ y, good y or 8-16, 6+ y or 10-16, 5+ y, 1+ top honours in y or 12-16, 5+ y", longest: y, says: an overcall}
  - {call: cheapest 2y, shows: "11-16, 5+ y, good y or 13-16, 5+ y, 2+ honours in y or 10-16, 6+ y or 15-16, 5+ y, unbalanced", longest: y, says: an overcall}
  - {after: (1x) 3m (P|X), call: 3NT, shows: "15+, 3+ m, stopper in x or 17+, 2 m, stopper in x or 19+, stopper in x", id: game, says: bids game}

  Answering partner's overcall:
  - {after: (1x) 2M (any), where: M above x, force: signoff, id: raise-overcall}
  - {call: 4M, shows: "4+ M or 15+, 3 M or 17+, 2 M", count: shortness, says: "a raise to game, to make or to obstruct"}
  - {call: cheapest 3M, shows: "7-14, 3 M", says: raises the pre-empt}
  - {after: (1C) 2D, call: 2M, shows: "14+, 5+ M, good M, 0-2 diamonds", force: round, id: advance-overcall, says: a new suit}
  - {after: [(1M) michaels, (1M) P (P) michaels], id: answer-michaels}
  - {call: 2NT, shows: 0-2 OM, force: round, artificial: true, alert: true, says: asks for partner's minor}
  - {after: michaels (any) 2NT|4NT (P|X), call: cheapest m, shows: 5+ m, id: answer-michaels, says: names the minor}

  Slams:
  - {after: gerber (P|X), artificial: true, id: gerber-reply, says: an answer to Gerber, card: true}
  - {call: 4D, shows: 0 aces or 4 aces}
  - {call: 4H, shows: 1 ace}
  - {call: 4S, shows: 2 aces}
  - {call: 4NT, shows: 3 aces}
  - {after: gerber (P|X) gerber-reply, call: 5C, shows: 37+ together, force: round, artificial: true, id: ask-kings, says: asks for kings}
  - {after: gerber (P|X) gerber-reply (P) 5C, artificial: true, id: kings-reply, says: shows kings}
  - {call: 5D, shows: 0 kings or 4 kings}
  - {call: 5H, shows: 1 king}
  - {call: 5S, shows: 2 kings}
  - {call: 5NT, shows: 3 kings}
  - {after: 1M, priority: 1, id: grand-slam-force}
  - {call: 5NT, shows: "37+ together, 4+ M, 1 top honours in M, 3+ aces", count: shortness, force: round, artificial: true, says: asks for a grand slam with two of the top three trumps}
  - {after: 1M 5NT, id: grand-slam-reply}
  - {call: 7M, shows: 2+ top honours in M}
  - {call: 6M, shows: 0-1 top honours in M, force: signoff}
