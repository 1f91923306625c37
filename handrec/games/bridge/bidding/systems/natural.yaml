# What SAYC and Acol have in common. Both files build on this one, and their own rows are tried first.
title: Natural bidding
rows:
  Opening bids:
  - {after: "", id: preempt, says: a pre-empt, card: true}
  - {call: 4M, shows: "5-10, 8+ M, 2+ honours in M or 9-10, 7 M, 3 top honours in M"}
  - {seat: [1, 2, 3], call: 3x, shows: "5-10, 7+ x, 2+ honours in x"}
  - {seat: [1, 2, 3], call: 3C, shows: "7-10, 6 clubs, good clubs, 0-3 hearts, 0-3 spades", card: false}

  Responding to 1NT:
  - {after: stayman (P|X), id: stayman-reply, card: true}
  - {call: cheapest H, shows: 4+ hearts, says: an answer to Stayman}
  - {call: cheapest S, shows: "4+ spades, 0-3 hearts", says: an answer to Stayman}
  - {call: cheapest D, shows: "0-3 hearts, 0-3 spades", artificial: true, says: "an answer to Stayman, with no major"}
  - {after: stayman (P|X) 2D, id: after-stayman}
  - {call: 3M, shows: "25+ together, 5+ M", force: game, says: offers a choice of games}
  - {call: 2M, shows: "23-24 together, 5+ M", force: invite, says: tries for game}
  - {call: 2NT, shows: 23-24 together, force: invite, says: tries for game}
  - {after: stayman (P|X) 2D, call: 3m, shows: "28+ together, 5+ m", force: game, id: after-stayman, says: a long minor}

  Responding to 2NT:
  - {after: open-2nt|strong-2nt|overcall-2nt, force: round, artificial: true, id: stayman, card: true}
  - {call: 3C, shows: "24+ together, a four-card major", says: "Stayman, asking for a four-card major"}
  - {after: stayman 3D, id: after-stayman}
  - {call: 3M, shows: 5+ M, force: game, says: offers a choice of games}
  - {call: 3NT, shows: 0-32 together, says: bids game}

  Responding to a suit:
  - {after: 1x, call: P, shows: 0-5, id: too-weak, says: too weak to respond, card: true}

  When they come in:
  - {after: 1M (X), id: raise-partner}
  - {call: 4M, shows: "0-9, 5+ M", says: a pre-emptive raise}
  - {call: 2NT, shows: "10+, 4+ M", count: shortness, force: round, artificial: true, alert: true, says: a good raise}
  - {call: 3M, shows: "4-9, 4+ M", count: shortness, says: a pre-emptive raise}
  - {call: 2M, shows: "6-10, 3+ M", count: shortness, says: a simple raise}
  - {after: 1x (X), id: after-double}
  - {call: 1y, shows: "6+, 5+ y, longest y", prefer: higher, force: round, says: a new suit}
  - {call: 1M, shows: "6-11, 4+ M", force: round, says: a new suit}
  - {call: XX, shows: 10+, says: the deal belongs to this side}
  - {call: cheapest 2y, shows: "6-9, 6+ y", says: a long suit}
  - {after: 1m (X), call: 3m, shows: "4-9, 5+ m", id: raise-partner, says: a pre-emptive raise}
  - {after: 1m (X), call: 2m, shows: "6-9, 4+ m", id: raise-partner, says: a simple raise}
  - {call: 1NT, shows: "7-9, balanced"}
  - {after: open-1nt (2x), prefer: higher, id: after-overcalled-1nt}
  - {call: cheapest 2y, shows: "19-23 together, 5+ y", force: signoff, says: competes in a long suit}
  - {call: 3M, shows: "24+ together, 5 M", force: game, says: offers a choice of games}
  - {after: 1x (1NT), call: X, shows: 9+, id: penalty-double, says: a penalty double}
  - {after: 1x (1-2y), force: round, id: new-suit, says: a new suit}
  - {call: 1z, shows: "6+, 5+ z, longest z", prefer: higher}
  - {call: cheapest 2M, shows: "10+, 5+ M, longest M", prefer: higher}
  - {call: cheapest 3M, shows: "12+, 5+ M", force: game}
  - {after: 1C (1D), id: negative-double}
  - {call: X, shows: "6+, 4 hearts, 4 spades", force: takeout, says: a negative double}
  - {call: 1M, shows: "6+, 4+ M", force: round, id: new-suit, says: a new suit}
  - {after: 1m (1H), force: takeout, id: negative-double, says: a negative double}
  - {call: X, shows: "6+, 4 spades", card: true}
  - {after: 1m (1S), call: X, shows: "6+, 4+ hearts", force: takeout, id: negative-double, says: a negative double, card: true}
  - {after: [1m (2M), 1M (2m)], call: X, shows: "8+, 4+ OM", force: takeout, id: negative-double, says: a negative double}
  - {after: 1m (2om), call: X, shows: "8+, 4+ hearts, 3+ spades or 8+, 4+ spades, 3+ hearts", force: takeout, id: negative-double, says: a negative double}
  - {after: 1M (1-2OM), call: X, shows: "8+, 4+ clubs, 4+ diamonds, 0-2 M", force: takeout, id: negative-double, says: a negative double}
  - {after: 1x (1-2y), id: new-suit}
  - {call: cheapest 2m, shows: "10+, 5+ m", force: round, says: a new suit}
  - {call: cheapest 3m, shows: "12+, 5+ m, unbalanced", force: game, says: a new suit}
  - {call: 1NT, shows: "7-10, stopper in y", id: respond-notrump}
  - {call: 2NT, shows: "11-12, no singleton, 0-3 x, stopper in y", force: invite, id: respond-notrump}
  - {after: 1m (1-2y), id: raise-partner}
  - {call: 2m, shows: "6-9, 4+ m", says: a simple raise}
  - {call: 3m, shows: "10-13, 4+ m, 0-12 hcp", count: length, force: invite, says: a limit raise}
  - {after: 1x (1-2y) P, id: takeout-double}
  - {call: X, shows: "0-2 y, 3+ in each unbid suit or 18+", force: takeout, says: "a takeout double, to keep the auction alive"}
  - {after: 1x P (1-2y), id: takeout-double}
  - {call: 1NT, shows: "18-20, balanced, stopper in y", id: rebid-notrump}
  - {call: X, shows: "15+, 0-2 y, 3+ in each unbid suit or 19+", force: takeout, says: a takeout double}
  - {after: [1m (1-2M) X, 1M (2m) X], id: answer-negative-double}
  - {call: 4OM, shows: "19+, 4+ OM", count: shortness, says: a raise to game}
  - {call: jump 2-3OM, shows: "17-18, 4+ OM", count: shortness, force: invite, says: a jump raise}
  - {call: cheapest OM, shows: "11-18, 4+ OM", count: shortness, says: a simple raise}
  - {after: 1x (1-2y) X, id: answer-negative-double}
  - {call: jump 2NT, shows: "16-19, no singleton, stopper in y", force: invite}
  - {call: cheapest 1-2NT, shows: "12-15, balanced, stopper in y"}

  Opener's rebid:
  - {after: 1x (any) 1M (P|X), count: shortness, priority: 20, id: raise-partner, card: true}
  - {call: 4M, shows: "19+, 4+ M", says: a raise to game}
  - {call: 3M, shows: "17-18, 4+ M", force: invite, says: a jump raise}
  - {call: 2M, shows: "11-16, 4+ M", says: a simple raise}
  - {after: 1x (any) 1y (P|X), id: opener-rebid}
  - {call: jump 2-3z, shows: "19+, 4+ z", priority: 5, force: game, says: a jump shift}
  - {call: 1z, shows: "10-18, 4+ z", priority: 5, says: a second suit}
  - {where: z above x, call: cheapest 2z, shows: "16+, 5+ x, 4+ z", force: round, id: reverse, says: a reverse, card: true}
  - {call: 3x, shows: "16-18, 6+ x", force: invite, says: a jump rebid, card: true}
  - {where: z below x, call: cheapest 2z, shows: "10-18, 5+ z", prefer: higher, says: a second suit}
  - {call: 2x, shows: "10-15, 6+ x", says: a minimum rebid, card: true}
  - {where: z below x, call: cheapest 2z, shows: "10-18, 4+ x, 4+ z", prefer: higher, says: a second suit}
  - {after: 1C (any) 1D (P|X), call: 3D, shows: "16-18, 4+ diamonds", force: invite, id: raise-partner, says: a jump raise}
  - {after: 1C (any) 1D (P|X), call: 2D, shows: "10-15, 4+ diamonds", id: raise-partner, says: a simple raise}
  - {call: 2x, shows: "10-15, 5+ x", says: a minimum rebid}
  - {after: 1x (any) 1NT, id: opener-rebid}
  - {where: z below x, call: jump 3z, shows: "19+, 5+ x, 4+ z, unbalanced", force: game, says: a jump shift}
  - {where: z above x, call: 2z, shows: "17+, 5+ x, 4+ z", force: round, id: reverse, says: a reverse}
  - {where: z below x, call: 2z, shows: "10-18, 5+ x, 5+ z", prefer: higher, says: a second suit}
  - {call: 3x, shows: "16-18, 6+ x", force: invite, says: a jump rebid}
  - {call: 2x, shows: "10-15, 6+ x", says: a minimum rebid}
  - {where: z below x, call: 2z, shows: "10-18, 5+ x, 4+ z, unbalanced", prefer: higher, says: a second suit}
  - {after: 1S (P|2w) 2H (P|X), count: shortness, priority: 20, id: raise-partner}
  - {call: 4H, shows: "16+, 3+ hearts", says: a raise to game}
  - {call: 3H, shows: "11-15, 3+ hearts", says: a simple raise}
  - {after: 1x (P|1-2w) 2y (P|X), where: y below x, id: opener-rebid}
  - {call: 3x, shows: "16+, 6+ x", force: game, says: a jump rebid}
  - {where: [y below x, z below x], call: 2z, shows: "10-21, 5+ x, 4+ z", force: round, says: a second suit}
  - {call: cheapest z, shows: "15+, 5+ x, 4+ z", force: game, id: reverse, says: a second suit and extra strength}
  - {call: 2x, shows: "10-15, 6+ x", says: a minimum rebid}
  - {call: 3y, shows: "10-15, 4+ y", id: raise-partner, says: a simple raise}
  - {call: 4y, where: y below H, shows: "16+, 4+ y, unbalanced", force: game, id: raise-partner, says: a jump raise}
  - {call: 2x, shows: "10-15, 5+ x", says: a minimum rebid}
  - {after: 1D 2C, call: 2D, shows: "10-15, 4 diamonds, 4 hearts, 4 spades", id: opener-rebid, says: a minimum rebid}
  - {after: 1D 2C, call: 2H, shows: "16+, 4 diamonds, 4 hearts, 4 spades", force: game, id: reverse, says: a second suit and extra strength}
  - {after: 1m (any) 2m, call: cheapest 2-3z, shows: "16+, 4+ z, unbalanced", force: round, id: minor-game-try, says: "a second suit, looking for game"}
  - {after: 1M (any) 2M, count: shortness, force: invite, id: game-try}
  - {call: cheapest z, shows: "17-19, 4+ z", force: round, says: "a try for game, asking for help in this suit"}
  - {call: 2NT, shows: "17-18 hcp, balanced", says: tries for game}
  - {call: 3M, shows: "17-19, 5+ M", says: tries for game}
  - {after: 1M (any) 2M game-try, count: shortness, id: game-try-reply}
  - {call: 4M, shows: 8+, says: accepts the invitation}
  - {call: 3M, shows: 0-7, force: signoff, says: declines the invitation}

  Responder's rebid:
  - {after: 1x 1y 1-2z, force: game, artificial: true, alert: true, id: fourth-suit, card: true}
  - {call: 2w, shows: "12+, 0-3 z, no stopper in w or 12+, 0-3 z, 5+ y", says: "fourth suit forcing, asking for more about partner's hand"}
  - {after: 1x 1y 1-2z 2w, id: fourth-suit-reply}
  - {call: cheapest y, shows: 3+ y, says: support for partner's suit}
  - {call: cheapest NT, shows: "stopper in w, 0-5 x"}
  - {call: cheapest z, shows: 5+ z, says: extra length}
  - {call: cheapest x, shows: 5+ x, says: rebids the first suit}
  - {after: 1x 1M 1NT, id: responder-rebid}
  - {call: jump 3z, shows: "13+, 5+ M, 4+ z", force: game, says: a jump shift}
  - {call: 2M, shows: "0-22 together, 6+ M or 0-22 together, 5 M, good M, unbalanced", priority: -1, force: signoff, says: a long suit}
  - {where: H below M, call: 2H, shows: "0-22 together, 5+ spades, 4+ hearts", says: asks partner to choose a major}

  Responding to 2♣:
  - {after: strong-2c (P|X), id: respond-2c}
  - {call: 2M, shows: "8+, 5+ M, good M", prefer: higher, force: game, says: a positive response}
  - {call: 3m, shows: "8+, 5+ m, good m", prefer: higher, force: game, says: a positive response}
  - {call: 2NT, shows: "8+, balanced", force: game, says: a positive response}
  - {after: strong-2c (P|X) 2D, id: strong-rebid}
  - {call: 2NT, shows: "22-24, balanced", id: strong-2nt, card: true}
  - {call: 3NT, shows: "25+, balanced"}
  - {call: 3M, shows: "7+ M, 3 top honours in M", force: game, says: "a solid suit, which will be trumps"}
  - {call: cheapest y, shows: "5+ y, longest y", prefer: higher, force: game, says: the real suit}
  - {call: 3m, shows: 4+ m, force: game, says: the real suit}
  - {after: strong-2c (P|X) 2NT|2M|3m, call: cheapest z, shows: "5+ z, longest z", prefer: higher, id: strong-rebid, says: the real suit}

  Responding to a pre-empt:
  - {after: 2x (P|X), where: x above C, id: ask-feature}
  - {call: cheapest y, shows: "15+, 5+ y, good y, 0-2 x", prefer: higher, force: round, id: new-suit, says: a new suit}
  - {call: 2NT, shows: "15+, 2+ x", force: round, artificial: true, alert: true, says: asks how good partner's hand is, card: true}
  - {after: 2M (any), force: signoff, id: raise-partner}
  - {call: 4M, shows: "4+ M or 15+, 3 M or 17+, 2 M", count: shortness, says: "a raise to game, to make or to obstruct"}
  - {after: 2x (any), where: x above C, call: 3x, shows: "6-14, 3+ x", force: signoff, id: raise-partner, says: raises the pre-empt}
  - {after: 3M (any), call: 4M, shows: "8+, 3+ M or 15+", force: signoff, id: raise-partner, says: "a raise to game, to make or to obstruct"}
  - {after: 3x, call: 3M, shows: "15+, 6+ M or 16+, 5 M, good M", force: round, id: new-suit, says: a new suit}
  - {after: 3m, call: 3NT, shows: "16+, 2+ m or 19+", id: game, says: bids game}
  - {after: 2x (P|X) ask-feature, id: feature}
  - {call: 3x, shows: 0-7, says: a minimum}
  - {call: 3y, shows: "8+, 1+ top honours in y, stopper in y", force: game, artificial: true, says: "a maximum, with a high card in this suit"}
  - {call: 3NT, shows: 8+, says: a maximum}
  - {after: 2x (P|X) 2-3y, where: x above C, id: weak-two-rebid}
  - {call: cheapest y, shows: 3+ y, says: support for partner's suit}
  - {call: cheapest NT, shows: "9+, 0-2 y", says: a maximum}
  - {call: cheapest x, shows: "0-8, 0-2 y", says: a minimum}

  Overcalls and doubles:
  - {after: [(1x), (1x) P (1y|2x|1NT)], force: takeout, id: takeout-double, says: a takeout double}
  - {call: X, shows: 19+, priority: 30}
  - {call: X, shows: "13+, 0-2 x, 3+ in each unbid suit or 17+ hcp", count: shortness, card: true}
  - {after: (1x) P (1y|2x|1NT), prefer: higher, priority: 10, id: overcall, says: an overcall}
  - {call: 1z, shows: "9-18, 5+ z"}
  - {call: cheapest 2z, shows: "11-18, 5+ z, good z or 10-18, 6+ z"}
  - {call: cheapest 3z, shows: "12-17, 6+ z"}
  - {after: (1x), id: preempt, says: a pre-empt}
  - {call: 4M, shows: "5-10, 8+ M, 2+ honours in M"}
  - {call: double jump 3y, shows: "5-10, 7+ y, 2+ honours in y"}
  - {after: [(1x) P (1y|1NT), (1x) 1y (1z)], id: preempt, says: a pre-empt}
  - {call: 4M, shows: "5-9, 8+ M, 2+ honours in M"}
  - {call: 3w, shows: "5-9, 7+ w, 1+ top honours in w"}
  - {after: (1x) P (2x), call: 4M, shows: "5-9, 8+ M, 2+ honours in M", id: preempt, says: a pre-empt}
  - {after: (1x) P, id: balance}
  - {call: 2NT, shows: "19-21, balanced, stopper in x", id: overcall-2nt}
  - {call: X, shows: 16+, force: takeout, id: takeout-double, says: a takeout double}
  - {call: jump 2y, shows: "12-15, 6+ y", says: a jump overcall in the last seat}
  - {call: 1y, shows: "7-15, 5+ y", prefer: higher, id: overcall, says: an overcall in the last seat}
  - {call: 1NT, shows: "11-15, balanced, stopper in x", says: notrump in the last seat}
  - {call: cheapest 2y, shows: "10-15, 5+ y or 6-15, 6+ y", prefer: higher, id: overcall, says: an overcall in the last seat}
  - {call: X, shows: "9+, 0-2 x, 3+ in each unbid suit", force: takeout, id: takeout-double, says: a takeout double}
  - {after: (1x) P (2x) P, id: balance}
  - {call: cheapest 2y, shows: "7-12, 5+ y", prefer: higher, says: an overcall in the last seat}
  - {call: X, shows: "9+, 0-2 x, 3+ in each unbid suit", force: takeout, id: takeout-double, says: a takeout double}
  - {after: [(1NT), (1NT) P], id: overcall}
  - {call: X, shows: 16+, id: penalty-double, says: a penalty double}
  - {call: 2y, shows: "9-15, 6+ y or 10-15, 5+ y, good y, unbalanced", prefer: higher, says: an overcall}
  - {after: (2C), priority: 40, id: overcall}
  - {call: cheapest y, shows: "10+, 6+ y, good y", says: an overcall}
  - {call: P, id: pass-2c, says: nothing to say for now}
  - {after: [(2-3x), (2-3x) P, (2x) P (3x)], id: overcall}
  - {call: 2NT, shows: "15-18, balanced, stopper in x", id: overcall-2nt}
  - {call: cheapest 3M, shows: "12-19, 6+ M", says: an overcall}
  - {call: cheapest 3NT, shows: "16-21, no singleton, stopper in x"}
  - {call: X, shows: 17+, force: takeout, id: takeout-double, says: a takeout double}
  - {call: cheapest 2y, shows: "11-17, 5+ y, longest y", prefer: higher, says: an overcall}
  - {call: cheapest 3y, shows: "13-17, 5+ y, good y or 12-17, 6+ y", prefer: higher, says: an overcall}
  - {call: cheapest 4y, shows: "14-17, 6+ y", prefer: higher, says: an overcall}
  - {call: X, shows: "13+, 0-2 x, 3+ in each unbid suit", force: takeout, id: takeout-double, says: a takeout double}
  - {after: [(4x), (4x) P, (1-3x) P (4x)], id: overcall}
  - {call: cheapest 4M, shows: "12+, 6+ M", says: an overcall}
  - {call: X, shows: 16+, force: takeout, id: takeout-double, says: a strong hand}

  Answering partner's overcall:
  - {after: (1x) 1M (P|X|1z|1NT), id: raise-overcall}
  - {call: 4M, shows: "5-10, 5+ M", says: a pre-emptive raise}
  - {call: cheapest x, shows: "11+, 3+ M", count: shortness, force: round, artificial: true, alert: true, id: cue-raise, says: a good raise}
  - {call: 3M, shows: "5-10, 4+ M", count: shortness, says: a pre-emptive raise}
  - {after: (1x) 1y (any), call: 2y, shows: "6-11, 3+ y", count: shortness, id: raise-overcall, says: a simple raise}
  - {after: (1x) 1y, id: advance-overcall}
  - {call: 1z, shows: "8+, 5+ z", says: a new suit}
  - {call: cheapest 2z, shows: "10-15, 5+ z, good z, 0-2 y", says: a new suit}
  - {call: 1NT, shows: "8-12, stopper in x, 0-3 y"}
  - {after: (1x) P (P) 1M (any), call: 2M, shows: "8-12, 3+ M", id: raise-overcall, says: a simple raise}
  - {after: (1x) 1y, call: cheapest 2z, shows: "10-15, 6+ z, good z", id: advance-overcall, says: a long suit}
  - {after: (1x) 2y, where: y below x, id: advance-overcall}
  - {call: cheapest 2-3z, shows: "10-15, 6+ z, good z", says: a long suit}
  - {after: (1x) 2m, where: m below x, call: 2M, shows: "11-15, 5+ M, good M", force: round, id: advance-overcall, says: a new suit}
  - {after: (1x) 2m, where: m below x, force: invite, id: raise-overcall, says: tries for game}
  - {call: 3m, shows: "10-13, 3+ m, no stopper in x or 10-13, 3+ m, unbalanced"}
  - {after: (1x) 1M (any) cue-raise, id: after-cue-raise}
  - {call: 2M, shows: 0-13, count: shortness, says: a minimum}

  Answering partner's double:
  - {after: ["... (1-3x) takeout-double", "... (1-3x) P (P) takeout-double"], id: answer-double}
  - {call: P, shows: "8+, 5+ x, good x", says: "leaves the double in, for penalties"}
  - {after: [(1-3x) X, (1-3x) P (P) X, (1-2x) P (2-3x) X, (1y) P (1x) X], id: answer-double}
  - {call: 4M, shows: "12+, 5+ M or 11+, 4+ M, 0-3 OM, unbalanced", says: bids game}
  - {call: cheapest 2-3x, shows: "12+, 4+ hearts, 4+ spades or 12+, no stopper in x", force: game, artificial: true, id: cue-bid, says: "a bid of the opponents' suit, looking for the best game"}
  - {call: jump 2-3M, shows: "9-11, 4+ M", force: invite, says: a jump in answer to the double, card: true}
  - {call: cheapest M, shows: "0-11, 4+ M", longest: M, prefer: higher, id: minimum-answer, says: an answer to the double, card: true}
  - {call: cheapest 1-2M, shows: "0-8, 4+ M", prefer: higher, id: minimum-answer, says: an answer to the double}
  - {call: 3NT, shows: "13-17, stopper in x", says: bids game}
  - {call: jump 2NT, shows: "11-12, stopper in x", force: invite}
  - {call: 1NT, shows: "6-10, stopper in x"}
  - {call: jump 2-3m, shows: "9-11, 4+ m", force: invite, says: a jump in answer to the double}
  - {call: cheapest y, shows: "0-11, 4+ y, longest y", id: minimum-answer, says: an answer to the double}
  - {call: cheapest y, shows: "0-11, 3+ y, longest y", id: minimum-answer, says: an answer to the double}
  - {after: (1x) X (1-2y|2x|XX|1NT), id: answer-double}
  - {call: jump 2-3M, shows: "10-11, 4+ M", force: invite, says: a jump in answer to the double}
  - {call: cheapest 1-2M, shows: "6-11, 4+ M", says: an answer to the double}
  - {call: cheapest 1-2m, shows: "6-11, 5+ m", says: an answer to the double}
  - {after: [(1x) X 1M (any), (1x) P (P) X 1M (any)], count: shortness, id: doubler-rebid}
  - {call: 4M, shows: "23+, 4+ M", says: a raise to game}
  - {call: 3M, shows: "21-22, 4+ M", force: invite, says: a jump raise}
  - {call: 2M, shows: "17-20, 4+ M", says: a raise with extra strength}
  - {after: [(1x) X minimum-answer, (1x) P (P) X minimum-answer], id: doubler-rebid}
  - {call: jump 2-3z, shows: "20-22, 6+ z", force: invite, says: a hand too strong for an overcall}
  - {call: cheapest 1-2M, shows: "17-21, 5+ M", prefer: higher, says: a hand too strong for an overcall}
  - {call: 3NT, shows: "22+, balanced, stopper in x", says: bids game}
  - {after: (1x) X minimum-answer, call: cheapest 1-2NT, shows: "18-21, balanced, stopper in x", id: doubler-rebid}
  - {after: (1x) P (P) X minimum-answer, call: cheapest 1-2NT, shows: "16-19, balanced, stopper in x", id: doubler-rebid}
  - {call: cheapest 2-3m, shows: "17-21, 5+ m", prefer: higher, says: a hand too strong for an overcall}

  Slams:
  - {after: blackwood (P|X), artificial: true, id: blackwood-reply, says: an answer to Blackwood, card: true}
  - {call: 5C, shows: 0 aces or 4 aces}
  - {call: 5D, shows: 1 ace}
  - {call: 5H, shows: 2 aces}
  - {call: 5S, shows: 3 aces}
  - {after: blackwood (P|X) blackwood-reply, call: 5NT, shows: 37+ together, force: round, artificial: true, id: ask-kings, says: asks for kings}
  - {after: blackwood (P|X) blackwood-reply (P) 5NT, artificial: true, id: kings-reply, says: shows kings}
  - {call: 6C, shows: 0 kings or 4 kings}
  - {call: 6D, shows: 1 king}
  - {call: 6H, shows: 2 kings}
  - {call: 6S, shows: 3 kings}
