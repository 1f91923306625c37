/* Shows a page that Python writes, such as the rules, over the table. So the export needs no file for it. */
window.handrecPlayPage = function (dialog) {
  "use strict";
  const waiting = dialog.querySelector("[role=status]");
  let asked = 0;

  dialog.addEventListener("close", () => {
    const frame = dialog.querySelector("iframe");
    asked++;
    if (frame) URL.revokeObjectURL(frame.src.split("#")[0]);
    frame?.remove();
  });

  /** It opens at the first of the anchors that the page has. */
  return async function show(title, op, fields, anchors = []) {
    const mine = ++asked;
    dialog.querySelector("h2").textContent = title;
    waiting.hidden = false;
    dialog.showModal();
    const { html } = await Studio.ask(op, fields).catch(() => (dialog.close(), {}));
    if (mine !== asked || !html) return;
    const anchor = anchors.find((each) => html.includes(`id="${each}"`));
    const src = URL.createObjectURL(new Blob([html], { type: "text/html" })) + (anchor ? `#${anchor}` : "");
    waiting.hidden = true;
    dialog.append(Object.assign(document.createElement("iframe"), { title, src }));
  };
};
