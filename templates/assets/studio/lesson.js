/* The Lesson tab: asks for a deal at a time, and shows the handouts. */
Studio.ready(function () {
  "use strict";
  const { ask, keep, kept } = Studio;
  const tab = document.getElementById("tab-lesson");
  const part = (name) => document.getElementById(`lesson-${name}`);
  const form = part("form");
  const kinds = [...tab.querySelectorAll("[data-kind]")];
  const state = (key, ...values) => (part("state").textContent = (tab.dataset[key] ?? "").replace(/\{\}/g, () => values.shift()));
  const chosen = () => Object.fromEntries(new FormData(form));
  let [lesson, handout, wanted, stopped] = [kept("lesson"), null, null, false];
  const work = Studio.shared("lesson", {
    shelf: "earlier",
    follow(theirs) {
      [lesson, handout] = [theirs, null];
      if (Studio.shown === "lesson") showHandout("worksheet");
    },
    clash: (other) => (Studio.shelve(other), Studio.warn(Studio.word("clash"))),
  });

  function showFields() {
    for (const fields of form.querySelectorAll("fieldset")) fields.hidden = fields.disabled = fields.dataset.game !== form.elements.game.value;
  }

  function restoreForm() {
    for (const [name, value] of Object.entries(kept("lesson-form") ?? {})) {
      const field = form.querySelector(`[name="${name}"]:enabled`);
      if (field && (!field.options || [...field.options].some((option) => option.value === value))) field.value = value;
      showFields(); // the game comes first, and decides which fields follow
    }
    showFields();
  }

  async function showHandout(kind) {
    const mine = (wanted = {});
    const reply = await ask("lesson-handout", { text: lesson, kind });
    if (mine !== wanted) return;
    handout = reply;
    for (const button of kinds) button.setAttribute("aria-pressed", button.dataset.kind === kind);
    // With an address of its own, the page's links stay within the frame. A new frame adds nothing to the history.
    URL.revokeObjectURL(part("page").src);
    const src = URL.createObjectURL(new Blob([reply.text], { type: "text/html" }));
    part("page").replaceWith(Object.assign(part("page").cloneNode(), { src, hidden: false }));
    part("bar").hidden = false;
    part("empty").hidden = true;
  }

  function busy(now) {
    const focused = form.contains(document.activeElement);
    part("make").hidden = part("make").disabled = now;
    part("busy").hidden = !now;
    if (focused) part(now ? "stop" : "make").focus({ preventScroll: true });
  }

  /** Keeps the lesson after each deal, so that a stop or a fault loses none. Returns how many there are. */
  async function dealAll(fields, count) {
    const seed = Math.floor(Math.random() * tab.dataset.seeds);
    let [text, done] = ["", 0];
    while (done < count && !stopped) {
      Object.assign(form.querySelector("progress"), { max: count, value: done });
      state("progress", done + 1, count);
      const before = text;
      try {
        const dealt = await ask("lesson-deal", { ...fields, seed, number: done + 1 });
        ({ text } = await ask("lesson-join", { text, deal: dealt.text }));
      } catch {
        break; // Studio.ask has said why
      }
      if (lesson && lesson !== before) Studio.shelve(lesson);
      work.set((lesson = text));
      done++;
    }
    return done;
  }

  async function make() {
    const fields = chosen();
    const count = Number(fields.count);
    let done = 0;
    stopped = false;
    busy(true);
    try {
      done = await dealAll(fields, count);
      if (!done) return;
      form.querySelector("progress").value = done;
      state("writing");
      await showHandout("worksheet");
      if (Studio.shown === "lesson") part("bar").scrollIntoView({ block: "nearest" });
    } finally {
      state(done === count ? "ready" : done ? "stopped" : null, done, count);
      busy(false);
    }
  }

  restoreForm();
  form.addEventListener("input", () => (showFields(), keep("lesson-form", chosen())));
  form.addEventListener("submit", (event) => (event.preventDefault(), make()));
  for (const button of kinds) button.addEventListener("click", () => showHandout(button.dataset.kind));
  part("stop").addEventListener("click", () => (stopped = true));
  part("download").addEventListener("click", () => Studio.download(handout.name, handout.text));
  part("print").addEventListener("click", () => part("page").contentWindow.print());
  part("edit").addEventListener("click", () => (Studio.setText(lesson, { undoable: true }), Studio.show("record")));
  Studio.onScreen("lesson", () => ({ text: lesson ?? "", name: null }));
  Studio.onShow("lesson", () => lesson && !handout && showHandout("worksheet"));
});
