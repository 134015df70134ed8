// Going between rooms. An address ends in #secret.room, and simcord reloads when that changes.
const [secret, named] = location.hash.slice(1).split(".");
const address = (name) => `/#${secret}.${name}`;
export const goTo = (name) => location.assign(address(name));
const links = [...document.querySelectorAll("#rooms a")];
for (const link of links) link.href = address(link.dataset.room);

// An address that names no known room opens the channel. simcord's script reads it after this.
const linkTo = (name) => links.find((link) => link.dataset.room === name);
const channel = links[0].dataset.room;
const inThread = /^\d+$/.test(named); // by its id, which only the server can check
export const room = inThread || linkTo(named) ? named : channel;
linkTo(room)?.setAttribute("aria-current", "page");
history.replaceState(null, "", `${location.search}#${secret}.${room}`);

// A window stays its member from room to room. simcord's script opens a page as the first.
const picker = document.getElementById("viewer-picker");
addEventListener("pagehide", () => picker.value && sessionStorage.setItem("member", picker.value));
const fetchAsGiven = window.fetch;
window.fetch = async (path, options) => {
  if (path !== "/api/pages") return fetchAsGiven(path, options);
  const body = JSON.stringify({ viewer_id: sessionStorage.getItem("member") });
  const answer = await fetchAsGiven(path, { ...options, body });
  if (inThread && answer.status === 401) location.replace(address(channel));
  return answer;
};
