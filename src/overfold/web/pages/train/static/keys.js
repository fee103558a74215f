// [data-keys] lists the keys that press a button or follow a link, and Enter presses the main one.

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const typing = event.target.matches("input:not([type=radio]), textarea, select");
  const pressing = event.target.matches("button, a, summary") && (event.key === " " || event.key === "Enter");
  if (pressing || (typing && !(event.target.id === "given" && event.key === "Enter"))) return;
  const button = event.key === "Enter"
    ? document.querySelector("#stage .primary")
    : [...document.querySelectorAll("[data-keys]")].find((each) => event.key.length === 1 && each.dataset.keys.includes(event.key.toLowerCase()));
  if (!button) return;
  event.preventDefault();
  button.click();
});
