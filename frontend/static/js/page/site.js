/** The site's name and public address, for texts that leave the page. */

import { find } from "./dom.js";

export const siteName = () => find("meta[property='og:site_name']", HTMLMetaElement).content;

/** @param {string} path */
export const siteLink = (path) => find("meta[name=site-address]", HTMLMetaElement).content + path;
