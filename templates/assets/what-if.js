/* What each legal card would make, and the better line after a costly card. Python has played them all. */
window.handrecWhatIf = window.handrecWhatIf || function (data) {
  "use strict";
  const { make, rich, filled } = window.handrecProse(data);
  const { action } = window.handrecCommentary(data);
  const { words, texts } = data;

  function values([heading, rows]) {
    const cards = (codes) => codes.split(" ").flatMap((card) => [{ card }, " "]);
    const items = rows.flatMap(([result, codes]) => [make("dt", "", rich(texts[result])), make("dd", "", rich(cards(codes)))]);
    return make("div", "hr-values", make("p", "", rich(texts[heading])), make("dl", "", ...items));
  }

  /** What a stop offers. `mayValue` is false while a question waits for its answer. */
  function offers(now, mayValue, unfolded) {
    const toggle = mayValue && now.values && action("values", words.values);
    if (toggle) toggle.setAttribute("aria-expanded", unfolded);
    return [now.better && action("better", texts[now.better.offer]), toggle, toggle && unfolded && values(now.values)].filter(Boolean);
  }

  /** A line of play that leaves `line` at the stop of a costly card. Its own frames have `says`. */
  function branch(line, from) {
    const { better, hands, sizes, spoken, dummy, total, contract, settled, ...now } = line.frames[from];
    const [plays, frames] = [line.plays.slice(0, now.played - 1), line.frames.slice(0, from)];
    let { gathered, trick, tricks } = now;
    for (const [cards, winner, tally] of better.tricks) {
      for (const play of cards) {
        const says = filled(words.plays, data.seats[play[0]], { card: play[1] });
        frames.push({ kind: "card", says, played: plays.push(play), hands, sizes, spoken, dummy, total, contract, settled, gathered, trick, tricks });
      }
      const end = frames.at(-1);
      Object.assign(end, { winner, tricks: tally, says: [end.says, " ", filled(words.wins, data.seats[winner])] });
      [gathered, trick, tricks] = [plays.length, trick + 1, tally];
    }
    for (const each of frames.slice(from)) each.turn = plays[each.played]?.[0];
    return { ...line, plays, frames, from, title: texts[better.title] };
  }

  const banner = (line) => make("div", "hr-branch", make("p", "", rich(line.title)), action("leave", words.leave));
  const news = (now) => make("p", "hr-what", rich(now.says));

  return { offers, branch, banner, news };
};
