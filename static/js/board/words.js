// The table's messages, translated by the server.
const WORDS = JSON.parse(document.getElementById("words").textContent);
const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };

export function say(key, card, rounds) {
  return WORDS[key].replace("{card}", card ? SUITS[card[0]] + card.slice(1) : "").replace("{rounds}", rounds);
}

export function notify(text) {
  const line = Object.assign(document.createElement("p"), { textContent: text });
  document.getElementById("notice").replaceChildren(line);
}

export function announce(text) {
  const announcer = document.getElementById("announcer");
  announcer.append(Object.assign(document.createElement("p"), { textContent: text }));
  while (announcer.children.length > 12) announcer.firstChild.remove();
}
