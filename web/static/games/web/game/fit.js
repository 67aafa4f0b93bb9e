// Keeps the controls on the first screen, by making the table above them give way.
import { useLayoutEffect, useRef } from "../core/ui.js";

// Each is taken only if those before it were not enough. fit.css says what they do.
const STEPS = ["trim", "no-cups", "one-row", "essentials"];
const MARGIN_PX = 6;
const MOST_STRETCH_PX = 140;

/** `turnHeight` is kept free between turns too, so that the table does not change shape at every move. */
function fit(stage, steps, turnHeight) {
  const controls = stage.querySelector(".controls"), table = stage.querySelector(".table");
  stage.dataset.fit = "";
  stage.style.removeProperty("--table-height");
  if (!controls) return;
  if (controls.matches(".mine")) turnHeight.current = 0;
  function spare() {
    const { top, height } = controls.getBoundingClientRect();
    return document.documentElement.clientHeight - MARGIN_PX - (scrollY + top + Math.max(height, turnHeight.current));
  }
  for (const step of steps) if (spare() < 0) stage.dataset.fit += ` ${step}`;
  const stretch = Math.max(0, Math.min(MOST_STRETCH_PX, spare()));
  stage.style.setProperty("--table-height", `${Math.floor(table.offsetHeight + stretch)}px`);
  if (controls.matches(".mine")) turnHeight.current = controls.offsetHeight;
}

/** Returns a ref for the stage. With `everySeat`, no seat is put where it must be scrolled to. */
export function useFit({ everySeat }) {
  const stage = useRef(), turnHeight = useRef(0);
  const steps = everySeat ? STEPS.slice(0, STEPS.indexOf("one-row")) : STEPS;
  useLayoutEffect(() => {
    function refit() {
      // Trying the steps moves things for a moment, which must not lose anyone's place.
      const others = stage.current.querySelector(".others"), across = others.scrollLeft, down = scrollY;
      fit(stage.current, steps, turnHeight);
      others.scrollLeft = across;
      if (scrollY !== down) scrollTo(0, down);
    }
    let frame;
    function refitSoon() {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(refit);
    }
    refit();
    // A banner, a hint or larger text changes the room without drawing the game again.
    const sizes = new ResizeObserver(refitSoon);
    for (const each of document.querySelectorAll("#app, main, .controls")) sizes.observe(each);
    addEventListener("resize", refitSoon);
    return () => {
      sizes.disconnect();
      removeEventListener("resize", refitSoon);
      cancelAnimationFrame(frame);
    };
  });
  return stage;
}
