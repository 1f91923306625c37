/* What the tabs share: the open record, the earlier work, the notices and the tabs themselves. */
window.Studio = (function () {
  "use strict";
  const byId = (id) => document.getElementById(id);
  const settings = JSON.parse(byId("st-settings").textContent);
  const STATUS_SHOWN = 6000;
  const tabs = [...document.querySelectorAll(".st-tabs [role=tab]")];
  const notices = document.querySelector(".st-notices");
  const heard = { text: [], show: [], play: [], link: [], move: [], ready: [], earlier: [] };
  const onScreen = {};
  let [started, shown, fading] = [false, null, 0];

  const word = (key, ...values) => settings.words[key].replace(/\{\}/g, () => values.shift());

  function say(said) {
    byId("st-status").textContent = said;
    clearTimeout(fading);
    fading = setTimeout(() => byId("st-status").replaceChildren(), STATUS_SHOWN);
  }

  /** Shows what went wrong. `grave` is for a fault that leaves saving the text as the thing to do. */
  function fail(said, grave = false) {
    byId("st-fault").hidden = false;
    byId("st-fault").firstElementChild.textContent = said;
    byId("st-rescue").hidden = !grave;
  }

  /** They stick to the top of the window, and must not cover what is scrolled into view. */
  function keepClearOfNotices() {
    document.documentElement.style.setProperty("--st-notices", `${notices.offsetHeight}px`);
  }

  /** Shows what the user should know, until it is dismissed. Null takes it away. */
  function warn(said) {
    byId("st-warning").hidden = !said;
    byId("st-warning").firstElementChild.textContent = said;
    keepClearOfNotices();
  }

  const store = window.studioStore((failed) => (byId("st-unkept").hidden = !failed));
  const { keep, kept, shared, digest } = store;
  const changes = window.studioHistory(store, (undone) => shelve(undone, fileName));
  const record = shared("text", {
    shelf: "earlier",
    follow(theirs) {
      [text, fileName] = [String(theirs), nameOf(String(theirs))];
      byId("st-replaced").hidden = !kept("replaced");
      tell("window");
    },
    clash: (other) => other.trim() && (shelve(other, nameOf(other) ?? fileName), warn(word("clash"))),
  });
  const earlier = () => kept("earlier") ?? [];
  const nameOf = (work) => kept("names")?.[digest(work)] ?? null;
  let text = String(record.value ?? "");
  let fileName = nameOf(text);
  /** `cause` is "edit" for one made under Record, "history", "window" for another window's, "opened" or "start". */
  const tell = (cause) => heard.text.forEach((listener) => listener(text, cause));

  /** A file's name is kept by the digest of its text. */
  function keepName(work, name, formerly) {
    const names = kept("names") ?? {};
    if (!name && !names[digest(work)]) return;
    if (formerly !== undefined) delete names[digest(formerly)];
    keep("names", { ...names, [digest(work)]: name ?? undefined });
  }

  function offerUndo(offered) {
    byId("st-replaced").hidden = !offered;
    keep("replaced", offered);
  }

  const forget = (work) => earlier().includes(work) && keep("earlier", earlier().filter((each) => each !== work));

  /** Adds to the earlier work, which is listed under Open until the user deletes it. "Undo that" brings back the newest. */
  function shelve(work, name = null) {
    keep("earlier", [work, ...earlier().filter((each) => each !== work)]);
    if (name) keepName(work, name);
    offerUndo(false);
  }

  function write(next, name, cause) {
    // Before the text, for another window to find when it hears of that.
    keepName(next, name, name && !earlier().includes(text) ? text : undefined);
    [text, fileName] = [next, name];
    record.set(text);
    tell(cause);
  }

  /** An `undoable` text is another record, with its own `name` or none. The one that it replaces is shelved. */
  function setText(next, { undoable = false, name = undoable ? null : fileName, typed = false, cause = undoable ? "opened" : "edit" } = {}) {
    changes.add(text, next, { typed, names: undoable ? [fileName, name] : undefined });
    const replaces = undoable && next !== text && text.trim();
    if (replaces) shelve(text, fileName);
    write(next, name, cause);
    if (undoable && record.isStored) forget(next);
    if (replaces) offerUndo(true);
  }

  /** Undo or redo. Gives the change, if there was one to make. */
  function step(way) {
    const { text: next, change } = changes.step(text, way) ?? {};
    if (!change) return null;
    if (change.names && text.trim()) shelve(text, fileName);
    write(next, change.names ? change.names[1] : fileName, "history");
    if (change.names) offerUndo(false);
    return change;
  }

  function reopen(work) {
    setText(work, { undoable: true, name: nameOf(work) });
    show("record");
  }

  /** What is undone joins the earlier work in its turn, so that an undo loses nothing either. */
  function undo() {
    reopen(earlier()[0] ?? text);
    offerUndo(false);
    tabs[0].focus();
    say(word("restored"));
  }

  function earlierRecord(work) {
    const lines = work.split("\n").filter((line) => line.trim());
    return {
      title: lines.slice(0, 3).join(" · ").slice(0, 80), note: [nameOf(work), word("lines", lines.length)].filter(Boolean).join(" · "),
      open: () => reopen(work), forget: () => (forget(work), offerUndo(false)),
    };
  }

  /** What Save and Share take: the `text` of the tab in view, its file's `name`, and its `link` if that is not to Record. A `page` is no record, and is saved as it is. */
  const inView = () => onScreen[shown]?.() ?? { text, name: fileName };

  /** Needs no Python, and so cannot name a file by its title. */
  function plainFile({ text: content, name } = inView()) {
    return { name: `${name?.replace(/\.\w+$/, "") || word("file-name")}.hand`, text: content, notes: [] };
  }

  function show(name) {
    if (shown && name !== shown) scrollTo(0, 0);
    shown = name;
    for (const tab of tabs) {
      const chosen = tab.dataset.tab === name;
      const panel = byId(tab.getAttribute("aria-controls"));
      tab.setAttribute("aria-selected", chosen);
      tab.tabIndex = chosen ? 0 : -1;
      panel?.setAttribute("aria-labelledby", tab.id);
      panel?.toggleAttribute("hidden", !chosen);
    }
    keep("tab", name);
    for (const [wanted, listener] of heard.show) if (wanted === name) listener();
  }

  function onTabKey(event) {
    const at = tabs.indexOf(event.target);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    tabs.at(to).focus();
    show(tabs.at(to).dataset.tab);
  }

  function download(name, content) {
    const href = URL.createObjectURL(content instanceof Blob ? content : new Blob([content]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  function playFrom(deal, move) {
    show("play");
    for (const listener of heard.play) listener(deal, move);
  }

  function followLink() {
    const [, kind, encoded, at] = /^#(record|play)=(.*?)(?:&at=([\w-]+))?$/s.exec(location.hash) ?? [];
    if (!kind) return;
    // Left in the address, the record would be opened over the work at each reload.
    history.replaceState(null, "", location.pathname + location.search);
    let linked;
    try {
      linked = decodeURIComponent(encoded);
    } catch {
      return fail(word("bad-link"));
    }
    // A deal to play stays out of Record, which would show every hand.
    if (kind === "record") setText(linked, { undoable: true });
    show(kind);
    if (kind === "record" && at) for (const listener of heard.move) listener(at);
    if (kind === "play") for (const listener of heard.link) listener(linked);
  }

  function openGiven({ name, text: given, notes, stamp }) {
    if (kept("opened") === stamp) return;
    keep("opened", stamp);
    setText(given, { undoable: true, name });
    show("record");
    say(word("opened", name));
    warn(notes.join("\n"));
  }

  function start() {
    byId("st-replaced").hidden = !kept("replaced");
    for (const listener of heard.ready) listener();
    started = true;
    tell("start");
    show(tabs.some((tab) => tab.dataset.tab === kept("tab")) ? kept("tab") : "record");
    if (settings.opening) openGiven(settings.opening);
    followLink();
    document.body.classList.add("st-ready");
  }

  for (const tab of tabs) {
    tab.addEventListener("click", () => (warn(null), show(tab.dataset.tab)));
    tab.addEventListener("keydown", onTabKey);
  }
  byId("st-undo").addEventListener("click", undo);
  for (const id of ["st-rescue", "st-save-unkept"]) {
    byId(id).addEventListener("click", () => {
      const file = plainFile(inView().text ? inView() : { text, name: fileName });
      download(file.name, file.text);
    });
  }
  byId("st-unkept").querySelector(".st-close").addEventListener("click", () => (byId("st-unkept").hidden = true));
  byId("st-replaced").querySelector(".st-close").addEventListener("click", () => offerUndo(false));
  byId("st-fault").querySelector(".st-close").addEventListener("click", () => (byId("st-fault").hidden = true));
  byId("st-warning").querySelector(".st-close").addEventListener("click", () => warn(null));
  new ResizeObserver(keepClearOfNotices).observe(notices);
  // On a phone it lies over the buttons.
  addEventListener("pointerdown", () => byId("st-status").replaceChildren());
  document.addEventListener("DOMContentLoaded", start);
  addEventListener("hashchange", followLink);

  return {
    settings, word, say, warn, fail, keep, kept, shared, earlier, shelve, setText, step, show, download, playFrom, inView, plainFile,
    ways: () => changes.ways(text),
    allEarlier: () => [...earlier().map(earlierRecord), ...heard.earlier.flatMap((list) => list())],
    listEarlier: (list) => heard.earlier.push(list),
    onScreen: (tab, what) => (onScreen[tab] = what),
    onLinkedMove: (listener) => heard.move.push(listener),
    onPlayLink: (listener) => heard.link.push(listener),
    get fileName() { return fileName; },
    get text() { return text; },
    get shown() { return shown; },
    ready: (listener) => (started ? listener() : heard.ready.push(listener)),
    onShow: (name, listener) => heard.show.push([name, listener]),
    onPlayFrom: (listener) => heard.play.push(listener),
    onText(listener) {
      heard.text.push(listener);
      if (started) listener(text, "start");
    },
  };
})();
