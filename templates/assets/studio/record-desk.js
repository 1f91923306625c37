/* Draws the grid of cards, the table and the score pad from Python's view of the record. */
window.recordDesk = function (data, words) {
  "use strict";
  const { make, button, rich, fill } = window.handrecProse(data);
  const { draw } = window.handrecTable(data);
  const part = (id) => document.getElementById(`rc-${id}`);
  const BOX_COLUMNS = 10;
  let padShown = "", formShown = "", startShown = "";

  function withData(node, dataset, attributes = {}) {
    Object.assign(node.dataset, dataset);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    return node;
  }

  function offer(select, choices, chosen) {
    select.replaceChildren(...choices.map(([value, name]) => new Option(name, value)));
    select.value = chosen ?? "";
    return select;
  }

  function packCard([code, holder], seat) {
    const [name, spoken] = data.cards[code];
    const suited = name[0] in data.suits;
    const face = suited ? [make("b", "", name.slice(1)), make("span", "", name[0])] : [make("b", "", name)];
    const card = button("rc-card", ...face, holder !== null && make("i", "", data.initials[holder]));
    card.classList.toggle("rc-warm", "♥♦".includes(name[0]));
    card.classList.toggle("rc-taken", holder !== null && holder !== seat);
    card.tabIndex = -1;
    const label = holder === null ? spoken : fill(words["in-hand"], spoken, data.seats[holder]);
    return withData(card, { deal: code, suit: suited ? name[0] : "" }, { "aria-label": label, "aria-pressed": holder === seat });
  }

  /** `seat` is the hand that is being dealt to. */
  function hands({ grid, dealer, vul, editable }, seat) {
    part("seats").replaceChildren(...grid.seats.map((each) => {
      const choice = button("", make("b", "", data.seats[each.seat]), " ", make("span", "", fill(words.held, each.held, grid.size)));
      return withData(choice, { hand: each.seat }, { "aria-pressed": each.seat === seat });
    }));
    const cards = grid.cards.map((each) => packCard(each, seat));
    cards[0].tabIndex = 0;
    const suits = [...new Set(cards.map((card) => card.dataset.suit))];
    part("pack").replaceChildren(...suits.map((suit) => make("div", suit ? "" : "rc-jokers", ...cards.filter((card) => card.dataset.suit === suit))));
    offer(part("dealer"), grid.seats.map((each) => [each.code, data.seats[each.seat]]), dealer);
    part("vul").value = vul;
    part("vul").parentNode.hidden = vul === null;
    part("hands").disabled = !editable;
  }

  function names({ grid, editable }) {
    for (const input of part("names").querySelectorAll("input")) {
      const sitter = grid.seats.find((each) => each.code === input.dataset.seat);
      input.parentNode.hidden = !sitter;
      if (sitter && input !== document.activeElement) input.value = sitter.name;
    }
    part("names").disabled = !editable;
  }

  const moveButton = ({ move, name }) => withData(button("st-button", make("span", "", rich(name))), { move });

  function table({ line, frame, heading, moves, claims }) {
    draw(part("table").querySelector(".hr-table"), line, frame, () => true, false);
    part("table").querySelector(".hr-contract").replaceChildren(rich(heading));
    part("table").classList.toggle("rc-long-hands", Math.max(...frame.sizes) > 13);
    const bids = moves.filter(({ rank }) => Number.isInteger(rank));
    const box = bids.length ? make("div", "rc-box", ...bids.map(moveButton)) : "";
    if (box) box.firstChild.style.gridColumn = (bids[0].rank % BOX_COLUMNS) + 1;
    part("moves").replaceChildren(...moves.filter((move) => !bids.includes(move)).map(moveButton), box);
    part("moves").hidden = !moves.length;
    part("claim").hidden = !claims.length;
    offer(part("claimed"), claims.map((tricks) => [tricks, tricks]), claims.at(-1));
  }

  const header = (scope, text) => Object.assign(make("th", "", text), { scope });

  function scoreCell([facts, score, total, bags]) {
    return make("td", "", make("small", "", facts), make("span", "", score), " ", make("b", "", total), make("small", "", bags));
  }

  function entryRow({ seat, name, bids, bid, counts, tricks }) {
    const field = (key, label, choices, chosen) => {
      const select = offer(make("select"), [["", ""], ...choices], chosen);
      Object.assign(select, { name: `${key}-${seat}`, hidden: !choices.length });
      return make("td", "", make("div", "st-field", withData(select, {}, { "aria-label": fill(label, name) })));
    };
    return make("tr", "", header("row", name), field("bid", words["bid-of"], bids, bid), field("tricks", words["won-of"], counts, tricks));
  }

  function scoreRow({ label, row, cells }, open) {
    const name = row === null ? label : withData(button("st-button", label), { row }, { "aria-label": fill(words.correct, label), "aria-pressed": row === open });
    return make("tr", "", header("row", name), ...cells.map(scoreCell));
  }

  /** A side's figures to be typed, each as its key, its label and its value. */
  function sideRow({ side, name }, ...fields) {
    return make("tr", "", header("row", name), ...fields.map(([key, label, value]) => {
      const input = Object.assign(make("input"), { type: "number", name: `${key}-${side}`, value: value ?? "" });
      return make("td", "", make("div", "st-field", withData(input, {}, { "aria-label": fill(words[label], name) })));
    }));
  }

  /** Drawn anew only when it changes, so that what is being typed stays. */
  function startingScore(start) {
    const box = part("carried");
    box.hidden = !start;
    if (!start || startShown === (startShown = JSON.stringify(start))) return;
    const hasBags = start.sides[0].bags !== null;
    box.querySelector("details").open = start.stated;
    box.querySelector("summary").textContent = start.heading;
    box.querySelector("thead th:last-child").hidden = !hasBags;
    box.querySelector("tbody").replaceChildren(...start.sides.map((each) => (
      sideRow(each, ["total", "points-of", each.total], ...(hasBags ? [["bags", "bags-of", each.bags]] : []))
    )));
  }

  function pad({ sides, rows, form, target, start }) {
    startingScore(start);
    part("target").parentNode.hidden = target === null;
    if (part("target") !== document.activeElement) part("target").value = target;
    part("scores").tHead.replaceChildren(make("tr", "", ...[words.deal, ...sides].map((name) => header("col", name))));
    part("scores").tBodies[0].replaceChildren(...rows.map((row) => scoreRow(row, form?.row)));
    part("scores").parentNode.hidden = !rows.length;
    part("entry").hidden = !form;
    // Drawing it anew would close a list that is open.
    if (formShown === (formShown = JSON.stringify([rows, form])) || !form) return;
    // What has been chosen and not yet written down outlasts a change of name.
    const state = JSON.stringify([rows, form.row, form.players.map(({ seat, bid }) => [seat, bid]), form.adjust.map(({ points }) => points)]);
    const chosen = state === padShown ? [...new FormData(part("entry"))] : [];
    if (state !== padShown) part("adjust").open = form.adjust.some(({ points }) => points);
    padShown = state;
    part("cancel").hidden = form.row === null;
    part("entry").querySelector("h3").textContent = form.heading;
    part("entry").querySelector("tbody").replaceChildren(...form.players.map((each) => entryRow(each)));
    part("adjust").querySelector("tbody").replaceChildren(...form.adjust.map((each) => sideRow(each, ["adjust", "adjust-of", each.points])));
    for (const [name, value] of chosen) part("entry").elements[name].value = value;
  }

  /** The pack is one stop for the Tab key, and the arrows move within it. */
  function onPackKey(event) {
    const [card, rows] = [event.target, [...part("pack").children]];
    const [row, column] = [rows.indexOf(card.parentNode), [...card.parentNode.children].indexOf(card)];
    const [down, across] = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[event.key] ?? [];
    if (down === undefined) return;
    event.preventDefault();
    const cards = rows[row + down]?.children ?? [];
    cards[Math.min(column + across, cards.length - 1)]?.focus();
  }

  part("pack").addEventListener("keydown", onPackKey);
  part("pack").addEventListener("focusin", (event) => {
    for (const card of part("pack").querySelectorAll("button")) card.tabIndex = card === event.target ? 0 : -1;
  });

  return { rich, offer, hands, names, table, pad };
};
