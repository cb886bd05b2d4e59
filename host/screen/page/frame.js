// The whole screen: what is always there, round the stage of the game in play.

import { h } from "./dom.js";
import inOrOut from "./in-or-out.js";
import { lobby, notice, paused, qrCode, winner } from "./moments.js";
import { hintButton, icon, sidesOf, token } from "./parts.js";
import passOut from "./pass-out.js";
import { plot } from "./plot.js";
import scores from "./scores.js";
import spitItOut from "./spit-it-out.js";

const GAMES = { "in-or-out": inOrOut, "spit-it-out": spitItOut, "pass-out": passOut, scores };
const LONGEST_SHORT_LABEL = 16;
const MOST_SIDES_OVER_A_PLOT = 4;

/**
 * A game has `goal`, `stage`, `standing` and `buttons`.
 * It may have `hints`, `placeholder`, `afterwards`, `showsStandings` and `dealsNothing`.
 */
export const gameOf = ({ state, scene }) => (scene.plot ? GAMES[state.game] : undefined);

export function frame(picture, trouble) {
  const game = gameOf(picture);
  const sides = sidesOf(picture);
  const beside = game && (!game.showsStandings || picture.state.winners.length > 0);
  return [
    header(picture, game, sides),
    h("main", { inert: picture.closed }, [
      h("div.stage", {}, stage(picture, game, sides)),
      beside && standings(picture, game, sides),
    ]),
    h("footer", {}, subtitles(picture), controls(picture, game), qrCode(picture)),
    h("p.trouble", { role: "alert" }, trouble),
  ];
}

function stage(picture, game, sides) {
  const { state } = picture;
  if (state.winners.length) return winner(picture, sides, game);
  if (picture.closed) return notice("Thanks for playing");
  if (state.phase === "over") return notice("Too few players", h("p", {}, "To go on, add a player under More."));
  const isPaused = state.phase === "paused";
  return [h("div.play", { inert: isPaused }, game ? game.stage(picture, sides) : lobby(picture)), isPaused && paused()];
}

function header(picture, game, sides) {
  const { state, scene, listening } = picture;
  const side = sides.find(({ playing }) => playing);
  return h("header", {}, [
    h("h1", {}, h("img.logo", { src: "/page/icon.svg", alt: "" }), scene.title),
    h("p.goal", {}, game?.goal(picture)),
    h("p.whose.fit", { "aria-live": "polite" }, [
      side && h("span.pill", { key: state.turn, vars: { side: side.colour } }, `${state.turn}’s turn`),
    ]),
    h("p.ear", { is: { on: listening } }, [
      icon(listening ? "microphone" : "muted"),
      h("span", {}, listening ? "Listening" : "Not listening"),
    ]),
    h("button.open", { type: "button", "aria-haspopup": "dialog" }, "More"),
    game && !game.showsStandings && strip(picture, game, sides),
  ]);
}

function standings(picture, game, sides) {
  const row = (side) => {
    const { score, detail } = game.standing(picture, side);
    const props = { key: side.name, vars: { side: side.colour }, "aria-current": side.playing && "true" };
    return h("li.side", { ...props, is: { playing: side.playing || side.won } }, [
      token(side),
      h("div.who", {}, h("p.label.fit", {}, side.label), detail && h("p.detail", {}, detail)),
      score,
    ]);
  };
  const wide = sides.some(({ label }) => label.length > LONGEST_SHORT_LABEL);
  const room = sides.length <= MOST_SIDES_OVER_A_PLOT && !picture.state.winners.length;
  return h("aside", { "aria-label": "Standings", is: { wide } }, [
    h("ul.sides", { vars: { count: sides.length } }, sides.map(row)),
    room && plot(picture.scene, sides),
  ]);
}

/** Scores stay in view on a phone, where the standings are far down the page. */
function strip(picture, game, sides) {
  const entry = (side) => {
    const { score, brief } = game.standing(picture, side);
    return h("li", { key: side.name }, token(side), score, brief);
  };
  return h("ul.strip", { "aria-hidden": "true" }, sides.map(entry));
}

/** In live play, the sentence that the voice has come to. Otherwise all that the host last said. */
function subtitles({ transcript, speaking, scene }) {
  const latest = (who) => transcript.findLast((line) => line.who === who);
  const [heard, said] = [latest("table"), latest("host")];
  return h("div.subtitles", {}, [
    h("p.heard", {}, h("b", {}, "Heard"), h("span", {}, heard?.text)),
    h("div.spoken", { "aria-live": speaking === null ? "polite" : "off", is: { same: said?.text === scene.question?.line } }, [
      h("b", { "aria-hidden": "true" }, "Host"),
      h("p.fit", { key: speaking ?? said?.number }, speaking ?? said?.text),
    ]),
  ]);
}

function question({ line, answers }) {
  return h("div.question", { role: "group", "aria-label": "The host’s question" }, [
    h("p.fit", {}, line),
    h("div.answers.fit", {}, [answers.map((answer) => hintButton(answer, { is: { main: true }, guarded: true }))]),
  ]);
}

function hints(picture, game) {
  const shown = game?.hints?.(picture) ?? picture.scene.hints;
  // A new row starts unscrolled.
  const props = { key: shown.map(({ label }) => label).join(), role: "group", "aria-label": "What can be said now" };
  return h("div.hints.fit", props, h("b", {}, "Say"), [shown.map((hint) => hintButton(hint))]);
}

function controls(picture, game) {
  const { state, scene } = picture;
  const placeholder = game ? game.placeholder?.(picture) : state.game && "Type the names";
  return h("div.controls", { inert: picture.closed }, [
    scene.question ? question(scene.question) : hints(picture, game),
    h("form.typing", {}, [
      h("input", {
        name: "line",
        "aria-label": "Type what you would say",
        placeholder: placeholder || "Or type it",
        autocomplete: "off",
        enterkeyhint: "send",
        maxlength: 500,
      }),
      h("button", { "aria-label": "Send" }, icon("arrow")),
    ]),
  ]);
}
