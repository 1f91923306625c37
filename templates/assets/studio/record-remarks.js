/* The form for a note, a question or a variation. Python lists the moves at which each can go. */
window.recordRemarks = function (words, desk, write) {
  "use strict";
  const { rich, offer } = desk;
  const { make } = window.handrecProse({});
  const part = (id) => document.getElementById(`rc-remark${id && `-${id}`}`);
  const [dialog, form] = [part(""), part("form")];
  let kind = "note", places = [], typed = false;

  const chosen = () => places[part("at").selectedIndex];

  function showPlace() {
    const { moves, right, words: written } = chosen();
    // What has been typed outlasts a change of move.
    if (!typed) part("words").value = written;
    part("moves").replaceChildren(...moves.map(([value, face]) => {
      const box = Object.assign(make("input"), { type: kind === "question" ? "checkbox" : "radio", name: "move", value, checked: right.includes(value) });
      return make("label", "st-button", box, make("span", "", rich(face)));
    }));
    part("moves").parentNode.hidden = !moves.length;
    part("remove").hidden = !written;
    part("old").hidden = !(written && typed);
    part("old").textContent = `${words.replaces} ${written}`;
    part("refusal").textContent = "";
  }

  function open(wanted, reply) {
    [kind, places, typed] = [wanted, reply.places, false];
    for (const label of dialog.querySelectorAll("[data-says]")) label.textContent = words.kinds[kind][label.dataset.says] ?? "";
    offer(part("at"), places.map(({ name }, index) => [index, name]), reply.chosen);
    part("words").rows = kind === "variation" ? 1 : 3;
    showPlace();
    dialog.showModal();
  }

  function send(text) {
    const fields = { kind, at: chosen().at, words: text, moves: new FormData(form).getAll("move").join(",") };
    const said = words.kinds[kind][text.trim() || kind === "variation" ? "done" : "gone"];
    write(fields, () => (dialog.close(), Studio.say(said)), ({ message }) => void (part("refusal").textContent = message));
  }

  part("at").addEventListener("change", showPlace);
  part("words").addEventListener("input", () => (typed = true));
  part("remove").addEventListener("click", () => send(""));
  form.addEventListener("submit", (event) => (event.preventDefault(), send(part("words").value)));
  return { open };
};
