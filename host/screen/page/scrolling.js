// Nobody can scroll a TV, so what does not fit scrolls by itself.

import { now, redrawIn } from "./time.js";

const LETTERS_SPOKEN_A_SECOND = 15;
let rowInView = null;
let rolling = {};
let shownStage = null;

export function scrollToWhatIsNew({ state, scene, speaking }) {
  const stage = JSON.stringify([state.game, state.winners, scene.heading, scene.asking]);
  if (stage !== shownStage) document.querySelector("main").scrollTop = 0;
  shownStage = stage;
  showWhoseTurn();
  rollSubtitles(speaking);
}

/** At a table too large for the list of standings. */
function showWhoseTurn() {
  const row = document.querySelector("aside [aria-current]");
  if (!row || row === rowInView) return;
  rowInView = row;
  row.parentNode.scrollTop = row.offsetTop - row.parentNode.clientHeight / 2;
}

/** A line at a time, at a reading pace, until someone scrolls them by hand. What a voice has said is at its end. */
function rollSubtitles(speaking) {
  const box = document.querySelector(".spoken p");
  const hasBeenSaid = speaking === null && rolling.spoken;
  if (box !== rolling.box) rolling = { box, since: hasBeenSaid ? -Infinity : now(), top: 0 };
  rolling.spoken = speaking !== null;
  if (box.scrollTop !== rolling.top || box.scrollTop + box.clientHeight + 1 >= box.scrollHeight) return;
  const spoken = Math.min(2, ((now() - rolling.since) * LETTERS_SPOKEN_A_SECOND) / box.textContent.length);
  const line = parseFloat(getComputedStyle(box).lineHeight);
  box.scrollTop = line * (Math.floor((spoken * box.scrollHeight) / line) - 1);
  rolling.top = box.scrollTop;
  redrawIn(1);
}
