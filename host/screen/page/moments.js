// What fills the stage outside play: setting up, a pause, and the winner.

import { h } from "./dom.js";
import { address } from "./link.js";
import { hintButton, icon, listed, tapButton, token } from "./parts.js";
import { plot } from "./plot.js";

const GAMES = new Map([
  ["In or Out", ["cards", "Which cards belong?"]],
  ["Spit It Out", ["clock", "Teams race the timer"]],
  ["Pass-Out", ["elephant", "Dice and tongue twisters"]],
  ["keep score", ["bars", "For any other game"]],
]);
const CONFETTI = ["coral", "sky", "mint", "amber", "lilac", "pink"];
const PIECES_OF_CONFETTI = 48;

export const qrCode = (picture) =>
  picture.invitation &&
  h("img.qr", { src: address("/invitation.svg"), alt: `QR code to join at ${picture.invitation}` });

export function lobby({ state, scene }) {
  const games = scene.hints.filter(({ label }) => GAMES.has(label));
  const answers = scene.hints.filter(({ intent }) => ["answers.yes", "answers.no"].includes(intent));
  const choosing = games.length > 0 && !answers.length;
  const tile = ({ label, intent }) =>
    tapButton(intent, [icon(GAMES.get(label)[0]), h("strong", {}, label), h("span", {}, GAMES.get(label)[1])]);
  const answer = (hint) => hintButton(hint, { is: { main: hint.intent === "answers.yes" } });
  return h("div.lobby", {}, [
    h("img.logo", { src: "/page/icon.svg", alt: "" }),
    h("h2.heading.fit", {}, choosing ? "What shall we play?" : scene.asking),
    choosing ? h("div.tiles", {}, games.map(tile)) : h("div.moves", {}, answers.map(answer)),
    state.game && h("p.chosen", {}, `Setting up: ${scene.title}`, tapButton("commands.another-game", "Change the game")),
  ]);
}

export const notice = (heading, ...rest) => h("div.notice", {}, h("h2.heading", {}, heading), rest);

export const paused = () =>
  notice("Paused", h("div.moves", {}, tapButton("commands.resume", "Resume", { is: { main: true } })));

export function winner(picture, sides, game) {
  const { scene } = picture;
  const won = sides.filter((side) => side.won);
  const names = won.flatMap((side) => scene.sides[side.name]);
  const confetti = Array.from({ length: PIECES_OF_CONFETTI }, (_, at) => {
    // Multiples of irrational numbers scatter evenly, and the same way at each drawing.
    const vars = { x: (at * 0.618) % 1, lag: (at * 0.414) % 1, side: `var(--${CONFETTI[at % CONFETTI.length]})` };
    return h("i", { vars });
  });
  return h("div.winner", {}, [
    h("div.confetti", {}, confetti),
    h("div.podium", {}, icon("trophy"), won.slice(0, 8).map((side) => token(side))),
    h("h2.heading.fit", {}, `${listed(names)} ${won.length > 1 ? "share the win" : names.length > 1 ? "win" : "wins"}!`),
    h("div.looking-back", {}, [
      scene.recap.length > 0 && h("ul.honours.fit", { "aria-label": "Recap" }, [scene.recap.map((told) => h("li", {}, told))]),
      plot(scene, sides),
    ]),
    game.afterwards?.(picture),
  ]);
}
