/* What a course system says in the path that it gives a student's file. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* In the order in which a path is tried. */
typedef enum { SC_BY_HAND, SC_BY_MOODLE, SC_BY_BLACKBOARD, SC_BY_CANVAS } ScUploadSystem;

/* A text that the path does not have is "". */
typedef struct {
    ScUploadSystem system;
    char *name;     /* of whoever handed it in */
    char *id;       /* the system's own for them */
    char *own_path; /* what they called the file */
    char *time;     /* as "2026-03-02 17:00" */
    bool is_late;
    bool is_receipt;     /* Blackboard's own note of an attempt */
    char *feedback_path; /* under which the system takes feedback back, but for its extension */
} ScUpload;

ScUpload *sc_upload_parse(const char *path);
void sc_upload_free(ScUpload *upload);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScUpload, sc_upload_free)
