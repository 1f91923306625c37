# To change this, copy it out of the course's folder and name the copy with --syllabus.
# `handrec deal --game spades --theme list` has the themes.
game: spades
weeks:
  - rules: [players, cards, tricks]
    theme: win-a-trick
  - rules: [trumps, play]
    theme: trump-a-trick
    review: win-a-trick
  - rules: [bidding, scoring]
    theme: count-your-tricks
    review: trump-a-trick
  - rules: [nil]
    theme: [bid-nil, mixed]
    review: count-your-tricks
  - theme: shed-a-danger
    review: bid-nil
  - theme: cover-a-nil
    review: shed-a-danger
  - theme: attack-a-nil
    review: cover-a-nil
  - rules: [bags]
    theme: [avoid-the-tenth-bag, mixed]
    review: count-your-tricks
  - title: Putting it together
    rules: [end, mistakes]
    review: [count-your-tricks, bid-nil, shed-a-danger, cover-a-nil, attack-a-nil, avoid-the-tenth-bag, mixed]
