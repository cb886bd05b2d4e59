// A score sheet: rounds down, players across. Tapping a cell opens a field to put it right.

import { draw, h } from "./dom.js";
import { post } from "./link.js";
import { capitalised } from "./parts.js";

const signed = (points) => String(points).replace("-", "−");

// It stands outside the screen, so that no redrawing can disturb what is being typed.
const editor = document.body.appendChild(document.createElement("dialog"));
editor.className = "cell-editor";
editor.setAttribute("aria-label", "Correct a score");
editor.addEventListener("keydown", (event) => event.stopPropagation());

function edit(side, row, cell) {
  const onsubmit = async (event) => {
    event.preventDefault();
    event.stopPropagation();
    const slots = { player: side.name, row: row.row, number: event.target.elements.points.valueAsNumber };
    const problem = await post("/tap", JSON.stringify({ intent: "scores.correct", slots }));
    if (problem) editor.querySelector("[role=alert]").textContent = problem;
    else editor.close();
  };
  const field = { name: "points", type: "number", step: 0.5, min: -999999999, max: 999999999, required: true };
  draw(editor, []);
  draw(editor, [
    h("form", { onsubmit }, [
      h("label", {}, `${side.label}, ${row.name}`, h("input", { ...field, value: cell.points })),
      h("button", { type: "button", onclick: () => editor.close() }, "Cancel"),
      h("button.main", { type: "submit" }, "Save"),
      h("p", { role: "alert" }),
    ]),
  ]);
  editor.showModal();
  editor.querySelector("input").select();
}

function cellOf(side, row, cell) {
  const text = cell.bust ? "Bust" : cell.points === null ? "" : signed(cell.points);
  if (row.row === null) return h("td", { key: side.name }, text);
  const label = `${side.label}, ${row.name}: ${text || "empty"}`;
  const button = { key: `${row.row} ${side.name}`, type: "button", "aria-label": label, is: { bust: cell.bust } };
  return h("td", { key: side.name }, h("button", { ...button, onclick: () => edit(side, row, cell) }, text));
}

function rowOf(row, sides) {
  return h("tr", { key: String(row.row), is: { now: row.now } }, [
    h("th", { scope: "row" }, capitalised(row.name), row.par && h("small", {}, ` par ${row.par}`)),
    sides.map((side, seat) => cellOf(side, row, row.cells[seat])),
  ]);
}

let followed = null;

/** Scrolls to the round in hand once for each new round, and otherwise leaves the sheet where it was put. */
function follow(row) {
  if (row === followed) return;
  followed = row;
  requestAnimationFrame(() => {
    const box = document.querySelector(".sheet");
    if (box && row !== undefined) box.scrollTop = box.scrollHeight;
  });
}

export function sheet(scene, sides) {
  follow(scene.rows.find((row) => row.now)?.row);
  const across = (tag, props, text) =>
    sides.map((side) =>
      h(tag, { key: side.name, is: { playing: side.playing }, vars: { side: side.colour }, ...props }, text(side)),
    );
  return h("div.sheet", { vars: { rows: scene.rows.length, count: sides.length } }, [
    h("table", {}, [
      h("thead", {}, h("tr", {}, h("td"), across("th", { scope: "col" }, (side) => side.label))),
      h("tbody", {}, [scene.rows.map((row) => rowOf(row, sides))]),
      h("tfoot", {}, [
        h("tr", {}, [
          h("th", { scope: "row" }, scene.goal === 0 ? "Left" : "Total"),
          across("td", {}, (side) => signed(side.score)),
        ]),
      ]),
    ]),
  ]);
}
