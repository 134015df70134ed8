// An address ends in #secret.room, and simcord's page loads afresh whenever that changes.
const [secret, here] = location.hash.split(".");
for (const link of document.querySelectorAll("#rooms a")) {
  link.href = `${secret}.${link.dataset.room}`;
  if (link.dataset.room === here) link.setAttribute("aria-current", "page");
}

// The bot's links to boards lead to rooms, and would each open another tab.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a.markdown-link");
  if (link?.origin === location.origin) link.target = "_self";
});

// The status line reports every success too, in a tester's words.
const status = document.getElementById("action-status");
new MutationObserver(() => {
  const trouble = /interrupted|not completed|uncertain|unavailable|Reload/.test(status.textContent);
  status.classList.toggle("trouble", trouble);
}).observe(status, { childList: true, characterData: true, subtree: true });

const composer = document.getElementById("channel-composer");
const input = document.getElementById("channel-composer-input");
let choosing = false;
document.addEventListener("keydown", (event) => {
  // As in Discord, Enter sends a command unless an option was picked with the arrow keys.
  const chip = composer.querySelector(".command-chip");
  if (event.key === "Enter" && !choosing && chip && [chip, document.body].includes(event.target)) {
    event.preventDefault();
    event.stopPropagation();
    composer.requestSubmit();
  }
  choosing = event.key.startsWith("Arrow");
}, true);

// simcord reads no options from typed text, and would post the whole line as chat.
input.addEventListener("input", () => {
  const typedOptions = /^\/\w[\w ]* \S*:/.test(input.value);
  input.setCustomValidity(typedOptions ? "Pick the command from the list, then its options." : "");
  if (typedOptions) input.reportValidity();
});

// simcord loses the bottom when a message grows after it has come, as one with a picture does.
const timeline = document.getElementById("channel-timeline");
let following = true;
let before = { top: 0, height: 0 };
timeline.addEventListener("scroll", () => {
  const { scrollTop: top, scrollHeight: height, clientHeight } = timeline;
  if (height - top - clientHeight < 4) following = true;
  else if (top < before.top && height === before.height) following = false;
  before = { top, height };
});
composer.addEventListener("submit", () => { following = true; }, true);
new ResizeObserver(() => {
  if (following) timeline.scrollTop = timeline.scrollHeight;
  before = { top: timeline.scrollTop, height: timeline.scrollHeight };
}).observe(document.getElementById("channel-message-list"));
