// Pass-Out: the board, the dice and the twister.

import { board } from "./board.js";
import { h } from "./dom.js";
import { counted, forReaders, icon, minutesAndSeconds, tally, tapButton } from "./parts.js";
import { countdown } from "./time.js";

const TOTALS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
const WAYS_OUT_OF_THE_BAR = ["pass-out.bar-twister", "pass-out.use-card"];
const ICONS = {
  start: "elephant",
  bar: "stool",
  "go-to-bar": "stool",
  "take-a-drink": "cup",
  "all-drink": "cup",
  "light-up": "phone",
  "pass-out": "cards",
  red: "cup",
  blue: "cup",
  green: "cup",
  yellow: "cup",
};

const move = (name, label, props) => tapButton(`pass-out.${name}`, label, { guarded: true, ...props });
const letters = (word) => word.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

function withSlips(twister, slips) {
  const slipped = new Set(slips.map(letters));
  const parts = twister.split(/([\p{L}\p{N}'’]+)/u);
  return parts.map((part, at) =>
    at % 2 && slipped.has(letters(part)) ? h("mark", {}, part, forReaders(" (slipped)")) : part,
  );
}

function twisting({ state, scene }) {
  const slips = scene.failures ? (scene.attempt?.slips ?? []) : [];
  return [
    h("p.caption", {}, `${state.turn}, say this`, scene.failures > 0 && ` · try ${scene.failures + 1}`),
    h("h2.twister.fit", {}, h("span", {}, withSlips(state.twister, slips))),
    h("div.moves", {}, [
      move("count-pass", [icon("tick"), "Passed"], { is: { main: true } }),
      move("count-slip", [icon("cross"), "Slipped"]),
    ]),
  ];
}

function lastAttempt({ twister, passed, slips }) {
  return h("div.last-attempt", {}, [
    h("p.fit", {}, h("span", {}, passed ? "Said right: " : "Slipped: ", withSlips(twister, slips))),
    passed ? move("was-slip", "That was a slip") : move("was-right", "That was right"),
  ]);
}

function rolling({ state, scene }) {
  const way = ({ intent, label }) => WAYS_OUT_OF_THE_BAR.includes(intent) && tapButton(intent, label, { guarded: true });
  return [
    scene.attempt
      ? lastAttempt(scene.attempt)
      : h("p.caption", {}, scene.rolled && ["Last roll", h("b.rolled", { key: scene.rolled }, scene.rolled)]),
    h("h2.heading.fit", {}, state.phase === "bar" ? `${state.turn} is in the Bar` : `${state.turn} to roll`),
    h("div.moves", {}, move("roll", [icon("die"), "roll"], { is: { main: true } }), scene.hints.map(way)),
    h("div.totals", { role: "group", "aria-label": "Your own dice" }, [
      h("span", {}, "Own dice"),
      TOTALS.map((total) => move("rolled", total, { slots: { number: total }, "aria-label": `I rolled ${total}` })),
    ]),
  ];
}

function clock(picture) {
  const { state, scene } = picture;
  const stopped = ["paused", "over"].includes(state.phase);
  const left = stopped ? Math.ceil(scene.seconds_left) : countdown(picture, scene.seconds_left);
  return h("b.game-clock", { role: "timer" }, icon("clock"), left ? `${minutesAndSeconds(left)} left` : "Time’s up");
}

export default {
  goal: (picture) => (picture.scene.goal ? `First to ${counted(picture.scene.goal, "Pink Elephant")}` : clock(picture)),
  afterwards: ({ scene }) => scene.attempt && lastAttempt(scene.attempt),
  // The twister is on the board already.
  hints: ({ state, scene }) => scene.hints.filter(({ label }) => label !== state.twister),

  stage(picture, sides) {
    const { state, scene } = picture;
    const squares = scene.board.map(({ kind, label }) => ({
      kind,
      content: [ICONS[kind] && icon(ICONS[kind]), h("span.fit", {}, label)],
    }));
    // Further than dice can reach, the piece was sent there, or back.
    const rolled = (from, to) => (to - from + squares.length) % squares.length <= TOTALS.at(-1);
    const step = (from, to) => (rolled(from, to) ? (from + 1) % squares.length : to);
    const rows = Math.ceil(squares.length / 4) + 1;
    const middle = state.twister ? h("div.twisting", {}, twisting(picture)) : h("div.rolling", {}, rolling(picture));
    return board({ name: "squares", squares, rows, sides, positions: state.positions, step, middle });
  },

  standing({ state, scene }, { name, score }) {
    const sips = state.drinks[name];
    const notes = [scene.colours[name], state.in_bar[name] && "in Bar", ...scene.held[name]].filter(Boolean);
    return {
      score: tally("elephant", score, counted(score, "Pink Elephant")),
      detail: [
        tally("cup", sips, `${scene.sips}: ${sips}`),
        h("span.notes.fit", {}, notes.join(" · ")),
        forReaders(`On ${scene.board[state.positions[name]].label}`),
      ],
    };
  },

  buttons: ({ state, scene }) => [
    move("where-is-everyone", "where is everyone", { guarded: false }),
    state.phase === "bar" && move("finished-drink", "I finished my drink"),
    scene.people.map((player) => move("lit-up", `${player} lit up`, { slots: { player }, guarded: false })),
  ],
};
