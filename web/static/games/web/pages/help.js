// How to play, under classic rules.
import { guestsAllowed, session } from "../core/session.js";
import { html } from "../core/ui.js";
import { Bid, Hand, counts } from "../parts/dice.js";
import { StartGuide } from "../practice/first-round.js";

const bid = (quantity, face) => html`<${Bid} bid=${{ quantity, face }} />`;
const fours = (die) => counts(die, 4, true);

export function Help() {
  return html`<div class="narrow wide help">
    <h1>How to play</h1>
    ${(guestsAllowed || session.get()) && html`<div class="row"><${StartGuide} /></div>`}
    <section class="card"><h2>1. Peek</h2>
      <p>Everyone shakes five dice under a cup. You see only your own.</p>
      <${Hand} dice=${[1, 2, 4, 4, 6]} />
    </section>
    <section class="card"><h2>2. Bid</h2>
      <p>${bid(3, 4)} says that all the cups together hide at least three fours. Ones are wild: they count as any face, and cannot be bid.</p>
      <p>The next player must raise, with more of that face, like ${bid(4, 4)}, or with any number of a higher face, like ${bid(1, 5)}.</p>
    </section>
    <section class="card"><h2>3. Or call liar</h2>
      <p>The cups go up. If the bid is there, the caller loses a die. If not, the bidder does. Here ${bid(4, 4)} is good:</p>
      <div class="row"><${Hand} dice=${[1, 2, 4, 4, 6]} counted=${fours} /><${Hand} dice=${[2, 3, 4, 5, 5]} counted=${fours} /></div>
    </section>
    <section class="card"><h2>4. Keep a die</h2>
      <p>The loser opens the next round, and the last player with dice wins. When someone with one die bids, that face is locked for the round: only the number can rise.</p>
    </section>
    <section class="card"><h2>Good to know</h2>
      <ul class="rules">
        <li>A table may have house rules. You see them before you sit down.</li>
        <li>If your time runs out, the server moves for you. Miss too many turns in a row and you forfeit.</li>
        <li>A table may give each player a time bank, which is used before a turn counts as missed.</li>
        <li>A table may limit the whole game. When time is called, most dice wins, and then least clock used. Whoever uses far more than their share of the time is warned, and then placed last.</li>
        <li>With turns of an hour or more, your clock stands still in the quiet hours that you set in Settings.</li>
        <li>Quick matches are rated, and so is any table whose host asks, unless a guest or a bot has a seat. Once the dice are dealt, leaving is a loss.</li>
        <li>Leave quick matches without making a move, and from the second time in a week you wait before you can queue again.</li>
        <li>By keyboard: left and right pick the face, up and down the number, Enter bids, and Tab reaches “Liar!”.</li>
        <li>Against bots alone, you can ask for a hint and see the odds of each bid. After any game, the review shows what luck and play each did.</li>
        <li>After a game, “Verify these dice” deals it again in your browser to show that no die was changed.</li>
      </ul>
    </section>
  </div>`;
}
