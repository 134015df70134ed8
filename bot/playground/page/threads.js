// The picker of threads, which is filled from each state that simcord's script fetches.
import { goTo, room } from "./rooms.js";

const picker = document.getElementById("thread-picker");
picker.addEventListener("change", () => goTo(picker.value));
let listed;

function list(threads) {
  if (listed === JSON.stringify(threads)) return; // or an open list would be reset twice a second
  listed = JSON.stringify(threads);
  const title = Object.assign(new Option("Threads", ""), { hidden: true, disabled: true });
  picker.replaceChildren(title, ...threads.map(({ id, name, archived }) =>
    new Option(archived ? `${name} (archived)` : name, id)));
  const inThread = threads.some(({ id }) => id === room);
  picker.value = inThread ? room : "";
  picker.ariaCurrent = inThread ? "page" : null;
  picker.hidden = !threads.length;
}

// On a phone the thread's name takes the place of the links to other members' DMs.
function markOthersDMs({ viewers, viewerId }) {
  const own = viewers.find(({ id }) => id === viewerId).username;
  for (const link of document.querySelectorAll("#rooms a:not(:first-child)")) {
    link.classList.toggle("others-dms", link.dataset.room !== own);
  }
}

const fetchAsGiven = window.fetch;
window.fetch = async (path, options) => {
  const answer = await fetchAsGiven(path, options);
  if (answer.ok && /^\/api\/(pages|state)$/.test(path)) {
    const state = await answer.clone().json();
    list(state.threads);
    markOthersDMs(state);
  }
  return answer;
};
