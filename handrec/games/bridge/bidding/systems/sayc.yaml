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
  - {call: 1D, shows: "12-21, 4+ diamonds, diamonds >= clubs or 10-11, rule of 20, 4+ diamonds, diamonds >= clubs", id: open-minor}
  - {call: 1C, shows: "12-21, 3+ clubs or 10-11, rule of 20, 3+ clubs", id: open-minor}
  - {call: 1D, shows: "12-21, 3+ diamonds", id: open-minor, card: false}
  - {call: 2x, where: x above C, shows: "5-11, 6 x, 2+ honours in x", seat: [1, 2, 3], id: weak-two, says: a weak two}

  Responding to 1NT:
  - {after: [open-1nt (P|X), overcall-1nt (P|X)], card: true}
  - {call: 2C, shows: "23+ together, 4 hearts, 5 spades or 23+ together, 5 hearts, 4 spades", force: round, artificial: true, id: stayman, says: "Stayman, asking for a four-card major", card: false}
  - {call: 2C, shows: "23+ together, 4 hearts, 0-4 spades or 23+ together, 4 spades, 0-4 hearts", force: round, artificial: true, id: stayman, says: "Stayman, asking for a four-card major", priority: -1}
  - {call: 2C, shows: "0-1 clubs, 3-4 spades, 3-4 hearts, 4+ diamonds", force: round, artificial: true, id: stayman, says: "Stayman, asking for a four-card major", priority: -1, card: false}
  - {call: 3M, shows: "29+ together, 6+ M, good M", force: game, id: slam-try, says: looks for a slam, priority: 1}
  - {call: 2H, shows: "5+ spades, spades >= hearts", force: round, artificial: true, alert: true, id: transfer, says: a transfer, priority: -1}
  - {call: 2D, shows: 5+ hearts, force: round, artificial: true, alert: true, id: transfer, says: a transfer, priority: -1}
  - {call: 3m, shows: "20-23 together, 6+ m, good m", force: invite, id: invite-minor, priority: -2}
  - {call: 2S, shows: "0-22 together, 6+ clubs or 0-22 together, 6+ diamonds", force: round, artificial: true, alert: true, id: minor-relay, says: a weak hand with a long minor, priority: -2}
  - {call: 4C, shows: "33+ together, unbalanced", force: round, artificial: true, id: gerber, says: "Gerber, asking for aces", priority: -2}
  - {after: open-1nt (2C), call: X, shows: "23+ together, 4 hearts or 23+ together, 4 spades", force: takeout, artificial: true, alert: true, id: stayman, says: "Stayman, asking for a four-card major", card: false}
  - {after: "... 1NT (P|X) 2D (P|X)", id: complete-transfer}
  - {call: 3H, shows: "17+, 4+ hearts", force: invite, says: completes the transfer with a jump}
  - {call: 2H, says: completes the transfer}
  - {after: "... 1NT (P|X) 2H (P|X)", id: complete-transfer}
  - {call: 3S, shows: "17+, 4+ spades", force: invite, says: completes the transfer with a jump}
  - {call: 2S, says: completes the transfer}
  - {after: minor-relay (P|X), call: 3C, artificial: true, says: "as asked: partner will pass or bid 3♦"}
  - {after: minor-relay (P|X) 3C, id: minor-relay-end}
  - {call: P, shows: 6+ clubs}
  - {call: 3D, shows: 6+ diamonds, force: signoff}
  - {after: transfer (P|X) 2M, id: after-transfer}
  - {call: 4H, where: H below M, shows: "23-29 together, 5+ hearts", says: offers a choice of games}
  - {call: 3m, shows: "25+ together, 5 M, 4+ m, unbalanced", force: game, says: a second suit}

  Responding to 2NT:
  - {after: open-2nt|strong-2nt|overcall-2nt, force: round, artificial: true, alert: true, card: true}
  - {call: 3H, shows: "5+ spades, spades >= hearts", id: transfer, says: a transfer, priority: -1}
  - {call: 3D, shows: 5+ hearts, id: transfer, says: a transfer, priority: -1}
  - {after: open-2nt|strong-2nt|overcall-2nt 3D (P|X), id: complete-transfer, says: completes the transfer}
  - {call: 3H}
  - {call: 3S, after: open-2nt|strong-2nt|overcall-2nt 3H (P|X)}

  Responding to a suit:
  - {after: 1M, id: raise-partner, count: shortness, card: true}
  - {call: 2NT, shows: "13+ hcp, 4+ M or 15+, 4+ M", passed: false, force: game, artificial: true, alert: true, id: jacoby-2nt, says: "Jacoby 2NT, asking for a short suit"}
  - {call: 4M, shows: "4-9 hcp, 5+ M, unbalanced", says: a pre-emptive raise}
  - {call: 3M, shows: "11-13, 4+ M or 11-13, 3 M, 0-3 OM", force: invite, says: a limit raise}
  - {call: 2M, shows: "6-10, 3+ M, 5+ hcp", says: a simple raise}
  - {after: 1x, id: new-suit, force: round, card: true}
  - {call: jump y, shows: "19+, 5+ y or 17+, 6+ y, good y", longest: y, force: game, id: jump-shift, says: a jump shift}
  - {call: 1y, shows: "6+, 5+ y", longest: y, prefer: higher, says: a new suit, card: false}
  - {call: cheapest 2y, shows: "12+, 5+ y", longest: y, prefer: higher, says: a new suit, card: false}
  - {call: 1y, after: 1C, shows: "6+, 4+ y", longest: y, says: a new suit, card: false}
  - {call: 1M, shows: "6+, 4+ M", says: a new suit}
  - {after: 1m, id: respond-notrump, card: true}
  - {call: 2NT, shows: "13-15, balanced", force: game}
  - {call: 3NT, shows: "16-18, balanced"}
  - {after: 1x, id: new-suit, force: round, says: a new suit, card: true}
  - {call: cheapest 2y, shows: "10+, 5+ y", prefer: higher, card: false}
  - {call: 3m, after: 1m, shows: "10-12, 5+ m or 11-12, 4 m", force: invite, id: raise-partner, says: a limit raise}
  - {call: cheapest 2m, shows: "10+, 4+ m"}
  - {call: 1D, after: 1C, shows: "6+, 4+ diamonds", card: false}
  - {after: 1x, id: respond-notrump, card: true}
  - {call: 2m, after: 1m, shows: "6-10, 5+ m, unbalanced", id: raise-partner, says: a simple raise}
  - {call: 1NT, shows: 6-10, says: no better response}
  - {call: 2C, after: 1M, shows: "11+, 3+ clubs", force: round, id: new-suit, says: a new suit, card: false}
  - {after: 1M jacoby-2nt, id: jacoby-reply}
  - {call: 4y, where: y below M, shows: "5+ y, good y", force: round, artificial: true, alert: true, says: a good second suit}
  - {call: 3y, shows: 0-1 y, artificial: true, alert: true, says: shows a short suit}
  - {call: 3M, shows: 18+, says: "extra strength, with no short suit"}
  - {call: 3NT, shows: 15-17, force: round, artificial: true, alert: true, says: "a fair hand, with no short suit"}
  - {call: 4M, shows: 10-14, says: "a minimum, with no short suit"}

  When they come in:
  - {after: 1M (1-2y), id: raise-partner, count: shortness}
  - {call: 3M, shows: "11-13, 3+ M", force: invite, says: a limit raise}
  - {call: 2M, shows: "6-10, 3+ M", says: a simple raise}

  Opener's rebid:
  - {after: 1x (any) 1y (P|X), id: rebid-notrump, card: true}
  - {call: 2NT, shows: "18-19, balanced", force: invite, priority: 10}
  - {call: 1NT, shows: "12-14, balanced"}
  - {after: 1x (any) 2y (P|X), where: y below x, id: rebid-notrump}
  - {call: 3NT, shows: "18-19, balanced"}
  - {call: 2NT, shows: "12-14, balanced"}

  Responding to 2♣:
  - {after: strong-2c (P|X), call: 2D, force: round, artificial: true, priority: -1, id: waiting-2d, says: waits to hear partner's suit, card: true}

  Overcalls and doubles:
  - {after: (1x), id: overcall-1nt, priority: 20, card: true}
  - {call: 1NT, shows: "15-18, balanced, stopper in x"}
  - {after: [(1m), (1m) P, (1m) P (1NT)], id: michaels, force: round, artificial: true, alert: true, priority: 20, card: true}
  - {call: 2m, shows: "7+, 5+ hearts, 5+ spades", says: "Michaels, with both majors"}
  - {call: 2M, after: [(1M), (1M) P], shows: "7+, 5+ OM, 5+ clubs or 7+, 5+ OM, 5+ diamonds", says: "Michaels, with the other major and a minor"}
  - {call: 2NT, after: (1M), shows: "8+, 5+ clubs, 5+ diamonds", id: unusual-2nt, says: the unusual 2NT}
  - {call: 2NT, after: (1m), shows: "8+, 5+ hearts, 5+ om", id: unusual-2nt, says: the unusual 2NT}
  - {after: (1x), id: overcall, prefer: higher, priority: 10, card: true}
  - {call: jump 2y, shows: "5-10, 6+ y, good y", id: jump-overcall, says: a weak jump overcall}
  - {call: jump 3y, shows: "5-10, 7+ y, good y", id: jump-overcall, says: a weak jump overcall}
  - {call: 1y, shows: "8-16, 5+ y, 2+ honours in y or 10-16, 5+ y", longest: y, says: an overcall}
  - {call: cheapest 2y, shows: "11-16, 5+ y, 2+ honours in y or 10-16, 6+ y", longest: y, says: an overcall}

  Answering partner's overcall:
  - {after: [(1M) michaels, (1M) P (P) michaels], id: answer-michaels}
  - {call: 2NT, shows: 0-2 OM, force: round, artificial: true, alert: true, says: asks for partner's minor}
  - {after: "... michaels (P) 2NT", call: 3m, shows: 5+ m, says: names the minor}

  Slams:
  - {after: gerber (P|X), id: gerber-reply, artificial: true, says: answers Gerber, card: true}
  - {call: 4D, shows: 0 aces or 4 aces}
  - {call: 4H, shows: 1 ace}
  - {call: 4S, shows: 2 aces}
  - {call: 4NT, shows: 3 aces}
