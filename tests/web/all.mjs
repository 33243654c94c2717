// Every test of the page, in one browser. Run them with `tests/web/run.sh drive`.
import "./engine.mjs";
import "./play.mjs";
import "./links.mjs";
import "./analyse.mjs";
import "./classroom.mjs";
import "./homework.mjs";
import "./teach.mjs";
import "./access.mjs";
