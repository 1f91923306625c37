/* The form with which one sits down. Python says which games, rules, seats and moves there are. */
window.handrecPlaySetup = function (form, sitDown) {
  "use strict";
  const fields = form.elements;
  const CHOSEN = ["game", "rules", "deals", "role", "system", "seat"];
  const SOUTH = 2;
  let [offer, offered, asked] = [null, null, 0];

  const chosen = (name) => (fields[name].options.length > 1 ? fields[name].value : undefined);

  /** A list of one leaves nothing to choose, and is not shown. */
  function list(name, options, wanted = chosen(name)) {
    const select = fields[name];
    select.replaceChildren(...options.map(([value, label]) => new Option(label, value)));
    if (options.some(([value]) => String(value) === String(wanted))) select.value = wanted;
    select.parentNode.hidden = options.length < 2;
  }

  function listSeats(seats, wanted = fields.seat.value) {
    list("seat", seats.map((seat) => [seat, offer.seats[seat]]), seats.map(String).includes(wanted) ? wanted : SOUTH);
  }

  function offerFresh(kept) {
    list("game", offer.games.map(({ game, name }) => [game, name]), kept.game);
    const game = offer.games[fields.game.selectedIndex];
    list("rules", game.presets, kept.rules);
    list("deals", game.lengths, kept.deals);
    // One game's usual role is not another's.
    list("role", game.roles, kept.role ?? (game.game === offered ? undefined : null));
    list("system", game.systems, kept.system);
    offered = game.game;
    if (fields.role.value !== "any") fields.system.parentNode.hidden = true;
    if (fields.deals.value !== "1") fields.role.parentNode.hidden = true;
    listSeats(game.presets[fields.rules.selectedIndex][2], kept.seat);
  }

  async function offerRecord(deal, ticket) {
    const reply = await Studio.ask("play-points", { record: Studio.text, deal });
    if (ticket !== asked) return null;
    list("deal", reply.deals, reply.deal);
    list("from", reply.points, reply.move);
    listSeats(reply.seats ?? []);
    return reply.why;
  }

  async function refresh(kept = {}, deal = null) {
    const [ticket, source] = [++asked, fields.source.value];
    fields.start.disabled = true;
    offer ??= await Studio.ask("play-games", {});
    const why = source === "fresh" ? offerFresh(kept) : await offerRecord(deal, ticket);
    if (ticket !== asked) return;
    for (const each of form.querySelectorAll(`[data-source]:not([data-source="${source}"])`)) each.hidden = true;
    form.querySelector("[data-do=learn]").hidden = source !== "fresh";
    form.querySelector(".pl-why").textContent = why ?? "";
    fields.start.disabled = Boolean(why);
  }

  form.addEventListener("change", ({ target }) => {
    if (target.name === "deal") refresh({}, Number(target.value));
    else if (!["from", "seat"].includes(target.name)) refresh(fields.game.value ? {} : Studio.kept("play-form") ?? {});
  });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const seat = Number(fields.seat.value);
    if (fields.source.value === "open") {
      return sitDown("play-from", { record: Studio.text, deal: Number(fields.deal.value), move: Number(fields.from.value), seat });
    }
    Studio.keep("play-form", Object.fromEntries(CHOSEN.map((name) => [name, chosen(name)])));
    const [game, rules, role, system] = ["game", "rules", "role", "system"].map((name) => fields[name].value);
    return sitDown("play-deal", { game, rules, role, system, seat, deals: Number(fields.deals.value) });
  });

  return () => refresh(fields.game.value ? {} : Studio.kept("play-form") ?? {});
};
