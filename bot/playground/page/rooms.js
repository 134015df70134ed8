// Going between rooms. An address ends in #secret.room, and simcord reloads when that changes.
const [secret, room] = location.hash.slice(1).split(".");
const links = [...document.querySelectorAll("#rooms a")];
for (const link of links) link.href = `/#${secret}.${link.dataset.room}`;

// An address that names no known room opens the channel. simcord's script reads it after this.
const here = links.find((link) => link.dataset.room === room) ?? links[0];
here.setAttribute("aria-current", "page");
history.replaceState(null, "", location.search + here.hash);

// A window stays its member from room to room. simcord's script opens a page as the first.
const picker = document.getElementById("viewer-picker");
addEventListener("pagehide", () => picker.value && sessionStorage.setItem("member", picker.value));
const fetchAsGiven = window.fetch;
window.fetch = (path, options) => {
  const body = JSON.stringify({ viewer_id: sessionStorage.getItem("member") });
  return fetchAsGiven(path, path === "/api/pages" ? { ...options, body } : options);
};
