/** Reads positions as JSON, and prints whether the table calls each one stuck. */

import { json } from "node:stream/consumers";
import { isStuck } from "../../frontend/static/js/play/stuck.js";

console.log(JSON.stringify((await json(process.stdin)).map(isStuck)));
