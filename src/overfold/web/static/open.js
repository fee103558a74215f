// [data-open] sends a file that the player picks to that address, and goes to the page that shows it.

import { api } from "./live.js";

for (const opener of document.querySelectorAll("[data-open]")) {
  const [button, file, message] = opener.children;
  button.addEventListener("click", () => file.click());
  file.addEventListener("change", async () => {
    message.textContent = "Opening…";
    try {
      location.assign((await api("POST", opener.dataset.open, file.files[0], "")).address);
    } catch (problem) {
      message.textContent = problem.message;
    }
    file.value = "";
  });
}
