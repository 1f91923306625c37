/* The Record tab. The text is all of its state: a touch asks Python for the next text, and the rest is drawn from that. */
Studio.ready(function () {
  "use strict";
  const part = (id) => document.getElementById(`rc-${id}`);
  const words = JSON.parse(part("words").textContent);
  const games = JSON.parse(part("games").textContent);
  const editor = window.recordEditor(words);
  const WRITTEN_UP = ["story", "player"];
  const place = { pane: "story", deal: null, way: 0, seat: 0, ...Studio.kept("record-place") };
  let desk = null, remarks = null, view = null, caret = null, writtenUp = "";
  // The pad's row that is being corrected, and the stop at which the player is next to open.
  let row = null, wanted = null;
  let stale = true, checkWaits = false, touching = 0, jobs = 0;
  let queue = Promise.resolve();

  /** One request at a time, so that a quick second touch works on the text that the first one made. */
  function inTurn(job) {
    countJobs(1);
    queue = queue.then(setUp).then(job).catch((fault) => fault.fromStudio || reportError(fault)).then(() => countJobs(-1));
  }

  /** Until the last job is done, the table may still show an older text. */
  function countJobs(more) {
    jobs += more;
    part("table").setAttribute("aria-busy", jobs > 0);
  }

  async function setUp() {
    if (desk) return;
    const reply = await Studio.ask("record-setup", {});
    desk = window.recordDesk(reply.data, words);
    remarks = window.recordRemarks(words, desk, writeRemark);
  }

  function offerRules() {
    const { presets, pad } = games[part("game").selectedIndex];
    part("rules").replaceChildren(...presets.map(([value, name]) => new Option(name, value)));
    part("rules").parentNode.hidden = presets.length < 2;
    part("start-pad").hidden = !pad;
  }

  // Drawing

  const pane = () => (place.pane === "pad" && !view.pad ? "table" : place.pane);

  // A score pad is always at its last deal.
  const dealInHand = () => (view?.pad && place.pane === "pad" ? null : place.deal);

  const player = () => (pane() === "player" ? part("write-up").querySelector(".hr-player") : null);

  /** The stop and the line of play that the player shows, if it is in view. */
  function inPlayer() {
    const way = player()?.querySelector("[data-way][aria-pressed=true]")?.dataset.way;
    return player() ? { stop: Number(player().dataset.stop), way: Number(way ?? 0) } : {};
  }

  function playerAddress() {
    const seat = Number(player().querySelector(".hr-view").value);
    return window.handrecControls.address("", { ...inPlayer(), seat: Number.isNaN(seat) ? undefined : seat }).slice(1);
  }

  function drawPanes() {
    const shown = pane();
    for (const choice of part("work").querySelectorAll("[data-show]")) choice.setAttribute("aria-pressed", choice.dataset.show === shown);
    part("work").querySelector("[data-show=pad]").hidden = !view.pad;
    for (const name of ["hands", "table", "pad"]) part(name).hidden = shown !== name;
    part("names").hidden = !["hands", "pad"].includes(shown);
    part("write-up").hidden = !WRITTEN_UP.includes(shown);
    part("write-up").dataset.style = shown;
    part("turn").hidden = WRITTEN_UP.includes(shown);
    if (!view.desk.grid.seats.some((each) => each.seat === place.seat)) place.seat = 0;
    if (shown === "hands") desk.hands(view.desk, place.seat);
    if (shown === "table") desk.table(view.desk);
    if (shown === "pad") desk.pad(view.pad);
    desk.names(view.desk);
    const dealing = shown === "hands" && view.desk.editable && words["deal-to"].replace("{}", part("seats").querySelector("[aria-pressed=true] b").textContent);
    part("prompt").replaceChildren(dealing || (shown === "pad" && view.desk.editable ? view.pad.verdict : desk.rich(view.desk.prompt)));
  }

  function drawButtons() {
    if (part("deal").dataset.names !== String(view.deals)) desk.offer(part("deal"), view.deals.map((name, at) => [at, name]));
    part("deal").dataset.names = view.deals;
    part("deal").value = view.deal;
    part("deal").parentNode.hidden = view.deals.length < 2 || pane() === "pad";
    if (part("way").dataset.names !== String(view.ways)) desk.offer(part("way"), view.ways.map((name, at) => [at, name]));
    part("way").dataset.names = view.ways;
    part("way").value = view.way;
    part("ways").hidden = view.ways.length < 2 || !["table", "story"].includes(pane());
    part("drop-variation").hidden = !view.way || !view.desk.editable;
    part("add").hidden = !view.desk.editable || ["hands", "pad"].includes(pane());
    part("as-text").hidden = !view.desk.foreign;
    part("take-back").hidden = !view.desk.undo || pane() !== "table";
    part("next").hidden = !view.desk.next || pane() === "pad";
    part("play").hidden = !view.desk.playable;
  }

  /** What had the focus is drawn anew, so the focus goes to its double, or to the next move. */
  function refocus(had) {
    if (!had || (had.isConnected && had.offsetParent)) return;
    const key = ["deal", "hand", "move", "row"].find((name) => name in had.dataset);
    const twin = key ? `[data-${key}="${had.dataset[key]}"]` : had.name && `[name="${had.name}"]`;
    const heirs = [twin, "[data-move]", ".hr-legal", "#rc-prompt"].filter(Boolean).map((each) => part("work").querySelector(each));
    heirs.find((each) => each?.offsetParent)?.focus({ preventScroll: true });
  }

  function draw() {
    const had = document.activeElement.closest(".rc-desk :is(button, select)");
    part("start").hidden = Boolean(view.desk);
    part("work").hidden = !part("start").hidden;
    Studio.keep("record-place", place);
    if (!view.desk) return;
    drawPanes();
    drawButtons();
    refocus(had);
    if (WRITTEN_UP.includes(pane())) inTurn(writeUp);
  }

  async function writeUp() {
    if (checkWaits || !view.desk || !WRITTEN_UP.includes(pane())) return;
    const fields = { text: view.text, deal: view.deal, style: pane() };
    if (writtenUp === JSON.stringify(fields) && !wanted) return;
    const at = wanted ?? (player() && writtenUp.includes(`"deal":${view.deal},`) ? inPlayer() : {});
    // The page's own templates wrote this, and escaped all that the author typed.
    part("write-up").innerHTML = (await Studio.ask("record-write-up", fields)).html;
    [writtenUp, wanted] = [JSON.stringify(fields), null];
    if (!player()) return;
    // The address names a stop of the player that was here before.
    history.replaceState(null, "", location.pathname + location.search);
    window.handrecPlayers.start();
    turnPlayerTo(at);
  }

  /** By its controls, since following an address would scroll the page. */
  function turnPlayerTo({ way, stop, seat }) {
    const set = (name, value, type) => Object.assign(player().querySelector(name), { value }).dispatchEvent(new Event(type));
    if (way) player().querySelector(`[data-way="${way}"]`)?.click();
    if (stop) set(".hr-scrub", stop, "input");
    if (player().querySelector(`.hr-view [value="${seat}"]`)) set(".hr-view", seat, "change");
  }

  function take(reply) {
    [view, place.deal, place.way, row] = [reply, reply.deal, reply.way, reply.pad?.form?.row ?? null];
    editor.mark(view);
    part("refusal").textContent = "";
    draw();
  }

  // Typing

  async function ask() {
    const [text, line] = [Studio.text, caret];
    caret = null;
    const reply = await Studio.ask("record-check", { text, line, deal: dealInHand(), way: place.way, row });
    if (text === Studio.text) take(reply);
  }

  /** Keystrokes that come while Python is busy share one check. */
  function check() {
    stale = Studio.shown !== "record";
    if (checkWaits || stale) return;
    checkWaits = true;
    queue = queue.finally(() => (checkWaits = false));
    inTurn(ask);
  }

  // Touching

  /** `fields` is asked for when the touch has its turn. `then` may turn to another pane before the reply is drawn. */
  function touch(op, fields = () => ({}), then = () => {}, refused = refuse) {
    touching++;
    inTurn(async () => {
      const { text, fileName } = Studio;
      const reply = await Studio.ask(`record-${op}`, { text, deal: dealInHand(), way: place.way, ...fields() }, { quiet: true }).catch(refused);
      if (!reply || text !== Studio.text) return;
      Studio.setText(reply.text, { undoable: op === "new" || op === "as-text", name: op === "new" ? null : fileName, cause: "edit" });
      then(reply);
      take(reply);
    });
    queue = queue.finally(() => touching--);
  }

  function refuse(fault) {
    if (part("work").hidden) return Studio.fail(fault.message, true);
    draw();
    part("refusal").textContent = fault.message;
  }

  /** After an undo or a redo, the desk turns to the deal that was changed. */
  function showLine(line) {
    caret = line;
    check();
    inTurn(() => place.pane === "table" && view.desk?.grid.first && view.problems.length && turnTo({ pane: "hands" }));
  }

  /** A full hand gives way to the next, and the last to the table. */
  function afterCard({ desk: { grid } }) {
    if (!grid.short.length) place.pane = "table";
    else if (!grid.short.includes(place.seat)) place.seat = grid.short.find((seat) => seat > place.seat) ?? grid.short[0];
  }

  function turnTo(changes) {
    Object.assign(place, changes);
    part("refusal").textContent = "";
    draw();
  }

  function turnToLine(changes) {
    inTurn(() => Object.assign(place, changes));
    inTurn(ask);
    inTurn(() => editor.scrollTo(view.line));
  }

  async function playFromHere() {
    Studio.playFrom((await Studio.ask("record-so-far", { text: Studio.text, deal: place.deal, way: place.way, ...inPlayer() })).text, null);
  }

  async function offerRemark(kind) {
    const fields = { text: Studio.text, deal: place.deal, way: place.way, ...inPlayer(), kind };
    const reply = await Studio.ask("record-places", fields, { quiet: true }).catch(refuse);
    if (!reply) return;
    place.way = fields.way;
    remarks.open(kind, reply);
  }

  /** A variation is played on at the table. */
  function writeRemark(fields, done, refused) {
    if (touching) return;
    touch("remark", () => fields, () => {
      if (fields.kind === "variation") place.pane = "table";
      done();
    }, refused);
  }

  /** On a phone the totals are above the form that changed them. */
  function touchPad(op, fields) {
    touch(op, fields, () => inTurn(() => part("scores").querySelector("tbody tr:last-child")?.scrollIntoView({ block: "nearest" })));
  }

  function correctRow(chosen) {
    inTurn(() => (row = chosen));
    inTurn(ask);
    inTurn(() => part("entry").querySelector("h3").focus());
  }

  /** The player's own link would name a stop and no record. */
  function copyPlayerLink(event) {
    if (!event.target.closest("[data-act=copy]")) return;
    event.stopPropagation();
    const byHand = () => document.querySelector("[data-dialog=st-share]").click();
    navigator.clipboard?.writeText(Studio.link()).then(() => Studio.say(words["link-copied"]), byHand) ?? byHand();
  }

  const seatCode = () => view.desk.grid.seats.find((each) => each.seat === place.seat).code;
  // By the data attribute of what was touched.
  const TOUCHES = {
    show: (name) => {
      if (name === "player" && pane() !== name) wanted = { way: place.way };
      turnTo({ pane: name, seat: view.desk.grid.short[0] ?? place.seat });
      if (name === "pad") check();
    },
    remark: (kind) => inTurn(() => offerRemark(kind)),
    row: (chosen) => correctRow(Number(chosen)),
    hand: (seat) => inTurn(() => turnTo({ seat: Number(seat) })),
    deal: (card) => touch("deal-card", () => ({ card, seat: seatCode() }), afterCard),
    move: (move) => touch("move", () => ({ move })),
    card: (move) => touch("move", () => ({ move })),
  };

  function on(id, type, listener) {
    part(id).addEventListener(type, (event) => {
      if (type === "submit") event.preventDefault();
      listener(event);
    });
  }

  on("work", "click", ({ target }) => {
    const node = !part("write-up").contains(target) && target.closest("button");
    const name = node && Object.keys(TOUCHES).find((each) => each in node.dataset);
    if (name) TOUCHES[name](node.dataset[name]);
  });
  on("text", "input", () => {
    caret = editor.caretLine();
    Studio.setText(editor.box.value, { typed: true });
    check();
  });
  on("game", "change", offerRules);
  on("start", "submit", ({ submitter }) => touch("new", () => ({ game: part("game").value, rules: part("rules").value }), () => {
    Object.assign(place, { pane: submitter?.value ?? "hands", seat: 0 });
  }));
  on("deal", "change", ({ target }) => turnToLine({ deal: target.selectedIndex, way: 0 }));
  on("way", "change", ({ target }) => turnToLine({ way: target.selectedIndex }));
  on("drop-variation", "click", () => touch("drop-variation"));
  on("target", "change", ({ target: { value } }) => touch("target", () => ({ points: value })));
  on("pad", "input", () => (part("refusal").textContent = ""));
  on("cancel", "click", () => correctRow(null));
  on("show-help", "click", () => part("help").showModal());
  part("write-up").addEventListener("click", copyPlayerLink, true);
  on("dealer", "change", ({ target: { value } }) => touch("dealer", () => ({ seat: value })));
  on("vul", "change", ({ target: { value } }) => touch("vul", () => ({ vul: value })));
  on("names", "change", ({ target: { dataset, value } }) => touch("name", () => ({ seat: dataset.seat, name: value })));
  on("claim", "submit", () => touch("claim", () => ({ tricks: Number(part("claimed").value) })));
  on("entry", "submit", () => {
    const figures = Object.fromEntries(new FormData(part("entry")));
    touchPad("pad", () => ({ ...figures, row }));
  });
  on("carried", "submit", ({ target }) => {
    const figures = Object.fromEntries(new FormData(target));
    touchPad("start", () => ({ ...figures, row: view.pad.start.row }));
  });
  on("next", "click", () => touch("next-deal", undefined, () => Object.assign(place, { pane: "hands", seat: 0 })));
  on("as-text", "click", () => touch("as-text", undefined, ({ notes }) => Studio.warn(notes.join("\n"))));
  on("take-back", "click", () => touch("take-back"));
  on("play", "click", () => inTurn(playFromHere));

  // The welcome need not wait for Python: a touch on it takes its turn.
  offerRules();
  part("start").hidden = Boolean(Studio.text.trim());
  Studio.onText((text, cause) => {
    editor.setText(text, cause === "edit" && document.activeElement !== editor.box);
    if (cause === "edit" || cause === "history") return;
    // A record from elsewhere opens as its story. After a reload, the work goes on where it was.
    if (cause === "opened") inTurn(() => Object.assign(place, { pane: WRITTEN_UP.includes(place.pane) ? place.pane : "story", deal: 0, way: 0 }));
    inTurn(() => (row = null));
    if (cause !== "window") checkWaits = false;
    check();
  });
  // With no touch under way it need not wait for Python, which may be starting or gone.
  window.recordUndo(words, editor, { showLine, afterTouches: (job) => (touching ? (queue = queue.then(job).catch(reportError)) : job()) });
  Studio.onLinkedMove((at) => {
    inTurn(() => ([place.pane, wanted] = ["player", window.handrecControls.placeAt("", `#${at}`)]));
    inTurn(ask);
  });
  // A score pad shows its whole match.
  Studio.onScreen("record", () => {
    const { text, fileName: name } = Studio;
    if (!view?.desk || view.text !== text) return { text, name };
    return { text, name, deal: view.deal, alone: pane() === "pad" ? null : view.alone, at: player()?.dataset.stop && playerAddress() };
  });
  Studio.onShow("record", () => stale && check());
});
