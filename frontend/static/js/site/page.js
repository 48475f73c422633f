/** Runs on every page but the card table. */

import { wireControls } from "./controls.js";
import { sendFormsOnce } from "./send-once.js";

wireControls(document);
sendFormsOnce();
