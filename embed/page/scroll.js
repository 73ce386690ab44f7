// Keeps her place. `#page` scrolls, not the window, which cannot in a frame with scrolling="no".

import { byId } from "./dom.js";

const SCROLL_MARGIN = 16;

function gently() {
  return matchMedia("(prefers-reduced-motion: no-preference)").matches ? "smooth" : "instant";
}

/** @param {Change["kind"]} kind */
function startOfUnread(kind) {
  const unread = kind === "restarted" ? "h1" : kind === "menu" ? "#prompt" : ".latest";
  return /** @type {HTMLElement | null} */ (document.querySelector(unread) ?? byId("turn").querySelector("h2"));
}

/**
 * Scrolls towards the end of the choices, but not past the start of the unread text. The focus
 * goes there too, so that a screen reader reads it and the next Tab reaches the first choice.
 * @param {Change["kind"]} kind
 */
export function bringIntoView(kind) {
  const [page, start] = [byId("page"), startOfUnread(kind)];
  if (start === null) return;
  if (kind !== "undone" || document.activeElement !== byId("undo")) start.focus({ preventScroll: true });
  const { top, bottom } = page.getBoundingClientRect();
  const toStart = start.getBoundingClientRect().top - top - SCROLL_MARGIN;
  const toEnd = byId("turn").getBoundingClientRect().bottom - bottom + SCROLL_MARGIN;
  const distance = kind === "restarted" ? -page.scrollTop : Math.min(toStart, Math.max(toEnd, 0));
  page.scrollBy({ top: distance, behavior: kind === "turn" ? gently() : "instant" });
}

/** Offers an arrow while a long text keeps the choices below the screen. Tab does the same for keys. */
export function pointToChoices() {
  const [page, onward] = [byId("page"), byId("onward")];
  const update = (/** @type {IntersectionObserverEntry[]} */ entries) => {
    for (const { isIntersecting, boundingClientRect } of entries) {
      onward.hidden = isIntersecting || boundingClientRect.top < 0;
    }
  };
  new IntersectionObserver(update, { root: page, rootMargin: "0px 0px -72px" }).observe(byId("turn"));
  onward.addEventListener("click", () => page.scrollBy({ top: 0.85 * page.clientHeight, behavior: gently() }));
}
