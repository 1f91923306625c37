/* The text box. A copy of its lines lies behind it, to carry the numbers and the marks of the problems. */
window.recordEditor = function (words) {
  "use strict";
  const { make, button } = window.handrecProse({});
  const [box, mirror, list, summary] = ["text", "mirror", "problems", "summary"].map((id) => document.getElementById(`rc-${id}`));
  const scroller = box.closest(".rc-editor");
  let lines = [];

  const kindOf = (problem) => (problem.waiting ? "waiting" : problem.severity);
  const plainLine = (text) => make("div", "", text);

  /** Redraws only the lines that changed, and returns the first of them. */
  function copyLines() {
    const now = box.value.split("\n");
    const most = Math.min(now.length, lines.length);
    let [top, tail] = [0, 0];
    while (top < most && now[top] === lines[top]) top++;
    while (tail < most - top && now.at(-1 - tail) === lines.at(-1 - tail)) tail++;
    for (const row of [...mirror.children].slice(top, lines.length - tail)) row.remove();
    const fresh = document.createDocumentFragment();
    for (const text of now.slice(top, now.length - tail)) fresh.append(plainLine(text));
    mirror.insertBefore(fresh, mirror.children[top] ?? null);
    scroller.style.setProperty("--rc-digits", Math.max(2, String(now.length).length));
    lines = now;
    return mirror.children[Math.min(top, now.length - 1)];
  }

  /** Scrolls the box alone, so that the page stays under the finger. */
  function reveal(row) {
    const below = row.offsetTop + 3 * row.offsetHeight - scroller.clientHeight;
    scroller.scrollTop = Math.min(row.offsetTop, Math.max(scroller.scrollTop, below));
  }

  function setText(text, follow) {
    if (box.value !== text.replace(/\r\n?/g, "\n")) box.value = text;
    for (const row of mirror.querySelectorAll(".rc-changed")) row.classList.remove("rc-changed");
    const changed = copyLines();
    if (follow) reveal(changed);
  }

  /** A line as the text before a problem, in it and after it. Python counts characters, and not their halves. */
  function around({ line, column, length }) {
    const [letters, at] = [[...lines[line - 1]], (column ?? 1) - 1];
    return [letters.slice(0, at), letters.slice(at, at + length), letters.slice(at + length)].map((part) => part.join(""));
  }

  const isPlaced = (problem) => lines[problem.line - 1] !== undefined;

  function select(problem) {
    const [before, words] = around(problem);
    const start = lines.slice(0, problem.line - 1).reduce((sum, line) => sum + line.length + 1, before.length);
    box.focus({ preventScroll: true });
    box.setSelectionRange(start, start + words.length);
    mirror.children[problem.line - 1].scrollIntoView({ block: "nearest" });
  }

  function markLine(problem) {
    const row = mirror.children[problem.line - 1];
    if (row.dataset.rule) return;
    const [before, words, after] = around(problem);
    row.replaceChildren(before, make("mark", "", words), after);
    Object.assign(row.dataset, { rule: problem.waiting ? "" : problem.rule, kind: kindOf(problem) });
  }

  function entry(problem) {
    const place = problem.line ? `${words.line} ${problem.line}` : problem.path;
    const parts = [place && make("b", "", place), " ", make("code", "", problem.rule), " ", make("i", "", words[kindOf(problem)]), " "];
    const said = make("span", "", [problem.message, problem.hint].filter(Boolean).join(" "));
    const item = make("li", "", isPlaced(problem) ? button("", ...parts, said) : make("div", "", ...parts, said));
    item.querySelector("button")?.addEventListener("click", () => isPlaced(problem) && select(problem));
    item.dataset.kind = kindOf(problem);
    return item;
  }

  function mark(view) {
    for (const row of mirror.querySelectorAll("[data-kind]")) row.replaceWith(Object.assign(plainLine(row.textContent), { className: row.className }));
    view.problems.filter(isPlaced).forEach(markLine);
    list.replaceChildren(...view.problems.map(entry));
    if (summary.textContent !== view.summary) summary.textContent = view.summary;
    box.setAttribute("aria-invalid", view.problems.some((problem) => kindOf(problem) === "error"));
  }

  const caretLine = () => box.value.slice(0, box.selectionStart).split("\n").length;

  const scrollTo = (line) => (scroller.scrollTop = mirror.children[line - 1]?.offsetTop ?? 0);

  /** Marks these lines until the next change, and leaves the caret at `end`. */
  function highlight(first, last, end) {
    const rows = [...mirror.children].slice(first - 1, last);
    for (const row of rows) row.classList.add("rc-changed");
    box.setSelectionRange(end, end);
    if (rows.length) reveal(rows[0]);
  }

  return { box, highlight, setText, mark, caretLine, scrollTo };
};
