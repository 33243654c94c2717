/* The size of a body as it is sent and stored, so compressed. A HAR has four sizes for it, and
 * each recorder fills them in differently. content.size is the one after decompression. */
#include "src/trace/formats/har.h"

/* About what gzip does to scripts, styles and pages. */
#define USUAL_COMPRESSION 3.5

bool sc_har_is_cut_short(const ScHarEntry *entry)
{
    return (entry->status == 200 || entry->status == 206) && entry->transfer_size > 0 &&
           entry->transfer_size < entry->content_length &&
           entry->content_size < entry->content_length;
}

int64_t sc_har_size(const ScHar *har, const ScHarEntry *entry)
{
    if (sc_har_is_cut_short(entry))
        return entry->content_size > 0 ? MIN(entry->content_size, entry->transfer_size)
                                       : entry->transfer_size;
    if (har->sizes_include_headers && entry->headers_size > 0 &&
        entry->body_size >= entry->headers_size)
        return entry->body_size - entry->headers_size;
    /* Over HTTP/2, Playwright cannot count the header bytes apart from the body. */
    bool includes_headers = entry->headers_size == 0 && entry->body_size == entry->transfer_size;
    if (entry->content_length >= 0 && includes_headers)
        return entry->content_length;
    if (entry->body_size > 0)
        return entry->body_size;
    if (entry->content_length > 0)
        return entry->content_length;
    if (entry->content_size > 0 && entry->body_size < 0 && entry->transfer_size > 0 &&
        entry->status != 304)
        return MIN(entry->content_size, entry->transfer_size);
    if (entry->content_size > 0)
        return entry->content_size;
    return entry->body_size == 0 || entry->content_length == 0 ? 0 : SC_NO_SIZE;
}

double sc_har_compression(const ScHar *har)
{
    /* Small files compress badly, so the file's own figure counts only once it rests on enough. */
    enum { ENOUGH = 100000 };
    double sent = 0;
    double contents = 0;
    for (guint i = 0; i < har->entries->len; i++) {
        const ScHarEntry *entry = sc_har_entry(har, i);
        int64_t size = sc_har_size(har, entry);
        if (entry->is_encoded && entry->status == 200 && size > 0 && size < entry->content_size) {
            sent += (double)size;
            contents += (double)entry->content_size;
        }
    }
    return sent >= ENOUGH ? contents / sent : USUAL_COMPRESSION;
}

void sc_har_size_unseen(ScHarEntry *entry, double compression)
{
    int64_t *size = &entry->record.size;
    if (entry->content_length > 0) {
        *size = entry->content_length;
    } else if (entry->content_size > 0) {
        /* A 304 has no Content-Encoding, but it does repeat Vary. */
        entry->size_estimated =
            entry->is_encoded || (!entry->has_type && entry->may_be_encoded && entry->is_text);
        *size = entry->size_estimated ? (int64_t)((double)entry->content_size / compression)
                                      : entry->content_size;
    }
}
