/* The Play tab: sends the person's moves, and shows the robots' one at a time. */
Studio.ready(function () {
  "use strict";
  const root = document.getElementById("tab-play");
  const part = (name) => root.querySelector(name);
  const control = (name) => part(`[data-do="${name}"]`);
  const [player, count] = [part(".hr-player"), part(".pl-count")];
  const pace = part("[name=pace]");
  const UNDO_DEPTH = 60;
  const [primer, showPage] = [window.handrecPlayPrimer(part(".pl-primer")), window.handrecPlayPage(part(".pl-page"))];
  const offerGames = window.handrecPlaySetup(part(".pl-setup"), sitDown);
  // Each of `steps` is a state that Python gave, and how its game began. The last is the game as it stands.
  const games = window.handrecPlayGames(root.dataset.unnamed, resume);
  const work = Studio.shared("play", {
    shelf: "earlier-games",
    follow,
    clash: (other) => (games.shelve(other.at(-1)), Studio.warn(Studio.word("clash"))),
  });
  let steps = work.value ?? [];
  let [table, at, reached, timer, busy, ticket, byKeys] = [null, 0, 0, null, false, 0, false];
  let [hints, proposed] = [new Map(), null]; // this deal's hints by their stops, and the call that is being looked at
  let [answered, lookedAt] = [null, null]; // the latest request, and the call whose meaning was last asked for
  if ([...pace.options].some(({ value }) => value === Studio.kept("pace"))) pace.value = Studio.kept("pace");

  const seed = () => crypto.getRandomValues(new Uint32Array(1))[0];
  const isMyTurn = () => !busy && at === table.last && !table.over;

  const lastTrick = () => table.frames.findLastIndex((now, stop) => stop < at && now.kind === "trick");

  /** In milliseconds. The slow pace leaves time to read. */
  function pause() {
    if (pace.value === "slow") return Math.max(1800, 900 + 50 * table.lengthAt(at));
    return table.frames[at].kind === "trick" ? 1000 : 500;
  }

  function showForm(shown) {
    part(".pl-kept").hidden = true;
    part(".pl-setup").hidden = !shown;
    part(".pl-game").hidden = shown;
    control("resume").hidden = !table;
    if (shown) offerGames();
  }

  function showControls() {
    const [isLatest, { began }] = [at === table.last, steps.at(-1)];
    const [ended, isUnfolding] = [isLatest && table.over, at === reached && !isLatest];
    const shown = {
      look: isLatest && table.ask?.mayLook, step: isUnfolding && timer === null, skip: isUnfolding, latest: at < reached,
      card: table.hasSystem,
      next: ended && table.goesOn, again: ended && !table.goesOn && began.order, review: ended, replay: ended,
    };
    for (const [name, wanted] of Object.entries(shown)) control(name).hidden = !wanted;
    for (const name of ["next", "again"]) control(name).textContent = table.onward;
    control("last").setAttribute("aria-disabled", lastTrick() < 0);
    control("undo").setAttribute("aria-disabled", steps.length < 2);
    control("hint").setAttribute("aria-disabled", !isLatest || table.over);
    part(".pl-end").hidden = !(table.over && reached === table.last);
    root.dataset.turn = isUnfolding ? "robots" : ended ? "over" : isLatest ? "mine" : "earlier";
  }

  /** Drawing takes away the card that had the focus. From the keyboard, it goes to what may be done next. */
  function refocus() {
    const next = [...player.querySelectorAll(".hr-legal, .pl-turn :is(button, input)")].find((each) => each.offsetParent);
    (byKeys && timer === null && next ? next : player).focus({ preventScroll: true });
  }

  /** From the furthest stop yet shown the robots go on at their pace, unless there is a primer or a page to be read. */
  function go(stop) {
    const [forward, focused] = [stop === at + 1, document.activeElement];
    const hadFocus = player.contains(focused) && !focused.closest(".hr-bar, .hr-side");
    clearTimeout(timer);
    at = Math.max(0, Math.min(stop, table.last));
    reached = Math.max(reached, at);
    proposed = null;
    const isReading = primer.offer(table, at === table.last) || part(".pl-page").open;
    const goesOn = at === reached && at < table.last && pace.value !== "step" && !isReading;
    timer = goesOn ? setTimeout(() => go(at + 1), pause()) : null;
    table.show(at, reached, forward, hints);
    showControls();
    if (hadFocus || !focused.isConnected) refocus();
  }

  /** Show a reply's table from this stop on, or as it stands. */
  function lay(reply, from = Infinity) {
    table = window.handrecPlayTable(root, reply);
    for (const name of [".pl-story", ".pl-record", ".pl-costly"]) part(name).replaceChildren();
    count.reset();
    if (from === 0 || from === Infinity) hints = new Map();
    showForm(false);
    reached = 0;
    go(from);
    const laid = table;
    if (table.over) window.handrecPlayEnd(root, laid, () => table === laid);
  }

  function store(kept) {
    steps = kept.slice(-UNDO_DEPTH);
    work.set(steps);
    if (work.isStored) games.forget(steps.at(-1));
  }

  const stepOf = ({ state, title, progress, over, goesOn }, began) => ({ state, title, progress, finished: over && !goesOn, began });

  /** Another window has moved, so what this one was asking no longer counts. */
  function follow(theirs) {
    clearTimeout(timer);
    steps = theirs;
    const atTable = table && Studio.shown === "play";
    [table, timer, busy] = [atTable ? table : null, null, false];
    ticket++;
    if (Studio.shown === "play") showKept();
  }

  /** Under Pyodide the table is some seconds in coming, so the game is named meanwhile. */
  function showKept() {
    if (!table) {
      const { title = root.dataset.unnamed, progress = "" } = steps.at(-1);
      part(".pl-kept h2").textContent = title;
      part(".pl-kept p").textContent = progress;
      [part(".pl-kept").hidden, part(".pl-game").hidden] = [false, true];
    }
    ask("play-show", steps.at(-1).state, lay).catch(() => ((table = null), showForm(true)));
  }

  /** Go on with these steps, and put the game in hand with the earlier work. */
  const leaveFor = (kept) => restore(kept, () => steps.length && games.shelve(steps.at(-1)));

  function resume(game) {
    Studio.show("play");
    return leaveFor([...steps, { ...game, resumed: true }]);
  }

  /** Only the answer to the latest request counts. */
  const ask = (...request) => (answered = send(++ticket, ...request));

  /** For a touch that must act on what the request under way will leave. */
  async function inTurn(act) {
    while (busy) await answered.catch(() => {});
    return act();
  }

  async function send(mine, op, fields, then) {
    busy = true;
    root.dataset.turn = "waiting";
    try {
      const reply = await Studio.ask(op, fields);
      if (mine === ticket) then(reply);
    } finally {
      if (mine === ticket) busy = false;
      if (mine === ticket && table) showControls();
    }
  }

  function begin(reply, order, from) {
    store([...steps, stepOf(reply, { state: reply.state, order })]);
    lay(reply, from);
    refocus();
    player.scrollIntoView({ block: "nearest" });
  }

  function sitDown(op, fields) {
    const [isFresh, leavesGame] = [op === "play-deal", table ? !table.over || table.goesOn : steps.length];
    return ask(op, { ...fields, seed: seed() }, (reply) => {
      if (steps.length) games.shelve(steps.at(-1));
      if (reply.madeUp) Studio.warn(reply.madeUp);
      begin(reply, isFresh ? fields : null, isFresh ? 0 : Infinity);
      if (leavesGame) Studio.say(root.dataset.replaced);
    });
  }

  function advance(op, fields) {
    ask(op, { ...table.state, ...fields }, (reply) => {
      if (reply.refused) return table.reply(reply.refused, "wrong");
      primer.pass();
      store([...steps, stepOf(reply, steps.at(-1).began)]);
      // On a phone, a hint may have pushed the table out of sight, and the bidding box the buttons above it too.
      part(table.ask.by === "card" ? ".hr-felt" : ".hr-bar").scrollIntoView({ block: "nearest" });
      return lay(reply, at + 1);
    });
  }

  const move = (made) => isMyTurn() && advance("play-move", { move: made });

  /** A call shows its meaning at the first touch, and is made at the second. */
  async function choose(made) {
    if (!table.ask?.calls || made === proposed) return move(made);
    const asked = table;
    lookedAt = made;
    const { said } = await Studio.ask("play-meaning", { ...table.state, move: made });
    if (table !== asked || at !== table.last || lookedAt !== made) return null;
    proposed = made;
    return table.propose(made, said);
  }

  function restore(kept, first = () => {}) {
    return ask("play-show", kept.at(-1).state, (reply) => {
      first();
      store([...kept.slice(0, -1), { ...kept.at(-1), ...stepOf(reply, kept.at(-1).began) }]);
      lay(reply);
    });
  }

  function touch(code, card) {
    if (at < table.last && !table.over) return go(at < reached ? reached : at + 1);
    if (!isMyTurn()) return null;
    const objection = table.objection(card);
    return objection ? table.reply(objection) : move(code);
  }

  /** The person may move without waiting for it. */
  async function showHint() {
    const asked = table;
    const { move: advised, said } = await Studio.ask("play-hint", table.state);
    if (table !== asked || !isMyTurn()) return;
    hints.set(at, said);
    table.reply(said, "hint");
    const marked = [...player.querySelectorAll(".hr-legal, [data-move]")].find(({ dataset }) => advised === (dataset.card ?? dataset.move));
    marked?.classList.add("pl-hinted");
  }

  const showRules = (...anchors) => showPage(control("how").textContent, "play-rules", table.state, anchors);

  const ACTIONS = {
    new() {
      showForm(true);
      part(".pl-setup h2").focus();
    },
    resume() {
      showForm(false);
      refocus();
    },
    undo: () => inTurn(() => steps.length > 1 && (steps.at(-1).resumed ? leaveFor : restore)(steps.slice(0, -1))),
    hint: () => isMyTurn() && showHint(),
    look: () => isMyTurn() && advance("play-show", { looked: true }),
    skip: () => go(table.last),
    review: () => part(".pl-costly").parentNode.scrollIntoView(),
    step: () => go(at + 1),
    latest: () => go(reached),
    last: () => lastTrick() >= 0 && go(lastTrick()),
    call: () => move(proposed),
    met() {
      primer.pass();
      go(at);
      refocus();
    },
    explain() {
      primer.again(table, at === table.last);
      go(at);
      part(".pl-primer").scrollIntoView({ block: "nearest" });
    },
    more: () => showRules(primer.chapter()),
    how: () => showRules(),
    card: () => showPage(control("card").textContent, "play-system", table.state),
    learn() {
      const { game, rules } = part(".pl-setup").elements;
      showPage(control("learn").textContent, "play-rules", { game: game.value, rules: rules.value });
    },
    next: () => ask("play-next", { ...table.state, seed: seed() }, (reply) => begin(reply, steps.at(-1).began.order, 0)),
    again: () => sitDown("play-deal", steps.at(-1).began.order),
    replay: () => leaveFor([...steps, { began: steps.at(-1).began, state: steps.at(-1).began.state }]),
    save: () => Studio.download(root.dataset.file, table.state.record),
    edit() {
      Studio.setText(table.state.record, { undoable: true });
      Studio.show("record");
    },
  };

  function revisit(stop) {
    go(Number(stop));
    player.scrollIntoView({ block: "nearest" });
  }

  root.addEventListener("click", (event) => {
    const node = event.target.closest("button, .hr-rest [data-rule]");
    const CLICKS = {
      do: (name) => ACTIONS[name](), card: touch, move: choose, go: revisit, call: (index) => table.explainCall(index),
      rule: (id) => (event.preventDefault(), showRules(`rule-${id}`, "rules")),
    };
    const name = Object.keys(CLICKS).find((each) => node && each in node.dataset);
    if (name) CLICKS[name](node.dataset[name], node);
  });
  root.addEventListener("pointerdown", () => (byKeys = false));
  root.addEventListener("keydown", () => (byKeys = true));
  player.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step || event.target.matches("input, select") || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const cards = [...event.target.closest(".hr-due")?.querySelectorAll("button") ?? []];
    if (cards.length) cards.at((cards.indexOf(event.target) + step) % cards.length).focus();
    else go(at + step);
  });
  part(".pl-page").addEventListener("close", () => table && timer === null && at < table.last && go(at));
  pace.addEventListener("change", () => {
    Studio.keep("pace", pace.value);
    go(at);
  });
  count.addEventListener("submit", (event) => {
    event.preventDefault();
    move(count.elements.points.value);
  });

  Studio.onText(() => Studio.shown === "play" && !part(".pl-setup").hidden && offerGames());
  Studio.onShow("play", () => {
    if (table ? !part(".pl-setup").hidden : !steps.length) showForm(true);
    else if (!table) showKept();
  });
  Studio.onScreen("play", () => {
    const { record = "", seat } = steps.at(-1)?.state ?? {};
    return { text: record, name: root.dataset.file, link: steps.at(-1)?.finished ? undefined : ["play", `${record}# seat: ${"NESW"[seat]}\n`] };
  });
  Studio.onPlayLink((record) => sitDown("play-link", { record }).catch(() => showForm(!table)));
  Studio.onPlayFrom((record, moves) => sitDown("play-from", { record, move: moves }).catch(() => showForm(!table)));
});
