/* What the page and `splaycache web`, which builds files into it, agree on. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

/* The largest file that the page takes. It is read in one go, and held in memory. */
#define SC_MAX_PAGE_FILE (64 << 20)

/* In the page, a JSON array of {"name", "bytes"} follows this, with both in base64. */
#define SC_BUNDLE_START "<script type=\"application/json\" id=\"bundle\">"

/* Any other file is a trace. */
static inline bool sc_is_lesson_file(const char *name)
{
    const char *dot = strrchr(name, '.');

    return dot != NULL && g_ascii_strcasecmp(dot, ".lesson") == 0;
}
