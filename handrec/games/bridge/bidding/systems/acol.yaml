# Acol, as in Standard English at foundation level. Rows are tried from the top, and then those of natural.yaml.
title: Acol
about: Acol has four-card majors, a 1NT opening of 12–14 points, and weak twos.
extends: natural
rows:
  Opening bids:
  - {after: "", card: true}
  - {call: 2C, shows: "23+ or 21+, unbalanced", force: round, artificial: true, id: strong-2c, says: the strongest opening}
  - {call: 2NT, shows: 20-22 balanced, id: open-2nt}
  - {call: 1NT, shows: 12-14 balanced, id: open-1nt}
  - {call: 1M, shows: "12-14, 5 M, 6 diamonds or 12-14, 5 M, 6 clubs", id: open-suit, card: false}
  - {call: 1x, shows: "12-20, 5+ x", longest: x, prefer: higher, id: open-suit, card: false}
  - {call: 1D, shows: "12-20, 4 diamonds, 1 spades or 12-20, 4 diamonds, 1 hearts or 12-20, 4 diamonds, 1 clubs", longest: D, id: open-suit, card: false}
  - {call: 1C, shows: "12-20, 4 clubs, 1 diamonds", longest: C, id: open-suit, card: false}
  - {call: 1M, shows: "12-20, 4+ M", longest: M, id: open-suit}
  - {call: 1m, shows: "12-20, 4+ m", longest: m, id: open-suit}
  - {seat: [1, 2, 3], call: 1x, shows: "10-11, rule of 20, 4+ x", longest: x, prefer: higher, id: open-suit, card: false}
  - {seat: 4, call: 1x, shows: "10-11, rule of 15, 4+ x", longest: x, prefer: higher, id: open-suit, card: false}
  - {seat: [1, 2, 3], call: 2M, shows: "6-10, 6 M, 2+ honours in M, 0-3 OM", id: weak-two, says: a weak two}
  - {seat: [1, 2, 3], call: 2D, shows: "6-10, 6 diamonds, 2+ honours in diamonds, 0-3 hearts, 0-3 spades", id: weak-two, says: a weak two}

  Responding to 1NT:
  - {after: open-1nt (X), call: 2y, shows: "0-9, 5+ y, longest y", prefer: higher, force: signoff, id: escape, says: escapes to a long suit}
  - {after: open-1nt, card: true}
  - {call: 4M, shows: "25+ together, 0-10 hcp, 6+ M or 23+ together, 0-10 hcp, 7+ M", count: shortness, force: signoff, id: game, says: bids game, card: false}
  - {call: 2M, shows: "0-22 together, 5+ M", prefer: higher, force: signoff, id: weak-takeout, says: a weak takeout}
  - {call: 2D, shows: "0-22 together, 5+ diamonds", force: signoff, id: weak-takeout, says: a weak takeout}
  - {call: 3M, shows: "23+ together, 6+ M, 5+ OM or 23+ together, 6+ M, 5+ diamonds or 23+ together, 6+ M, 5+ clubs", prefer: higher, force: game, id: jump-major, says: offers a choice of games, card: false}
  - {call: 4M, shows: "23-29 together, 6+ M", force: signoff, id: game, says: bids game}
  - {call: 3M, shows: "25+ together, 5+ M, 0-3 OM or 25+ together, 5+ M, 5+ OM", prefer: higher, force: game, id: jump-major, says: offers a choice of games}
  - {call: 2C, shows: "23+ together, a four-card major or 23+ together, a five-card major", force: round, artificial: true, id: stayman, says: "Stayman, asking for a four-card major"}
  - {after: stayman (P|X) 2H, call: 2S, shows: "23-24 together, 5 spades, 0-3 hearts", force: invite, id: after-stayman, says: tries for game}
  - {after: overcall-1nt}
  - {call: 2M, shows: "0-22 together, 5+ M", prefer: higher, force: signoff, id: escape, says: a weak takeout}
  - {call: 3M, shows: "25+ together, 5 M", prefer: higher, force: game, id: jump-major, says: offers a choice of games}
  - {call: 2C, shows: "23+ together, a four-card major or 23+ together, a five-card major", force: round, artificial: true, id: stayman, says: "Stayman, asking for a four-card major"}

  Responding to 2NT:
  - {after: open-2nt|strong-2nt|overcall-2nt, card: true}
  - {call: 4M, shows: "22-29 together, 6+ M", force: signoff, id: game, says: bids game}
  - {call: 3M, shows: "24+ together, 5+ M, 0-3 OM or 24+ together, 5+ M, 5+ OM", prefer: higher, force: game, id: jump-major, says: offers a choice of games}
  - {after: overcall-2nt, call: 4M, shows: "19-21 together, 6+ M", force: signoff, id: game, says: bids game}

  Responding to a suit:
  - {after: 1M, count: shortness, id: raise-partner, card: true}
  - {call: 4M, shows: "13+, 4+ M, 0-12 hcp", says: a raise to game}
  - {call: 3M, shows: "10-12, 4+ M", force: invite, says: a limit raise}
  - {call: 2M, shows: "6-9, 4+ M", says: a simple raise}
  - {after: 1x, force: round, id: new-suit, says: a new suit, card: true}
  - {call: jump y, shows: "16+, 6+ y, good y or 19+, 5+ y", longest: y, force: game, id: jump-shift, says: a jump shift}
  - {call: 1y, shows: "6+, 5+ y", longest: y, prefer: higher, card: false}
  - {call: cheapest 2y, shows: "12+, 5+ y or 11+, 6+ y", longest: y, prefer: higher, card: false}
  - {call: 1y, shows: "6+, 4+ y", longest: y}
  - {call: 1M, shows: "6+, 4+ M", card: false}
  - {after: 1m, id: raise-partner, card: true}
  - {call: 3m, shows: "10-12, 4+ m", force: invite, says: a limit raise}
  - {call: 2m, shows: "6-9, 4+ m", says: a simple raise}
  - {after: 1x, id: respond-notrump, card: true}
  - {call: cheapest 2y, shows: "9+, 5+ y", prefer: higher, force: round, id: new-suit, says: a new suit}
  - {after: 1M, call: 2M, shows: "6-9, 3 M, unbalanced", count: shortness, id: raise-partner, says: a simple raise}
  - {call: cheapest 2m, shows: "10+, 4+ m", force: round, id: new-suit, says: a new suit}
  - {call: 1NT, shows: 6-9, says: no better response}
  - {call: 2NT, shows: "10-12, balanced", force: invite}
  - {after: 1m, call: 3NT, shows: "13-15, balanced", id: respond-notrump, card: true}
  - {after: 1M, call: 3NT, shows: "13-15, balanced, 0-3 M", id: respond-notrump, card: true}
  - {after: 1M, call: 2C, shows: "10+, 3+ clubs", force: round, id: new-suit, says: a new suit}
  - {after: 1M, call: 4M, shows: "13+, 4+ M, 0-2 clubs", id: raise-partner, says: a raise to game}
  - {after: 1m, call: 4m, shows: "13+, 5+ m or 16+, 4+ m", force: game, id: raise-partner, says: a strong raise}

  When they come in:
  - {after: 1M (1-2y), count: shortness, id: raise-partner}
  - {call: jump 3M, shows: "10-12, 4+ M", force: invite, says: a limit raise}
  - {call: 2M, shows: "6-9, 4+ M or 7-11, 3 M", says: a simple raise}

  Opener's rebid:
  - {after: 1x (any) 1y (P|X), priority: 10, id: rebid-notrump, card: true}
  - {call: 3NT, shows: "19, balanced"}
  - {call: 3NT, shows: "19-20, 6+ x", priority: 1, card: false}
  - {call: 2NT, shows: "17-18, balanced", force: invite}
  - {call: 1NT, shows: "15-16, balanced"}
  - {after: 1x (P|1-2w) 2y (P|X), where: y below x, id: rebid-notrump}
  - {call: 3NT, shows: "17-19, balanced or 17-20, 4 x, 1 y"}
  - {call: 2NT, shows: "15-16, balanced or 15-16, 4 x, 1 y", force: invite}
  - {after: 1x (any) 1y (1z), call: 1NT, shows: "15-17, no singleton, stopper in z", id: rebid-notrump}
  - {after: 1M (any) 2M, call: 3NT, shows: "19-20, 4 M", id: game, says: offers a choice of games}
  - {after: 1M (any) 2M 2NT, id: game-try-reply}
  - {call: 3NT, shows: "7+, 3 M", says: accepts the invitation}
  - {call: P, shows: "0-6, 3 M", says: declines the invitation}

  Responding to 2♣:
  - {after: strong-2c (P|X), call: 2D, shows: 0-7, force: round, artificial: true, id: negative-2d, says: the negative response, card: true}
  - {after: strong-2c (P|X), call: 2NT, shows: 8+, priority: -1, force: game, id: respond-2c, says: a positive response}
  - {after: strong-2c (P|X) 2D 2M, call: 2NT, shows: "0-4, 0-2 M", id: second-negative, says: "the second negative, with next to nothing"}
  - {after: strong-2c (P|X) 2D, call: 2NT, shows: "23-24, balanced", id: strong-2nt, card: true}

  Overcalls and doubles:
  - {after: [(1NT), (1NT) P], call: X, shows: 15+, id: penalty-double, says: a penalty double}
  - {after: (1x), prefer: higher, priority: 10, id: overcall, card: true}
  - {call: 1NT, shows: "16-18, balanced, stopper in x", id: overcall-1nt}
  - {call: jump y, shows: "15-18, 6+ y, good y", force: invite, id: jump-overcall, says: a strong jump overcall}
  - {call: 1y, shows: "8-18, 5+ y, 2+ honours in y or 8-18, 6+ y or 10-18, 5+ y, 1+ top honours in y or 12-18, 5+ y", longest: y, says: an overcall}
  - {call: cheapest 2y, shows: "11-18, 5+ y, good y or 13-18, 5+ y, 2+ honours in y or 10-18, 6+ y or 15-18, 5+ y, unbalanced", longest: y, says: an overcall}
