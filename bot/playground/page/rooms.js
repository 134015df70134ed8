// Going between rooms. An address ends in #secret.room, and simcord reloads when that changes.
const [secret, here] = location.hash.split(".");
for (const link of document.querySelectorAll("#rooms a")) {
  link.href = `/${secret}.${link.dataset.room}`;
  if (link.dataset.room === here) link.setAttribute("aria-current", "page");
}

// A window stays its member from room to room. simcord's script opens a page as the first.
const picker = document.getElementById("viewer-picker");
addEventListener("pagehide", () => picker.value && sessionStorage.setItem("member", picker.value));
const fetchAsGiven = window.fetch;
window.fetch = (path, options) => {
  const body = JSON.stringify({ viewer_id: sessionStorage.getItem("member") });
  return fetchAsGiven(path, path === "/api/pages" ? { ...options, body } : options);
};

// The status line reports every success too, and all in a tester's words.
const TROUBLES = [
  [/interrupted|uncertain/, "The playground has stopped."],
  [/unavailable|Reload/, "Open the whole address that the playground printed at its last start."],
  [/not completed/, "That was not taken. For a command, pick it and its options from the list."],
];
const status = document.getElementById("action-status");
const trouble = Object.assign(document.createElement("span"), { id: "trouble", role: "alert" });
status.after(trouble);
new MutationObserver(() => {
  trouble.textContent = TROUBLES.find(([said]) => said.test(status.textContent))?.[1] ?? "";
}).observe(status, { childList: true, characterData: true, subtree: true });
