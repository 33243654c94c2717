/* A trace held in memory, to be run many times or looked ahead in. */
#pragma once

#include "src/trace/stream.h"

typedef struct ScRecording ScRecording;

/* An empty recording of requests from @catalog, which must outlive it. */
ScRecording *sc_recording_new(const ScCatalog *catalog);
void sc_recording_free(ScRecording *recording);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScRecording, sc_recording_free)

/* Empties it, and keeps its memory for more. */
void sc_recording_clear(ScRecording *recording);

/* Takes over the requests' exchanges, setting them to NULL. */
void sc_recording_append(ScRecording *recording, ScRequest *requests, size_t count);

/* Appends all that is left of @stream. */
bool sc_recording_append_stream(ScRecording *recording, ScStream *stream, GError **error);

uint64_t sc_recording_length(const ScRecording *recording);

/* The memory that its requests take, without their URLs and headers. */
uint64_t sc_recording_bytes(const ScRecording *recording);

/* Works out ScRequest.next, as a position from 0: the key's next request by anyone, or by the
 * same client. Call it again after appending. */
void sc_recording_foresee(ScRecording *recording, bool per_client);

/* Copies out up to @room requests from position @start, and returns how many. Any number of
 * threads may do so at once. */
size_t sc_recording_read(const ScRecording *recording, uint64_t start, ScRequest *requests,
                         size_t room);
