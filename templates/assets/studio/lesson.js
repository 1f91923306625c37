/* The Lesson tab: asks for a deal at a time, and shows the handouts. */
Studio.ready(function () {
  "use strict";
  const { ask, keep, kept } = Studio;
  const tab = document.getElementById("tab-lesson");
  const part = (name) => document.getElementById(`lesson-${name}`);
  const form = part("form");
  const kinds = [...tab.querySelectorAll("[data-kind]")];
  const word = (key, ...values) => (tab.dataset[key] ?? "").replace(/\{\}/g, () => values.shift());
  const state = (...said) => (part("state").textContent = word(...said));
  const chosen = () => Object.fromEntries(new FormData(form));
  let [lesson, handout, wanted, stopped] = [kept("lesson"), null, null, false];
  let [shownKind, inRecord, club] = [null, null, null];
  const work = Studio.shared("lesson", {
    shelf: "earlier",
    follow(theirs) {
      lesson = theirs;
      outdate();
      if (Studio.shown === "lesson") refresh();
    },
    clash: (other) => (Studio.shelve(other), Studio.warn(Studio.word("clash"))),
  });

  function showFields() {
    for (const fields of form.querySelectorAll("fieldset")) fields.hidden = fields.disabled = fields.dataset.game !== form.elements.game.value;
    part("title-means").hidden = !form.elements.title.value;
    const { seats, barred } = form.querySelector("[name=rules]:enabled").selectedOptions[0].dataset;
    for (const option of form.querySelectorAll("fieldset:enabled [data-seat]")) {
      option.hidden = option.disabled = !seats.includes(option.dataset.seat);
      if (option.disabled && option.selected) option.parentElement.value = "";
    }
    const themes = form.querySelector("[name=theme]:enabled");
    if (!themes) return;
    for (const option of themes.querySelectorAll("optgroup option")) option.disabled = barred.split(" ").includes(option.value);
    if (themes.selectedOptions[0].disabled) themes.value = "";
    for (const system of form.querySelectorAll("fieldset:enabled [name=system]")) system.parentNode.hidden = system.disabled = !themes.value;
    form.querySelector("fieldset:enabled [data-of-weeks]").hidden = !themes.selectedOptions[0].matches("[data-group=weeks] *");
    form.querySelector("fieldset:enabled [data-why-barred]").hidden = !barred;
  }

  function restoreForm() {
    for (const [name, value] of Object.entries(kept("lesson-form") ?? {})) {
      const field = form.querySelector(`[name="${name}"]:enabled`);
      if (field && (!field.options || [...field.options].some((option) => option.value === value && !option.disabled))) field.value = value;
      showFields(); // the game comes first, and decides which fields follow
    }
    showFields();
  }

  /** With no figures, the work has only begun. */
  function report(isBusy, done, steps) {
    const [bar, label] = part("page-busy").children;
    part("page-busy").hidden = !isBusy;
    label.textContent = steps ? word("step", Math.min(done + 1, steps), steps) : word("working");
    if (steps) bar.value = done / steps;
    else bar.removeAttribute("value");
  }

  /** Shows the page that Python sends, unless another has been asked for since. A club's pages have no `kind`. */
  async function showPage(op, fields, kind) {
    const mine = (wanted = {});
    report(true);
    const onProgress = (...figures) => mine === wanted && report(true, ...figures);
    const reply = await ask(op, fields, { onProgress }).finally(() => mine === wanted && report(false));
    if (mine !== wanted) return null;
    [handout, shownKind] = [reply, kind];
    for (const button of kinds) button.setAttribute("aria-pressed", button.dataset.kind === kind);
    if (kind) [kinds[0].hidden, part("club-page").selectedIndex] = [!reply.has_idea, -1];
    part("kinds").hidden = !lesson;
    part("edit").hidden = !kind;
    part("answers").parentElement.hidden = kind !== "worksheet";
    // With an address of its own, the page's links stay within the frame. A new frame adds nothing to the history.
    URL.revokeObjectURL(part("page").src);
    const src = URL.createObjectURL(new Blob([reply.text], { type: "text/html" }));
    part("page").replaceWith(Object.assign(part("page").cloneNode(), { src, hidden: false }));
    part("bar").hidden = false;
    part("empty").hidden = true;
    if (reply.notes?.length) Studio.warn(reply.notes.join("\n"));
    return reply;
  }

  const showHandout = (kind) => showPage("lesson-handout", { text: lesson, kind, no_answers: !part("answers").checked }, kind);

  /** On a phone the handouts are below the forms. */
  const bringIntoView = () => Studio.shown === "lesson" && part("bar").parentNode.scrollIntoView({ block: "nearest" });

  /** What is on show is of an earlier text, and must not be printed for this one. */
  function outdate() {
    handout = wanted = null;
    report(false);
    part("page").hidden = part("bar").hidden = true;
    part("empty").hidden = false;
  }

  const refresh = () => lesson && !handout && showHandout(shownKind && shownKind !== "idea" ? shownKind : "worksheet");

  /** While Record holds the lesson, an edit there is an edit to the lesson. Another record in its place is not. */
  function followRecord(text, cause) {
    const isEdit = cause === "edit" || (cause === "history" && Studio.earlier()[0] !== inRecord);
    if (isEdit && inRecord === lesson && text !== lesson) {
      work.set((lesson = text));
      outdate();
    }
    inRecord = text;
  }

  async function showClub(op, fields) {
    const shown = showPage(op, fields, null);
    part("page-busy").scrollIntoView({ block: "nearest" });
    const reply = await shown;
    if (reply) bringIntoView();
    return reply;
  }

  const encoded = (file) => new Promise((resolve, reject) => {
    const onload = ({ target }) => resolve({ name: file.name, data: target.result.split(",")[1] ?? "" });
    Object.assign(new FileReader(), { onload, onerror: () => reject(file.name) }).readAsDataURL(file.slice());
  });

  async function openResults(picked) {
    const { fileLimit } = Studio.settings;
    const large = picked.find((file) => file.size > fileLimit);
    if (large) return Studio.fail(Studio.word("file-too-large", large.name, fileLimit / 2 ** 20));
    const files = await Promise.all(picked.map(encoded)).catch((name) => Studio.fail(Studio.word("file-unreadable", name)));
    const reply = files && (await showClub("club-ranking", { files }));
    if (!reply) return;
    club = { files, entries: reply.entries };
    part("club-page").querySelector("optgroup").replaceChildren(...reply.entries.map(({ said }, at) => new Option(said, at)));
    part("club-page").value = "";
    part("club-show").hidden = false;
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
        const dealt = await ask("lesson-deal", { ...fields, seed, of: count, number: done + 1 });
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
      bringIntoView();
    } finally {
      state(done === count ? "ready" : done ? "stopped" : null, done, count);
      busy(false);
    }
  }

  restoreForm();
  form.addEventListener("input", () => (showFields(), keep("lesson-form", chosen())));
  form.addEventListener("submit", (event) => (event.preventDefault(), make()));
  for (const button of kinds) button.addEventListener("click", () => showHandout(button.dataset.kind));
  part("answers").checked = kept("lesson-answers") ?? true;
  part("answers").addEventListener("change", ({ target }) => (keep("lesson-answers", target.checked), showHandout("worksheet")));
  part("club-open").addEventListener("click", () => part("club-files").click());
  part("club-files").addEventListener("change", ({ target }) => {
    if (target.files.length) openResults([...target.files]);
    target.value = ""; // or the same file could not be chosen twice
  });
  part("club-page").addEventListener("change", ({ target: { value } }) => {
    showClub(value ? "club-review" : "club-ranking", { files: club.files, ...club.entries[value] });
  });
  part("stop").addEventListener("click", () => (stopped = true));
  part("download").addEventListener("click", () => Studio.download(handout.name, handout.text));
  part("print").addEventListener("click", () => part("page").contentWindow.print());
  part("edit").addEventListener("click", () => (Studio.setText(lesson, { undoable: true }), Studio.show("record")));
  Studio.onScreen("lesson", () => (handout && !shownKind ? { text: "", page: handout } : { text: lesson ?? "", name: null }));
  // Whoever has begun on the form meanwhile is left there.
  Studio.onShow("lesson", async () => (await refresh()) && !form.contains(document.activeElement) && bringIntoView());
  Studio.onText(followRecord);
});
