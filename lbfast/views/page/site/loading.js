// Fetches the site's files.

/** @import { Calendar, Day } from "./days.js" */

/**
 * The site's path, with a closing slash. Many hosts serve its page at /folder too, or at /folder/index.
 * @type {(path: string) => string}
 */
export const folderOf = (path) => path.replace(/\/(index|[^/]*\.html?)?$/, "") + "/";

/** @type {(name: string) => string} */
export const addressOf = (name) => location.origin + folderOf(location.pathname) + name;

/** @type {(name: string) => Promise<any>} null if it fails */
const fetched = (name) =>
  fetch(addressOf(name), { cache: "no-cache" })
    .then((response) => response.json())
    .catch(() => null);

/** @type {() => Promise<Calendar | null>} */
export const loadCalendar = () => fetched("days.json").then((calendar) => (calendar?.boxes ? calendar : null));

/** @type {(date: string) => Promise<Day | null>} */
export const loadDay = (date) => fetched(`days/${date}.json`).then((day) => (day?.printDate === date ? day : null));
