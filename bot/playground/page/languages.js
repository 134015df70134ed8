// The language of each member's Discord client. Every action of theirs carries it.
const picker = document.getElementById("language-picker");
const member = document.getElementById("viewer-picker");
const chosen = (id) => localStorage.getItem(`language of ${id}`) ?? "en-US";
picker.addEventListener("change", () => localStorage.setItem(`language of ${member.value}`, picker.value));

const fetchAsGiven = window.fetch;
window.fetch = async (path, options) => {
  if (path === "/api/action") {
    const body = JSON.stringify({ ...JSON.parse(options.body), locale: chosen(member.value) });
    options = { ...options, body };
  }
  const answer = await fetchAsGiven(path, options);
  if (answer.ok && /^\/api\/(pages|state)$/.test(path)) {
    const wanted = chosen((await answer.clone().json()).viewerId);
    if (picker.value !== wanted) picker.value = wanted; // or an open list would be reset
  }
  return answer;
};
