/* What is said at a stop: what happened, the author's notes and question, what comes next, and the rule. */
window.handrecCommentary = window.handrecCommentary || function (data) {
  "use strict";
  const { make, button, rich, plain, written } = window.handrecProse(data);
  const { call } = window.handrecTable(data);
  const { words, texts } = data;
  const TWO_ROWS = 16;

  const section = (className, label, ...content) => make("div", className, make("span", "hr-label", words[label]), ...content);

  function action(name, label, value = "") {
    const node = button("", rich(label));
    node.dataset[name] = value;
    return node;
  }

  /** What one seat should not see unasked stays off the page until the reader opens it. */
  function guarded(view, label, content) {
    if (view.open) return content;
    const folded = make("div", "", action("unfold", words[label]));
    folded.onclick = () => folded.replaceWith(content);
    return folded;
  }

  function question(view, { quiz }) {
    const box = section("hr-note hr-quiz", "question", written(quiz.html));
    return view.canAnswer || view.moves ? box : guarded(view, "show-question", box);
  }

  /** The buttons that answer a question. Contracts stand in a row for each kind, as in a bidding box. */
  function answers(view, { quiz: { choices, grid, answer } }) {
    const buttons = choices.flatMap(([move, label], index) => {
      const [row, strain] = grid?.[index] ?? [];
      const choice = action("move", strain ?? label, move);
      choice.classList.toggle("hr-missed", view.missed.has(move));
      if (grid) choice.setAttribute("aria-label", plain(label));
      return [row !== grid?.[index - 1]?.[0] && make("span", "", rich(row)), choice];
    });
    const offers = make("div", "hr-offers", ...buttons, !choices.length && make("span", "hr-prompt", words["your-card"]));
    offers.classList.toggle("hr-by-strain", Boolean(grid));
    offers.classList.toggle("hr-many", choices.length > TWO_ROWS);
    offers.setAttribute("role", "group");
    offers.setAttribute("aria-label", words["your-call"]);
    return make("div", "hr-choices", offers, answer && action("reveal", words.reveal));
  }

  function meaning(said) {
    const text = said.meaning ? written(said.meaning) : make("p", "", "shows" in said ? rich(texts[said.shows]) : words.unexplained);
    return section("hr-meaning", said.alert ? "alert" : "meaning", make("b", "", call(said)), text);
  }

  /** What a screen reader is told at each step. */
  function news(view, now) {
    const { said } = view;
    return [
      make("p", plain(texts[now.what]).length > 80 ? "hr-what hr-wordy" : "hr-what", rich(texts[now.what])),
      said && (said.alert || said.meaning || "shows" in said) && meaning(said),
      view.open && now.insight !== undefined && make("p", "hr-insight", rich(texts[now.insight])),
      view.counts && now.count !== undefined && section("hr-part hr-count", "count", rich(texts[now.count])),
      now.problem && guarded(view, "show-error", section("hr-fault", "error", make("p", "", rich(now.problem)))),
      now.notes && guarded(view, "show-note", section("hr-note", "note", written(now.notes))),
    ].filter(Boolean);
  }

  function rest(view, now) {
    const [name, sentence, anchor] = data.rules[view.open ? now.rule : now.blindRule ?? now.rule];
    const link = Object.assign(make("a", "", name), { href: "#" + anchor });
    link.dataset.rule = anchor;
    // A reader who has jumped to this stop may not have met the rule.
    const known = now.given && view.forward && now.blindRule === undefined;
    return [
      view.open && now.advice && section("hr-advice", "advice", make("p", "", rich(now.advice))),
      section("hr-part hr-next", "next", rich(texts[view.seesTurn ? now.next : now.blind ?? now.next])),
      section("hr-part hr-rule", "rule", link, ". ", !known && rich(sentence)),
    ].filter(Boolean);
  }

  /** An answer to the reader, whose `tone` may be "right" or "wrong". */
  const reply = (prose, tone) => make("p", tone ? `hr-reply hr-${tone}` : "hr-reply", rich(prose));

  return { news, question, answers, rest, meaning, reply, action };
};
