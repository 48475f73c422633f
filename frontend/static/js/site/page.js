/** Runs on every page but the card table. */

import { wireControls } from "./controls.js";

wireControls(document);
