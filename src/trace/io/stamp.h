/* Tells one version of a file from another, without reading it. */
#pragma once

/* The size of the file at @path and the time of its last change, as text to be freed; NULL when
 * there is no such file. */
char *sc_file_stamp(const char *path);
