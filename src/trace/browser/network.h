/* A browser's network events, gathered into the entries of a HAR. Each @now is the monotonic time,
 * in microseconds. */
#pragma once

#include "src/trace/browser/message.h"

#include <stdio.h>

typedef struct ScNetworkLog ScNetworkLog;

ScNetworkLog *sc_network_log_new(void);
void sc_network_log_free(ScNetworkLog *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScNetworkLog, sc_network_log_free)

/* Takes in any @message. @tab names the one that it came from; it is "" for a service worker. */
void sc_network_log_take(ScNetworkLog *log, const ScMessage *message, const char *tab, int64_t now);

/* When the last event came; @now while a request is waiting for its response. */
int64_t sc_network_log_busy_at(const ScNetworkLog *log, int64_t now);

/* Lists the requests about which no more is to be learnt, or @all, after those already listed.
 * Returns how many it added. */
uint32_t sc_network_log_settle(ScNetworkLog *log, bool all, int64_t now);

/* Writes the listed requests, with all their headers: cookies too. */
void sc_network_log_write(const ScNetworkLog *log, FILE *file);
