/* The little of GIO that the readers use. The page has data/ in its file system in memory, under
 * the paths that the program's resources have. Nothing there can keep a read waiting, so there is
 * never anything to cancel: see ../build/library.js. */
#include <gio/gio.h>
#include <stdio.h>

GBytes *g_resources_lookup_data(const char *path, GResourceLookupFlags flags G_GNUC_UNUSED,
                                GError **error)
{
    char *bytes = NULL;
    gsize length = 0;

    return g_file_get_contents(path, &bytes, &length, error) ? g_bytes_new_take(bytes, length)
                                                             : NULL;
}

gboolean g_resources_get_info(const char *path, GResourceLookupFlags flags, gsize *size,
                              guint32 *found_flags G_GNUC_UNUSED, GError **error)
{
    g_autoptr(GBytes) bytes = g_resources_lookup_data(path, flags, error);

    if (bytes != NULL)
        *size = g_bytes_get_size(bytes);
    return bytes != NULL;
}

/* A stream is a FILE. The path has been checked with g_resources_get_info(). */
GInputStream *g_resources_open_stream(const char *path, GResourceLookupFlags flags G_GNUC_UNUSED,
                                      GError **error G_GNUC_UNUSED)
{
    return (GInputStream *)fopen(path, "rb");
}

gssize g_input_stream_read(GInputStream *stream, void *buffer, gsize count,
                           GCancellable *cancellable G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    return (gssize)fread(buffer, 1, count, (FILE *)stream);
}

/* Streams are the only objects, as a cancellable is NULL. */
void g_object_unref(gpointer object)
{
    if (object != NULL)
        fclose(object);
}
