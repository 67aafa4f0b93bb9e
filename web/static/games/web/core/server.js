// What the page says about how this server is set up.
const { mail, contact: named, name, registration: mode } = document.documentElement.dataset;

export const sendsMail = mail === "on";
/** The operator's email address or https URL. Empty if they gave none. */
export const contact = named;
export const contactLink = contact.startsWith("https://") ? contact : `mailto:${contact}`;
export const siteName = name;
/** Who may make an account: "open", "invite" or "closed". */
export const registration = mode;
