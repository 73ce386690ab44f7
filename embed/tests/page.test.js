// One file for the test runner, so that all the tests share one browser.

import "./play.js";
import "./saves.js";
import "./places.js";
import "./languages.js";
import "./look.js";
