// Spit It Out: the challenge, the countdown and the words, inside the track.

import { board } from "./board.js";
import { h } from "./dom.js";
import { counted, field, forReaders, icon, tally, tapButton, tapForm } from "./parts.js";
import { countdown } from "./time.js";

const HURRY_SECONDS = 10;
const VERDICTS = {
  correct: ["tick", "correct"],
  unsure: ["query", "unsure"],
  unknown: ["query", "not on the list"],
  wrong: ["cross", "wrong"],
  struck: ["cross", "struck"],
  repeat: ["again", "a repeat"],
};
const SPACES = { "+": ["plus", icon("plus")], "-": ["minus", icon("minus")], A: ["again", icon("again")] };
const QUESTIONS = { protest: "Protest! Play on, or upheld?", review: "Tap a word to strike it or count it." };

const move = (name, label, props) => tapButton(`spit-it-out.${name}`, label, props);

/** Once the turn is over, a tap strikes a word or counts it. */
function words(attempts, settling) {
  const item = ({ word, verdict }, at) => {
    if (!word || verdict === "echo") return null;
    const [picture, spoken] = VERDICTS[verdict];
    const content = [icon(picture), word, forReaders(`: ${spoken}`)];
    const [intent, title] = verdict === "correct" ? ["strike", `strike ${word}`] : ["accept", `count ${word}`];
    const props = { slots: { at }, guarded: true, key: "word", title };
    return h("li.word", { key: at, "data-verdict": verdict }, [
      settling && verdict !== "repeat" ? move(intent, content, props) : h("span", {}, content),
    ]);
  };
  return h("ol.words.fit", { "aria-live": settling ? "off" : "polite" }, attempts.map(item));
}

function lastTurn({ count, team, words: attempts }) {
  return [h("p.caption", {}, `Last turn: ${counted(count, "point")} for ${team}`), words(attempts, true)];
}

/** Protest, Go and Yes each keep a place of their own, so that a late or double tap cannot land on another. */
function moves({ state, scene }) {
  const { phase } = state;
  const ruling = (name, label, main) => move(name, label, { guarded: true, is: { main } });
  const unless = (idle) => ({ "aria-disabled": String(idle) });
  const protest = move("protest", "protest", unless(phase === "protest" || (isBetweenTurns(state) && !scene.last_turn)));
  if (phase === "protest") {
    return [protest, ruling("play-on", "play on", true), ruling("upheld", "upheld"), ruling("no-agreement", "can't agree")];
  }
  const canGo = ["ready", "stopped"].includes(phase);
  const go = move("go", "go", { guarded: true, is: { main: canGo }, ...unless(!canGo) });
  const done = move("action-done", "yes", { tally: true, is: { main: state.running }, ...unless(!state.running) });
  const settling = scene.offers ? [ruling("none", "none", true), ruling("all", "all")] : ruling("all-good", "all good", true);
  return [protest, go, scene.actions && done, phase === "review" && settling];
}

const isBetweenTurns = ({ phase }) => ["ready", "reading"].includes(phase);

function clock(picture) {
  const { state, scene } = picture;
  const left = state.running ? countdown(picture, state.seconds_left) : Math.ceil(state.seconds_left);
  // While it runs, the ring is on its way to the next second.
  const share = Math.min(1, Math.max(0, left - Number(state.running)) / scene.seconds);
  const is = { running: state.running, hurry: state.running && left <= HURRY_SECONDS };
  return h("div.clock", { is, role: "timer", "aria-label": `${counted(left, "second")} left` }, [
    h("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, [
      h("circle", { cx: 50, cy: 50, r: 44 }),
      h("circle.left", { cx: 50, cy: 50, r: 44, pathLength: 1, vars: { share } }),
    ]),
    h("b", {}, left),
  ]);
}

function middle(picture) {
  const { state, scene } = picture;
  const last = isBetweenTurns(state) && scene.last_turn;
  const asked = scene.offers ? "Do the words with a question mark count?" : QUESTIONS[state.phase];
  const speakers = scene.order.map((name) => h("li", { is: { now: name === state.turn } }, name));
  return h("div.turn", {}, [
    h("h2.heading.fit", {}, scene.heading || "Read out your card"),
    h("div.meter", {}, clock(picture), h("p.count", {}, h("b", { key: state.count }, state.count), " scored")),
    h("div.said", {}, [
      last ? lastTurn(last) : [asked && h("p.caption", {}, asked), words(scene.words, state.phase === "review")],
    ]),
    h("div.moves", {}, moves(picture)),
    h("ol.order.fit", { "aria-label": "Speaking order" }, speakers),
  ]);
}

export default {
  goal: ({ scene }) => (scene.track.length ? `First to ${counted(scene.goal, "lap")}` : "On your own board"),
  placeholder: ({ state }) => ({ running: "Type an answer", reading: "Type your card" })[state.phase],
  // The moves are on the board already, where they keep still.
  hints: ({ state, scene }) =>
    scene.hints.filter(({ intent }) => state.winners.length || !intent?.startsWith("spit-it-out.") || intent.endsWith("again")),
  afterwards: ({ scene }) => scene.last_turn && h("div.said", {}, lastTurn(scene.last_turn)),

  stage(picture, sides) {
    const { state, scene } = picture;
    if (!scene.track.length) return h("div.middle.alone", {}, middle(picture));
    const squares = scene.track.map((space, at) => {
      const [kind, content] = at ? (SPACES[space] ?? ["plain", null]) : ["start", icon("arrow")];
      return { kind, content };
    });
    const step = (from, to) => (Math.abs(to - from) > 2 * squares.length ? to : from + Math.sign(to - from));
    return board({ name: "track", squares, rows: 6, sides, positions: state.positions, step, middle: middle(picture) });
  },

  standing({ state, scene }, side) {
    const score = tally("flag", side.score, counted(side.score, scene.unit));
    const toGo = Math.max(0, scene.goal * scene.track.length - state.positions[side.name]);
    return { score, detail: scene.track.length > 0 && `${counted(toGo, "space")} to go` };
  },

  buttons({ state, scene }) {
    const between = isBetweenTurns(state);
    const settled = (between || state.winners.length > 0) && scene.last_turn;
    const lastWord = (settled || scene).words.at(-1);
    const ownBoard = between && !scene.track.length;
    const starts = (player) => tapButton("roster.starts", `${player} starts`, { slots: { player } });
    return [
      settled && move("protest", "protest"),
      (state.phase === "protest" || lastWord?.verdict === "struck") && move("word-stands", "the word stands"),
      lastWord?.verdict === "repeat" && move("no-repeat", "that wasn't a repeat"),
      (settled || state.phase === "review") &&
        tapForm("spit-it-out.total", "set the total", field("number", "Points", { type: "number", min: 0, max: 200 })),
      ownBoard && settled && move("go-again", "go again"),
      ownBoard && move("game-over", "game over"),
      between && [
        scene.own_cards ? move("host-cards", "use the host's cards") : move("own-cards", "use our own cards"),
        !ownBoard && move("own-board", "use our own board"),
        (settled ? scene.order : scene.people).map(starts),
      ],
    ];
  },
};
