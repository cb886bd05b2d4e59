// When the button that has the focus goes away, its nearest neighbour takes it.

const usable = (node) => node.isConnected && !node.closest("[inert]") && node.checkVisibility?.() !== false;
// The next card is a likelier wish than disputing the last.
const isHeir = (button) => usable(button) && !button.matches(".dispute");

export function keepingFocus(change) {
  const held = document.activeElement;
  const around = [];
  for (let box = held?.parentElement; box && held !== document.body; box = box.parentElement) around.push(box);
  const buttons = [...document.querySelectorAll("button")];
  const following = buttons.slice(buttons.indexOf(held) + 1);
  change();
  if (!around.length || (document.activeElement === held && usable(held))) return;
  // Never the text box, which would bring up a phone's keyboard.
  const within = (box) =>
    [
      ...box.querySelectorAll(":scope > .question button"),
      ...following.filter((button) => box.contains(button)),
      ...box.querySelectorAll("button"),
    ].find(isHeir);
  const heir = usable(held) ? held : around.map(within).find(Boolean);
  heir?.focus({ preventScroll: !held.matches(":focus-visible") && matchMedia("(pointer: coarse)").matches });
}
