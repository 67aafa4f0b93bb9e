// The second half of a double tap must not press whatever the first half put under the finger.
let firstPressed;
addEventListener("click", (event) => {
  const pressed = event.target.closest("button, a");
  if (event.detail === 1) firstPressed = pressed;
  if (event.detail > 1 && pressed && firstPressed && pressed !== firstPressed) {
    event.preventDefault();
    event.stopPropagation();
  }
}, { capture: true });
