// What the engine calls in the worker that runs it.
mergeInto(LibraryManager.library, {
  sc_page_progress: function (share, requests) {
    Module["onProgress"](share, requests);
  },
});

// What the page lacks, by the value with which each function says so. The rest are then never called.
const lacking = {
  "-30": `archive_read_support_filter_bzip2 archive_read_support_filter_xz
    archive_read_support_filter_zstd archive_write_add_filter_bzip2 archive_write_add_filter_xz`,
  0: `ZSTD_createCCtx ZSTD_freeCCtx ZSTD_isError ZSTD_CCtx_setParameter ZSTD_compressStream2
    sc_screen_is_possible sc_screen_run sc_file_stamp
    sc_process_free sc_process_send sc_process_receive sc_progress_finish
    g_cancellable_new g_cancellable_cancel g_cancellable_is_cancelled
    g_cancellable_set_error_if_cancelled g_cancellable_release_fd`,
  "-1": "wait4 g_cancellable_get_fd",
};

for (const [value, names] of Object.entries(lacking))
  for (const name of names.split(/\s+/))
    LibraryManager.library[name] = eval(`(function () { return ${value}; })`);
