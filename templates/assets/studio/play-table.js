/* Draws one stop of a sitting with the player's own table, commentary and list of moves. */
window.handrecPlayTable = function (root, table) {
  "use strict";
  const { data } = table;
  const { make, button, rich, plain } = window.handrecProse(data);
  const { draw, isDummy } = window.handrecTable(data);
  const [say, listMoves] = [window.handrecCommentary(data), window.handrecMoves(data)];
  const BOX_WIDTH = 10;
  const line = data.deals[0][0];
  const last = line.frames.length - 1;
  const part = (name) => root.querySelector(name);

  /** The bid or call that was made at this stop, if one was. */
  const saidAt = (at) => line.frames[at].spoken > line.frames[at - 1]?.spoken && line.said[line.frames[at].spoken - 1];

  function comment(at) {
    const [now, view] = [line.frames[at], { open: table.over, seesTurn: true, counts: true, said: saidAt(at) }];
    part(".hr-live").replaceChildren(...say.news(view, now));
    part(".hr-rest").replaceChildren(...say.rest(view, now));
  }

  /** All that was said before this stop, with the hints that were given on the way. */
  function recall(at, hints) {
    const items = line.frames.slice(0, at).flatMap((now, stop) => [
      make("li", "", rich(data.texts[now.what]), " ", rich(data.texts[saidAt(stop).shows])),
      ...(hints.has(stop) ? [make("li", "pl-given", rich(hints.get(stop)))] : []),
    ]);
    part(".pl-said").hidden = !items.length;
    part(".pl-said ul").replaceChildren(...items.reverse());
  }

  function put(node) {
    part(".hr-replies").replaceChildren(node || "");
    part(".hr-panel").scrollTop = 0;
  }

  /** On a phone, a primer or the bidding box may have pushed the answer to a touch out of sight. */
  function answer(node) {
    put(node);
    node.scrollIntoView({ block: "nearest" });
  }

  const reply = (prose, tone) => answer(say.reply(prose, tone));
  const explainCall = (index) => answer(say.meaning(line.said[index]));

  function offer(ask) {
    part(".pl-prompt").replaceChildren(rich(ask?.prompt));
    part(".pl-count").hidden = ask?.by !== "count";
    part(".pl-moves").classList.toggle("pl-box", Boolean(ask?.calls));
    part(".pl-call").hidden = true;
    part(".pl-moves").replaceChildren(...(ask?.moves ?? []).map(([move, label]) => {
      const choice = button("st-button", make("span", "", rich(label)));
      choice.dataset.move = move;
      const call = ask.calls?.[move];
      if (call) choice.setAttribute("aria-pressed", false);
      if (call && call.height !== null) choice.style.gridArea = `${2 + Math.floor(call.height / BOX_WIDTH)} / ${1 + (call.height % BOX_WIDTH)}`;
      return choice;
    }));
  }

  /** Show what a call would mean, with the button that makes it. */
  function propose(move, said) {
    for (const each of part(".pl-moves").children) each.setAttribute("aria-pressed", each.dataset.move === move);
    part(".pl-call").hidden = false;
    part(".pl-call p").replaceChildren(rich(said));
    part(".pl-call button").replaceChildren(make("span", "", rich(table.ask.calls[move].make)));
    part(".pl-call").scrollIntoView({ block: "nearest" });
  }

  /** How many characters there are to read at a stop. */
  const lengthAt = (at) => plain([data.texts[line.frames[at].what], data.texts[saidAt(at).shows]]).length;

  /** `reached` is the furthest stop that has been shown: the list of moves must not run ahead of the table. */
  function show(at, reached, forward, hints) {
    const now = line.frames[at];
    const isLatest = at === last;
    const sees = (seat) => table.over || seat === table.player || seat === table.state.seat ? table.seen.includes(seat) : isDummy(line, now, seat);
    draw(part(".hr-table"), line, isLatest || table.over ? now : { ...now, legal: undefined }, sees, forward);
    part(".hr-stage").classList.toggle("hr-long-hands", Math.max(...now.sizes) > 15);
    part(".hr-board-name").replaceChildren(rich(line.board));
    part(".hr-contract").replaceChildren(rich(data.texts[now.contract]));
    part(".hr-total").replaceChildren(rich(data.texts[now.total]));
    comment(at);
    recall(at, hints);
    offer(isLatest ? table.ask : null);
    put(isLatest && (table.over || now.played < line.seats.length) && table.note && say.reply(table.note));
    listMoves(part(".hr-log"), line, reached + 1, at);
  }

  /** Why a card that was touched may not be played, or nothing if it may. */
  function objection(card) {
    const now = line.frames[last];
    if (!card.closest(".hr-due")) return data.texts[line.others.at(now.legal === undefined ? -1 : now.turn)];
    return card.matches(".hr-legal") ? null : data.texts[now.barred ?? now.next];
  }

  function showCosts(box, { said, cards }) {
    const items = cards.map(([played, text]) => {
      const show = button("st-button", box.dataset.show);
      show.dataset.go = line.frames.findIndex((now) => now.legal !== undefined && now.played === played);
      return make("li", "", make("span", "", rich(text)), show);
    });
    box.replaceChildren(make("p", "", rich(said)), items.length ? make("ul", "", ...items) : "");
  }

  const showVerdict = (box, index, said) => box.querySelectorAll("li > span")[index].append(make("p", "", rich(said)));

  return { ...table, frames: line.frames, last, rich, show, reply, objection, propose, explainCall, lengthAt, showCosts, showVerdict };
};
