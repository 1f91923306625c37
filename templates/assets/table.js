/* Draws the card table from one frame. It knows no rule and has no controls: every frame says what is legal. */
window.handrecTable = window.handrecTable || function (data) {
  "use strict";
  const { make, button, rich, fill } = window.handrecProse(data);
  const words = data.words;
  const [NORTH, EAST, SOUTH, WEST] = [0, 1, 2, 3];
  const COLUMNS = [WEST, NORTH, EAST, SOUTH];
  const READING_ORDER = [NORTH, WEST, EAST, SOUTH];
  const [ROUNDS_SHOWN, LONGEST_COLUMN, NARROWEST_HAND] = [5, 5, 4];
  const seated = (line, order) => order.filter((seat) => line.seats.includes(seat));

  const isJoker = (code) => !(data.cards[code][0][0] in data.suits);

  /** The pip and the rank in a card's corner. */
  function corner(code) {
    const [name] = data.cards[code];
    return isJoker(code) ? ["★", words[code === "BJ" ? "big" : "little"][0]] : [name[0], name.slice(1)];
  }

  /** A card where there is no room for a joker's name. */
  function briefly(code) {
    if (!isJoker(code)) return rich({ card: code });
    const [pip, rank] = corner(code);
    const node = Object.assign(make("span", "hr-c", make("span", code === "BJ" && "hr-red", pip), rank), { title: data.cards[code][0] });
    node.setAttribute("role", "img");
    node.setAttribute("aria-label", data.cards[code][1]);
    return node;
  }

  function face(tag, code) {
    const [[name, spoken], [pip, rank]] = [data.cards[code], corner(code)];
    const card = make(tag, "hr-card", make("span", "", rank), make("span", "hr-pip", pip));
    card.classList.toggle("hr-warm", "♥♦".includes(pip) || code === "BJ");
    for (const part of card.children) part.setAttribute("aria-hidden", "true");
    Object.assign(card.dataset, { card: code, pip });
    card.setAttribute("aria-label", spoken);
    if (isJoker(code)) card.title = name;
    if (tag !== "button") card.setAttribute("role", "img");
    return card;
  }

  function backs(count) {
    const group = make("div", "hr-group hr-backs");
    for (let each = 0; each < count; each++) group.append(make("div", "hr-slot", make("div", "hr-card hr-back")));
    group.setAttribute("role", "img");
    group.setAttribute("aria-label", fill(words.hidden, count));
    return group;
  }

  const isDummy = (line, frame, seat) => Boolean(frame.dummy) && line.dummy === seat;

  function plate(line, frame, seat) {
    const said = line.auction ? null : line.said.slice(0, frame.spoken).findLast((each) => each.seat === seat);
    const declares = line.declarer === seat && (frame.dummy || frame.settled);
    const role = isDummy(line, frame, seat) ? words.dummy : declares ? words.declarer : line.dealer === seat && !frame.played && words.dealer;
    const facts = [said && !(frame.dummy && role) && said.text, frame.won && fill(words.won, frame.won[seat]), role];
    const name = line.players[seat];
    return make(
      "div", "hr-plate", make("b", "", data.seats[seat]),
      name && Object.assign(make("span", "hr-sitter", name), { title: name }),
      line.vulnerable.includes(seat) && make("span", "hr-vul", words.vul),
      ...facts.map((fact) => fact && make("span", "", rich(fact))),
    );
  }

  /** What a seat still holds: the known cards by suit, and how many there are in all. */
  function held(line, frame, seat) {
    const suits = frame.hands[seat].map((suit) => suit.split(" ").filter(Boolean));
    const gone = line.plays.slice(0, frame.closing === "laid-out" ? 0 : frame.played).filter(([who]) => who === seat);
    for (const [, code] of gone) {
      const suit = suits.find((each) => each.includes(code));
      suit?.splice(suit.indexOf(code), 1);
    }
    return [suits, frame.sizes[seat] - gone.length];
  }

  function slot(code, legal) {
    const card = face(code.endsWith("x") ? "div" : "button", code);
    if (card.tagName === "BUTTON") Object.assign(card, { type: "button", tabIndex: legal ? 0 : -1 });
    if (legal?.includes(code)) {
      card.classList.add("hr-legal");
      card.setAttribute("aria-description", words.legal);
    }
    return make("div", "hr-slot", card);
  }

  function hand(line, frame, seat, visible, legal) {
    const [suits, count] = held(line, frame, seat);
    const faced = isDummy(line, frame, seat);
    const cards = make("div", "hr-cards " + (seat === EAST || seat === WEST ? "hr-rows" : "hr-fan"));
    suits.forEach((suit, place) => {
      if (!visible || !suit.length) return;
      const group = make("div", "hr-group", ...suit.map((code) => slot(code, legal)));
      // Once they are chosen, dummy's trumps lie on its own right.
      if (faced && frame.settled && place === line.trumps) group.classList.add("hr-trumps");
      cards.append(group);
    });
    const trumps = cards.querySelector(".hr-trumps");
    if (trumps) cards[seat === NORTH || seat === EAST ? "prepend" : "append"](trumps);
    const unseen = count - (visible ? suits.flat().length : 0);
    if (unseen > 0) cards.append(backs(unseen));
    const fitsColumns = frame.hands[seat].every((suit) => suit.split(" ").length <= LONGEST_COLUMN);
    cards.classList.toggle("hr-columns", faced && fitsColumns && !unseen && cards.matches(".hr-fan"));
    cards.style.setProperty("--hr-count", frame.sizes[seat]);
    return cards;
  }

  function place(line, frame, seat, visible) {
    const due = visible && frame.turn === seat && frame.legal !== undefined;
    const node = make("div", "hr-place", plate(line, frame, seat), hand(line, frame, seat, visible, due ? frame.legal.split(" ") : null));
    node.classList.toggle("hr-turn", frame.turn === seat);
    node.classList.toggle("hr-due", due);
    node.classList.toggle("hr-dummy", isDummy(line, frame, seat));
    node.dataset.seat = seat;
    node.setAttribute("role", "group");
    node.setAttribute("aria-label", data.seats[seat]);
    return node;
  }

  /** A call, marked if it was alerted or explained. */
  function call(said) {
    const mark = (said.alert || said.meaning) && make("sup", "hr-alert", said.alert ? "!" : "*");
    if (mark) {
      mark.setAttribute("role", "img");
      mark.setAttribute("aria-label", said.alert ? words.alert : words.meaning);
    }
    return make("span", "", rich(said.text), mark);
  }

  /** Cells for the calls, in rounds under the seats' initials. */
  function rounds(line, calls, most = Infinity) {
    const seats = seated(line, COLUMNS);
    const cells = [...Array.from({ length: seats.indexOf(line.dealer) }, () => make("span")), ...calls];
    const shown = cells.slice(seats.length * Math.max(0, Math.ceil(cells.length / seats.length) - most));
    return make("div", "hr-rounds", ...seats.map((seat) => make("b", "", data.initials[seat])), ...shown);
  }

  function auction(line, frame) {
    return rounds(line, line.said.slice(0, frame.spoken).map((said, index) => {
      if (!said.alert && !said.meaning && !("shows" in said)) return call(said);
      const cell = button("", call(said));
      cell.dataset.call = index;
      return cell;
    }), ROUNDS_SHOWN);
  }

  function centre(line, frame, forward) {
    const node = make("div", "hr-centre");
    if (frame.closing && line.plaque.length) {
      node.append(make("div", "hr-plaque", ...line.plaque.map((text) => make("div", "", rich(text)))));
      return node;
    }
    if (line.auction && !frame.played && !frame.tried) node.append(auction(line, frame));
    const plays = line.plays.slice(frame.gathered, frame.played);
    for (const play of frame.tried ? [...plays, frame.tried] : plays) {
      const card = node.appendChild(face("div", play[1]));
      card.dataset.seat = play[0];
      card.setAttribute("aria-label", data.seats[play[0]] + ": " + data.cards[play[1]][1]);
      card.classList.toggle("hr-tried", play === frame.tried);
      card.classList.toggle("hr-wins", frame.winner === play[0]);
      card.classList.toggle("hr-new", forward && frame.kind === "card" && play === plays.at(-1));
    }
    return node;
  }

  /** A side's tricks, face down at the edge of the table. */
  function tally(line, count, side) {
    const name = line.sides[side];
    const pile = make("span", "hr-pile", ...Array.from({ length: count }, () => make("i")));
    const node = make("div", "hr-tally", name, make("b", "", count), pile);
    node.dataset.side = side;
    node.setAttribute("role", "img");
    node.setAttribute("aria-label", fill(words.tally, name, count));
    return node;
  }

  /** `sees(seat)` says whether a hand is face up, and `forward` that the last card has just been played. */
  function draw(table, line, frame, sees, forward) {
    table.dataset.seats = line.seats.length;
    for (const [name, seat] of [["west", WEST], ["east", EAST]]) {
      const lengths = sees(seat) ? frame.hands[seat]?.map((suit) => suit.split(" ").length) ?? [] : [];
      table.style.setProperty(`--hr-${name}`, `${Math.max(NARROWEST_HAND, ...lengths)}fr`);
    }
    const places = seated(line, READING_ORDER).map((seat) => place(line, frame, seat, sees(seat)));
    table.replaceChildren(...places, centre(line, frame, forward), ...(frame.tricks ?? []).map((count, side) => tally(line, count, side)));
  }

  return { isDummy, briefly, call, rounds, draw };
};
