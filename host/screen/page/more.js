// The sheet behind "More": every command, the people at the table, and what has been said.

import { h } from "./dom.js";
import { qrCode } from "./moments.js";
import { field, tapButton, tapForm } from "./parts.js";

const commands = (labels) => Object.entries(labels).map(([name, label]) => tapButton(`commands.${name}`, label));

function groups(picture, game) {
  const { scene } = picture;
  const deals = !game?.dealsNothing;
  const timer = (minutes) => tapButton("commands.set-timer", `${minutes} min timer`, { slots: { duration: 60 * minutes } });
  const topic = (name) => tapButton("commands.topic", name, { slots: { topic: name } });
  return {
    "This game": game?.buttons(picture) ?? [],
    Ask: commands({
      repeat: "repeat",
      score: "score",
      turn: "whose turn",
      left: "what's left",
      rules: "rules",
      help: "help",
      tonight: "who has won tonight",
      records: "records",
    }),
    "Put right": commands({ undo: "undo", wrong: "that's wrong", skip: "skip", forget: "forget that" }),
    Evening: commands({
      pause: "pause",
      resume: "resume",
      rematch: "rematch",
      "another-game": "another game",
      "last-game": "the last game",
      quit: "quit",
    }),
    People: people(picture),
    Choose:
      deals &&
      commands({
        "short-game": "a short game",
        "long-game": "a long game",
        easier: "easier",
        harder: "harder",
        kids: "a kids' game",
        anything: "anything goes",
      }),
    Topic: deals && scene.topics.map(topic),
    Extras: [
      tapButton("commands.roll-dice", "roll a die", { slots: { number: 1 } }),
      commands({ "roll-dice": "roll two dice", "flip-coin": "flip a coin" }),
      [1, 5].map(timer),
      typeof scene.timer === "number" && commands({ "stop-timer": "stop the timer" }),
    ],
    Voice: commands({ louder: "louder", quieter: "quieter", slower: "slower", faster: "faster" }),
    Memory: commands({ "forget-us": "forget our names and records" }),
  };
}

function people({ state, scene }) {
  if (state.winners.length) return [];
  const who = () =>
    h("select", { name: "player", "aria-label": "Player" }, [
      scene.people.map((name) => h("option", { key: name, value: name }, name)),
    ]);
  const name = (label) => field("name", label, { maxlength: 40 });
  return [
    tapForm("roster.join", "joins", name("New player")),
    scene.people.length > 0 && [tapForm("roster.leave", "leaves", who()), tapForm("roster.rename", "rename", who(), name("New name"))],
  ];
}

export function more(picture, game) {
  const group = ([title, buttons]) =>
    buttons && buttons.flat().some(Boolean) && h("section", { key: title }, h("h2", {}, title), h("div", {}, buttons));
  const line = ({ number, who, text }) =>
    h("li", { key: number, is: { [who]: true } }, h("b", {}, who === "host" ? "Host " : "Heard "), text);
  return [
    h("form.close", { method: "dialog" }, h("button", {}, "Close")),
    h("div.commands", {}, [
      Object.entries(groups(picture, game)).map(group),
      h("p", {}, "Anything else that can be said can be typed."),
      picture.invitation && h("p.invitation", {}, qrCode(picture), picture.invitation),
    ]),
    h("section.transcript", { tabindex: 0, "aria-label": "Transcript, latest first" }, [
      h("h2", {}, "Said so far"),
      h("ol", {}, picture.transcript.map(line).reverse()),
    ]),
  ];
}
