// How to play, under classic rules.
import { html } from "../core/ui.js";
import { Bid, Hand, counts } from "../parts/dice.js";

const bid = (quantity, face) => html`<${Bid} bid=${{ quantity, face }} />`;
const fours = (die) => counts(die, 4, true);

export function Help() {
  return html`<div class="narrow wide help">
    <h1>How to play</h1>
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
        <li>By keyboard: left and right pick the face, up and down the number, Enter bids, and Tab reaches “Liar!”.</li>
        <li>After a game, “Verify these dice” deals it again in your browser to show that no die was changed.</li>
      </ul>
    </section>
  </div>`;
}
