// The sign-in page's steps. Every sentence is in the template, or comes from the service.

const part = (id) => document.getElementById(id);
const [ask, verify, waitlist] = [part("ask"), part("verify"), part("waitlist")];
const { email, invitation } = ask.elements;
const { code } = verify.elements;

/** Shows one passing message, or none. */
function say(id, words) {
  if (words) part(id).textContent = words;
  for (const message of document.querySelectorAll("[data-passing]")) message.hidden = message.id !== id;
  // On a phone it may be under the keyboard.
  part(id)?.scrollIntoView({ block: "nearest" });
}

function setBusy(busy) {
  for (const button of document.querySelectorAll("button")) button.disabled = busy;
}

function showStep(form) {
  for (const step of document.querySelectorAll("[data-step]")) step.hidden = step !== form;
  if (form === waitlist) waitlist.elements.email.value = email.value;
  const field = form.querySelector("input[required]");
  field?.focus();
  field?.select();
}

/** The service's answer, or nothing once the page has said why not. */
async function post(form, fields) {
  say();
  setBusy(true);
  try {
    const response = await fetch(form.action, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-Reelwright-Studio": "1" },
      body: JSON.stringify({ email: email.value, invitation: invitation?.value, ...fields }),
    });
    const answer = await response.json();
    if (answer.state) return showStanding(answer);
    if (response.ok) return answer;
    if (answer.error === "no_account" && waitlist) showStep(waitlist);
    say("refused", answer.message);
  } catch {
    say("unreachable");
  } finally {
    setBusy(false);
  }
}

/** Where an address stands with the waitlist. */
function showStanding({ state, message }) {
  part("place").textContent = message;
  showStep(state === "waiting" ? part("waiting") : ask);
  if (state !== "waiting") say("standing", message);
}

async function requestCode(confirmation) {
  const answer = await post(ask);
  if (!answer) return;
  part("sent-to").textContent = email.value;
  code.value = "";
  showStep(verify);
  say(answer.delayed ? "delayed" : confirmation);
}

function onSubmit(form, act) {
  form?.addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}

onSubmit(ask, () => requestCode());

onSubmit(verify, async () => {
  // A pasted code often brings spaces or a dash with it.
  const answer = await post(verify, { code: code.value.replace(/[\s-]/g, "") });
  if (!answer) return code.select();
  // The fragment is a place in Studio, which the service never sees.
  location.replace(verify.dataset.next + (answer.joined ? `#/${answer.joined}` : location.hash));
});

onSubmit(waitlist, () => {
  email.value = waitlist.elements.email.value;
  void post(waitlist);
});

part("resend").addEventListener("click", () => requestCode("resent"));

for (const button of document.querySelectorAll("[data-to]")) {
  button.addEventListener("click", () => {
    say();
    showStep(part(button.dataset.to));
  });
}
