/* What is said before a kind of decision is first met. Python says which primers apply; the browser keeps which were read. */
window.handrecPlayPrimer = function (box) {
  "use strict";
  const met = () => Studio.kept("primers-met") ?? [];
  let [shown, wanted] = [null, []];

  /** The first is about the game, and the others wait until the decision is due. */
  const applying = (table, isDue) => (table.over ? [] : table.primers.slice(0, isDue ? undefined : 1));

  /** Says whether there is one to read. */
  function offer(table, isDue) {
    const next = applying(table, isDue).find(({ name }) => wanted.includes(name) || !met().includes(name));
    box.hidden = !next;
    if (next && next !== shown) {
      box.firstElementChild.replaceChildren(...next.said.map((prose) => {
        const paragraph = document.createElement("p");
        paragraph.append(table.rich(prose));
        return paragraph;
      }));
      if (next.name !== shown?.name) box.scrollIntoView({ block: "nearest" });
    }
    shown = next;
    return Boolean(next);
  }

  /** The one in view has been read. */
  function pass() {
    if (!shown) return;
    wanted = wanted.filter((name) => name !== shown.name);
    Studio.keep("primers-met", [...new Set([...met(), shown.name])]);
  }

  function again(table, isDue) {
    const names = applying(table, isDue).map(({ name }) => name);
    wanted = names.length > 1 ? names.slice(1) : names;
  }

  return { offer, pass, again, chapter: () => shown.chapter };
};
