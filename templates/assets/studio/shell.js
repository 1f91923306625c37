/* What the tabs share: the open record, what is kept in the browser, the notices and the tabs themselves. */
window.Studio = (function () {
  "use strict";
  const byId = (id) => document.getElementById(id);
  const settings = JSON.parse(byId("st-settings").textContent);
  // Two studios on one host each keep their own work.
  const PREFIX = `handrec:${location.pathname.replace(/index\.html$/, "")}:`;
  const [EARLIER_KEPT, STATUS_SHOWN] = [10, 6000];
  const tabs = [...document.querySelectorAll(".st-tabs [role=tab]")];
  const heard = { text: [], show: [], play: [], ready: [] };
  const unstored = new Map();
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

  /** Shows what the user should know, until it is dismissed. Null takes it away. */
  function warn(said) {
    byId("st-warning").hidden = !said;
    byId("st-warning").firstElementChild.textContent = said;
  }

  function keep(key, value) {
    try {
      localStorage.setItem(PREFIX + key, JSON.stringify(value ?? null));
      unstored.delete(key);
    } catch {
      if (!unstored.size) fail(word("not-kept"), true);
      unstored.set(key, value);
    }
  }

  function kept(key) {
    if (unstored.has(key)) return unstored.get(key);
    try {
      return JSON.parse(localStorage.getItem(PREFIX + key));
    } catch {
      return null;
    }
  }

  let text = String(kept("text") ?? "");
  const earlier = () => kept("earlier") ?? [];
  const tell = () => heard.text.forEach((listener) => listener(text));

  function offerUndo(offered) {
    byId("st-replaced").hidden = !offered;
    keep("replaced", offered);
  }

  /** Adds to the earlier work, which is listed under Open. An undo brings back the newest. */
  function shelve(work) {
    keep("earlier", [work, ...earlier().filter((each) => each !== work)].slice(0, EARLIER_KEPT));
    offerUndo(false);
  }

  function setText(next, { undoable = false } = {}) {
    if (undoable && next !== text && text.trim()) {
      keep("earlier", earlier().filter((each) => each !== next));
      shelve(text);
      offerUndo(true);
    }
    text = next;
    keep("text", text);
    tell();
  }

  /** What is undone joins the earlier work in its turn, so that an undo loses nothing either. */
  function undo() {
    setText(earlier()[0] ?? text, { undoable: true });
    offerUndo(false);
    show("record");
    tabs[0].focus();
    say(word("restored"));
  }

  function show(name) {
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

  function playFrom(record, move) {
    show("play");
    for (const listener of heard.play) listener(record, move);
  }

  function followLink() {
    const [, kind, encoded] = /^#(record|play)=(.*)/s.exec(location.hash) ?? [];
    if (!kind) return;
    // Left in the address, the record would be opened over the work at each reload.
    history.replaceState(null, "", location.pathname + location.search);
    let record;
    try {
      record = decodeURIComponent(encoded);
    } catch {
      return fail(word("bad-link"));
    }
    setText(record, { undoable: true });
    if (kind === "play") playFrom(record, null);
    else show("record");
  }

  function openGiven({ name, text: record, notes, stamp }) {
    if (kept("opened") === stamp) return;
    keep("opened", stamp);
    setText(record, { undoable: true });
    show("record");
    say(word("opened", name));
    warn(notes.join("\n"));
  }

  function start() {
    byId("st-replaced").hidden = !kept("replaced");
    for (const listener of heard.ready) listener();
    started = true;
    tell();
    show(tabs.some((tab) => tab.dataset.tab === kept("tab")) ? kept("tab") : "record");
    if (settings.opening) openGiven(settings.opening);
    followLink();
    document.body.classList.add("st-ready");
  }

  for (const tab of tabs) {
    tab.addEventListener("click", () => show(tab.dataset.tab));
    tab.addEventListener("keydown", onTabKey);
  }
  byId("st-undo").addEventListener("click", undo);
  byId("st-rescue").addEventListener("click", () => download(`${word("file-name")}.hand`, text));
  byId("st-replaced").querySelector(".st-close").addEventListener("click", () => offerUndo(false));
  byId("st-fault").querySelector(".st-close").addEventListener("click", () => (byId("st-fault").hidden = true));
  byId("st-warning").querySelector(".st-close").addEventListener("click", () => warn(null));
  document.addEventListener("DOMContentLoaded", start);
  addEventListener("hashchange", followLink);
  addEventListener("beforeunload", (event) => unstored.has("text") && event.preventDefault());
  // A second window follows the first, or its next keystroke would write over the first one's work.
  addEventListener("storage", (event) => {
    if (event.key !== `${PREFIX}text` || event.newValue === null) return;
    text = String(kept("text"));
    byId("st-replaced").hidden = !kept("replaced");
    tell();
  });

  return {
    settings, word, say, warn, fail, keep, kept, earlier, shelve, setText, show, download, playFrom,
    get text() { return text; },
    get shown() { return shown; },
    ready: (listener) => (started ? listener() : heard.ready.push(listener)),
    onShow: (name, listener) => heard.show.push([name, listener]),
    onPlayFrom: (listener) => heard.play.push(listener),
    onText(listener) {
      heard.text.push(listener);
      if (started) listener(text);
    },
  };
})();
