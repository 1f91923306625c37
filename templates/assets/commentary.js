/* What is said at a stop: what happened, the author's notes and question, what comes next, and the rule. */
window.handrecCommentary = window.handrecCommentary || function (data) {
  "use strict";
  const { make, button, rich, plain, written } = window.handrecProse(data);
  const { call } = window.handrecTable(data);
  const { words, texts } = data;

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
    if (!view.canAnswer) return view.moves ? box : guarded(view, "show-question", box);
    const choices = quiz.choices.map(([move, label]) => {
      const choice = action("move", label, move);
      choice.classList.toggle("hr-missed", view.missed.has(move));
      return choice;
    });
    const prompt = make("span", "hr-prompt", words[choices.length ? "your-call" : "your-card"]);
    box.append(make("div", "hr-choices", prompt, ...choices, quiz.answer && action("reveal", words.reveal)));
    return box;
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
      section("hr-part hr-next", "next", rich(texts[view.seesTurn ? now.next : now.blind ?? now.next])),
      view.open && now.advice && section("hr-advice", "advice", make("p", "", rich(now.advice))),
      section("hr-part hr-rule", "rule", link, ". ", !known && rich(sentence)),
    ].filter(Boolean);
  }

  /** An answer to the reader, whose `tone` may be "right" or "wrong". */
  const reply = (prose, tone) => make("p", tone ? `hr-reply hr-${tone}` : "hr-reply", rich(prose));

  return { news, question, rest, meaning, reply, action };
};
