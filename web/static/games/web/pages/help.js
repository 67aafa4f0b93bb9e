// How to play: the classic game, and then what each other preset changes.
import { t } from "../core/language.js";
import { guestsAllowed, session } from "../core/session.js";
import { html } from "../core/ui.js";
import { Bid, Hand, counts } from "../parts/dice.js";
import { meaning, useRuleBook } from "../parts/rules.js";
import { LearnPreset, StartGuide } from "../practice/guides.js";

const bid = (quantity, face) => html`<${Bid} bid=${{ quantity, face }} />`;
const fours = (die) => counts(die, 4, true);

const EXAMPLES = {
  common: t("After 3 fours you may bid 3 fives or 4 twos, but not 2 sixes."),
  perudo: t("After 5 fours you may bid 3 ones. After 3 ones, bid more ones or at least 7 of another face."),
  dudo: t("With 2, 2, 2, 5, 5 your pass is true. With 1, 2, 2, 5, 5 it is a bluff, since ones are not wild in a pass."),
  dahua: t("After 5 fours you may bid 5 pure twos. After that, a bid with wild ones needs at least 10."),
  boxed: t("After 7 fives you may bid 4 stars. After 4 stars, bid more stars or at least 8 of a number."),
};

function OtherGames({ canPlay }) {
  const book = useRuleBook().data;
  return book && html`<section class="card"><h2>${t("Other ways to play")}</h2>
    <p>${t("Each of these changes the classic game. A host can also mix their rules.")}</p>
    ${book.presets.filter(({ name }) => name !== "classic").map((preset) => html`<details>
      <summary>${preset.label}<small>${preset.description}</small></summary>
      <ul class="rules">${book.options.filter((option) => preset.rules[option.name] !== option.default)
        .map((option) => html`<li>${meaning(option, preset.rules[option.name])}</li>`)}</ul>
      <p>${EXAMPLES[preset.name]}</p>
      ${canPlay && html`<${LearnPreset} preset=${preset}>${t("Learn {preset}", { preset: preset.label })}<//>`}
    </details>`)}
  </section>`;
}

export function Help() {
  const canPlay = guestsAllowed || session.get();
  return html`<div class="narrow wide help">
    <h1>${t("How to play")}</h1>
    ${canPlay && html`<div class="row"><${StartGuide} /></div>`}
    <section class="card"><h2>${t("1. Peek")}</h2>
      <p>${t("Everyone shakes five dice under a cup. You see only your own.")}</p>
      <${Hand} dice=${[1, 2, 4, 4, 6]} />
    </section>
    <section class="card"><h2>${t("2. Bid")}</h2>
      <p>${t("{bid} says that all the cups together hide at least three fours. Ones are wild: they count as any face, and cannot be bid.", { bid: bid(3, 4) })}</p>
      <p>${t("The next player must raise, with more of that face, like {more}, or with any number of a higher face, like {higher}.", { more: bid(4, 4), higher: bid(1, 5) })}</p>
    </section>
    <section class="card"><h2>${t("3. Or call liar")}</h2>
      <p>${t("The cups go up. If the bid is there, the caller loses a die. If not, the bidder does. Here {bid} is good:", { bid: bid(4, 4) })}</p>
      <div class="row"><${Hand} dice=${[1, 2, 4, 4, 6]} counted=${fours} /><${Hand} dice=${[2, 3, 4, 5, 5]} counted=${fours} /></div>
    </section>
    <section class="card"><h2>${t("4. Keep a die")}</h2>
      <p>${t("The loser opens the next round, and the last player with dice wins. When someone with one die bids, that face is locked for the round: only the number can rise.")}</p>
    </section>
    <${OtherGames} canPlay=${canPlay} />
    <section class="card"><h2>${t("Good to know")}</h2>
      <ul class="rules">
        <li>${t("A table may have house rules. You see them before you sit down.")}</li>
        <li>${t("If your time runs out, the server moves for you. Miss too many turns in a row and you forfeit.")}</li>
        <li>${t("A table may give each player a time bank, which is used before a turn counts as missed.")}</li>
        <li>${t("A table may limit the whole game. When time is called, most dice or lives wins, and then least clock used. Whoever uses far more than their share of the time is warned, and then placed last.")}</li>
        <li>${t("With turns of an hour or more, your clock stands still in the quiet hours that you set in Settings.")}</li>
        <li>${t("Quick matches are rated, and so is any table whose host asks, unless a guest or a bot has a seat. Once the dice are dealt, leaving is a loss.")}</li>
        <li>${t("Leave quick matches without making a move, and from the second time in a week you wait before you can queue again.")}</li>
        <li>${t("By keyboard: left and right pick the face, up and down the number, Enter bids, and Tab reaches “Liar!”.")}</li>
        <li>${t("Against bots alone, you can ask for a hint and see the odds of each bid. After any game, the review shows what luck and play each did.")}</li>
        <li>${t("After a game, “Verify these dice” deals it again in your browser to show that no die was changed.")}</li>
      </ul>
    </section>
  </div>`;
}
