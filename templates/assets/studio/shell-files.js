/* The toolbar: opening, saving and sharing a record. */
(function () {
  "use strict";
  const { ask, word, fail, say, settings } = Studio;
  const byId = (id) => document.getElementById(id);
  const on = (id, type, listener) => byId(id).addEventListener(type, listener);
  const closeDialog = () => document.querySelector(".st-dialog[open]")?.close();
  const [PNG_ZOOM, LONG_LINK] = [2, 8000];
  const PATIENCE = 20_000; // milliseconds

  /** Notes stay until they are dismissed, since they tell of something left out. */
  function report(done, notes) {
    if (notes.length) Studio.warn([done, ...notes].join("\n"));
    else say(done);
  }

  async function open(op, fields, done, name = null) {
    closeDialog();
    const { text, notes } = await ask(op, fields);
    Studio.warn(null);
    Studio.setText(text, { undoable: true, name });
    Studio.show("record");
    report(done, notes);
  }

  function openFiles([file, ...others]) {
    closeDialog();
    if (others.length) return fail(word("one-file"));
    if (file.size > settings.fileLimit) return fail(word("file-too-large", file.name, settings.fileLimit / 2 ** 20));
    const reader = new FileReader();
    reader.onerror = () => fail(word("file-unreadable", file.name));
    reader.onload = () => open("open", { name: file.name, data: reader.result.split(",")[1] ?? "" }, word("opened", file.name), file.name);
    reader.readAsDataURL(file.slice());
  }

  const openText = (text) => open("open", { text }, word("opened-text"));

  /** Deleting takes a second touch, since nothing brings the work back. */
  function earlierRow({ title, note, open: reopen, forget }) {
    const { make, button } = window.handrecProse({});
    const [choice, bin] = [button("st-button", make("b", "", title), make("small", "", note)), button("st-button", word("delete"))];
    choice.addEventListener("click", () => (closeDialog(), Studio.warn(null), reopen()));
    bin.setAttribute("aria-label", `${word("delete")}: ${title}`);
    bin.addEventListener("click", (event) => {
      if (bin.textContent === word("delete")) return bin.replaceChildren(word("delete-sure")), bin.removeAttribute("aria-label");
      if (event.detail > 1) return null;
      forget();
      listEarlier();
      return byId("st-choose").focus({ preventScroll: true });
    });
    return [choice, bin];
  }

  function listEarlier() {
    const rows = Studio.allEarlier().map(earlierRow);
    byId("st-earlier").replaceChildren(...rows.flat());
    byId("st-earlier").hidden = byId("st-earlier-title").hidden = !rows.length;
  }

  async function asPng(svg) {
    const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
    await image.decode();
    const canvas = Object.assign(document.createElement("canvas"), { width: PNG_ZOOM * image.width, height: PNG_ZOOM * image.height });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    return new Promise((resolve) => canvas.toBlob(resolve));
  }

  async function fileFor(to, { text, name, deal }) {
    if (to === "text") {
      // The text must be saved even when Python cannot be reached, which costs it only its name.
      const plain = Studio.plainFile({ text, name });
      const late = new Promise((resolve) => setTimeout(resolve, Studio.isStarting() ? 0 : PATIENCE, plain));
      return Promise.race([ask("save", { text, name, to }, { quiet: true }).catch(() => plain), late]);
    }
    if (to !== "png") return ask("save", { text, name, to, deal, seat: byId("st-quiz-seat").value });
    const svg = await ask("save", { text, name, deal, to: "svg" });
    return { ...svg, name: svg.name.replace(/svg$/, "png"), text: await asPng(svg.text) };
  }

  async function save(to) {
    closeDialog();
    const { name, text, notes } = await fileFor(to, Studio.inView());
    Studio.download(name, text);
    report(word("saved", name), notes);
  }

  function savePage({ name, text }) {
    Studio.download(name, text);
    say(word("saved", name));
  }

  async function copyLink() {
    byId("st-link").select();
    try {
      await navigator.clipboard.writeText(byId("st-link").value);
    } catch {
      return; // A page on plain HTTP has no clipboard. The link is selected, to be copied by hand.
    }
    closeDialog();
    say(word("copied"));
  }

  /** To what is in view: the deal `alone` if the record has others, and `at` the player's move. */
  Studio.link = function (whole = false) {
    const { text, alone, at, link: [kind, record] = ["record", (!whole && alone) || text] } = Studio.inView();
    // Mail programs take a last bracket or stop for punctuation, and leave it out of the link.
    const escaped = encodeURIComponent(record.toWellFormed()).replace(/[!'()*]|\.$/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
    return `${location.href.split("#")[0]}#${kind}=${escaped}${at && !whole ? `&at=${at}` : ""}`;
  };

  function showLink() {
    byId("st-link").value = Studio.link(byId("st-link-whole").checked);
    byId("st-link-long").hidden = byId("st-link").value.length < LONG_LINK;
  }

  const prepare = {
    "st-open": listEarlier,
    "st-share"() {
      byId("st-link-whole").checked = false;
      byId("st-link-whole").parentNode.hidden = !Studio.inView().alone;
      showLink();
    },
  };

  for (const button of document.querySelectorAll("[data-dialog]")) {
    const dialog = byId(button.dataset.dialog);
    button.addEventListener("click", () => {
      const { text, page } = Studio.inView();
      if (page && dialog.id === "st-save") return savePage(page);
      if (dialog.id !== "st-open" && !text.trim()) return say(word(page ? "page-has-no-link" : "nothing-yet"));
      prepare[dialog.id]?.();
      dialog.showModal();
    });
  }
  for (const button of document.querySelectorAll("#st-save [data-to]")) button.addEventListener("click", () => save(button.dataset.to));
  for (const button of document.querySelectorAll("[data-sample], [data-starter]")) {
    const name = button.dataset.sample ?? button.dataset.starter;
    button.addEventListener("click", () => open("sample", { name }, word("opened", button.firstChild.textContent)));
  }
  on("st-link-whole", "change", showLink);
  on("st-copy", "click", copyLink);
  on("st-choose", "click", () => byId("st-file").click());
  on("st-file", "change", ({ target }) => {
    if (target.files.length) openFiles(target.files);
    target.value = ""; // or the same file could not be chosen twice
  });
  on("st-pasted", "input", ({ target }) => (byId("st-open-pasted").disabled = !target.value.trim()));
  on("st-open-pasted", "click", async () => {
    await openText(byId("st-pasted").value);
    byId("st-pasted").value = "";
    byId("st-open-pasted").disabled = true;
  });

  const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
  const dropping = (now) => document.body.classList.toggle("st-dropping", now);
  addEventListener("dragover", (event) => carriesFiles(event) && (event.preventDefault(), dropping(true)));
  addEventListener("dragleave", (event) => event.relatedTarget || dropping(false));
  addEventListener("drop", (event) => {
    dropping(false);
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    openFiles(event.dataTransfer.files);
  });
  addEventListener("paste", (event) => {
    if (event.target.closest?.("input, textarea")) return;
    const text = event.clipboardData.getData("text/plain");
    if (event.clipboardData.files.length && !text) openFiles(event.clipboardData.files);
    else if (text.trim()) openText(text);
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    const { text, page } = Studio.inView();
    if (!page && !text.trim()) return;
    event.preventDefault();
    if (page) savePage(page);
    else save("text");
  });
})();
