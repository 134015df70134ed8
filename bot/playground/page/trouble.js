// What went wrong, from the server's answers. simcord's own status line changes at every resize.
const STOPPED = "The playground has stopped. Start it again, and open the address that it prints.";
const WRONG_ADDRESS = "This address is old or not complete. " +
  "Copy the whole address from the terminal where the playground runs, and open it.";
const EXPIRED = "This page has expired. Reload it.";
const DELETED = "This thread was deleted. Go back to #yard, at the top.";
const NOT_TAKEN = "That did not work. The page may have changed: look, and try again.";
const NOT_THE_MEMBERS_ACTIONS = /^(configure_presentation|browse_|autocomplete_)/;

const trouble = Object.assign(document.createElement("p"), { id: "trouble", role: "alert" });
document.getElementById("channel-composer").before(trouble);

const fetchAsGiven = window.fetch;
window.fetch = async (path, options) => {
  if (!/^\/api\/(pages|state|action)$/.test(path)) return fetchAsGiven(path, options);
  const answer = await fetchAsGiven(path, options).catch((error) => {
    if (error.name !== "AbortError") trouble.textContent = STOPPED;
    throw error;
  });
  if (trouble.textContent === STOPPED) trouble.textContent = "";
  if (!answer.ok) {
    trouble.textContent = answer.status === 401 ? WRONG_ADDRESS : EXPIRED;
    document.body.prepend(trouble); // where it hides the rest
  } else if (path !== "/api/action") {
    if ((await answer.clone().json()).status !== "access_denied") return answer;
    if (trouble.textContent === DELETED) return answer; // an alert is read out at each change
    trouble.textContent = DELETED;
    document.getElementById("preview-stage").prepend(trouble); // simcord hides the composer
  } else if (!NOT_THE_MEMBERS_ACTIONS.test(JSON.parse(options.body).kind)) {
    const { refusal, settlement } = await answer.clone().json();
    trouble.textContent = refusal ?? (settlement === "settled" ? "" : NOT_TAKEN);
  }
  return answer;
};
