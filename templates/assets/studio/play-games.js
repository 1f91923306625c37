/* The games that were left for another, which are listed under Open. A game is its last step. */
window.handrecPlayGames = function (unnamed, resume) {
  "use strict";
  const FINISHED_KEPT = 10;
  const all = () => Studio.kept("earlier-games") ?? [];
  const isSame = (one, other) => one.state.record === other.state.record && one.state.seat === other.state.seat;
  const others = (game) => all().filter((each) => !isSame(each, game));

  function shelve(game) {
    let finished = 0;
    Studio.keep("earlier-games", [game, ...others(game)].filter((each) => !each.finished || ++finished <= FINISHED_KEPT));
  }

  function forget(game) {
    if (others(game).length < all().length) Studio.keep("earlier-games", others(game));
  }

  Studio.listEarlier(() => all().map((game) => ({
    title: game.title ?? unnamed, note: game.progress ?? "", open: () => resume(game), forget: () => forget(game),
  })));
  return { shelve, forget };
};
