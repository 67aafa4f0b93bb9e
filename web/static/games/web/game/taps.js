// For a button that toggles, which the second half of a double tap would put back as it was.

export const oncePerTap = (press) => (event) => event.detail < 2 && press();
