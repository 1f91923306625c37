/* Undo and Redo for the record. A change is `{at, cut, put}`: at that place in the text, `cut` gave way to `put`. */
window.studioHistory = function (store, rescue) {
  "use strict";
  const { keep, kept, digest } = store;
  const [MOST_KEPT, CHANGE_COSTS] = [300_000, 50]; // characters
  const [TYPING_PAUSE, WORTH_RESCUE] = [1500, 80]; // milliseconds, characters
  let typedAt = -Infinity;

  function changeOf(before, after) {
    const most = Math.min(before.length, after.length);
    let [at, tail] = [0, 0];
    while (at < most && before[at] === after[at]) at++;
    while (tail < most - at && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
    return { at, cut: before.slice(at, before.length - tail), put: after.slice(at, after.length - tail) };
  }

  const applied = (text, { at, cut, put }) => text.slice(0, at) + put + text.slice(at + cut.length);
  const reversed = ({ at, cut, put, names }) => ({ at, cut: put, put: cut, names: names && [names[1], names[0]] });

  /** The changes that lead away from this text, the nearest first. */
  function from(text) {
    const history = kept("history");
    return history?.of === digest(text) ? history : { undo: [], redo: [] };
  }

  function remember(text, { undo, redo }) {
    let room = MOST_KEPT;
    const fitting = undo.filter(({ cut, put }, at) => (room -= cut.length + put.length + CHANGE_COSTS) > 0 || !at);
    keep("history", { of: digest(text), undo: fitting, redo });
  }

  /** Keystrokes are one change until a pause, a new line or a move elsewhere. `names` are the file's, before and after. */
  function add(before, after, { typed = false, names } = {}) {
    if (before === after) return;
    const { undo, redo } = from(before);
    // A change ends the way forward, so what lay that way is kept if it is more than a few moves.
    if (redo.reduce((sum, { put }) => sum + put.length, 0) > WORTH_RESCUE) rescue(redo.reduce(applied, before));
    const [{ at, cut, put }, last] = [changeOf(before, after), undo[0]];
    const isKeystroke = typed && cut.length + put.length <= 2 && !put.includes("\n");
    const goesOn = isKeystroke && last && performance.now() - typedAt < TYPING_PAUSE && at >= last.at - 2 && at <= last.at + last.cut.length + 1;
    const back = changeOf(after, goesOn ? applied(before, undo.shift()) : before);
    typedAt = isKeystroke ? performance.now() : -Infinity;
    remember(after, { undo: back.cut || back.put ? [{ ...back, names: names && [names[1], names[0]] }, ...undo] : undo, redo: [] });
  }

  /** `way` is "undo" or "redo". Gives the text that it leads to, and the change. */
  function step(text, way) {
    const history = from(text);
    const change = history[way].shift();
    if (!change) return null;
    history[way === "undo" ? "redo" : "undo"].unshift(reversed(change));
    typedAt = -Infinity;
    const next = applied(text, change);
    remember(next, history);
    return { text: next, change };
  }

  // The first studio kept the whole text before each touch.
  const old = kept("record-undo");
  if (old?.before) {
    const texts = [old.after, ...old.before];
    if (old.after === kept("text")) remember(old.after, { undo: old.before.map((text, at) => changeOf(texts[at], text)), redo: [] });
    keep("record-undo", null);
  }

  return { add, step, ways: (text) => Object.entries(from(text)).flatMap(([way, changes]) => (way !== "of" && changes.length ? [way] : [])) };
};
