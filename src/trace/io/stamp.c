#include "src/trace/io/stamp.h"

#include <gio/gio.h>

char *sc_file_stamp(const char *path)
{
    g_autoptr(GFile) file = g_vfs_get_file_for_path(g_vfs_get_local(), path);
    g_autoptr(GFileInfo) info =
        g_file_query_info(file, "standard::size,time::*", G_FILE_QUERY_INFO_NONE, NULL, NULL);

    if (info == NULL)
        return NULL;
    return g_strdup_printf("%" G_GOFFSET_FORMAT " %" G_GUINT64_FORMAT ".%" G_GUINT32_FORMAT,
                           g_file_info_get_size(info),
                           g_file_info_get_attribute_uint64(info, "time::modified"),
                           g_file_info_get_attribute_uint32(info, "time::modified-nsec"));
}
