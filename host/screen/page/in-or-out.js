// In or Out: twelve cards that turn over as they are called.

import { h } from "./dom.js";
import { forReaders, icon, tally, tapButton } from "./parts.js";
import { before, now } from "./time.js";

// The host deals again as soon as the last card is called. The old round stays up while it gives the verdict.
const HOLD_SECONDS = 3;
const LONGEST_CALLER = 6;
let lastSeen = null;
let held = null;

function roundToShow(scene) {
  const left = lastSeen?.cards.filter((card) => !card.by) ?? [];
  const dealtAgain = scene.cards.every((card) => !card.by);
  if (dealtAgain && left.length === 1 && left[0].name === scene.last_card?.name) {
    const cards = lastSeen.cards.map((card) => (card.by ? card : scene.last_card));
    held = { round: { ...lastSeen, cards }, until: now() + HOLD_SECONDS };
  }
  lastSeen = scene;
  return held && dealtAgain && before(held.until) ? held.round : scene;
}

const otherSide = (shown) => (shown.in ? "out" : "in");
const overruling = (shown) => `${shown.name} should be ${otherSide(shown)}`;
const overrule = (shown, label, props) =>
  tapButton("in-or-out.named-card-is-wrong", label, { slots: { card: shown.name, side: otherSide(shown) }, ...props });

/** A long name has no room on a card, so it goes by its mark in the standings. */
function caller({ by, first }, sides) {
  const mark = by.length > LONGEST_CALLER && sides.find(({ name }) => name === first)?.mark;
  return h("span", { title: by }, mark ? [h("span", { "aria-hidden": "true" }, mark), forReaders(by)] : by);
}

function card(shown, place, latest, sides) {
  const call = (side) =>
    tapButton(`in-or-out.call-${side}`, side, {
      slots: { card: shown.name },
      guarded: true,
      is: { [side]: true },
      "aria-label": `${shown.name}, ${side}`,
    });
  const is = { turned: shown.by, latest: shown.by && shown.name === latest?.name };
  return h("li.card", { key: shown.name, is, vars: { place } }, [
    h("div.face.front", { inert: Boolean(shown.by) }, [
      h("p.name.fit", {}, shown.name),
      h("div.calls", {}, call("in"), call("out")),
    ]),
    shown.by &&
      h("div.face.back", { is: { in: shown.in } }, [
        h("p.name.fit", {}, shown.name),
        h("div.verdict", {}, [
          h("strong", {}, shown.in ? "In" : "Out"),
          h("span.caller", { is: { right: shown.right } }, [
            icon(shown.right ? "tick" : "cross"),
            forReaders(shown.right ? "Called right by" : "Called wrong by"),
            caller(shown, sides),
          ]),
        ]),
        overrule(shown, "?", { is: { dispute: true }, "aria-label": overruling(shown), title: overruling(shown) }),
      ]),
  ]);
}

export default {
  goal: ({ state, scene }) => (state.phase === "sudden-death" ? "Sudden death" : `First to ${scene.goal} gold`),

  stage({ scene }, sides) {
    const round = roundToShow(scene);
    return h("div.round", { key: round.heading }, [
      h("h2.heading.fit", {}, round.heading),
      h("ul.cards", {}, [round.cards.map((shown, place) => card(shown, place, scene.last_card, sides))]),
    ]);
  },

  standing({ state, scene }, side) {
    const chips = state.chips[side.name];
    const out = scene.tied.length > 0 && !scene.tied.includes(side.name) && !side.won;
    const colour = chips < 0 ? "red" : "green";
    return {
      score: tally("star", side.score, `${side.score} gold`, { gold: true, none: !side.score }),
      brief: chips !== 0 && [h("i.chip", { is: { [colour]: true } }), h("span.chips", {}, Math.abs(chips))],
      detail: out
        ? "Out of the tie"
        : [
            Array.from({ length: Math.min(Math.abs(chips), 6) }, () => h("i.chip", { is: { [colour]: true } })),
            h("span.chips", {}, chips ? `${Math.abs(chips)} ${colour}` : "No chips"),
          ],
    };
  },

  buttons({ state, scene }) {
    const named = (name, label) => tapButton(`in-or-out.${name}`, label);
    const starts = (player) => tapButton("roster.starts", `${player} starts`, { slots: { player } });
    return [
      scene.can_choose && !state.winners.length && named("give-us-a-choice", "give us a choice"),
      scene.last_card
        ? [named("said-in", "I said in"), named("said-out", "I said out"), named("misheard", "you misheard")]
        : scene.people.map(starts),
      scene.disputable.map((shown) => overrule(shown, overruling(shown))),
    ];
  },
};
