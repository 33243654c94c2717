/* Cache-Control as Firefox reads it: word by word, rather than as a list of members. */
#pragma once

/* The directives that it finds in @value, in their standard spelling. To be freed.
 *   - Text after a directive's name is ignored for no-cache, so no-cache="A" is plain no-cache.
 *     After any other known directive it ends the reading: "max-age=60; no-store" is max-age=60.
 *   - An empty directive, as between two commas, also ends the reading.
 *   - Of two numbers for one directive the last wins, and one of 2^32 or more is unreadable. */
char *sc_loose_control_respell(const char *value);
