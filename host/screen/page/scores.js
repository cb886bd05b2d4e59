// Scorekeeping: a scoreboard with buttons, and the plot of the game so far.

import { h } from "./dom.js";
import { counted, icon, minutesAndSeconds, tapButton, token } from "./parts.js";
import { plot } from "./plot.js";
import { sheet } from "./sheet.js";
import { countdown, redrawIn } from "./time.js";

const STEPS = [1, 2, 5, 10, 50];
let step = 1;
let showsRounds = false;

/** Plain scoring has a board for adding points, and a sheet for putting them right. */
function otherView() {
  const onclick = () => {
    showsRounds = !showsRounds;
    redrawIn(0);
  };
  return h("button.other-view", { type: "button", onclick }, showsRounds ? "Show the totals" : "Show the rounds");
}

function stepButton(size) {
  const onclick = () => {
    step = size;
    redrawIn(0);
  };
  return h("button", { type: "button", "aria-pressed": String(size === step), onclick }, size);
}

function row(side, leads) {
  const points = counted(step, "point");
  const slots = { number: step, player: side.name };
  const change = (intent, picture, label) =>
    tapButton(intent, icon(picture), { slots, key: picture, tally: true, "aria-label": label });
  return h("li.side", { key: side.name, is: { playing: leads }, vars: { side: side.colour } }, [
    token(side),
    h("p.label.fit", {}, side.label),
    leads && h("span.leader", { role: "img", "aria-label": "In the lead" }, icon("star")),
    h("b.total", { key: side.score }, String(side.score).replace("-", "−")),
    change("scores.lose", "minus", `take ${points} from ${side.name}`),
    change("scores.gain", "plus", `${points} to ${side.name}`),
  ]);
}

function timer(picture) {
  const left = picture.scene.timer_held ? Math.ceil(picture.scene.timer) : countdown(picture, picture.scene.timer);
  return h("div.timer", {}, [
    icon("clock"),
    h("b", { role: "timer" }, minutesAndSeconds(left)),
    tapButton("commands.stop-timer", "Stop", { "aria-label": "Stop the timer" }),
  ]);
}

export default {
  goal: ({ scene }) =>
    `${scene.lowest_wins ? "Lowest" : "Highest"} wins${scene.goal === null ? "" : `, playing to ${scene.goal}`}`,
  placeholder: () => "Type points",
  showsStandings: true,
  dealsNothing: true,

  stage(picture, sides) {
    const { state, scene } = picture;
    const plain = !state.sheet;
    if (!plain || showsRounds) {
      return h("div.sheet-stage", {}, scene.timer !== null && timer(picture), sheet(scene, sides), plain && otherView());
    }
    const scores = sides.map((side) => side.score);
    const best = scene.lowest_wins ? Math.min(...scores) : Math.max(...scores);
    const leads = (side) => side.score === best && new Set(scores).size > 1;
    return h("div.scoreboard", {}, [
      h("div.keeping", {}, [
        h("ul.sides", { vars: { count: sides.length } }, [sides.map((side) => row(side, leads(side)))]),
        h("div.steps", { role: "group", "aria-label": "Points a tap" }, "Points a tap", STEPS.map(stepButton)),
      ]),
      h("div.story", {}, scene.timer !== null && timer(picture), plot(scene, sides), otherView()),
    ]);
  },

  standing: (_, side) => ({ score: h("b.total", {}, side.score) }),
  buttons: ({ scene }) => [
    tapButton("scores.highest", "highest wins"),
    tapButton("scores.lowest", "lowest wins"),
    tapButton("scores.game-over", "game over"),
    scene.sheets.map((title) => tapButton("scores.sheet", title, { slots: { sheet: title } })),
  ],
};
