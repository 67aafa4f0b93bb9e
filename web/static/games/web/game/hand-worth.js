// What a hand is worth, towards a bid and as a pass, worked out without the server's word.
const FULL_HAND = 5;

export function worth(dice, face, onesWild, rules) {
  const matched = dice.filter((die) => die === face || (onesWild && die === 1)).length;
  if (rules.patterns !== "on" || dice.length !== FULL_HAND) return matched;
  if (new Set(dice).size === FULL_HAND) return 0;
  return matched === FULL_HAND ? matched + 1 : matched;
}

/** Whether a hand is five different faces, five alike, or three and two. */
export function isPaso(dice) {
  const groups = [...new Set(dice)].map((face) => dice.filter((die) => die === face).length);
  return ["1,1,1,1,1", "5", "2,3"].includes(groups.sort().join());
}
