// Keeping the right message in view.
import { goTo } from "./rooms.js";

const timeline = document.getElementById("channel-timeline");
const list = document.getElementById("channel-message-list");
const message = (id) => list.querySelector(`[data-message-id="${CSS.escape(id)}"]`);
const newest = () => list.lastElementChild?.dataset.messageId;

// A link from another room names its message in the query.
let sought = location.search.slice(1);
history.replaceState(null, "", `/${location.hash}`);
let following = true;
let lastGesture = -Infinity;
let lastTap = { at: -Infinity };

// simcord loses the bottom when a message grows after it has come, as one with a picture does.
function keepInView() {
  if (performance.now() - lastTap.at < 3000 && newest() !== lastTap.newest) following = true;
  if (sought && message(sought)) message(sought).scrollIntoView({ block: "end" });
  else if (following) timeline.scrollTop = timeline.scrollHeight;
}
for (const box of [list, timeline]) new ResizeObserver(keepInView).observe(box);
new MutationObserver(keepInView).observe(list, { childList: true });

for (const gesture of ["wheel", "touchmove", "keydown", "pointerdown", "pointermove"]) {
  timeline.addEventListener(gesture, (event) => {
    if (gesture === "pointermove" && !event.buttons) return;
    if (gesture === "pointerdown" && event.target !== timeline) return; // not on the scroll bar
    [lastGesture, lastTap, sought] = [performance.now(), { at: -Infinity }, ""];
  }, { passive: true });
}
timeline.addEventListener("scroll", () => {
  if (timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight < 4) following = true;
  else if (performance.now() - lastGesture < 1000) following = false;
});
document.getElementById("channel-composer").addEventListener("submit", () => {
  [following, sought] = [true, ""];
}, true);
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.closest("form")) [following, sought] = [true, ""];
}, true);

const dismissed = new CSSStyleSheet();
document.adoptedStyleSheets = [dismissed];

list.addEventListener("click", (event) => {
  const link = event.target.closest("a.markdown-link");
  if (link?.origin === location.origin) {
    event.preventDefault();
    const id = link.search.slice(1);
    if (link.hash !== location.hash || !message(id)) return location.assign(link.href);
    [following, sought] = [false, id];
    keepInView();
  } else if (event.target.closest(".thread-summary")) {
    goTo(event.target.closest("[data-message-id]").dataset.messageId); // which is the thread's too
  } else if (event.target.closest(".component-button")) {
    [lastTap, sought] = [{ at: performance.now(), newest: newest() }, ""];
  } else if (event.target.matches(".message-ephemeral-note")) {
    const { messageId } = event.target.closest("[data-message-id]").dataset;
    dismissed.insertRule(`[data-message-id="${messageId}"] { display: none !important; }`);
  }
}, true);
