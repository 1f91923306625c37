/* The Record tab's New, Undo and Redo. Each step says what it changed, and marks its lines. */
window.recordUndo = function (words, editor, desk) {
  "use strict";
  const { afterTouches, showLine } = desk;
  const { fill } = window.handrecProse({});
  const part = (id) => document.getElementById(`rc-${id}`);
  const QUOTED = 40; // characters

  function quoted(text) {
    const lines = text.trim().split("\n");
    const start = lines[0].length > QUOTED || lines.length > 1 ? `${lines[0].slice(0, QUOTED)}…` : lines[0];
    return lines.length > 1 ? fill(words["quoted-lines"], start, lines.length) : fill(words.quoted, start);
  }

  /** In whole words, since half of a card's name says nothing. */
  function told(text, { at, cut, put }) {
    const [before, after] = [text.slice(Math.max(0, at - QUOTED), at), text.substr(at + put.length, QUOTED)];
    const start = /^\S/.test(cut) || /^\S/.test(put) ? /\S*$/.exec(before)[0] : "";
    const end = /\S$/.test(cut) || /\S$/.test(put) ? /^\S*/.exec(after)[0] : "";
    const [was, now] = [cut, put].map((each) => (start + each + end).trim());
    if (!(cut + put).trim()) return words.spacing;
    return was && now ? fill(words.became, quoted(was), quoted(now)) : fill(words[was ? "taken-out" : "put-in"], quoted(was || now));
  }

  function step(way) {
    const change = Studio.step(way);
    if (!change) return Studio.say(words[`no-${way}`]);
    const { text } = Studio;
    const lineAt = (at) => text.slice(0, at).split("\n").length;
    const line = lineAt(change.at + change.put.length - change.put.trimStart().length);
    editor.highlight(line, Math.max(line, lineAt(change.at + change.put.trimEnd().length)), change.at + change.put.length);
    Studio.say(fill(words[`did-${way}`], line, told(text, change)));
    return showLine(line);
  }

  for (const way of ["undo", "redo"]) part(way).addEventListener("click", () => afterTouches(() => step(way)));
  part("new").addEventListener("click", () => afterTouches(() => Studio.setText("", { undoable: true })));
  // The browser's own undo knows nothing of the touches.
  addEventListener("keydown", (event) => {
    const way = { z: event.shiftKey ? "redo" : "undo", y: event.ctrlKey && "redo" }[event.key?.toLowerCase()];
    const isElsewhere = Studio.shown !== "record" || event.target.closest?.("input, dialog");
    if (!way || !(event.ctrlKey || event.metaKey) || event.altKey || isElsewhere) return;
    event.preventDefault();
    afterTouches(() => step(way));
  });
  editor.box.addEventListener("beforeinput", (event) => {
    const way = { historyUndo: "undo", historyRedo: "redo" }[event.inputType];
    if (!way) return;
    event.preventDefault();
    afterTouches(() => step(way));
  });
  Studio.onText((text) => {
    const ways = Studio.ways();
    for (const way of ["undo", "redo"]) part(way).setAttribute("aria-disabled", !ways.includes(way));
    part("new").setAttribute("aria-disabled", !text);
  });
};
