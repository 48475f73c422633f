/** The paths of the pages that scripts link to, as games/pages/urls.py routes them. */

/** @param {string} id */
export const gamePath = (id) => `/games/${id}`;

/** @param {string} id */
export const racePath = (id) => `/races/${id}`;

/** @param {string} id */
export const raceScreenPath = (id) => `/races/${id}/screen`;

/** @param {string} id */
export const profilePath = (id) => `/players/${id}`;

/** @param {string} id */
export const leaguePath = (id) => `/leagues/${id}`;

/** @param {string} first @param {string} second The ids of two games. */
export const comparePath = (first, second) => `/compare/${first}/${second}`;

/** @param {string} id */
export const raceReportPath = (id) => `/races/${id}/report`;

/** @param {string} id */
export const gameEmbedPath = (id) => `/games/${id}/embed`;

/** @param {string} number */
export const dealPath = (number) => `/deals/${number}`;
