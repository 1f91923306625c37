/* The marks of a quiz, and the way from question to question. The marks stay in this browser: nothing is sent. */
window.handrecHomework = window.handrecHomework || function (data, root) {
  "use strict";
  const { make, button, rich, plain, fill } = window.handrecProse(data);
  const { action } = window.handrecCommentary(data);
  const { words } = data;
  const deals = data.deals.map(([line]) => line.homework);
  const questions = deals.flatMap((each, deal) => (each?.stops ?? []).map((stop, nth) => ({ ...each, deal, stop, nth, key: `${deal}-${stop}` })));
  const sheet = deals.length > 1 && questions.length ? root.querySelector(".hr-marks") : null;
  const storeKey = "handrec-quiz:" + deals.map((each) => each?.id).join("");
  // A mark is ["right"], ["shown"] or ["wrong", the move].
  let work = { attempt: 1, pupil: "", marks: {} }, isKept = true;

  function load() {
    try {
      const { attempt, pupil, marks } = JSON.parse(localStorage.getItem(storeKey)) ?? work;
      const sound = Object.entries(marks).filter(([, mark]) => ["right", "shown", "wrong"].includes(mark?.[0]));
      work = { attempt: Number(attempt) || 1, pupil: String(pupil ?? ""), marks: Object.fromEntries(sound) };
    } catch {
      // Storage is refused, or holds something else. The marks last as long as the page.
    }
  }

  /** It reads first, since another tab may hold the same quiz. */
  function change(how) {
    if (sheet && isKept) load();
    how();
    try {
      if (sheet) localStorage.setItem(storeKey, JSON.stringify(work));
    } catch {
      isKept = false;
    }
  }

  const unmarked = () => questions.filter(({ key }) => !work.marks[key]);

  /** Only a first answer counts. It says whether an earlier one stands. */
  function mark(deal, stop, ...result) {
    const key = `${deal}-${stop}`;
    if (!unmarked().some((each) => each.key === key)) return Boolean(sheet);
    change(() => (work.marks[key] ??= result));
    drawSheet();
    return work.marks[key] !== result;
  }

  /** An answer is no test once the cards, or the move itself, have been seen. */
  const seenUpTo = (deal, stop) => deals[deal]?.stops.filter((each) => each < stop).forEach((each) => mark(deal, each, "shown"));

  /** Whose seat this is, and the way to the next question or to the marks. */
  function offers(deal, stop, isAsking, isStart) {
    const left = unmarked(), says = deals[deal]?.says;
    const next = left.find((each) => each.deal >= deal) ?? left[0];
    const isHere = next?.deal === deal && next.stop === stop;
    const isFirst = next?.deal === deal && !next.nth;
    return [
      says && (isAsking || isStart) && make("p", "hr-sitter", rich(says)),
      next && !isHere && !isAsking && action("question", words[isFirst ? "first-question" : "next-question"], next.key),
      sheet && !next && action("marks", words["see-marks"]),
    ].filter(Boolean);
  }

  const nameOf = ({ name, stops, nth }) => (stops.length > 1 ? fill(words["question-of"], name, nth + 1) : name);
  const verdictOn = ({ key }) => fill(words["mark-" + (work.marks[key]?.[0] ?? "open")], String(work.marks[key]?.[1]));
  const missed = () => questions.filter(({ key }) => work.marks[key]?.[0] !== "right");

  function goBack() {
    const ideas = [...new Set(missed().map(({ idea }) => plain(idea)))];
    return ideas.length ? fill(words["go-back"], ideas.join(", ")) : words["all-right"];
  }

  function handedIn() {
    const total = fill(words["line-total"], questions.length - missed().length, questions.length);
    const each = questions.map((question) => `${nameOf(question)} ${verdictOn(question)}`).join("; ");
    const attempt = work.attempt > 1 && fill(words["line-attempt"], work.attempt);
    return [work.pupil.trim(), sheet.dataset.name, total, attempt, each, missed().length && goBack()].filter(Boolean).join(" · ");
  }

  function handIn() {
    const line = Object.assign(make("textarea", "hr-hand-in"), { readOnly: true, rows: 5, value: handedIn() });
    const pupil = Object.assign(make("input"), { value: work.pupil, maxLength: 60, autocomplete: "name" });
    const [copy, again, status] = [button("", words["copy-line"]), button("", words["start-again"]), make("span")];
    status.setAttribute("role", "status");
    pupil.oninput = () => {
      change(() => (work.pupil = pupil.value));
      line.value = handedIn();
    };
    copy.onclick = async () => {
      line.select();
      try {
        await navigator.clipboard.writeText(line.value);
        status.textContent = words["line-copied"];
      } catch {
        status.textContent = words["line-selected"];
      }
    };
    again.dataset.restart = "";
    return [make("label", "", words.pupil, pupil), make("label", "", words["hand-in"], line), make("p", "", copy, again, status)];
  }

  function drawSheet() {
    if (!sheet) return;
    const [count, left] = [questions.length, unmarked().length];
    // The number of a deal's questions could tell its theme, so a deal has one row until it is begun.
    const isBegun = ({ deal }) => questions.some((each) => each.deal === deal && work.marks[each.key]);
    const listed = questions.filter((each) => !each.nth || isBegun(each));
    const rows = listed.map((each) => make("li", "hr-mark-" + (work.marks[each.key]?.[0] ?? "open"), `${isBegun(each) ? nameOf(each) : each.name}: ${verdictOn(each)}`));
    const [all, open] = [questions, unmarked()].map((some) => new Set(some.map(({ deal }) => deal)).size);
    sheet.replaceChildren(...[
      make("h2", "", words.marks),
      make("p", "hr-marks-total", left ? fill(words.answered, all - open, all) : fill(words.total, count - missed().length, count)),
      !left && make("p", "", goBack()),
      make("ul", "", ...rows),
      !isKept && make("p", "hr-small", words["not-kept"]),
      ...(left ? [] : handIn()),
    ].filter(Boolean));
    sheet.hidden = false;
  }

  function restart() {
    change(() => (work = { ...work, attempt: work.attempt + 1, marks: {} }));
    drawSheet();
  }

  if (sheet) {
    load();
    // The player's keys must not take what the pupil types.
    sheet.addEventListener("keydown", (event) => event.stopPropagation());
    drawSheet();
  }
  return { mark, seenUpTo, offers, restart, showMarks: () => sheet.scrollIntoView({ block: "start" }) };
};
