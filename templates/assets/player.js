window.handrecPlayers = window.handrecPlayers || (function () {
  /* Steps through the frames, in one seat's view or with all hands up, and runs the quiz. */
  "use strict";
  const CARRIED = ["hands", "sizes", "played", "gathered", "spoken", "dummy", "trick", "tricks", "won", "total", "contract", "settled", "rule", "given", "sitter"];
  // Autoplay gives a stop one beat for each so many letters.
  const LETTERS_A_BEAT = 32;

  function start(root) {
    const page = root.closest(".handrec");
    const data = JSON.parse(root.querySelector("template").content.querySelector("script").textContent);
    const { make, button, rich, plain, fill, filled } = window.handrecProse(data);
    const { isDummy, draw } = window.handrecTable(data);
    const { actionOf, address, placeAt } = window.handrecControls;
    const [say, listMoves] = [window.handrecCommentary(data), window.handrecMoves(data)];
    // A page with no analysis leaves this script out.
    const whatIf = window.handrecWhatIf?.(data);
    // And one with no question leaves out these.
    const [replies, homework] = [window.handrecReplies?.(data), window.handrecHomework?.(data, root)];
    const { words, texts } = data;
    const { prefix } = root.dataset;
    const part = (name) => root.querySelector(".hr-" + name);
    const control = (action) => root.querySelector(`[data-act="${action}"]`);
    const articles = page.querySelector(".hr-articles");
    const stored = articles ? [...articles.querySelectorAll(":scope > noscript")] : [];
    const shown = stored.length && articles.appendChild(make("div"));
    const ownSeat = root.dataset.view ? Number(root.dataset.view) : null;
    const [answered, missed, finished] = [new Set(), new Set(), new Set()];
    let deal = -1, way = 0, at = 0, seat = ownSeat, timer = null, byKeys = false;
    // `branch` is the better line that the reader has taken, if any.
    let branch = null, showsValues = false;

    const line = () => branch ?? data.deals[deal][way];
    const recordedStop = () => branch?.from ?? at;
    const frame = () => line().frames[at];
    const last = () => line().frames.length - 1;
    const sitter = (now) => (seat === ownSeat ? now.sitter ?? seat : seat);
    const moves = (now) => (now.mover ?? now.turn) === sitter(now);
    const canAnswer = (now) => Boolean(now.quiz && Object.keys(now.quiz.right).length) && (seat === null || moves(now));
    const waits = (now) => seat !== null && canAnswer(now) && !answered.has(now);
    const waitsFrom = (stop) => line().frames.slice(stop).some(waits);
    const isSitting = () => homework && seat !== null && seat === ownSeat && !way;
    const isOver = () => !branch && at === last() && !waits(frame());
    const isOpen = () => seat === null || isOver();
    const hasLooked = () => !line().said.slice(frame().spoken).some((said) => said.blind && said.seat === sitter(frame()));
    const sees = (who) => isOpen() || (who === sitter(frame()) && hasLooked()) || isDummy(line(), frame(), who);

    function commentOnBranch(now, reply) {
      part("replies").replaceChildren(reply ?? "");
      part("live").replaceChildren(whatIf.news(now));
      part("what-if").replaceChildren(whatIf.banner(branch));
      for (const name of ["asked", "answering", "onward", "rest"]) part(name).replaceChildren();
      part("stage").classList.remove("hr-asking");
    }

    function comment(now, reply, forward) {
      if (branch) return commentOnBranch(now, reply);
      const view = {
        open: isOpen(), moves: moves(now), canAnswer: canAnswer(now), seesTurn: sees(now.turn), missed, forward,
        counts: seat === null || (sitter(now) === line().declarer && !waitsFrom(at)),
        said: now.spoken > line().frames[at - 1]?.spoken && line().said[now.spoken - 1],
      };
      const onward = isOver() && data.deals[deal + 1];
      part("replies").replaceChildren(reply ?? "");
      part("live").replaceChildren(...say.news(view, now));
      part("asked").replaceChildren(now.quiz ? say.question(view, now) : "");
      const { scrollLeft, scrollTop } = part("offers") ?? {};
      part("answering").replaceChildren(view.canAnswer ? say.answers(view, now) : "");
      if (reply && !forward) part("offers")?.scrollTo(scrollLeft, scrollTop);
      part("onward").replaceChildren(onward ? say.action("onward", filled(words.onward, onward[0].board ?? deal + 2)) : "");
      if (isSitting()) part("onward").prepend(...homework.offers(deal, at, waits(now), at === 0));
      part("what-if").replaceChildren(...(whatIf && seat === null ? whatIf.offers(now, !now.quiz || answered.has(now), showsValues) : []));
      part("rest").replaceChildren(...say.rest(view, now));
      part("stage").classList.toggle("hr-asking", view.canAnswer);
      part("panel").scrollTop = 0;
      // On a phone the panel is short, and the reader has asked for these.
      const [values, panel] = ["values", "panel"].map((name) => part(name)?.getBoundingClientRect());
      if (values && !reply && !now.better) part("panel").scrollTop = Math.max(0, values.bottom - panel.bottom + 4);
    }

    /** One seat's view keeps back the article until the deal's end, and other deals' results until theirs. */
    function veil() {
      if (isOver()) finished.add(deal);
      root.toggleAttribute("data-veiled", !isOpen());
      root.toggleAttribute("data-unfinished", seat !== null && !(isOver() && deal === data.deals.length - 1));
      [...(part("pick")?.options ?? [])].forEach((option, index) => {
        option.dataset.name ??= option.text;
        const text = option.dataset.name + (seat === null || finished.has(index) ? option.dataset.result : "");
        if (option.text !== text) option.text = text;
      });
    }

    function listLines() {
      const lines = data.deals[deal];
      part("lines").hidden = lines.length < 2 || !(isOpen() || way);
      part("lines").replaceChildren(...(part("lines").hidden ? [] : lines).map((each, index) => {
        const name = index ? each.name || `${words.variation} ${index}` : words["as-played"];
        const facts = isOpen() ? [each.contract, each.result].map((text) => make("span", "", rich(text))) : [];
        const choice = button("", make("b", "", name), ...facts);
        choice.setAttribute("aria-pressed", index === way);
        choice.dataset.way = index;
        return choice;
      }));
    }

    function recordSoFar() {
      return data.deals[deal][way].frames.slice(0, recordedStop() + 1).reduce((lines, { record: [kept, more] }) => [...lines.slice(0, kept), ...more.split("\n")], []).join("\n");
    }

    /** Dummy has no cards to choose, so the studio would show declarer's hand, which this view keeps back. */
    function linkToStudio(link) {
      const sitter = seat ?? ownSeat;
      const comment = line().seats.includes(sitter) ? `# seat: ${"NESW"[sitter]}\n` : "";
      link.href = `${root.dataset.studio}#play=${encodeURIComponent(recordSoFar() + comment)}`;
      link.hidden = !isOpen() && seat === line().dummy;
    }

    function showControls(now) {
      Object.assign(part("scrub"), { max: last(), value: at });
      part("view").value = sitter(now) ?? "all";
      part("scrub").style.setProperty("--hr-done", `${(100 * at) / (last() || 1)}%`);
      part("scrub").setAttribute("aria-valuetext", fill(words.position, at + 1, last() + 1));
      for (const name of ["first", "back-trick", "back"]) control(name).setAttribute("aria-disabled", at === 0);
      for (const name of ["forward-trick", "last"]) control(name).setAttribute("aria-disabled", at === last() || waits(now));
      control("forward").setAttribute("aria-disabled", (at === last() && !(isOver() && data.deals[deal + 1])) || waits(now));
      if (part("studio")) linkToStudio(part("studio"));
    }

    function show(reply, forward) {
      const now = frame();
      const hadFocus = root.contains(document.activeElement);
      homework?.seenUpTo(deal, isSitting() ? at : Infinity);
      draw(part("table"), line(), now, sees, Boolean(forward));
      for (const [name, text] of [["board-name", line().board], ["contract", texts[now.contract]], ["total", texts[now.total]]]) {
        part(name).replaceChildren(rich(text));
      }
      comment(now, reply, forward);
      listMoves(part("log"), line(), isOpen() ? last() + 1 : at + 1, at);
      listLines();
      showControls(now);
      veil();
      root.dataset.stop = at;
      if (hadFocus && !root.contains(document.activeElement)) root.focus({ preventScroll: true });
      // A reply leaves the page where it is, under the reader's finger.
      if (hadFocus && canAnswer(now) && !reply) bringIntoView("panel");
    }

    /** The last part named has the best claim. On a site that scrolls smoothly, each move would cancel the one before. */
    function bringIntoView(...names) {
      for (const name of names) part(name).scrollIntoView({ block: "nearest", behavior: "instant" });
    }

    /** Put these deals' articles below the player. A link to a deal leads to the player, not to them. */
    function tell(sources) {
      shown.innerHTML = sources.map((each) => each.innerHTML).join("");
      for (const article of shown.children) article.removeAttribute("id");
    }

    function open(newDeal, newWay, stop) {
      pause();
      missed.clear();
      if (shown && newDeal !== deal) tell([stored[newDeal]]);
      [deal, way, branch] = [newDeal, newWay, null];
      line().frames.reduce((before, now) => {
        for (const key of CARRIED) if (!(key in now)) now[key] = before[key];
        return now;
      });
      at = Math.min(stop, last());
      if (part("pick")) part("pick").selectedIndex = deal;
      part("stage").classList.toggle("hr-long-hands", Math.max(...frame().sizes) > 13);
      show();
    }

    const here = () => address(prefix, { seat: seat === ownSeat ? undefined : seat, deal: data.deals.length > 1 ? deal : undefined, way, stop: recordedStop() });

    function remember() {
      try {
        history.replaceState(history.state, "", here());
      } catch {
        // A sandboxed frame has no history, and some browsers refuse quick changes. The player works without.
      }
    }

    function turnTo(newDeal, newWay, stop) {
      open(newDeal, newWay, stop);
      remember();
    }

    /** Another line of play, at the same stop or, if the lines have parted, at the last that they share. */
    function switchLine(newWay) {
      [at, branch] = [recordedStop(), null];
      const theirs = data.deals[deal][newWay].frames;
      const parting = line().frames.findIndex((now, stop) => stop <= at && now.what !== theirs[stop]?.what);
      turnTo(deal, newWay, parting < 0 ? at : Math.max(0, parting - 1));
    }

    function follow(hash, usualSeat) {
      const place = placeAt(prefix, hash);
      if (!data.deals[place?.deal]?.[place.way]) return false;
      seat = place.seat === undefined ? usualSeat : place.seat;
      if (!data.deals[place.deal][0].seats.includes(seat) && seat !== null) seat = usualSeat;
      open(place.deal, place.way, place.stop);
      requestAnimationFrame(() => bringIntoView("controls", "panel", canAnswer(frame()) ? "felt" : "bar"));
      return true;
    }

    /** Go to a stop, but never past a question that waits for the reader. */
    function go(wanted, reply) {
      const from = at;
      if (branch && wanted < branch.from) branch = null;
      wanted = Math.max(0, Math.min(wanted, last()));
      const asked = line().frames.findIndex((now, index) => index >= at && index < wanted && waits(now));
      at = asked < 0 ? wanted : asked;
      if (at !== from) missed.clear();
      show(reply, at === from + 1);
      remember();
    }

    function trickStart(direction) {
      const starts = line().frames.flatMap((now, index, all) => (index && now.trick !== all[index - 1].trick ? [index] : []));
      return direction > 0 ? starts.find((index) => index > at) ?? last() : starts.findLast((index) => index < at) ?? 0;
    }

    function pause() {
      clearTimeout(timer);
      timer = null;
      root.classList.remove("hr-playing");
      control("play").setAttribute("aria-label", words.play);
    }

    function play() {
      root.classList.add("hr-playing");
      control("play").setAttribute("aria-label", words.pause);
      const letters = [part("live"), part("advice")].reduce((sum, each) => sum + (each?.textContent.length ?? 0), 0);
      timer = setTimeout(() => {
        if (!root.isConnected) return;
        go(at + 1);
        if (at === last() || canAnswer(frame())) pause();
        else play();
      }, Number(part("speed").value) * Math.max(1, letters / LETTERS_A_BEAT));
    }

    function answer(move, label) {
      const now = frame();
      const isRight = move in now.quiz.right;
      if (now.quiz.harmless.includes(move)) return show(replies.harmless(label));
      const isLate = isSitting() && homework.mark(deal, at, ...(isRight ? ["right"] : ["wrong", plain(label)]));
      if (isRight) {
        answered.add(now);
        return go(at + 1, replies.right(now, move, isLate));
      }
      missed.add(move);
      return show(replies.wrong(now, move, label, isLate, waitsFrom(at + 1)));
    }

    function reveal() {
      if (isSitting()) homework.mark(deal, at, "shown");
      answered.add(frame());
      show(replies.shown(frame()));
    }

    function toQuestion(key) {
      const [newDeal, stop] = key.split("-").map(Number);
      turnTo(newDeal, 0, stop);
    }

    function restart() {
      homework.restart();
      for (const each of [answered, finished]) each.clear();
      seat = ownSeat;
      turnTo(0, 0, 0);
      part("bar").scrollIntoView({ block: "nearest" });
    }

    function touch(code, card) {
      const now = frame();
      if (branch) return line().plays[now.played]?.[1] === code && go(at + 1);
      const refuse = (text) => show(say.reply(texts[text]));
      if (!card.closest(".hr-due")) return refuse(line().others.at(now.legal === undefined && !now.blind ? -1 : now.turn));
      if (!card.matches(".hr-legal")) return refuse(now.barred ?? now.next);
      if (canAnswer(now)) return answer(code, { card: code });
      if (now.unplayed !== undefined) return refuse(now.unplayed);
      if (line().plays[now.played][1] === code) return go(at + 1);
      return show(say.reply(filled(words["also-legal"], { card: code })));
    }

    async function copyLink() {
      const link = location.href.split("#")[0] + here();
      try {
        await navigator.clipboard.writeText(link);
        show(say.reply(words.copied));
      } catch {
        show(say.reply([words["copy-by-hand"], " ", link]));
      }
    }

    function act(name, wasPlaying) {
      if (name === "copy") return copyLink();
      if (name === "forward" && isOver() && data.deals[deal + 1]) return turnTo(deal + 1, 0, 0);
      const stops = { first: 0, last: last(), back: at - 1, forward: at + 1, play: at === last() ? branch?.from ?? 0 : at + 1 };
      if (name === "play" && (wasPlaying || waits(frame()))) return null;
      go(stops[name] ?? trickStart(name === "forward-trick" ? 1 : -1));
      return name === "play" && at < last() && !canAnswer(frame()) && play();
    }

    /** Show a rule in the page's list. The address stays that of the stop. */
    function seek(anchor) {
      page.querySelector(".hr-sought")?.classList.remove("hr-sought");
      const rule = document.getElementById(anchor);
      rule?.classList.add("hr-sought");
      rule?.scrollIntoView({ block: "center" });
    }

    function toggleValues(_, node) {
      const hadFocus = node === document.activeElement;
      showsValues = !showsValues;
      show();
      part("values")?.scrollIntoView({ block: "nearest" });
      if (hadFocus) root.querySelector("[data-values]").focus({ preventScroll: true });
    }

    function leaveBranch() {
      [at, branch] = [recordedStop(), null];
      show();
    }

    function takeBranch() {
      branch = whatIf.branch(line(), at);
      show();
    }

    // By the data attribute of what was clicked.
    const CLICKS = {
      act: (name, node, wasPlaying) => act(name, wasPlaying),
      card: touch,
      go: (stop) => go(Number(stop)),
      call: (index) => show(say.meaning(line().said[index])),
      move: (move) => answer(move, frame().quiz.choices.find(([each]) => each === move)[1]),
      reveal,
      restart,
      question: toQuestion,
      marks: homework?.showMarks,
      onward: () => turnTo(deal + 1, 0, 0),
      way: (index) => switchLine(Number(index)),
      values: toggleValues,
      better: takeBranch,
      leave: leaveBranch,
      rule: seek,
      unfold: () => root.focus({ preventScroll: true }),
    };

    function onClick(event) {
      const node = event.target.closest("button, a");
      const name = Object.keys(CLICKS).find((each) => node && each in node.dataset);
      if (!name) return;
      // A site's own scripts would take a link for a new page.
      event.preventDefault();
      event.stopPropagation();
      // After a click, space should play, and not press the same button again.
      if (event.detail) root.focus({ preventScroll: true });
      const wasPlaying = timer !== null;
      pause();
      CLICKS[name](node.dataset[name], node, wasPlaying);
    }

    function onKey(event) {
      if (event.key === "Escape" && branch) {
        pause();
        leaveBranch();
      }
      const [name, wasPlaying] = [actionOf(event, root), timer !== null];
      if (!name) return;
      event.preventDefault();
      pause();
      act(name, wasPlaying);
    }

    function onChoice(name, choose) {
      part(name)?.addEventListener("change", (event) => {
        if (!byKeys) root.focus({ preventScroll: true });
        choose?.(event.target);
      });
    }

    root.addEventListener("click", onClick);
    root.addEventListener("keydown", (event) => (byKeys = event.target.matches("select")));
    root.addEventListener("pointerdown", () => (byKeys = false));
    page.addEventListener("click", (event) => {
      const link = event.target.closest(".hr-score-sheet a");
      if (!link || !follow(link.hash, seat)) return;
      event.preventDefault();
      event.stopPropagation();
      remember();
    });
    part("scrub").addEventListener("input", () => {
      pause();
      go(Number(part("scrub").value));
    });
    onChoice("speed");
    onChoice("pick", (pick) => turnTo(pick.selectedIndex, 0, 0));
    onChoice("view", (view) => {
      seat = view.value === "all" ? null : Number(view.value);
      answered.clear();
      turnTo(deal, way, recordedStop());
    });

    /** A site that changes pages without loading them leaves the window's listeners behind. */
    function whileShown(target, type, listener) {
      target.addEventListener(type, function heard(event) {
        if (root.isConnected) listener(event);
        else target.removeEventListener(type, heard);
      });
    }

    whileShown(page.matches(".hr-whole.hr-style-walkthrough") ? document : root, "keydown", onKey);
    whileShown(window, "hashchange", () => follow(location.hash, ownSeat));
    if (shown) {
      whileShown(window, "beforeprint", () => tell(seat === null ? stored : [stored[deal]]));
      whileShown(window, "afterprint", () => tell([stored[deal]]));
    }

    page.classList.add("hr-ready");
    if (page.matches(".hr-whole")) page.classList.add("hr-live-page");
    root.hidden = false;
    if (!follow(location.hash, ownSeat)) open(0, 0, 0);
  }

  return { start: () => document.querySelectorAll(".handrec .hr-player[hidden]").forEach(start) };
})();
window.handrecPlayers.start();
