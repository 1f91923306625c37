/* The list of a deal's moves. Each is a button that names its stop in `data-go`. */
window.handrecMoves = window.handrecMoves || function (data) {
  "use strict";
  const { make, button, rich, fill } = window.handrecProse(data);
  const { call, rounds, briefly } = window.handrecTable(data);
  const { words } = data;

  function move(stop, ...content) {
    const node = Object.assign(button("", ...content), { tabIndex: -1 });
    node.dataset.go = stop;
    return node;
  }

  function trick(line, stops) {
    const { frames, plays } = line;
    const cards = stops.filter((stop) => frames[stop].kind === "card");
    if (!cards.length) return null;
    const winner = frames[stops.at(-1)].winner;
    const play = (stop) => plays[frames[stop].played - 1];
    const [number, leader] = [frames[cards[0]].trick + line.firstTrick - 1, play(cards[0])[0]];
    const row = make("div", "hr-trick", make("small", "", number), make("small", "hr-leader", data.initials[leader]), ...cards.map((stop) => {
      const [seat, card] = play(stop);
      return move(stop, make(seat === winner ? "b" : "span", "", briefly(card)));
    }));
    row.setAttribute("role", "group");
    row.setAttribute("aria-label", fill(words.leads, number, data.seats[leader]));
    return row;
  }

  /** The stops before the play, or those after it. */
  function others(line, stops) {
    const { frames } = line;
    const [row, calls] = [make("div", "hr-chips"), []];
    for (const stop of stops) {
      const said = frames[stop].spoken > frames[stop - 1]?.spoken && line.said[frames[stop].spoken - 1];
      if (!said) row.append(move(stop, words.kinds[frames[stop].kind] ?? stop));
      else if (line.auction) calls.push(move(stop, call(said)));
      else row.append(move(stop, make("small", "", data.initials[said.seat]), " ", call(said)));
    }
    if (calls.length) row.firstChild.after(rounds(line, calls));
    return row;
  }

  /** List the first `count` stops, and bring the one at hand into view. */
  return function list(box, line, count, at) {
    const sections = new Map();
    line.frames.slice(0, count).forEach((frame, stop) => sections.set(frame.trick, [...(sections.get(frame.trick) ?? []), stop]));
    const isTrick = (stops) => ["card", "taken-back"].includes(line.frames[stops[0]].kind);
    const scrolled = box.scrollTop;
    box.replaceChildren(...[...sections.values()].map((stops) => (isTrick(stops) ? trick : others)(line, stops)).filter(Boolean));
    const current = [...box.querySelectorAll("[data-go]")].findLast((each) => Number(each.dataset.go) <= at);
    current.setAttribute("aria-current", "step");
    box.scrollTop = Math.max(Math.min(scrolled, current.offsetTop - 4), current.offsetTop + current.offsetHeight + 4 - box.clientHeight);
  };
};
