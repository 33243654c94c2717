#pragma once

/* The rows of a figure of sc_kind_story. */
typedef enum {
    SC_STORY_ADDRESS,
    SC_STORY_ANSWER,  /* the filter's; the row is marked as searched if the tree was asked next */
    SC_STORY_NETWORK, /* faint, unless the request went there */
    SC_STORY_EVICTED,
} ScStoryRow;
