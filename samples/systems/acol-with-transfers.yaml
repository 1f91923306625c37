# A system that builds on another and changes a few rows. Use it with --system acol-with-transfers.yaml
title: Acol with transfers
about: Acol, but over 1NT a bid of 2♦ or 2♥ asks partner to bid the next suit up.
extends: acol
drop: [weak-takeout]
rows:
  Responding to 1NT:
  - {after: open-1nt, id: transfer, says: a transfer, force: round, artificial: true, alert: true, card: true}
  - {call: 2H, shows: "5+ spades, spades >= hearts"}
  - {call: 2D, shows: 5+ hearts}
  - {after: 1NT 2D (P|X), call: 2H, id: complete-transfer, says: completes the transfer}
  - {after: 1NT 2H (P|X), call: 2S, id: complete-transfer, says: completes the transfer}
