/* What the browser keeps: by key, for this studio alone, and for all of its windows. What cannot be stored stays in memory. */
window.studioStore = function (tellUnstored) {
  "use strict";
  // Two studios on one host each keep their own work.
  const PREFIX = `handrec:${location.pathname.replace(/index\.html$/, "")}:`;
  const WRITERS_KEPT = 20;
  const SPARE = "history"; // gives up its room to the work itself
  const windowId = crypto.getRandomValues(new Uint32Array(1))[0];
  const unstored = new Map();
  const work = new Set(); // the keys whose loss would matter
  const shelves = new Map(); // for each piece of work, the key under which its earlier versions are kept
  const seen = new Map(); // and what this window last knew to be stored
  let [writes, askedToPersist] = [0, false];

  function stored(key) {
    try {
      return localStorage.getItem(PREFIX + key);
    } catch {
      return null;
    }
  }

  function parsed(json) {
    try {
      return JSON.parse(json);
    } catch {
      return null;
    }
  }

  function put(key, json) {
    try {
      if (json === "null") localStorage.removeItem(PREFIX + key);
      else localStorage.setItem(PREFIX + key, json);
      return true;
    } catch {
      return false;
    }
  }

  const kept = (key) => parsed(unstored.get(key) ?? stored(key));
  const atRisk = () => [...unstored.keys()].some((key) => work.has(key));

  /** Each write tries again whatever is waiting. Work is not written over until its shelf is stored. */
  function flush() {
    const rank = (key) => ([...shelves.values()].includes(key) ? 0 : key === SPARE ? 2 : 1);
    for (const [key, json] of [...unstored].sort(([one], [other]) => rank(one) - rank(other))) {
      const isHeld = unstored.has(shelves.get(key)) || (seen.has(key) && seen.get(key) !== stored(key));
      if (isHeld || !(put(key, json) || (work.has(key) && makeRoom() && put(key, json)))) continue;
      unstored.delete(key);
      if (seen.has(key)) seen.set(key, stored(key));
    }
  }

  function makeRoom() {
    const spare = stored(SPARE);
    if (spare && !unstored.has(SPARE)) unstored.set(SPARE, spare);
    return spare && put(SPARE, "null");
  }

  function keep(key, value) {
    const wasWaiting = unstored.has(key);
    unstored.set(key, JSON.stringify(value ?? null));
    flush();
    if ([...unstored.keys()].every((each) => each === SPARE)) tellUnstored(false);
    else if (!wasWaiting && key !== SPARE && unstored.has(key)) tellUnstored(true);
  }

  /**
   * A piece of work that all windows share. `follow` is given another window's change.
   * Where two windows changed it unknown to each other, `clash` is given the version that gives way, to put under `shelf`.
   */
  function shared(key, { shelf, follow, clash }) {
    const writers = () => parsed(stored(`${key}-writers`)) ?? [];
    let [value, stamp] = [kept(key), null];
    work.add(key).add(shelf);
    shelves.set(key, shelf);
    seen.set(key, stored(key));

    /** The other window's value, if it has written since this one looked. */
    function news() {
      const json = stored(key);
      if (json === seen.get(key)) return null;
      seen.set(key, json);
      return parsed(json);
    }

    function catchUp() {
      const theirs = news();
      if (theirs === null) return;
      const [mine, wasUnheard] = [value, unstored.delete(key) || (stamp && !writers().includes(stamp))];
      [value, stamp] = [theirs, null];
      if (wasUnheard && JSON.stringify(mine) !== JSON.stringify(theirs)) clash(mine);
      follow(theirs);
    }

    function set(next) {
      const theirs = news();
      if (theirs !== null && JSON.stringify(theirs) !== JSON.stringify(next)) clash(theirs);
      // Each writer passes on the stamps that it has seen, so a window can tell that its own write went unheard.
      [value, stamp] = [next, `${windowId}:${++writes}`];
      const others = writers().filter((each) => !each.startsWith(`${windowId}:`));
      if (!put(`${key}-writers`, JSON.stringify([...others, stamp].slice(-WRITERS_KEPT)))) stamp = null;
      keep(key, next);
      // Some browsers ask the user, so this waits until there is something to keep.
      if (!askedToPersist) navigator.storage?.persist?.().catch(() => {});
      askedToPersist = true;
    }

    addEventListener("storage", (event) => event.key === PREFIX + key && catchUp());
    // A window that was asleep has heard nothing.
    for (const type of ["focus", "pageshow", "visibilitychange"]) addEventListener(type, catchUp);
    return { set, get value() { return value; }, get isStored() { return !unstored.has(key); } };
  }

  addEventListener("beforeunload", (event) => atRisk() && event.preventDefault());

  /** A short stand-in for a text, to tell whether what was kept beside it is still its own. */
  function digest(text) {
    let sum = 0;
    for (let at = 0; at < text.length; at++) sum = (Math.imul(sum, 31) + text.charCodeAt(at)) | 0;
    return `${text.length}:${sum}`;
  }

  return { keep, kept, shared, digest };
};
