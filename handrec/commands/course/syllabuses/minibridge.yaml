# To change this, copy it out of the course's folder and name the copy with --syllabus.
# `handrec deal --game minibridge --theme list` has the themes.
game: minibridge
weeks:
  - title: Tricks and trumps
    rules: [players, cards, tricks, trumps]
    theme: [win-a-trick, trump-a-trick]
  - rules: [points, declarer, play]
    theme: top-tricks
  - rules: [contract]
    theme: choose-trumps
  - theme: draw-trumps
    review: top-tricks
  - theme: lead-a-sequence
  - theme: [promotion, mixed]
    review: draw-trumps
  - theme: third-hand-high
    review: lead-a-sequence
  - rules: [scoring]
    theme: [finesse, mixed]
    review: promotion
  - theme: [second-hand-low, mixed]
    review: third-hand-high
  - theme: [long-suit, mixed]
    review: finesse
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
