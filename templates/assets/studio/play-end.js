/* Fills in what a finished deal comes to: the record, the story, the cards that cost, and a verdict on each in turn. */
window.handrecPlayEnd = async function (root, table, isInView) {
  "use strict";
  const part = (name) => root.querySelector(name);
  const [costly, progress] = [part(".pl-costly"), part(".pl-progress")];
  const [bar, label] = progress.children;

  function report(word, done, all) {
    const figures = [done + 1, all];
    progress.hidden = !word;
    label.textContent = word ? progress.dataset[word].replace(/\{\}/g, () => figures.shift()) : "";
    bar.hidden = word === "unjudged";
    if (all) bar.value = done / all;
    else bar.removeAttribute("value");
  }

  async function tell() {
    const { html } = await Studio.ask("play-story", table.state);
    if (!isInView()) return;
    part(".pl-story").innerHTML = html; // Python has escaped all that a person wrote
    const costs = await Studio.ask("play-costly", table.state);
    if (!isInView()) return;
    table.showCosts(costly, costs);
    for (const [index, [card]] of (costs.toJudge ? costs.cards : []).entries()) {
      report("judging", index, costs.cards.length);
      const { said } = await Studio.ask("play-verdict", { ...table.state, card });
      if (!isInView()) return;
      table.showVerdict(costly, index, said);
    }
    report(null);
  }

  part(".pl-record").textContent = table.state.record;
  report("solving");
  await tell().catch((error) => {
    if (isInView()) report("unjudged");
    throw error;
  });
};
