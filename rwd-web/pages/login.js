// The sign-in page's two steps. Every sentence is in the template, or comes from the service.

const part = (id) => document.getElementById(id);
const [ask, verify] = [part("ask"), part("verify")];
const { email } = ask.elements;
const { code } = verify.elements;

/** Shows one passing message, or none. */
function say(id) {
  for (const message of document.querySelectorAll("[data-passing]")) message.hidden = message.id !== id;
}

function setBusy(busy) {
  for (const button of document.querySelectorAll("button")) button.disabled = busy;
}

function showStep(form, field) {
  for (const step of [ask, verify]) step.hidden = step !== form;
  field.focus();
  field.select();
}

/** The service's answer, or nothing once the page has said why not. */
async function post(form, fields) {
  say();
  setBusy(true);
  try {
    const response = await fetch(form.action, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-Reelwright-Studio": "1" },
      body: JSON.stringify({ email: email.value, ...fields }),
    });
    const answer = await response.json();
    if (response.ok) return answer;
    part("refused").textContent = answer.message;
    say("refused");
  } catch {
    say("unreachable");
  } finally {
    setBusy(false);
  }
}

async function requestCode(confirmation) {
  const answer = await post(ask);
  if (!answer) return;
  part("sent-to").textContent = email.value;
  code.value = "";
  showStep(verify, code);
  say(answer.delayed ? "delayed" : confirmation);
}

ask.addEventListener("submit", async (event) => {
  event.preventDefault();
  await requestCode();
});

verify.addEventListener("submit", async (event) => {
  event.preventDefault();
  // A pasted code often brings spaces or a dash with it.
  if (!(await post(verify, { code: code.value.replace(/[\s-]/g, "") }))) return showStep(verify, code);
  // The fragment is a place in Studio, which the service never sees.
  location.replace(verify.dataset.next + location.hash);
});

part("resend").addEventListener("click", () => requestCode("resent"));

part("back").addEventListener("click", () => {
  say();
  showStep(ask, email);
});
