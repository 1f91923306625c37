# To change this, copy it out of the course's folder and name the copy with --syllabus.
# `handrec deal --game bridge --theme list` has the themes.
game: bridge
weeks:
  - title: Tricks and trumps
    rules: [players, cards, tricks, trumps]
    theme: [win-a-trick, trump-a-trick]
  - rules: [play]
    theme: top-tricks
  - rules: [points, auction]
    theme: [open-1nt, open-a-suit, mixed]
    title: Opening the bidding
  - theme: draw-trumps
    review: top-tricks
  - theme: lead-a-sequence
    review: open-1nt
  - rules: [scoring]
    theme: [raise-partner, mixed]
    review: open-1nt
  - theme: third-hand-high
    review: lead-a-sequence
  - theme: [finesse, mixed]
    review: draw-trumps
  - theme: [respond-new-suit, mixed]
    review: raise-partner
  - theme: [stayman, mixed]
    review: raise-partner
  - theme: [promotion, mixed]
    review: finesse
  - theme: transfer
    review: stayman
  - theme: [second-hand-low, mixed]
    review: third-hand-high
  - theme: [overcall, mixed]
    review: transfer
  - theme: [long-suit, mixed]
    review: promotion
  - theme: [takeout-double, mixed]
    review: overcall
  - theme: return-partners-suit
    review: second-hand-low
  - theme: [ruff-in-dummy, mixed]
    review: draw-trumps
  - theme: hold-up
    review: long-suit
  - theme: cover-an-honour
    review: second-hand-low
  - theme: [discard-a-loser, mixed]
    review: ruff-in-dummy
  - theme: give-a-ruff
    review: return-partners-suit
  - theme: unblock
  - theme: keep-an-entry
    review: unblock
  - theme: keep-the-guard
    review: cover-an-honour
  - theme: danger-hand
    review: hold-up
