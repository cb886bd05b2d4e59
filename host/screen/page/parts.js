// Small things that every game draws.

import { h } from "./dom.js";

const MOST_NAMES_IN_A_LABEL = 6;
const DASHES = ["none", "14 12", "1 12", "26 12"];
const COLOURS = ["coral", "sky", "mint", "amber", "lilac", "pink", "lime", "snow"];
const MARKERS = { red: "coral", blue: "sky", green: "mint", yellow: "amber" };
// Outlines on a square of 24.
const ICONS = {
  tick: "M4 13l5 5L20 7",
  cross: "M6 6l12 12M18 6L6 18",
  query: "M8 8a4 4 0 1 1 6 3.5c-1.4.8-2 1.5-2 3M12 19.5v.1",
  again: "M19 12a7 7 0 1 1-2.5-5.4M18 3v4.5h-4.5",
  arrow: "M4 12h15M13 6l6 6-6 6",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  microphone: "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5 11a7 7 0 0 0 14 0M12 18v3",
  muted: "M9 6a3 3 0 0 1 6 0v5M5 11a7 7 0 0 0 11 5.7M12 18v3M3 3l18 18",
  star: "M12 3l2.7 5.8 6.3.8-4.6 4.3 1.2 6.3L12 17l-5.6 3.2 1.2-6.3L3 9.6l6.3-.8z",
  trophy: "M7 3h10v6a5 5 0 0 1-10 0zM7 5H3c0 4 2 6 4.5 6M17 5h4c0 4-2 6-4.5 6M12 14v6M8 21h8",
  cup: "M6 8h12l-1.5 13h-9zM12 14l1.5-11H18",
  phone: "M8 6h8v15H8zM12 1v1M5 2.5l1 1M19 2.5l-1 1",
  cards: "M10 3h11v15H10zM6 7l-3.5 1 3.5 14 7-1.7",
  stool: "M6 5h12M9 5L7 21M15 5l2 16M8 15h8",
  flag: "M5 22V3h14l-3 5 3 5H5",
  die: "M4 4h16v16H4zM8.5 8.5v.1M12 12v.1M15.5 15.5v.1",
  clock: "M12 6a8 8 0 1 0 .1 0M12 10v4l2.5 2M9 2h6",
  bars: "M5 20v-7M12 20V4M19 20V9",
  elephant: "M2 20v-8a6 6 0 0 1 6-6h4a5.5 5.5 0 0 1 10 3v9h-2v-5h-4v7h-3v-4H6v4z",
};

export const icon = (name) =>
  h("svg.icon", { key: name, is: { [name]: true }, viewBox: "0 0 24 24", "aria-hidden": "true" }, [
    h("path", { d: ICONS[name] }),
  ]);

export const forReaders = (text) => h("span.unseen", {}, text);
export const counted = (number, unit) => `${number} ${unit}${Math.abs(number) === 1 ? "" : "s"}`;
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);
export const capitalised = (text) => text.replace(/^./u, (letter) => letter.toUpperCase());

/**
 * A button that sends an intent. A `guarded` one counts only if the game is still as the page showed it.
 * A double tap sends it once, unless it is `tally`.
 */
export function tapButton(intent, label, { slots = {}, guarded = false, tally = false, ...props } = {}) {
  const tap = JSON.stringify({ intent, slots });
  const data = { "data-tap": tap, "data-guarded": guarded, "data-tally": tally };
  return h("button.say", { type: "button", key: tap, ...data, ...props }, label);
}

/** For one of the host's hints. One that has no intent is only an example of what to say. */
export function hintButton({ label, intent, slots }, props = {}) {
  if (!intent) return h("span.example", { key: label }, label);
  return tapButton(intent, label, { slots, guarded: !intent.startsWith("commands."), ...props });
}

/** Sends an intent whose slots are its fields. */
export const tapForm = (intent, label, ...fields) =>
  h("form.asking", { key: intent, "data-intent": intent }, fields, h("button", {}, label));

export const field = (name, label, props = {}) =>
  h("input", { name, "aria-label": label, placeholder: label, required: true, autocomplete: "off", ...props });

export const minutesAndSeconds = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** The players, teams or markers, in seating order. Each has a mark and a dash of its own as well as a colour. */
export function sidesOf({ state, scene }) {
  const names = Object.keys(scene.sides);
  const start = (name, length) => capitalised([...name].slice(0, length).join(""));
  const length = [1, 2].find((tried) => new Set(names.map((name) => start(name, tried))).size === names.length);
  return names.map((name, seat) => ({
    name,
    label: scene.sides[name].length > MOST_NAMES_IN_A_LABEL ? `${name}’s team` : listed(scene.sides[name]),
    mark: length ? start(name, length) : String(seat + 1),
    colour: `var(--${MARKERS[scene.colours?.[name]] ?? COLOURS[seat % COLOURS.length]})`,
    dash: DASHES[seat % DASHES.length],
    score: state.scores[name],
    playing: scene.sides[name].includes(state.turn),
    won: state.winners.includes(name),
  }));
}

export const token = (side, vars = {}) =>
  h("span.token", { key: side.name, vars: { side: side.colour, ...vars }, "aria-hidden": "true" }, side.mark);

/** An icon and a number, read out as `spoken`. */
export const tally = (name, number, spoken, is = {}) =>
  h("span.tally", { is, role: "img", "aria-label": spoken }, icon(name), h("b", { key: number }, number));
