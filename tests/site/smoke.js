// Plays each game of the small site from inside its page, and prints the verdicts and streaks.

Date.now = () => Date.parse("2027-01-02T12:00:00Z");

const report = (text) => console.log(`smoke: ${text}`);
const all = (selector) => [...document.querySelectorAll(selector)];

async function find(selector, text) {
  for (;;) {
    const found = all(selector).find((each) => !text || each.textContent === text);
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

async function press(...labels) {
  for (const label of labels) (await find("button:enabled", label)).click();
}

async function type(words) {
  const input = await find(".entry input");
  for (const word of words.split(" ")) {
    input.value = word;
    input.form.requestSubmit();
  }
}

const GAMES = {
  ladder: () => type("cot cog dog"),
  survival: () => type("crate trace rate").then(() => press("Finish", "End the game")),
  duel: () => press("BAND", "BONE"),
};

async function playAll() {
  const verdicts = [];
  for (const [game, play] of Object.entries(GAMES)) {
    location.hash = game;
    await find(`.game.${game}`);
    await play();
    verdicts.push((await find(".outcome h3")).textContent);
  }
  const streaks = all("#streaks b").map((each) => each.textContent);
  return [...verdicts, streaks.join(" ")].join(" | ");
}

addEventListener("error", ({ message }) => report(message));
playAll().then(report, report);
