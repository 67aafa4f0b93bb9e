// What the page says about how this server is set up.
const { mail, contact: named } = document.documentElement.dataset;

export const sendsMail = mail === "on";
/** The operator's email address or https URL. Empty if they gave none. */
export const contact = named;
