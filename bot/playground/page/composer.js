// As in Discord, Enter sends a command unless there is a suggestion to take.
const composer = document.getElementById("channel-composer");
let lastKey = "";
document.addEventListener("keydown", (event) => {
  const chip = composer.querySelector(".command-chip");
  const inOption = event.target.matches(".command-option-input");
  if (event.key === "Enter" && chip && (inOption || [chip, document.body].includes(event.target))) {
    event.preventDefault();
    event.stopPropagation();
    const suggestion = document.querySelector(".command-popup:not([hidden]) [aria-selected=true]");
    // The chip's own list is of further options, and a field's opens again on what was taken.
    const offersNews = inOption && suggestion?.dataset.value !== event.target.value;
    if (suggestion && (offersNews || lastKey.startsWith("Arrow"))) suggestion.click();
    else composer.requestSubmit();
  }
  lastKey = event.key;
}, true);

// What is left in the box after a command is given up would be the start of the next.
composer.addEventListener("click", (event) => {
  if (!event.target.closest(".command-context-close")) return;
  setTimeout(() => document.getElementById("channel-composer-input").select());
}, true);
