/* What an answer is told: whether it is right, why, and what follows from it. */
window.handrecReplies = window.handrecReplies || function (data) {
  "use strict";
  const { make, rich, plain, filled, written } = window.handrecProse(data);
  const { reply } = window.handrecCommentary(data);
  const { words, texts } = data;

  function told(verdict, tone, isLate, ...parts) {
    const stands = isLate && make("p", "hr-small", words.stands);
    const why = [...parts, stands].some(Boolean) && make("div", "hr-why", ...parts, stands);
    return make("div", "", reply(verdict, tone), why);
  }

  const reason = (html) => html && written(html);
  const right = ({ quiz }, move, isLate) => told(texts[quiz.right[move]], "right", isLate, reason(quiz.why));
  const shown = ({ quiz }) => told(quiz.answer, undefined, false, reason(quiz.why));
  const harmless = (label) => told(filled(words.harmless, label), undefined, false);

  function wrong({ quiz }, move, label, isLate, asksMore) {
    const found = quiz.wrong.find((each) => each.moves.includes(move));
    const said = (text) => plain(texts[text]) && make("p", "", rich(texts[text]));
    const play = found?.tricks.length > 0 && make("details", "", make("summary", "", words[asksMore ? "follows-hidden" : "follows"]), ...found.tricks.map(said));
    const parts = found ? [said(found.reason), reason(found.html), said(found.result), !found.html && reason(quiz.why), play] : [reason(quiz.why)];
    const verdict = [filled(words.wrong, label), " ", (!found && texts[quiz.costs[move]]) || "", " ", words.again];
    return told(verdict, "wrong", isLate, ...parts);
  }

  return { right, wrong, harmless, shown };
};
