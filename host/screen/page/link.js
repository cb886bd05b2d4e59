// The connection to the host: pictures come in, and taps and lines go out.

import { now } from "./time.js";

const RETRY_SECONDS = 2;
const SENDING_SECONDS = 10;

export const address = (path) => path + location.search;

export function follow(onPicture, onLost) {
  let events;
  let retry;
  const connect = () => {
    events?.close();
    clearTimeout(retry);
    // A browser has only six connections to an address, so a hidden tab gives up its own.
    if (document.hidden) return;
    events = new EventSource(address("/events"));
    events.onmessage = ({ data }) => {
      const picture = JSON.parse(data);
      onPicture({ ...picture, shownAt: now() - picture.age });
    };
    events.onerror = async () => {
      events.close();
      retry = setTimeout(connect, RETRY_SECONDS * 1000);
      onLost(await whyLost());
    };
  };
  document.addEventListener("visibilitychange", connect);
  connect();
}

/** An EventSource does not say why it failed. */
async function whyLost() {
  const response = await fetch(address("/")).catch(() => null);
  if (!response) return "No connection to the host. Trying again…";
  return response.ok ? "The host has no room for another page. Trying again…" : response.text();
}

let sending = Promise.resolve();

/** Sends a line or a tap, after any that were sent before. Resolves to what went wrong, if anything did. */
export function post(path, body) {
  sending = sending.then(async () => {
    const signal = AbortSignal.timeout(SENDING_SECONDS * 1000);
    const response = await fetch(address(path), { method: "POST", body, signal }).catch(() => null);
    if (!response) return "The host did not answer.";
    return response.ok ? null : response.text();
  });
  return sending;
}
