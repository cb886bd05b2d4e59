// Joins the connection, the drawing, and touch and keyboard.

import { draw, fitText, h } from "./dom.js";
import { keepingFocus } from "./focus.js";
import { frame, gameOf } from "./frame.js";
import { follow, post } from "./link.js";
import { notice } from "./moments.js";
import { more } from "./more.js";
import { scrollToWhatIsNew } from "./scrolling.js";
import { before, now, redrawWith } from "./time.js";

const DOUBLE_TAP_SECONDS = 0.4;
const REFUSAL_SECONDS = 4;
const screen = document.getElementById("screen");
const sheet = document.getElementById("more");

let picture = null;
let lost = null;
let refusal = { text: null, until: 0 };
let lastTap = { tap: null, at: 0 };

function redraw() {
  const trouble = (before(refusal.until) && refusal.text) || (!picture?.closed && lost);
  if (!picture?.state) {
    draw(screen, [notice("The host is getting ready…"), h("p.trouble", { role: "alert" }, trouble)]);
    return;
  }
  const current = withoutLapsedQuestion(picture);
  keepingFocus(() => {
    draw(screen, frame(current, trouble));
    draw(sheet, more(current, gameOf(current)));
  });
  fitText();
  scrollToWhatIsNew(current);
}

function withoutLapsedQuestion({ scene, shownAt }) {
  const { question } = scene;
  if (!question || question.seconds === null || before(shownAt + question.seconds)) return picture;
  const hints = scene.hints.filter((hint) => !question.answers.some(({ label }) => label === hint.label));
  return { ...picture, scene: { ...scene, hints, question: null } };
}

async function send(path, body) {
  const problem = await post(path, body);
  if (problem) refusal = { text: problem, until: now() + REFUSAL_SECONDS };
  redraw();
  return !problem;
}

document.addEventListener("click", ({ target, detail, timeStamp }) => {
  if (target.closest(".open")) sheet.showModal();
  const button = target.closest("[data-tap]");
  if (!button || button.ariaDisabled === "true") return;
  const { tap } = button.dataset;
  const at = timeStamp / 1000;
  const soon = at - lastTap.at < DOUBLE_TAP_SECONDS;
  // The second half of a double tap may land on a button that the first half has put there.
  if (soon && (tap === lastTap.tap ? !("tally" in button.dataset) : detail > 1)) return;
  lastTap = { tap, at };
  sheet.close();
  const moment = "guarded" in button.dataset ? picture.scene.moment : null;
  send("/tap", JSON.stringify({ ...JSON.parse(tap), moment }));
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.method === "dialog") return;
  event.preventDefault();
  if (form.dataset.intent) {
    const named = [...form.elements].filter(({ name }) => name);
    const slots = Object.fromEntries(named.map((box) => [box.name, box.type === "number" ? box.valueAsNumber : box.value]));
    sheet.close();
    if (await send("/tap", JSON.stringify({ intent: form.dataset.intent, slots }))) form.reset();
    return;
  }
  const box = form.elements.line;
  const line = box.value.trim();
  box.value = "";
  if (line && !(await send("/say", line))) box.value ||= line;
});

// Typing anywhere goes to the box, as there is no time to look for it in a timed turn.
document.addEventListener("keydown", (event) => {
  const { key, ctrlKey, metaKey, altKey, target } = event;
  // A key that is held down would press each button that the focus passes to.
  if (event.repeat && target.matches("button") && key !== "Tab") event.preventDefault();
  const elsewhere = ctrlKey || metaKey || altKey || sheet.open || target.matches("input, select");
  if (/^\S$/u.test(key) && !elsewhere) screen.querySelector(".typing input")?.focus();
});

// Nobody touches a screen that is being played by voice, so it would go to sleep. Browsers may refuse.
const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

addEventListener("resize", () => fitText(true));
document.fonts.addEventListener("loadingdone", () => fitText(true));
redrawWith(redraw);
redraw();
follow(
  (latest) => {
    [picture, lost] = [latest, null];
    redraw();
  },
  (why) => {
    lost = why;
    if (picture) picture.listening = false;
    redraw();
  },
);
